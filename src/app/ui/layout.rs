//! Where each panel goes.

use eframe::egui::{CentralPanel, Frame, Margin, Panel, Ui};

use super::explorer::ExplorerPanel;
use super::export::ExportWindow;
use super::help::HelpWindow;
use super::panes::Panes;
use super::patterns::Browser;
use super::placements::PlacementsPanel;
use super::question::QuestionBox;
use super::settings::SettingsPanel;
use super::stamp::StampNote;
use super::states::StatePalette;
use super::status::StatusLine;
use super::timeline::TimelinePanel;
use super::view::View;
use super::{hint, menus, presenting, tabs, toasts, toolbar};
use crate::app::command::{Command, SettingsCommand};
use crate::app::screen::Side;

#[derive(Default)]
pub struct Panels {
    pub panes: Panes,
    pub browser: Browser,
    placements: PlacementsPanel,
    explorer: ExplorerPanel,
    pub settings: SettingsPanel,
    stamp: StampNote,
    states: StatePalette,
    pub timeline: TimelinePanel,
    status: StatusLine,
    pub help: HelpWindow,
    pub export: ExportWindow,
    question: QuestionBox,
}

fn padded(ui: &Ui, x: i8, y: i8) -> Frame {
    Frame::side_top_panel(ui.style()).inner_margin(Margin::symmetric(x, y))
}

impl Panels {
    pub fn new(stop_after: u64) -> Self {
        let mut panels = Self::default();
        panels.settings.run.stop_after = stop_after;
        panels
    }

    /// Whether one was open.
    pub fn close_a_window(&mut self) -> bool {
        std::mem::take(&mut self.help.is_open)
            || self.export.close()
            || self.settings.about.close_reader()
    }

    /// The world takes no clicks unless it `is_listening`.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        view: &View,
        is_listening: bool,
        commands: &mut Vec<Command>,
    ) {
        let (tight, roomy) = (padded(ui, 8, 2), padded(ui, 8, 5));
        let is_presenting = view.screen.is_presenting();
        if is_presenting {
            let figures = Panel::bottom("figures").frame(padded(ui, 20, 8));
            figures.show(ui, |ui| presenting::show(ui, view, commands));
        } else {
            Panel::top("menus").frame(tight).show(ui, |ui| menus::show(ui, view, commands));
            Panel::top("toolbar").frame(roomy).show(ui, |ui| toolbar::show(ui, view, commands));
            let status = Panel::bottom("status").frame(tight);
            status.show(ui, |ui| self.status.show(ui, view, commands));
        }
        self.side_panels(ui, view, commands);
        if !is_presenting {
            if view.tabs.all().len() > 1 {
                Panel::top("tabs").frame(tight).show(ui, |ui| tabs::show(ui, view, commands));
            }
            let bar = Panel::top("hint").frame(tight).exact_size(28.0);
            bar.show(ui, |ui| hint::show(ui, view, commands));
            if view.frame().rule.states() > 2 {
                let states = Panel::top("states").frame(tight);
                states.show(ui, |ui| self.states.show(ui, view, commands));
            }
        }
        if !is_presenting || self.timeline.is_typed_in(ui.ctx()) {
            let timeline = Panel::bottom("timeline").frame(roomy);
            timeline.show(ui, |ui| self.timeline.show(ui, view, commands));
        }
        CentralPanel::no_frame().show(ui, |ui| self.panes.show(ui, view, is_listening, commands));
        self.stamp.show(ui.ctx(), view, commands);
        toasts::show(ui, view, commands);
        self.help.show(ui.ctx());
        self.settings.about.show_reader(ui.ctx(), view, commands);
        self.export.show(ui.ctx(), view, commands);
        self.question.show(ui.ctx(), view, commands);
    }

    fn side_panels(&mut self, ui: &mut Ui, view: &View, commands: &mut Vec<Command>) {
        let (widest, settings) = ((ui.available_width() * 0.3).max(270.0), view.settings);
        let frame = padded(ui, 10, 8);
        // Widths are floored, as a scroll bar adds a fraction that would mount up over many starts.
        let changed =
            |width: f32, old: f32| Some(width.floor()).filter(|new| (new - old).abs() > 0.5);
        let lists = (&view.document.workbench.placements, &view.document.explorer);
        if lists.0.is_none() {
            self.placements = PlacementsPanel::default();
        }
        if view.screen.shows(Side::Left, settings) {
            let panel = Panel::left("patterns").frame(frame).default_size(settings.left_width);
            let shown = panel.size_range(170.0..=widest).show(ui, |ui| match lists {
                (Some(search), _) => self.placements.show(ui, view, search, commands),
                (None, Some(explorer)) => self.explorer.show(ui, view, explorer, commands),
                (None, None) => self.browser.show(ui, view, commands),
            });
            let width = changed(shown.response.rect.width(), settings.left_width);
            commands.extend(width.map(|width| SettingsCommand::LeftWidth(width).into()));
        }
        if view.screen.shows(Side::Right, settings) {
            let panel = Panel::right("settings").frame(frame).default_size(settings.right_width);
            let panel = panel.size_range(266.0..=widest);
            let shown = panel.show(ui, |ui| self.settings.show(ui, view, commands));
            let width = changed(shown.response.rect.width(), settings.right_width);
            commands.extend(width.map(|width| SettingsCommand::RightWidth(width).into()));
        }
    }
}
