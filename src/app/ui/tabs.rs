//! The tab bar, which is there only while there are several tabs.

use eframe::egui::{Button, ScrollArea, Ui};

use super::view::View;
use crate::app::command::{Command, FileCommand, Way};
use crate::app::state::{OpenDocument, Tab};

/// In characters. The tooltip has the whole name.
const LONGEST_NAME: usize = 24;

pub fn show(ui: &mut Ui, view: &View, commands: &mut Vec<Command>) {
    ScrollArea::horizontal().show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 1.0;
            for tab in view.tabs.all() {
                ui.push_id(tab.sides[0].0, |ui| show_tab(ui, tab, view, commands));
                ui.separator();
            }
        });
    });
}

fn show_tab(ui: &mut Ui, tab: &Tab, view: &View, commands: &mut Vec<Command>) {
    let sides = || view.tabs.documents(view.document).filter(|open| tab.sides.contains(&open.id));
    let Some(first) = sides().find(|open| open.id == tab.sides[0]) else {
        return;
    };
    let name = view.tabs.name_of(first);
    let mut label: String = name.chars().take(LONGEST_NAME).collect();
    label += if label.len() < name.len() { "…" } else { "" };
    label += if tab.comparison.is_some() { ", compared" } else { "" };
    label += if sides().any(OpenDocument::has_unsaved_edits) { " *" } else { "" };
    let is_front = tab.sides.contains(&view.document.id);
    let button = ui.add(Button::selectable(is_front, label)).on_hover_text(&name);
    // The bar may be too short for all, and the keys can choose one that is out of sight.
    if ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(button.id), is_front))
        != is_front
        && is_front
    {
        button.scroll_to_me(None);
    }
    if button.clicked() {
        commands.push(Command::Choose(tab.chosen));
    }
    let close = ui.add(Button::new("×").frame_when_inactive(false));
    let close = close.accessible_name(format!("Close {name}")).on_hover_text("Close this tab");
    if close.clicked() || button.middle_clicked() {
        commands.push(FileCommand::leave(Way::Close(tab.sides.clone())).into());
    }
}
