//! Small pieces that several panels share.

use std::cell::Cell;
use std::fmt::Display;
use std::ops::RangeInclusive;

use eframe::egui::{ColorImage, DragValue, IntoAtoms, Label, Response, RichText, Sides, Ui};

use super::theme;
use crate::app::command::{Command, new_gesture};
use crate::history::Gesture;
use crate::render::{Picture, Rgb};
use crate::text::{exact, parse_count, printable};

pub fn error_text(ui: &mut Ui, error: impl Display) -> Response {
    let text = RichText::new(printable(&error.to_string()));
    ui.add(Label::new(text.color(ui.visuals().error_fg_color)).wrap())
}

pub fn heading(text: &str) -> RichText {
    RichText::new(text).size(14.5).strong()
}

/// The title of a list that has taken the left panel. Says whether it is to be closed.
pub fn list_title(ui: &mut Ui, title: &str, close: &str) -> bool {
    let (left, right) = (|ui: &mut Ui| ui.label(heading(title)), |ui: &mut Ui| ui.button("Close"));
    Sides::new().show(ui, left, right).1.accessible_name(close).clicked()
}

/// A row of a grid: a label, then its controls.
pub fn labelled(ui: &mut Ui, label: &str, controls: impl FnOnce(&mut Ui)) {
    ui.label(label);
    ui.horizontal(controls);
    ui.end_row();
}

/// A number to drag, or to type in any form that Go to takes. `DragValue` alone holds a float,
/// which would change a number past 2^53.
pub fn count_field(
    ui: &mut Ui,
    count: &mut u64,
    range: RangeInclusive<u64>,
    commands: &mut Vec<Command>,
) -> Response {
    let (before, typed, mut dragged) = (*count, Cell::new(None), *count as f64);
    let field = DragValue::new(&mut dragged)
        .range(range.clone())
        .clamp_existing_to_range(false)
        .speed((before as f64 / 50.0).max(1.0))
        .max_decimals(0)
        .update_while_editing(false)
        .custom_formatter(|_, _| exact(before))
        .custom_parser(|text| {
            typed.set(Some(parse_count(text)));
            None
        });
    let mut response = ui.add(field);
    let new = match typed.take() {
        Some(Err(error)) => {
            commands.push(Command::notice(format!("{error}.")));
            None
        }
        Some(Ok(typed)) => Some(typed),
        None => response.changed().then_some(dragged as u64),
    };
    *count = new.map_or(before, |new| new.clamp(*range.start(), *range.end()));
    if *count != before {
        response.mark_changed();
    }
    response
}

pub fn image(picture: &Picture, colours: &[Rgb; 256]) -> ColorImage {
    if picture.inks.is_empty() {
        return ColorImage::filled([1, 1], theme::colour(colours[0]));
    }
    let colours = colours.map(theme::colour);
    ColorImage::new(
        [picture.width, picture.height],
        picture.inks.iter().map(|&ink| colours[usize::from(ink)]).collect(),
    )
}

/// egui's own is compiled once more for every menu.
pub fn menu<'a>(ui: &mut Ui, title: impl IntoAtoms<'a>, items: &mut dyn FnMut(&mut Ui)) {
    ui.menu_button(title, items);
}

/// Follows some controls, to make each drag or spell of typing one step of Undo.
pub struct GestureTracker(Gesture);

impl Default for GestureTracker {
    fn default() -> Self {
        Self(new_gesture())
    }
}

impl GestureTracker {
    /// The gesture that a change to this control belongs to.
    pub fn of(&mut self, response: &Response) -> Gesture {
        let pressed = response.is_pointer_button_down_on()
            && response.ctx.input(|input| input.pointer.any_pressed());
        let held =
            response.is_pointer_button_down_on() || response.drag_stopped() || response.clicked();
        if pressed
            || response.gained_focus()
            || (response.changed() && !held && !response.has_focus())
        {
            self.0 = new_gesture();
        }
        self.0
    }
}
