//! What is drawn over the cells: the notes, the selection, the ghost and the highlights.

use eframe::egui::{Color32, Painter, Stroke, Ui};

use super::ghost::Ghosts;
use super::{notes, shapes};
use crate::app::state::{Drag, OpenDocument, Placements};
use crate::app::ui::theme;
use crate::app::ui::view::View;
use crate::world::{Blend, Rect as Cells};

/// A faint violet, which no palette has.
const FUTURE: Color32 = Color32::from_rgba_premultiplied(78, 44, 128, 140);
const HIGHLIGHT: Color32 = Color32::from_rgb(255, 110, 20);
const MOST_HIGHLIGHTS: usize = 5000;
/// A whole pattern smaller than this, in points, is ringed so that it can be found.
const SPECK: f32 = 5.0;

#[derive(Default)]
pub struct Overlays {
    stamp: Ghosts,
    remains: Ghosts,
}

impl Overlays {
    pub fn paint(&mut self, painter: &Painter, ui: &Ui, view: &View) {
        let (editor, viewport) = (&view.document.editor, &view.document.viewport);
        let accent = theme::accent(ui);
        let explaining = viewport.shows_counts();
        notes::paint(painter, view);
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
            outline(painter, view, place, 4.0, HIGHLIGHT, 0.15);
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
        if let Some(Drag::Figure { figure, from, to, .. }) = editor.drag {
            let cells = figure
                .cells(from, to)
                .into_iter()
                .filter_map(|(x, y)| view.frame().edges.locate(x, y));
            painter
                .add(shapes::cells(viewport, cells.map(|cell| (cell, accent.gamma_multiply(0.8)))));
        }
        if editor.stamp.is_some() {
            return self.paint_stamp(painter, view, accent);
        }
        *self = Self::default();
        let Some((x, y)) = viewport
            .pointed_cell()
            .filter(|&(x, y)| view.frame().edges.locate(x, y) == Some((x, y)))
        else {
            return;
        };
        if let (true, range @ 2..) = (explaining, view.frame().rule.range()) {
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

    /// With what would be left, and the placements that are lit.
    fn paint_stamp(&mut self, painter: &Painter, view: &View, accent: Color32) {
        let OpenDocument { editor, viewport, workbench, .. } = view.document;
        if let Some((pattern, block)) = workbench.forecast().map(|forecast| &forecast.remains) {
            self.remains.paint(painter, view, (pattern, *block), FUTURE, false);
        }
        let radius = (viewport.cell_side() / 3.0).clamp(2.5, 5.0);
        for meeting in workbench.placements.iter().flat_map(Placements::lit).take(MOST_HIGHLIGHTS) {
            let (x, y) = meeting.middle();
            if let Some(cell) = view.frame().edges.locate(x, y) {
                painter.circle(
                    viewport.centre_of(cell),
                    radius,
                    HIGHLIGHT,
                    Stroke::new(1.0, Color32::WHITE),
                );
            }
        }
        if let Some(held) = workbench.held(editor, viewport, view.frame().edges) {
            // A veil over its block would hide the forecast.
            let veils = held.blend == Blend::Replace && workbench.forecast().is_none();
            let colour = HIGHLIGHT.gamma_multiply(0.85);
            self.stamp.paint(painter, view, (&held.pattern, held.block), colour, veils);
            outline(painter, view, held.block, 1.5, accent, 0.0);
        }
    }
}

/// Outlines cells, on both sides of any seam.
fn outline(painter: &Painter, view: &View, cells: Cells, margin: f32, colour: Color32, fill: f32) {
    let viewport = &view.document.viewport;
    for piece in view.frame().edges.pieces(cells) {
        painter.add(shapes::fill(viewport, piece.rect, colour.gamma_multiply(fill)));
        painter.add(shapes::outline(viewport, piece.rect, margin - 0.75, Stroke::new(1.5, colour)));
    }
}
