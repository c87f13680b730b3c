//! Where each panel goes.

use eframe::egui::{
    Align, CentralPanel, CollapsingHeader, Frame, Margin, Panel, RichText, ScrollArea, Ui,
};

use super::about::AboutPanel;
use super::analysis::AnalysisPanel;
use super::explorer::ExplorerWindow;
use super::export::ExportWindow;
use super::help::HelpWindow;
use super::panes::Panes;
use super::patterns::Browser;
use super::placements::PlacementsPanel;
use super::question::QuestionBox;
use super::rule::RulePanel;
use super::stamp::StampNote;
use super::states::StatePalette;
use super::status::StatusLine;
use super::timeline::TimelinePanel;
use super::toolbar::{self, RunPanel};
use super::view::View;
use super::world::WorldPanel;
use super::{colours, menus, tabs, toasts};
use crate::app::command::{Command, SettingsCommand};
use crate::app::state::ANALYSIS;

#[derive(Default)]
pub struct Panels {
    pub panes: Panes,
    pub browser: Browser,
    placements: PlacementsPanel,
    stamp: StampNote,
    states: StatePalette,
    pub timeline: TimelinePanel,
    status: StatusLine,
    pub rule: RulePanel,
    world: WorldPanel,
    run: RunPanel,
    analysis: AnalysisPanel,
    about: AboutPanel,
    pub help: HelpWindow,
    pub export: ExportWindow,
    explorer: ExplorerWindow,
    question: QuestionBox,
    /// A section to scroll to.
    revealed: Option<&'static str>,
}

impl Panels {
    pub fn new(stop_after: u64) -> Self {
        Self { run: RunPanel { stop_after }, ..Self::default() }
    }

    pub fn reveal(&mut self, section: &'static str) {
        self.revealed = Some(section);
    }

    /// Whether one was open.
    pub fn close_a_window(&mut self) -> bool {
        std::mem::take(&mut self.help.is_open) || self.export.close() || self.about.close_reader()
    }

    /// The world takes no clicks unless it `is_listening`.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        view: &View,
        is_listening: bool,
        commands: &mut Vec<Command>,
    ) {
        let padded = |x, y| Frame::side_top_panel(ui.style()).inner_margin(Margin::symmetric(x, y));
        let (tight, roomy, side) = (padded(8, 2), padded(8, 5), padded(10, 8));
        Panel::top("menus").frame(tight).show(ui, |ui| menus::show(ui, view, commands));
        Panel::top("toolbar").frame(roomy).show(ui, |ui| toolbar::show(ui, view, commands));
        Panel::bottom("status").frame(tight).show(ui, |ui| self.status.show(ui, view, commands));
        let (widest, settings) = ((ui.available_width() * 0.3).max(270.0), view.settings);
        // Widths are floored, as a scroll bar adds a fraction that would mount up over many starts.
        let changed =
            |width: f32, old: f32| Some(width.floor()).filter(|new| (new - old).abs() > 0.5);
        let search = view.document.workbench.placements.as_ref();
        if search.is_none() {
            self.placements = PlacementsPanel::default();
        }
        if settings.left_panel || search.is_some() {
            let panel = Panel::left("patterns").frame(side).default_size(settings.left_width);
            let shown = panel.size_range(170.0..=widest).show(ui, |ui| match search {
                Some(search) => self.placements.show(ui, view, search, commands),
                None => self.browser.show(ui, view, commands),
            });
            let width = changed(shown.response.rect.width(), settings.left_width);
            commands.extend(width.map(|width| SettingsCommand::LeftWidth(width).into()));
        }
        if settings.right_panel {
            let panel = Panel::right("settings").frame(side).default_size(settings.right_width);
            let shown =
                panel.size_range(266.0..=widest).show(ui, |ui| self.sections(ui, view, commands));
            let width = changed(shown.response.rect.width(), settings.right_width);
            commands.extend(width.map(|width| SettingsCommand::RightWidth(width).into()));
        }
        if view.tabs.all().len() > 1 {
            Panel::top("tabs").frame(tight).show(ui, |ui| tabs::show(ui, view, commands));
        }
        Panel::top("hint")
            .frame(tight)
            .exact_size(28.0)
            .show(ui, |ui| toolbar::hint_bar(ui, view, commands));
        if view.frame().rule.states() > 2 {
            Panel::top("states").frame(tight).show(ui, |ui| self.states.show(ui, view, commands));
        }
        Panel::bottom("timeline")
            .frame(roomy)
            .show(ui, |ui| self.timeline.show(ui, view, commands));
        CentralPanel::no_frame().show(ui, |ui| self.panes.show(ui, view, is_listening, commands));
        self.stamp.show(ui.ctx(), view, commands);
        toasts::show(ui, view, commands);
        self.help.show(ui.ctx());
        self.about.show_reader(ui.ctx(), view, commands);
        self.export.show(ui.ctx(), view, commands);
        self.explorer.show(ui.ctx(), view, commands);
        self.question.show(ui.ctx(), view, commands);
    }

    fn sections(&mut self, ui: &mut Ui, view: &View, commands: &mut Vec<Command>) {
        type Body<'a> = &'a mut dyn FnMut(&mut Ui, &mut Vec<Command>);
        let revealed = self.revealed.take();
        let sections: [(&'static str, Body); 6] = [
            ("Rule", &mut |ui, commands| self.rule.show(ui, view, commands)),
            ("World", &mut |ui, commands| self.world.show(ui, view, commands)),
            ("Run", &mut |ui, commands| self.run.show(ui, view, commands)),
            ("Colours", &mut |ui, commands| colours::show(ui, view, commands)),
            (ANALYSIS, &mut |ui, commands| self.analysis.show(ui, view, commands)),
            ("About this pattern", &mut |ui, commands| self.about.show(ui, view, commands)),
        ];
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for (title, body) in sections {
                let is_open = !view.settings.is_folded(title);
                let header = CollapsingHeader::new(RichText::new(title).size(14.5).strong());
                let header =
                    header.open(Some(is_open)).show_unindented(ui, |ui| body(ui, commands));
                if revealed == Some(title) {
                    header.header_response.scroll_to_me(Some(Align::TOP));
                }
                if header.header_response.clicked() {
                    commands.push(SettingsCommand::Fold { title, folded: is_open }.into());
                }
                ui.separator();
            }
        });
    }
}
