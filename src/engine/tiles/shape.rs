//! Where a world ends, and which tiles meet across its edges.

use std::sync::Arc;

use super::bits::{HALO, SIDE};
use crate::engine::atlas::{self, Shape};
use crate::engine::bits::low_bits;
use crate::engine::position;

pub type Position = position::Position<SIDE>;
/// With whether an edge cuts the tile.
pub type Links = atlas::Links<bool>;
pub type Atlas = atlas::Atlas<Option<Enclosure>, SIDE>;

/// The extent of a finite world.
#[derive(Clone)]
pub struct Enclosure {
    pub columns: Arc<Dimension>,
    pub rows: Arc<Dimension>,
    pub wraps: bool,
}

/// A finite world's columns or its rows.
pub struct Dimension {
    cells: i64,
    last_tile: i64,
    /// Those of the first tile, of any in the middle, and of the last two.
    spans: [Vec<Span>; 4],
}

/// A stretch of a window's rows or columns that lies in one tile.
#[derive(Clone, Copy)]
pub struct Span {
    /// How many tiles that one is from the window's own.
    pub away: i64,
    pub in_tile: u8,
    pub in_window: u8,
    pub len: u8,
}

impl Shape<SIDE> for Option<Enclosure> {
    /// Whether the tile's window crosses an edge. Such a tile cannot use its eight neighbours as
    /// they lie: a torus's last tile may be one cell wide, and its halo come from two tiles away.
    type Edge = bool;

    fn edge(&self, tile: Position) -> bool {
        self.as_ref().is_some_and(|world| world.columns.cuts(tile.x) || world.rows.cuts(tile.y))
    }

    fn size(&self) -> Option<(i64, i64)> {
        self.as_ref().map(|world| (world.columns.cells, world.rows.cells))
    }
}

impl Enclosure {
    pub fn new(width: i64, height: i64, wraps: bool) -> Self {
        let [columns, rows] = [width, height].map(|cells| Arc::new(Dimension::new(cells, wraps)));
        Self { columns, rows, wraps }
    }

    pub fn tiles(&self) -> impl Iterator<Item = Position> {
        (0..=self.rows.last_tile)
            .flat_map(|y| (0..=self.columns.last_tile).map(move |x| Position { y, x }))
    }

    pub fn tile_count(&self) -> u64 {
        ((self.columns.last_tile + 1) * (self.rows.last_tile + 1)) as u64
    }
}

impl Dimension {
    fn new(cells: i64, wraps: bool) -> Self {
        let last_tile = (cells - 1) / SIDE as i64;
        let tiles = [0, 1, last_tile - 1, last_tile].map(|tile| tile.clamp(0, last_tile));
        Self { cells, last_tile, spans: tiles.map(|tile| spans(tile, cells, wraps)) }
    }

    fn cuts(&self, tile: i64) -> bool {
        tile == 0 || tile * SIDE as i64 + (SIDE + HALO) as i64 > self.cells
    }

    /// The cells within a halo's reach of a tile.
    #[inline(always)]
    pub fn spans(&self, tile: i64) -> &[Span] {
        &self.spans[if tile == 0 { 0 } else { 3 - (self.last_tile - tile).clamp(0, 2) as usize }]
    }

    /// The cells of a tile's window that lie inside the world, a bit each.
    #[inline(always)]
    pub fn inside(&self, tile: i64) -> u32 {
        let origin = tile * SIDE as i64 - HALO as i64;
        let before = |cell: i64| low_bits((cell - origin).clamp(0, 32) as u32);
        (before(self.cells) & !before(0)) as u32
    }
}

fn spans(tile: i64, cells: i64, wraps: bool) -> Vec<Span> {
    let (side, halo) = (SIDE as i64, HALO as i64);
    let origin = tile * side - halo;
    let (mut at, mut end) = (origin, ((tile + 1) * side).min(cells) + halo);
    if !wraps {
        (at, end) = (at.max(0), end.min(cells));
    }
    let mut found = Vec::new();
    while at < end {
        let cell = at.rem_euclid(cells);
        let len = (side - cell % side).min(cells - cell).min(end - at);
        found.push(Span {
            away: cell / side - tile,
            in_tile: (cell % side) as u8,
            in_window: (at - origin) as u8,
            len: len as u8,
        });
        at += len;
    }
    found
}
