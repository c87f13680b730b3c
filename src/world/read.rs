//! Questions about a world's cells.

use super::{BlockSummary, Cell, Rect, Run, World};
use crate::engine::{low_bits, ones};

impl World {
    /// The age of the cell at column `x` and row `y`; 0 if it is dead or beyond a wall.
    /// Coordinates wrap on a torus.
    pub fn age(&self, x: i64, y: i64) -> u64 {
        self.edges.locate(x, y).map_or(0, |(x, y)| self.store.age(x, y))
    }

    /// How many of a cell's neighbours are alive: of eight, or of the six or four that the rule
    /// counts. Across a seam, a cell counts once for each direction in which it is reached. A
    /// background that Birth 0 has brought to life counts too.
    pub fn neighbours(&self, x: i64, y: i64) -> u8 {
        (self.block(x, y) & self.rule().neighbourhood().mask()).count_ones() as u8
    }

    /// The true cells of the 3 x 3 block round a cell, in reading order from bit 8 down.
    pub(crate) fn block(&self, x: i64, y: i64) -> u16 {
        let (x, y) = self.edges.locate(x, y).unwrap_or((x, y));
        let square = (-1..=1).flat_map(|dy| (-1..=1).map(move |dx| (dx, dy)));
        square.fold(0, |block, (dx, dy)| {
            let is_held = self.age(x.saturating_add(dx), y.saturating_add(dy)) > 0;
            block << 1 | u16::from(is_held != self.background())
        })
    }

    /// The number of live cells.
    pub fn population(&self) -> u64 {
        self.store.population()
    }

    /// The highest age; 0 in an empty world.
    pub fn oldest(&self) -> u64 {
        self.store.oldest()
    }

    /// The smallest rectangle round the live cells, if there are any.
    pub fn bounds(&self) -> Option<Rect> {
        let bounds = self.store.bounds()?;
        Some(Rect::spanning((bounds.left, bounds.top), (bounds.right, bounds.bottom)))
    }

    /// The live cells, row by row from the top, and from left to right.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.cells_in(Rect::EVERYWHERE)
    }

    /// The live cells inside `rect`, in the order of [`World::cells`]. The rectangle does not wrap.
    pub fn cells_in(&self, rect: Rect) -> impl Iterator<Item = Cell> {
        self.store.stretches(rect.extent()).flat_map(move |stretch| {
            ones(stretch.bits).map(move |bit| Cell {
                x: stretch.x + bit as i64,
                y: stretch.y,
                age: self.store.age_in(&stretch, bit),
            })
        })
    }

    pub(crate) fn population_in(&self, rect: Rect) -> u64 {
        let stretches = self.store.stretches(rect.extent());
        stretches.map(|stretch| u64::from(stretch.bits.count_ones())).sum()
    }

    /// The longest runs of live cells, in reading order.
    pub(crate) fn runs(&self) -> impl Iterator<Item = Run> {
        let stretches = self.store.stretches(Rect::EVERYWHERE.extent());
        let parts = stretches.flat_map(|mut stretch| {
            std::iter::from_fn(move || {
                let start = stretch.bits.trailing_zeros();
                let len = stretch.bits.checked_shr(start)?.trailing_ones();
                stretch.bits &= !low_bits(start + len);
                Some(Run { x: stretch.x + i64::from(start), y: stretch.y, len: len.into() })
            })
        });
        let mut parts = parts.peekable();
        std::iter::from_fn(move || {
            let mut run = parts.next()?;
            while let Some(more) = parts.next_if(|p| (p.x, p.y) == (run.x + run.len as i64, run.y))
            {
                run.len += more.len;
            }
            Some(run)
        })
    }

    /// Gives the live cells in and near `rect`, in no order, in squares that divide `side`, a
    /// power of two. From a side of 8, a square's age is the highest within 32 cells or so,
    /// and is exact only up to `cap`.
    pub(crate) fn blocks(&self, rect: Rect, side: u64, cap: u64, block: impl FnMut(BlockSummary)) {
        if side < 8 {
            self.store.fine_blocks(rect.extent(), block);
        } else {
            self.store.coarse_blocks(rect.extent(), cap, block);
        }
    }

    /// A hash of where the live cells are, whatever their ages, for comparing worlds that have the
    /// same rule and edges.
    pub(crate) fn fingerprint(&self) -> u64 {
        self.store.fingerprint() ^ u64::from(self.background())
    }

    /// Whether the same cells are truly alive, whatever their ages.
    pub(crate) fn same_cells(&self, other: &Self) -> bool {
        self.background() == other.background() && self.store.same_cells(&other.store)
    }
}
