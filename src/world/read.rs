//! Questions about a world's cells.

use super::{BlockSummary, Cell, Rect, Run, World};
use crate::engine::{low_bits, ones};

impl World {
    /// The age of the cell at column `x` and row `y`; 0 if it is dead or beyond a wall.
    /// Coordinates wrap on a torus.
    pub fn age(&self, x: i64, y: i64) -> u64 {
        self.edges.locate(x, y).map_or(0, |(x, y)| self.engine.age(x, y))
    }

    /// How many of a cell's eight neighbours are alive. On a torus with a side of 1 or 2, a cell
    /// counts once for each direction in which it is reached.
    pub fn neighbours(&self, x: i64, y: i64) -> u8 {
        let (x, y) = self.edges.locate(x, y).unwrap_or((x, y));
        let square = (-1..=1).flat_map(|dy| (-1..=1).map(move |dx| (dx, dy)));
        let alive = |&(dx, dy): &(i64, i64)| {
            (dx, dy) != (0, 0) && self.age(x.saturating_add(dx), y.saturating_add(dy)) > 0
        };
        square.filter(alive).count() as u8
    }

    /// The number of live cells.
    pub fn population(&self) -> u64 {
        self.engine.population()
    }

    /// The highest age; 0 in an empty world.
    pub fn oldest(&self) -> u64 {
        self.engine.oldest()
    }

    /// The smallest rectangle round the live cells, if there are any.
    pub fn bounds(&self) -> Option<Rect> {
        let bounds = self.engine.bounds()?;
        Some(Rect::spanning((bounds.left, bounds.top), (bounds.right, bounds.bottom)))
    }

    /// The live cells, row by row from the top, and from left to right.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.cells_in(Rect::EVERYWHERE)
    }

    /// The live cells inside `rect`, in the order of [`World::cells`]. The rectangle does not wrap.
    pub fn cells_in(&self, rect: Rect) -> impl Iterator<Item = Cell> {
        self.engine.stretches(rect.extent()).flat_map(move |stretch| {
            ones(stretch.bits).map(move |bit| Cell {
                x: stretch.x + bit as i64,
                y: stretch.y,
                age: self.engine.age_in(&stretch, bit),
            })
        })
    }

    pub(crate) fn population_in(&self, rect: Rect) -> u64 {
        let stretches = self.engine.stretches(rect.extent());
        stretches.map(|stretch| u64::from(stretch.bits.count_ones())).sum()
    }

    /// The longest runs of live cells, in reading order.
    pub(crate) fn runs(&self) -> impl Iterator<Item = Run> {
        let stretches = self.engine.stretches(Rect::EVERYWHERE.extent());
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
    /// power of two. From a side of 8, a square's age is the highest within 24 cells or so,
    /// and is exact only up to `cap`.
    pub(crate) fn blocks(&self, rect: Rect, side: u64, cap: u64, block: impl FnMut(BlockSummary)) {
        if side < 8 {
            self.engine.fine_blocks(rect.extent(), block);
        } else {
            self.engine.coarse_blocks(rect.extent(), cap, block);
        }
    }

    /// A hash of where the live cells are, whatever their ages.
    pub(crate) fn fingerprint(&self) -> u64 {
        self.engine.fingerprint()
    }

    /// Whether the same cells are alive, whatever their ages.
    pub(crate) fn same_cells(&self, other: &Self) -> bool {
        self.engine.same_cells(&other.engine)
    }
}
