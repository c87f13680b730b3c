//! The toasts, over the top of the world.

use eframe::egui::{Align2, Area, Frame, Id, Label, Order, Stroke, Ui, vec2};

use super::theme;
use super::view::View;
use crate::app::command::Command;
use crate::app::toasts::Toast;
use crate::world::Engine;

const MOST_SHOWN: usize = 4;

pub fn show(ui: &Ui, view: &View, commands: &mut Vec<Command>) {
    let (toasts, over) = (view.toasts.all(), view.document.viewport.rect);
    if toasts.is_empty() {
        return;
    }
    let area = Area::new(Id::unique("messages")).order(Order::Middle).accessible_name("Messages");
    let area = area.pivot(Align2::CENTER_TOP).fixed_pos(over.center_top() + vec2(0.0, 8.0));
    area.show(ui.ctx(), |ui| {
        ui.set_width((over.width() - 24.0).clamp(200.0, 520.0));
        for toast in &toasts[toasts.len().saturating_sub(MOST_SHOWN)..] {
            commands
                .extend(card(ui, toast, view).map(|offer| Command::CloseToast(toast.id, offer)));
        }
    });
}

/// The index of the button that was clicked; the one past the offers closes.
fn card(ui: &mut Ui, toast: &Toast<Command>, view: &View) -> Option<usize> {
    let colour = if toast.is_error { ui.visuals().error_fg_color } else { theme::accent(ui) };
    let frame = Frame::popup(ui.style()).stroke(Stroke::new(1.5, colour)).inner_margin(8);
    let shown = frame.show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.add(Label::new(&toast.text).wrap());
        if toast.is_error && toast.text.contains("memory budget") {
            ui.weak(if view.engine == Engine::Direct && view.frame().hashlife_obstacle.is_none() {
                "The direct engine is chosen, under Run > Engine. HashLife may need far less."
            } else {
                "Starting Lichen with --max-memory gives it a larger one."
            });
        }
        if toast.until.is_some() {
            return None;
        }
        let labels = toast.offers.iter().map(|(label, _)| label.as_str()).chain(["Dismiss"]);
        let clicks = ui.horizontal_wrapped(|ui| {
            labels.map(|label| ui.button(label).clicked()).collect::<Vec<_>>()
        });
        clicks.inner.iter().position(|&clicked| clicked)
    });
    shown.inner
}
