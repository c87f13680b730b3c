//! What is drawn over the cells: the reasons, the selection, the ghost and the highlights.

use eframe::egui::{
    Align2, Color32, FontId, Painter, Rect, Stroke, StrokeKind, TextureOptions, Ui, Vec2, vec2,
};

use super::LEAST_FOR_COUNTS;
use crate::app::editor::Drag;
use crate::app::widgets::{WHOLE_TEXTURE, picture_of};
use crate::app::{App, theme};
use crate::render::{BACKGROUND, Shading};
use crate::world::{Blend, Rect as Cells};

/// Blue and orange stay apart in every kind of colour blindness.
const BIRTH: Color32 = Color32::from_rgb(30, 120, 230);
const DEATH: Color32 = Color32::from_rgb(255, 110, 20);
const MOST_HIGHLIGHTS: usize = 5000;
/// A whole pattern smaller than this, in points, is ringed so that it can be found.
const SPECK: f32 = 5.0;

impl App {
    pub(super) fn paint_overlays(&mut self, painter: &Painter, ui: &Ui) {
        let accent = theme::accent(ui);
        let explaining = self.canvas.why && self.canvas.cell_side() >= LEAST_FOR_COUNTS;
        if explaining {
            self.paint_reasons(painter);
        }
        if let Some(whole) = self.frame.scene.bounds.map(|bounds| self.canvas.rect_of(bounds))
            && self.canvas.camera.shrink > 0
            && whole.size().max_elem() < SPECK
        {
            painter.circle_stroke(whole.center(), 2.0 * SPECK, Stroke::new(1.5, accent));
        }
        let visible = self.canvas.camera.visible();
        let in_view =
            |place: &&Cells| self.frame.edges.wraps() || place.intersection(visible).is_some();
        for &place in self.highlights().iter().filter(in_view).take(MOST_HIGHLIGHTS) {
            self.outline(painter, place, 4.0, DEATH, 0.15);
        }
        if let Some(selection) = self.editor.selection {
            self.outline(painter, selection, 0.0, accent, 0.15);
            if let Some(Drag::Move { from, to }) = self.editor.drag {
                self.outline(
                    painter,
                    selection.moved(to.0 - from.0, to.1 - from.1),
                    0.0,
                    accent,
                    0.3,
                );
            }
        }
        let Some((x, y)) = self
            .canvas
            .pointed_cell()
            .filter(|&(x, y)| self.frame.edges.locate(x, y) == Some((x, y)))
        else {
            return;
        };
        if self.editor.stamp.is_some() {
            self.paint_ghost(painter, (x, y), accent);
        } else if explaining {
            for (dx, dy) in [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)] {
                self.outline(painter, Cells::new(x + dx, y + dy, 1, 1), 0.0, accent, 0.08);
            }
        } else if self.canvas.cell_side() >= 5.0 || self.canvas.cursor.is_some() {
            self.outline(painter, Cells::new(x, y, 1, 1), 1.0, accent, 0.0);
        }
    }

    /// Outlines cells, on both sides of a torus's seam.
    fn outline(&self, painter: &Painter, cells: Cells, margin: f32, colour: Color32, fill: f32) {
        for (piece, _) in self.frame.edges.pieces(cells) {
            let rect =
                self.canvas.rect_of(piece).expand(margin).intersect(self.canvas.rect.expand(8.0));
            painter.rect(
                rect,
                0.0,
                colour.gamma_multiply(fill),
                Stroke::new(1.5, colour),
                StrokeKind::Inside,
            );
        }
    }

    /// Each cell's neighbour count; a ring where one will be born, and a cross where one will die.
    fn paint_reasons(&self, painter: &Painter) {
        let (scene, rule, side) = (&self.frame.scene, self.frame.rule, self.canvas.cell_side());
        let (picture, colours) = (&scene.picture, self.settings.shading.colours());
        let font = FontId::proportional((side * 0.5).min(30.0));
        for (index, (&neighbours, &ink)) in scene.counts.iter().zip(&picture.inks).enumerate() {
            let alive = ink != BACKGROUND;
            if !alive && neighbours == 0 && !rule.is_born(0) {
                continue;
            }
            let place =
                picture.area.moved((index % picture.width) as i64, (index / picture.width) as i64);
            let cell = self.canvas.rect_of(Cells { width: 1, height: 1, ..place });
            let width = (side / 12.0).max(1.5);
            if alive && !rule.survives(neighbours) {
                // Only the cross's ends, which leaves the count clear.
                for arm in [vec2(1.0, 1.0), vec2(1.0, -1.0), vec2(-1.0, 1.0), vec2(-1.0, -1.0)] {
                    let ends = [0.2, 0.45].map(|reach| cell.center() + arm * side * reach);
                    painter.line_segment(ends, Stroke::new(width + 2.0, Color32::WHITE));
                    painter.line_segment(ends, Stroke::new(width, DEATH));
                }
            } else if !alive && rule.is_born(neighbours) {
                painter.circle_stroke(cell.center(), side * 0.38, Stroke::new(width, BIRTH));
            }
            let is_light = theme::colour(colours[usize::from(ink)]).intensity() > 0.55;
            let text = if is_light { Color32::BLACK } else { Color32::WHITE };
            let text = if alive { text } else { text.gamma_multiply(0.7) };
            painter.text(cell.center(), Align2::CENTER_CENTER, neighbours, font.clone(), text);
        }
    }

    fn paint_ghost(&mut self, painter: &Painter, cell: (i64, i64), accent: Color32) {
        let Some(stamp) = &self.editor.stamp else {
            return;
        };
        let (block, shrink) = (stamp.block_at(cell), self.canvas.camera.shrink);
        self.canvas.ghost_texture.take_if(|ghost| {
            !std::ptr::eq(ghost.0.world(), stamp.pattern.world()) || ghost.1 != shrink
        });
        let (_, _, drawn, texture) = self.canvas.ghost_texture.get_or_insert_with(|| {
            let picture = picture_of(&stamp.pattern, 2000, shrink, Shading::default());
            let pixels = picture
                .inks
                .iter()
                .map(|&ink| if ink == BACKGROUND { Color32::TRANSPARENT } else { Color32::WHITE });
            let image =
                eframe::egui::ColorImage::new([picture.width, picture.height], pixels.collect());
            (
                stamp.pattern.clone(),
                shrink,
                picture.area,
                painter.ctx().load_texture("ghost", image, TextureOptions::NEAREST),
            )
        });
        let (drawn, texture) = (*drawn, texture.id());
        for (piece, (dx, dy)) in self.frame.edges.pieces(block) {
            let rect: Rect = self.canvas.rect_of(piece);
            let painter = painter.with_clip_rect(rect.expand2(Vec2::splat(0.1)));
            if self.editor.blend == Blend::Replace {
                painter.rect_filled(
                    rect,
                    0.0,
                    theme::colour(self.settings.shading.palette.background()).gamma_multiply(0.7),
                );
            }
            painter.image(
                texture,
                self.canvas.rect_of(drawn.moved(piece.x - dx, piece.y - dy)),
                WHOLE_TEXTURE,
                DEATH.gamma_multiply(0.85),
            );
        }
        self.outline(painter, block, 1.5, accent, 0.0);
    }
}
