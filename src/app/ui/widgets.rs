//! Small pieces that several panels share.

use std::fmt::Display;

use eframe::egui::{
    ColorImage, Context, Label, Response, RichText, TextureFilter, TextureHandle, TextureOptions,
    Ui,
};

use super::theme;
use crate::app::command::new_gesture;
use crate::history::Gesture;
use crate::render::{Picture, Rgb, Shading};
use crate::text::printable;
use crate::world::{Pattern, Rect as Cells};

pub fn error_text(ui: &mut Ui, error: impl Display) -> Response {
    let text = RichText::new(printable(&error.to_string()));
    ui.add(Label::new(text.color(ui.visuals().error_fg_color)).wrap())
}

/// A row of a grid: a label, then its controls.
pub fn labelled(ui: &mut Ui, label: &str, controls: impl FnOnce(&mut Ui)) {
    ui.label(label);
    ui.horizontal(controls);
    ui.end_row();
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

/// `may_shrink` is for a picture that may be drawn smaller than it is.
pub fn texture(
    ctx: &Context,
    picture: &Picture,
    colours: &[Rgb; 256],
    may_shrink: bool,
) -> TextureHandle {
    let minification = if may_shrink { TextureFilter::Linear } else { TextureFilter::Nearest };
    ctx.load_texture(
        "cells",
        image(picture, colours),
        TextureOptions { minification, ..TextureOptions::NEAREST },
    )
}

/// All of a pattern, in no more than about `side` pixels each way.
pub fn picture_of(pattern: &Pattern, side: u64, least_shrink: u32, shading: Shading) -> Picture {
    let shrink = pattern.width().max(pattern.height()).div_ceil(side).next_power_of_two().ilog2();
    Picture::of(
        pattern.world(),
        Cells::new(0, 0, pattern.width(), pattern.height()),
        shrink.max(least_shrink),
        shading,
    )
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
