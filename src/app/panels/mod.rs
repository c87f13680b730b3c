//! The window's layout. Panels read the last frame and queue commands; none touches the world.

mod about;
mod analysis;
mod colours;
mod help;
mod menus;
mod patterns;
mod rule;
mod status;
mod timeline;
mod toolbar;
mod world;

use eframe::egui::{
    CentralPanel, CollapsingHeader, Frame, Margin, Panel, RichText, ScrollArea, Ui,
};

pub use analysis::Finding;
pub use patterns::Browser;
pub use timeline::GO_TO;
pub use world::WorldForm;

use super::App;

pub const NO_BIRTH_ZERO: &str =
    "Birth 0 and the plane do not go together: all of an endless plane would be born at once";

/// What has been typed or chosen in the panels, and is not part of the world.
pub struct Forms {
    pub world: WorldForm,
    pub rule: rule::RuleForm,
    pub go_to: Option<String>,
    pub stop_after: u64,
    pub help: bool,
    /// A section to unfold and scroll to.
    pub reveal: Option<&'static str>,
}

impl Forms {
    pub fn new(world: WorldForm, stop_after: u64) -> Self {
        Self {
            world,
            rule: rule::RuleForm::default(),
            go_to: None,
            stop_after,
            help: false,
            reveal: None,
        }
    }
}

impl App {
    pub(super) fn layout(&mut self, ui: &mut Ui) {
        let padded = |x, y| Frame::side_top_panel(ui.style()).inner_margin(Margin::symmetric(x, y));
        let (tight, roomy, side) = (padded(8, 2), padded(8, 5), padded(10, 8));
        Panel::top("menus").frame(tight).show(ui, |ui| self.menus(ui));
        Panel::top("toolbar").frame(roomy).show(ui, |ui| self.toolbar(ui));
        Panel::bottom("status").frame(tight).show(ui, |ui| self.status_bar(ui));
        let widest = (ui.available_width() * 0.3).max(270.0);
        // Widths are floored, as a scroll bar adds a fraction that would mount up over many starts.
        if self.settings.left_panel {
            let panel = Panel::left("patterns")
                .frame(side)
                .default_size(self.settings.left_width)
                .size_range(170.0..=widest);
            self.settings.left_width =
                panel.show(ui, |ui| self.patterns_panel(ui)).response.rect.width().floor();
        }
        if self.settings.right_panel {
            let panel = Panel::right("settings")
                .frame(side)
                .default_size(self.settings.right_width)
                .size_range(266.0..=widest);
            self.settings.right_width =
                panel.show(ui, |ui| self.settings_panel(ui)).response.rect.width().floor();
        }
        Panel::top("hint").frame(tight).exact_size(28.0).show(ui, |ui| self.hint_bar(ui));
        Panel::bottom("timeline").frame(roomy).show(ui, |ui| self.timeline(ui));
        CentralPanel::no_frame().show(ui, |ui| self.world_canvas(ui));
        self.queue.extend(self.messages.show(ui, self.canvas.rect));
        let ctx = ui.ctx();
        self.help_window(ctx);
        self.export_window(ctx);
        self.explorer_window(ctx);
        self.show_question(ctx);
    }

    fn settings_panel(&mut self, ui: &mut Ui) {
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            self.section(ui, "Rule", Self::rule_section);
            self.section(ui, "World", Self::world_section);
            self.section(ui, "Run", Self::run_section);
            self.section(ui, "Colours", Self::colours_section);
            self.section(ui, analysis::TITLE, Self::analysis_section);
            self.section(ui, "About this pattern", Self::about_section);
        });
    }

    fn section(&mut self, ui: &mut Ui, title: &'static str, body: fn(&mut Self, &mut Ui)) {
        let revealed = self.forms.reveal.take_if(|wanted| *wanted == title).is_some();
        let mut open = revealed || !self.settings.folded.iter().any(|folded| folded == title);
        let header =
            CollapsingHeader::new(RichText::new(title).size(14.5).strong()).open(Some(open));
        let header = header.show_unindented(ui, |ui| body(self, ui)).header_response;
        if revealed {
            header.scroll_to_me(Some(eframe::egui::Align::TOP));
        }
        open ^= header.clicked();
        self.settings.folded.retain(|folded| !open || folded != title);
        if !open && header.clicked() {
            self.settings.folded.push(title.to_owned());
        }
        ui.separator();
    }
}
