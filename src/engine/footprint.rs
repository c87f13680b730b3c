//! The room that cells would take in a store.

use rustc_hash::FxHashMap;

/// Counts the squares that cells would need, in far less memory than those would.
pub struct Footprint {
    side: i64,
    /// The squares that hold a cell, a bit each, in strips of 64.
    strips: FxHashMap<(i64, i64), u64>,
    pub(super) squares: u128,
}

impl Footprint {
    pub(super) fn new(side: usize) -> Self {
        Self { side: side as i64, strips: FxHashMap::default(), squares: 0 }
    }

    /// Adds the cells of row `y` from `first_x` to `last_x`. It takes time by their number.
    pub fn add(&mut self, first_x: i64, last_x: i64, y: i64) {
        let [first, last, row] = [first_x, last_x, y].map(|cell| cell.div_euclid(self.side));
        for strip in first >> 6..=last >> 6 {
            let low = (first - strip * 64).max(0);
            let high = (last - strip * 64).min(63);
            let touched = (u64::MAX << low) & (u64::MAX >> (63 - high));
            let known = self.strips.entry((strip, row)).or_default();
            self.squares += u128::from((touched & !*known).count_ones());
            *known |= touched;
        }
    }

    /// That of one row of this many cells alone, at the least.
    pub fn of_row(&self, cells: u64) -> Self {
        Self { squares: (cells / self.side as u64).into(), ..Self::new(self.side as usize) }
    }
}
