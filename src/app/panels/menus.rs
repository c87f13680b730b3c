//! The menu bar, made from the table of actions.

use eframe::egui::{Atom, Button, MenuBar, Sense, Stroke, Ui, vec2};

use crate::app::App;
use crate::app::action::{Action, MENUS};
use crate::app::files::{FileCommand, Leaving, file_name};

impl App {
    pub(super) fn menus(&mut self, ui: &mut Ui) {
        MenuBar::new().ui(ui, |ui| {
            for menu in MENUS {
                ui.menu_button(menu.title, |ui| {
                    ui.spacing_mut().item_spacing.y = 1.0;
                    for (index, group) in menu.groups.iter().enumerate() {
                        if index > 0 {
                            ui.separator();
                        }
                        group.iter().for_each(|&action| self.menu_item(ui, action));
                    }
                });
            }
        });
    }

    fn menu_item(&mut self, ui: &mut Ui, action: Action) {
        let label = match (action, &self.frame.undo, &self.frame.redo) {
            (Action::Undo, Some(step), _) | (Action::Redo, _, Some(step)) => {
                format!("{} {step}", action.label())
            }
            (Action::Run, ..) if self.frame.running.is_some() => "Pause".to_owned(),
            _ => action.label().to_owned(),
        };
        let button = Button::new((tick_room(), label)).shortcut_text(action.main_key(ui.ctx()));
        let response = ui
            .add_enabled(self.is_enabled(action), button.sense(Sense::click()))
            .on_hover_text(action.description());
        if self.is_on(action) == Some(true) {
            let tick = [vec2(4.0, 0.0), vec2(7.0, 3.5), vec2(13.0, -4.0)]
                .map(|point| response.rect.left_center() + point);
            ui.painter().line(tick.to_vec(), Stroke::new(1.6, ui.visuals().text_color()));
        }
        if response.clicked() {
            self.queue.push_back(action.into());
        }
        if action == Action::Open {
            ui.add_enabled_ui(!self.settings.recent.is_empty(), |ui| {
                ui.menu_button((tick_room(), "Open recent"), |ui| {
                    for path in &self.settings.recent {
                        if ui.button(file_name(path)).clicked() {
                            self.queue
                                .push_back(FileCommand::Leave(Leaving::Open(path.clone())).into());
                        }
                    }
                });
            });
        }
    }
}

fn tick_room() -> Atom<'static> {
    Atom { size: Some(vec2(12.0, 12.0)), ..Atom::default() }
}
