//! The menu bar, made from the table of actions.

use eframe::egui::{Align, Atom, Button, Layout, MenuBar, Sense, Stroke, Ui, vec2};

use super::controls::button_named;
use super::view::View;
use super::{engine, widgets};
use crate::app::command::{
    Action, Command, EditAction, FileAction, FileCommand, MENUS, RunAction, ViewAction,
};
use crate::app::state::file_name;

pub fn show(ui: &mut Ui, view: &View, commands: &mut Vec<Command>) {
    MenuBar::new().ui(ui, |ui| {
        for menu in MENUS {
            widgets::menu(ui, menu.title, &mut |ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                for (index, group) in menu.groups.iter().enumerate() {
                    if index > 0 {
                        ui.separator();
                    }
                    group.iter().for_each(|&action| menu_item(ui, action, view, commands));
                }
            });
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| switches(ui, view, commands));
    });
}

/// The way back to a panel that has folded away.
fn switches(ui: &mut Ui, view: &View, commands: &mut Vec<Command>) {
    let panels = [(ViewAction::SettingsPanel, "Settings"), (ViewAction::PatternsPanel, "Patterns")];
    if !panels.iter().all(|&(action, _)| view.is_on(action.into())) {
        ui.spacing_mut().button_padding.x = 7.0;
        for (action, name) in panels {
            button_named(ui, action, name, view, commands);
        }
    }
}

fn menu_item(ui: &mut Ui, action: Action, view: &View, commands: &mut Vec<Command>) {
    let label = match (action, &view.frame().undo, &view.frame().redo) {
        (Action::Edit(EditAction::Undo), Some(step), _)
        | (Action::Edit(EditAction::Redo), _, Some(step)) => {
            format!("{} {step}", action.label())
        }
        (Action::Run(RunAction::Run), ..) if view.frame().is_moving() => "Pause".to_owned(),
        _ => action.label().to_owned(),
    };
    let button = Button::new((tick_room(), label)).shortcut_text(action.main_key(ui.ctx()));
    let response = ui
        .add_enabled(view.is_enabled(action), button.sense(Sense::click()))
        .on_hover_text(action.description());
    if view.is_on(action) {
        let tick = [vec2(4.0, 0.0), vec2(7.0, 3.5), vec2(13.0, -4.0)]
            .map(|point| response.rect.left_center() + point);
        ui.painter().line(tick.to_vec(), Stroke::new(1.6, ui.visuals().text_color()));
    }
    if response.clicked() {
        commands.push(Command::Action(action));
    }
    if action == Action::Run(RunAction::GrowingStep) {
        widgets::menu(ui, (tick_room(), "Engine"), &mut |ui| engine::choices(ui, view, commands));
    }
    if action == Action::File(FileAction::Open) {
        ui.add_enabled_ui(!view.settings.recent.is_empty(), |ui| {
            widgets::menu(ui, (tick_room(), "Open recent"), &mut |ui| {
                for path in &view.settings.recent {
                    if ui.button(file_name(path)).clicked() {
                        commands.push(FileCommand::open(path.clone()).into());
                    }
                }
            });
        });
    }
}

fn tick_room() -> Atom<'static> {
    Atom { size: Some(vec2(12.0, 12.0)), ..Atom::default() }
}
