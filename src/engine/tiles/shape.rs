//! Where a world ends, and which tiles meet across its edges.

use super::bits::{HALO, SIDE};
use crate::engine::atlas::Shape;
use crate::engine::bits::low_bits;
use crate::engine::position;

pub type Position = position::Position<SIDE>;

/// The extent of a finite world, in cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Enclosure {
    pub width: i64,
    pub height: i64,
    pub wraps: bool,
}

/// A stretch of a window's rows or columns that lies in one tile.
#[derive(Clone, Copy)]
pub struct Span {
    pub tile: i64,
    pub in_tile: usize,
    pub in_window: usize,
    pub len: usize,
}

impl Shape<SIDE> for Option<Enclosure> {
    /// Whether [`Enclosure::cuts`] the tile.
    type Edge = bool;

    fn edge(self, tile: Position) -> bool {
        self.is_some_and(|enclosure| enclosure.cuts(tile))
    }
}

impl Enclosure {
    /// Whether the tile's window crosses an edge. Such a tile cannot use its eight neighbours as
    /// they lie: a torus's last tile may be one cell wide, and its halo come from two tiles away.
    pub fn cuts(self, tile: Position) -> bool {
        let reach = (SIDE + HALO) as i64;
        tile.x == 0
            || tile.y == 0
            || tile.left() + reach > self.width
            || tile.top() + reach > self.height
    }

    pub fn tiles(self) -> impl Iterator<Item = Position> {
        let (last, ..) = Position::of_cell(self.width - 1, self.height - 1);
        (0..=last.y).flat_map(move |y| (0..=last.x).map(move |x| Position { y, x }))
    }

    pub fn tile_count(self) -> u64 {
        let (last, ..) = Position::of_cell(self.width - 1, self.height - 1);
        ((last.x + 1) * (last.y + 1)) as u64
    }

    pub fn columns(self, tile: Position) -> impl Iterator<Item = Span> {
        self.spans(tile.left(), self.width)
    }

    pub fn rows(self, tile: Position) -> impl Iterator<Item = Span> {
        self.spans(tile.top(), self.height)
    }

    /// Along one axis, the cells within a halo's reach of the tile that begins at `start`.
    fn spans(self, start: i64, size: i64) -> impl Iterator<Item = Span> {
        let (side, halo) = (SIDE as i64, HALO as i64);
        let origin = start - halo;
        let (mut at, mut end) = (origin, (start + side).min(size) + halo);
        if !self.wraps {
            (at, end) = (at.max(0), end.min(size));
        }
        std::iter::from_fn(move || {
            if at >= end {
                return None;
            }
            let cell = if (0..size).contains(&at) { at } else { at.rem_euclid(size) };
            let len = (side - cell % side).min(size - cell).min(end - at);
            let span = Span {
                tile: cell / side,
                in_tile: (cell % side) as usize,
                in_window: (at - origin) as usize,
                len: len as usize,
            };
            at += len;
            Some(span)
        })
    }

    /// The columns and the rows of the tile's window that lie inside the world, a bit each.
    #[inline]
    pub fn inside(self, tile: Position) -> (u32, u32) {
        let range = |start: i64, size: i64| {
            let bits = |cell: i64| low_bits((cell - start + HALO as i64).clamp(0, 32) as u32);
            (bits(size) & !bits(0)) as u32
        };
        (range(tile.left(), self.width), range(tile.top(), self.height))
    }
}
