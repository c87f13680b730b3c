//! The panel on the right: a row of tabs, and the page that is chosen.

use eframe::egui::{Button, ScrollArea, Ui, vec2};

use super::about::AboutPanel;
use super::analysis::AnalysisPanel;
use super::colours;
use super::rule::RulePanel;
use super::toolbar::RunPanel;
use super::view::View;
use super::widgets::heading;
use super::world::WorldPanel;
use crate::app::command::{Command, Page};

const PAGES: [(Page, &str, &str); 5] = [
    (Page::Rule, "Rule", "When a cell is born, and when it survives"),
    (Page::World, "World", "The edges and the size, random cells, and when to stop"),
    (Page::Colours, "Colours", "How ages are shaded"),
    (Page::Identify, "Identify", "What the world is, and the objects in it"),
    (Page::About, "About", "The pattern's name, author and comments"),
];

#[derive(Default)]
pub struct SettingsPanel {
    pub page: Page,
    pub rule: RulePanel,
    world: WorldPanel,
    pub run: RunPanel,
    analysis: AnalysisPanel,
    pub about: AboutPanel,
}

impl SettingsPanel {
    pub fn show(&mut self, ui: &mut Ui, view: &View, commands: &mut Vec<Command>) {
        let page = self.page;
        ui.horizontal(|ui| {
            let spacing = ui.spacing_mut();
            (spacing.item_spacing.x, spacing.button_padding) = (1.0, vec2(5.0, 3.0));
            for (other, title, tip) in PAGES {
                let tab = ui.add(Button::selectable(other == page, title));
                if tab.accessible_name(format!("{title} tab")).on_hover_text(tip).clicked() {
                    // The page stays for this frame, so that a field which is left is still read.
                    commands.push(Command::Reveal(other));
                }
            }
        });
        ui.separator();
        ScrollArea::vertical().id_salt(page as u8).auto_shrink(false).show(ui, |ui| match page {
            Page::Rule => self.rule.show(ui, view, commands),
            Page::World => {
                self.world.show(ui, view, commands);
                ui.separator();
                ui.label(heading("Run"));
                self.run.show(ui, view, commands);
            }
            Page::Colours => colours::show(ui, view, commands),
            Page::Identify => self.analysis.show(ui, view, commands),
            Page::About => self.about.show(ui, view, commands),
        });
    }
}
