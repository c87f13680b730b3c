//! What is drawn over the cells: the reasons, the selection, the ghost and the highlights.

use eframe::egui::{
    Color32, ColorImage, Painter, Pos2, Stroke, TextureHandle, TextureOptions, Ui, pos2,
};

use super::reasons::{self, DEATH};
use super::shapes;
use crate::app::command::Stamp;
use crate::app::state::Drag;
use crate::app::ui::theme;
use crate::app::ui::view::View;
use crate::app::ui::widgets::picture_of;
use crate::render::{BACKGROUND, Shading};
use crate::world::{Blend, Pattern, Piece, Rect as Cells};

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
            reasons::paint(painter, view);
        }
        if let Some([first, _, last, _]) =
            view.frame().scene.bounds.map(|bounds| viewport.corners_of(bounds))
            && viewport.camera.shrink > 0
            && (last - first).abs().max_elem() < SPECK
        {
            painter.circle_stroke(first.lerp(last, 0.5), 2.0 * SPECK, Stroke::new(1.5, accent));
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
        } else if let (true, range @ 2..) = (explaining, view.frame().rule.range()) {
            outline(painter, view, Cells::new(x, y, 1, 1).grown(range.into()), 0.0, accent, 0.08);
        } else if explaining {
            let neighbours = view.frame().rule.neighbourhood().offsets().iter();
            for (x, y) in
                neighbours.filter_map(|(dx, dy)| view.frame().edges.locate(x + dx, y + dy))
            {
                outline(painter, view, Cells::new(x, y, 1, 1), 0.0, accent, 0.08);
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
        let (colour, is_near) = (DEATH.gamma_multiply(0.85), shapes::shows_hexagons(viewport));
        for piece in view.frame().edges.pieces(stamp.block_at(cell)) {
            let Some(rect) = viewport.near_view(piece.rect) else {
                continue;
            };
            if view.document.editor.blend == Blend::Replace {
                let background =
                    theme::colour(view.settings.shading.background_for(view.frame().scene.rule));
                painter.add(shapes::fill(viewport, rect, background.gamma_multiply(0.7)));
            }
            let piece = piece.cut_to(rect);
            painter.add(if is_near {
                let cells = pattern.world().occupied_cells_in(piece.block_rect());
                shapes::cells(viewport, cells.map(|cell| (piece.to_world(cell.x, cell.y), colour)))
            } else {
                shapes::image(
                    viewport,
                    rect,
                    ghost.texture.id(),
                    corners_in(ghost.area, piece),
                    colour,
                )
            });
        }
    }
}

/// Where the corners of a piece lie in a picture of `area` of its block, from 0 to 1.
fn corners_in(area: Cells, piece: Piece) -> [Pos2; 4] {
    let rect = piece.rect;
    let (right, bottom) = (rect.right(), rect.bottom());
    [(rect.x, rect.y), (right, rect.y), (right, bottom), (rect.x, bottom)].map(|(x, y)| {
        // A corner lies between two cells that touch there, however they are turned.
        let (one, other) = (piece.to_block(x, y), piece.to_block(x - 1, y - 1));
        let share = |corner: i64, side: u64| (corner as f64 / side as f64) as f32;
        pos2(share(one.0.max(other.0), area.width), share(one.1.max(other.1), area.height))
    })
}

/// Outlines cells, on both sides of any seam.
fn outline(painter: &Painter, view: &View, cells: Cells, margin: f32, colour: Color32, fill: f32) {
    let viewport = &view.document.viewport;
    for piece in view.frame().edges.pieces(cells) {
        painter.add(shapes::fill(viewport, piece.rect, colour.gamma_multiply(fill)));
        painter.add(shapes::outline(viewport, piece.rect, margin - 0.75, Stroke::new(1.5, colour)));
    }
}
