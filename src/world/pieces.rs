//! How a block lies on a surface: cut by its seams, and perhaps turned or mirrored across them.

use super::{Edges, Rect};
use crate::topology::Chart;

/// A part of a block that no seam crosses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    /// The cells of the world that it covers.
    pub rect: Rect,
    /// From the block's own coordinates, in which its top-left is (0, 0), to the world's.
    chart: Chart,
}

fn image(rect: Rect, chart: Chart) -> Rect {
    Rect::spanning(chart.apply(rect.x, rect.y), chart.apply(rect.right() - 1, rect.bottom() - 1))
}

impl Piece {
    pub fn to_world(self, x: i64, y: i64) -> (i64, i64) {
        self.chart.apply(x, y)
    }

    pub fn to_block(self, x: i64, y: i64) -> (i64, i64) {
        self.chart.inverse().apply(x, y)
    }

    /// The cells of the block that it holds.
    pub fn block_rect(self) -> Rect {
        image(self.rect, self.chart.inverse())
    }

    /// The part of it that covers `rect`, which it must enclose.
    pub fn cut_to(self, rect: Rect) -> Self {
        Self { rect, ..self }
    }

    /// Whether it is neither turned nor mirrored.
    pub fn is_upright(self) -> bool {
        self.chart.is_upright()
    }

    pub(super) fn chart(self) -> Chart {
        self.chart
    }
}

impl Edges {
    /// The parts of the world that a block laid at `rect` covers. No cell is covered twice: a
    /// block is cut to the world's size, and one that meets itself round a corner of a sphere or a
    /// cross-surface keeps the part that lies as it was laid.
    pub(crate) fn pieces(self, rect: Rect) -> Vec<Piece> {
        let (region, topology) = (self.region(), self.topology());
        let mut laid = rect;
        if self.wraps() {
            laid.width = rect.width.min(topology.cols.map_or(u64::MAX, u64::from));
            laid.height = rect.height.min(topology.rows.map_or(u64::MAX, u64::from));
        }
        // Along an endless side, and at a wall, whatever lies outside is lost.
        let reach = if self.wraps() { self.reach() } else { region };
        let (mut left, mut pieces) = (Vec::from_iter(laid.intersection(reach)), Vec::new());
        while let Some(part) = left.pop() {
            let Some(chart) = topology.chart_at(part.x, part.y) else {
                continue;
            };
            let origin = Chart::shift(part.x, part.y).then(chart);
            let own = Rect { x: 0, y: 0, ..part };
            let Some(covered) = image(own, origin).intersection(region) else {
                continue;
            };
            let done = image(covered, origin.inverse()).moved(part.x, part.y);
            left.extend(part.without(done).into_iter().rev());
            pieces.push(Piece { rect: covered, chart: Chart::shift(rect.x, rect.y).then(chart) });
        }
        tiny_sort::stable::sort_by_key(&mut pieces, |piece| !piece.is_upright());
        without_overlaps(&pieces)
    }

    /// Every place that stands for a cell, on a surface with seams.
    fn reach(self) -> Rect {
        let (topology, all) = (self.topology(), Rect::EVERYWHERE);
        let (x, width) = topology.cols.map_or((all.x, all.width), |_| (i64::MIN, u64::MAX));
        let (y, height) = topology.rows.map_or((all.y, all.height), |_| (i64::MIN, u64::MAX));
        Rect::new(x, y, width, height)
    }
}

fn without_overlaps(pieces: &[Piece]) -> Vec<Piece> {
    let mut kept: Vec<Piece> = Vec::new();
    for &piece in pieces {
        let parts = kept.iter().fold(vec![piece.rect], |parts, earlier| {
            parts.into_iter().flat_map(|part| part.without(earlier.rect)).collect()
        });
        kept.extend(parts.into_iter().map(|rect| Piece { rect, ..piece }));
    }
    kept
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn pieces_put_each_cell_where_it_is_located_and_cover_none_twice(
            suffix in prop::sample::select(vec![
                "T7,5", "P7,5", "T0,5", "P7,0", "T7-3,5", "T7,5+2", "K6*+1,5", "K7,5*", "C7,5", "S6", "",
            ]),
            (x, y, width, height) in (-20i64..20, -20i64..20, 1u64..=6, 1u64..=5),
        ) {
            let edges: Edges = suffix.parse().unwrap();
            let mut covered = HashSet::new();
            for piece in edges.pieces(Rect::new(x, y, width, height)) {
                let block = piece.block_rect();
                prop_assert!(Rect::new(0, 0, width, height).encloses(block));
                for (u, v) in (block.y..block.bottom()).flat_map(|v| (block.x..block.right()).map(move |u| (u, v))) {
                    let cell = piece.to_world(u, v);
                    prop_assert_eq!(Some(cell), edges.locate(x + u, y + v));
                    prop_assert!(piece.rect.contains(cell.0, cell.1) && covered.insert(cell));
                    prop_assert_eq!(piece.to_block(cell.0, cell.1), (u, v));
                }
            }
            let all = (0..height as i64).flat_map(|v| (0..width as i64).map(move |u| (u, v)));
            prop_assert_eq!(covered, all.filter_map(|(u, v)| edges.locate(x + u, y + v)).collect());
        }
    }
}
