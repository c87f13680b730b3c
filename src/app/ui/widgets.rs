//! Small pieces that several panels share.

use std::fmt::Display;

use eframe::egui::{
    Align2, ColorImage, Context, FontId, Label, Painter, Rect, Response, RichText, Role, Sense,
    Stroke, StrokeKind, TextureFilter, TextureHandle, TextureOptions, Ui, Vec2, WidgetInfo, pos2,
};

use super::theme;
use crate::app::command::new_gesture;
use crate::history::Gesture;
use crate::render::{Picture, Rgb, Shading};
use crate::text::printable;
use crate::world::{Pattern, Rect as Cells};

pub const NO_BIRTH_ZERO: &str =
    "Birth 0 and the plane do not go together: all of an endless plane would be born at once";
pub const WHOLE_TEXTURE: Rect = Rect { min: pos2(0.0, 0.0), max: pos2(1.0, 1.0) };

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

pub fn thumbnail(ctx: &Context, pattern: &Pattern, shading: Shading) -> TextureHandle {
    // In the colour of old cells, which stands out most.
    let mut colours = [shading.palette.colour(if shading.palette == crate::render::Palette::Dark {
        0.1
    } else {
        0.75
    }); 256];
    colours[0] = shading.palette.background();
    texture(ctx, &picture_of(pattern, 128, 0, shading), &colours, true)
}

/// Paints a texture in the middle of `rect`, at a whole number of pixels a cell where it fits.
pub fn paint_fitted(painter: &Painter, texture: &TextureHandle, shading: Shading, rect: Rect) {
    let density = painter.pixels_per_point();
    let fit = ((rect.size() - Vec2::splat(4.0)) / texture.resolution_vec2()).min_elem().min(9.0)
        * density;
    let size = texture.resolution_vec2() * if fit >= 2.0 { fit.floor() } else { fit } / density;
    let corner = painter.round_to_pixel_center(rect.center().x - size.x / 2.0) - 0.5 / density;
    let top = painter.round_to_pixel_center(rect.center().y - size.y / 2.0) - 0.5 / density;
    painter.rect_filled(rect, 3.0, theme::colour(shading.palette.background()));
    painter.image(
        texture.id(),
        Rect::from_min_size(pos2(corner, top), size),
        WHOLE_TEXTURE,
        eframe::egui::Color32::WHITE,
    );
}

/// A button with a picture above its name.
pub fn picture_button(
    ui: &mut Ui,
    texture: &TextureHandle,
    shading: Shading,
    name: &str,
    size: Vec2,
    selected: bool,
) -> Response {
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Button, ui.is_enabled(), selected, name));
    if response.gained_focus() {
        response.scroll_to_me(None);
    }
    if ui.is_rect_visible(rect) {
        let (picture, caption) = rect.split_top_bottom_at_y(rect.bottom() - 17.0);
        paint_fitted(ui.painter(), texture, shading, picture);
        let outline = if selected || response.hovered() || response.has_focus() {
            Stroke::new(if selected { 2.5 } else { 1.5 }, theme::accent(ui))
        } else {
            ui.visuals().widgets.noninteractive.bg_stroke
        };
        ui.painter().rect_stroke(picture, 3.0, outline, StrokeKind::Inside);
        let colour = ui.visuals().text_color();
        let mut job = eframe::egui::text::LayoutJob::simple_singleline(
            name.to_owned(),
            FontId::proportional(11.0),
            colour,
        );
        job.wrap = eframe::egui::text::TextWrapping::truncate_at_width(size.x + 2.0);
        let text = ui.painter().layout_job(job);
        ui.painter().galley(
            Align2::CENTER_CENTER.anchor_size(caption.center(), text.size()).min,
            text,
            colour,
        );
    }
    response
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
