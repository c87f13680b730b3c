//! Small pictures of patterns and worlds.

use eframe::egui::epaint::Vertex;
use eframe::egui::{
    Align2, Color32, Context, FontId, Mesh, Painter, Rect, Response, Role, Sense, Stroke,
    StrokeKind, TextureFilter, TextureHandle, TextureOptions, Ui, Vec2, WidgetInfo, pos2, vec2,
};

use super::theme;
use super::widgets::image;
use crate::render::{Picture, Rgb, Shading};
use crate::rule::{Neighbourhood, Rule};
use crate::simulation::HEXAGON_ROW;
use crate::world::{Pattern, Rect as Cells};

const SMOOTH_WHEN_SHRUNK: TextureOptions =
    TextureOptions { minification: TextureFilter::Linear, ..TextureOptions::NEAREST };
/// Along each side of a pattern's picture.
const MOST_PIXELS: u64 = 128;

pub struct Thumbnail {
    texture: TextureHandle,
    background: Color32,
    is_hexagonal: bool,
}

impl Thumbnail {
    pub fn new(ctx: &Context, picture: &Picture, colours: &[Rgb; 256], rule: Rule) -> Self {
        Self {
            texture: ctx.load_texture("thumbnail", image(picture, colours), SMOOTH_WHEN_SHRUNK),
            background: theme::colour(colours[0]),
            is_hexagonal: rule.neighbourhood() == Neighbourhood::Hexagonal,
        }
    }

    pub fn of_pattern(ctx: &Context, pattern: &Pattern, rule: Rule, shading: Shading) -> Self {
        let mut colours = [shading.palette.colour(shading.palette.boldest()); 256];
        colours[0] = shading.palette.background();
        if pattern.states() > 2 {
            colours = shading.colours_for(pattern.rule());
        }
        let block = Cells::new(0, 0, pattern.width(), pattern.height());
        let shrink =
            block.width.max(block.height).div_ceil(MOST_PIXELS).next_power_of_two().ilog2();
        Self::new(ctx, &Picture::of(pattern.world(), block, shrink, shading), &colours, rule)
    }

    /// Paints it in the middle of `rect`, at a whole number of pixels a cell where it fits.
    pub fn paint(&self, painter: &Painter, rect: Rect) {
        let (density, cells) = (painter.pixels_per_point(), self.texture.resolution_vec2());
        let down = if self.is_hexagonal { vec2(-0.5, HEXAGON_ROW) } else { Vec2::DOWN } * cells.y;
        let span = vec2(cells.x - down.x, down.y);
        let fit = ((rect.size() - Vec2::splat(4.0)) / span).min_elem().min(9.0) * density;
        let scale = if fit >= 2.0 { fit.floor() } else { fit } / density;
        let corner = rect.center() - (vec2(cells.x, 0.0) + down) * scale / 2.0;
        let corner = (corner.to_vec2() * density).round().to_pos2() / density;
        let vertex = |(u, v): (f32, f32)| Vertex {
            pos: corner + (vec2(u * cells.x, 0.0) + down * v) * scale,
            uv: pos2(u, v),
            color: Color32::WHITE,
        };
        let vertices = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)].map(vertex).into();
        painter.rect_filled(rect, 3.0, self.background);
        painter.add(Mesh {
            indices: vec![0, 1, 2, 0, 2, 3],
            vertices,
            texture_id: self.texture.id(),
        });
    }

    /// A button with the picture above its name.
    pub fn button(&self, ui: &mut Ui, name: &str, size: Vec2, selected: bool) -> Response {
        let (rect, response) = ui.allocate_exact_size(size, Sense::click());
        response
            .widget_info(|| WidgetInfo::selected(Role::Button, ui.is_enabled(), selected, name));
        if response.gained_focus() {
            response.scroll_to_me(None);
        }
        if ui.is_rect_visible(rect) {
            let (picture, caption) = rect.split_top_bottom_at_y(rect.bottom() - 17.0);
            self.paint(ui.painter(), picture);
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
}
