//! Where a world ends, and which tiles meet across its edges.

use std::ops::Deref;

use super::bits::{HALO, SIDE};
use crate::engine::atlas::{self, Shape};
use crate::engine::bits::low_bits;
use crate::engine::position;

pub type Position = position::Position<SIDE>;
/// With whether an edge cuts the tile.
pub type Links = atlas::Links<bool>;
pub type Atlas = atlas::Atlas<Option<Enclosure>, SIDE>;

/// The extent of a finite world, in cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Enclosure {
    pub width: i64,
    pub height: i64,
    pub wraps: bool,
}

/// A stretch of a window's rows or columns that lies in one tile.
#[derive(Clone, Copy, Default)]
pub struct Span {
    pub tile: u32,
    pub in_tile: u8,
    pub in_window: u8,
    pub len: u8,
}

/// All of a window's rows or columns. A torus one cell across needs the most.
#[derive(Default)]
pub struct Spans {
    spans: [Span; 2 * HALO + 1],
    count: usize,
}

impl Deref for Spans {
    type Target = [Span];

    fn deref(&self) -> &[Span] {
        &self.spans[..self.count]
    }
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

    #[inline(always)]
    pub fn columns(self, tile: Position) -> Spans {
        self.spans(tile.left(), self.width)
    }

    #[inline(always)]
    pub fn rows(self, tile: Position) -> Spans {
        self.spans(tile.top(), self.height)
    }

    /// Along one axis, the cells within a halo's reach of the tile that begins at `start`.
    #[inline(always)]
    fn spans(self, start: i64, size: i64) -> Spans {
        let (side, halo) = (SIDE as i64, HALO as i64);
        let origin = start - halo;
        let (mut at, mut end) = (origin, (start + side).min(size) + halo);
        if !self.wraps {
            (at, end) = (at.max(0), end.min(size));
        }
        let mut found = Spans::default();
        let mut cell = if at < 0 { at.rem_euclid(size) } else { at };
        while at < end {
            let len = (side - cell % side).min(size - cell).min(end - at);
            found.spans[found.count] = Span {
                tile: (cell / side) as u32,
                in_tile: (cell % side) as u8,
                in_window: (at - origin) as u8,
                len: len as u8,
            };
            found.count += 1;
            (at, cell) = (at + len, if cell + len == size { 0 } else { cell + len });
        }
        found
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
