//! What is drawn over the cells: the reasons, the selection, the ghost and the highlights.

use eframe::egui::{
    Align2, Color32, ColorImage, FontId, Painter, Stroke, StrokeKind, TextureHandle,
    TextureOptions, Ui, vec2,
};

use crate::app::command::Stamp;
use crate::app::state::Drag;
use crate::app::ui::theme;
use crate::app::ui::view::View;
use crate::app::ui::widgets::{WHOLE_TEXTURE, picture_of};
use crate::render::{BACKGROUND, Shading};
use crate::world::{Blend, Pattern, Piece, Rect as Cells};

/// Blue and orange stay apart in every kind of colour blindness.
const BIRTH: Color32 = Color32::from_rgb(30, 120, 230);
const DEATH: Color32 = Color32::from_rgb(255, 110, 20);
const MOST_HIGHLIGHTS: usize = 5000;
/// A whole pattern smaller than this, in points, is ringed so that it can be found.
const SPECK: f32 = 5.0;

/// The picture of the stamp in hand, and what it was drawn from.
struct Ghost {
    pattern: Pattern,
    shrink: u32,
    area: Cells,
    texture: TextureHandle,
}

#[derive(Default)]
pub struct Overlays {
    ghost: Option<Ghost>,
}

impl Overlays {
    pub fn paint(&mut self, painter: &Painter, ui: &Ui, view: &View) {
        let (editor, viewport) = (&view.document.editor, &view.document.viewport);
        let accent = theme::accent(ui);
        let explaining = viewport.shows_counts();
        if explaining {
            reasons(painter, view);
        }
        if let Some(whole) = view.frame().scene.bounds.map(|bounds| viewport.rect_of(bounds))
            && viewport.camera.shrink > 0
            && whole.size().max_elem() < SPECK
        {
            painter.circle_stroke(whole.center(), 2.0 * SPECK, Stroke::new(1.5, accent));
        }
        let visible = viewport.camera.visible();
        let in_view =
            |place: &&Cells| view.frame().edges.wraps() || place.intersection(visible).is_some();
        for &place in view
            .document
            .marked_row()
            .iter()
            .flat_map(|row| &row.places)
            .filter(in_view)
            .take(MOST_HIGHLIGHTS)
        {
            outline(painter, view, place, 4.0, DEATH, 0.15);
        }
        if let Some(selection) = editor.selection {
            outline(painter, view, selection, 0.0, accent, 0.15);
            if let Some(Drag::Move { from, to }) = editor.drag {
                outline(
                    painter,
                    view,
                    selection.moved(to.0 - from.0, to.1 - from.1),
                    0.0,
                    accent,
                    0.3,
                );
            }
        }
        let Some((x, y)) = viewport
            .pointed_cell()
            .filter(|&(x, y)| view.frame().edges.locate(x, y) == Some((x, y)))
        else {
            return;
        };
        if let Some(stamp) = &editor.stamp {
            self.paint_ghost(painter, view, stamp, (x, y));
            outline(painter, view, stamp.block_at((x, y)), 1.5, accent, 0.0);
        } else if explaining {
            for (dx, dy) in [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)] {
                outline(painter, view, Cells::new(x + dx, y + dy, 1, 1), 0.0, accent, 0.08);
            }
        } else if viewport.cell_side() >= 5.0 || viewport.cursor.is_some() {
            outline(painter, view, Cells::new(x, y, 1, 1), 1.0, accent, 0.0);
        }
    }

    fn paint_ghost(&mut self, painter: &Painter, view: &View, stamp: &Stamp, cell: (i64, i64)) {
        let (viewport, pattern) = (&view.document.viewport, &stamp.pattern);
        let shrink = viewport.camera.shrink;
        self.ghost.take_if(|ghost| {
            !std::ptr::eq(ghost.pattern.world(), pattern.world()) || ghost.shrink != shrink
        });
        let ghost = self.ghost.get_or_insert_with(|| {
            let picture = picture_of(pattern, 2000, shrink, Shading::default());
            let colour =
                |&ink| if ink == BACKGROUND { Color32::TRANSPARENT } else { Color32::WHITE };
            let image = ColorImage::new(
                [picture.width, picture.height],
                picture.inks.iter().map(colour).collect(),
            );
            let texture = painter.ctx().load_texture("ghost", image, TextureOptions::NEAREST);
            Ghost { pattern: pattern.clone(), shrink, area: picture.area, texture }
        });
        for piece in view.frame().edges.pieces(stamp.block_at(cell)) {
            let rect = viewport.rect_of(piece.rect);
            let (dx, dy) = piece.to_world(0, 0);
            let painter = painter.with_clip_rect(rect.expand(0.1));
            if view.document.editor.blend == Blend::Replace {
                let background = theme::colour(view.settings.shading.palette.background());
                painter.rect_filled(rect, 0.0, background.gamma_multiply(0.7));
            }
            let place = viewport.rect_of(ghost.area.moved(dx, dy));
            painter.image(ghost.texture.id(), place, WHOLE_TEXTURE, DEATH.gamma_multiply(0.85));
        }
    }
}

/// Outlines cells, on both sides of a torus's seam.
fn outline(painter: &Painter, view: &View, cells: Cells, margin: f32, colour: Color32, fill: f32) {
    let viewport = &view.document.viewport;
    for Piece { rect: piece, .. } in view.frame().edges.pieces(cells) {
        let rect = viewport.rect_of(piece).expand(margin).intersect(viewport.rect.expand(8.0));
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
fn reasons(painter: &Painter, view: &View) {
    let viewport = &view.document.viewport;
    let (scene, rule, side) = (&view.frame().scene, view.frame().rule, viewport.cell_side());
    let (picture, colours) = (&scene.picture, view.settings.shading.colours());
    let font = FontId::proportional((side * 0.5).min(30.0));
    for (index, (&neighbours, &ink)) in scene.counts.iter().zip(&picture.inks).enumerate() {
        let alive = ink != BACKGROUND;
        if !alive && neighbours == 0 && !rule.is_born(0) {
            continue;
        }
        let place =
            picture.area.moved((index % picture.width) as i64, (index / picture.width) as i64);
        let cell = viewport.rect_of(Cells { width: 1, height: 1, ..place });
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
