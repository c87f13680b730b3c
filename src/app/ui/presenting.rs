//! The large figures under a world that is being presented.

use eframe::egui::{Label, RichText, Sides, Ui};

use super::controls::button_named;
use super::status::{long_work, probe_text};
use super::view::View;
use crate::app::command::{Command, ViewAction};
use crate::rule::NamedRule;
use crate::text::{brief, shortened};

pub fn show(ui: &mut Ui, view: &View, commands: &mut Vec<Command>) {
    // They are read from the back of a room, so they keep their share of the screen.
    let screen = ui.ctx().content_rect().size();
    let (size, frame) = ((screen.y / 22.0).min(screen.x / 30.0).round(), view.frame());
    let large = |text: String| RichText::new(text).size(size);
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = size * 1.2;
        ui.label(large(format!("Generation {}", brief(frame.generation))).strong());
        // Each side of a comparison has its rule and its population above it.
        if view.partner().is_none() {
            ui.label(large(format!("Population {}", brief(frame.scene.population))).strong());
            ui.add(Label::new(large(shortened(NamedRule::title_of(frame.rule))).weak()).truncate());
        }
    });
    let probe = RichText::new(probe_text(view)).size((size * 0.6).round());
    let left = |ui: &mut Ui| ui.add(Label::new(probe).truncate());
    Sides::new().height(size * 0.8).shrink_left().show(ui, left, |ui| {
        button_named(ui, ViewAction::Present, "Stop presenting", view, commands);
        long_work(ui, view, commands);
    });
}
