//! The ages that have been found for cells that are being read in order.

use rustc_hash::FxHashMap;

use super::column::Column;
use super::unit::{Place, UnitAges};
use crate::engine::extent::Extent;

/// About what the ages of one unit take while they are found.
const UNIT_BYTES: u64 = 256;

#[derive(Default)]
pub struct Search {
    pub(super) open: Vec<(Place, Column)>,
    pub(super) found: FxHashMap<Place, UnitAges>,
    /// The generations and the edits that all the open columns have gone back through.
    pub(super) passed: (u64, usize),
}

pub struct Reading {
    pub(super) extent: Extent,
    /// The first and the last row of units that the search is for.
    pub(super) rows: (i64, i64),
    /// How many units were wanted for it.
    batch: u64,
    pub(super) search: Search,
}

impl Default for Reading {
    fn default() -> Self {
        Self { extent: Extent::ALL, rows: (1, 0), batch: 16, search: Search::default() }
    }
}

impl Reading {
    /// What has been found still serves.
    pub fn begin(&mut self, extent: Extent) {
        if (extent.left, extent.right) != (self.extent.left, self.extent.right) {
            (self.rows, self.batch) = ((1, 0), 16);
        }
        self.extent = extent;
    }

    /// For a unit in this row that has not been found: how many more to look for with it, if any.
    pub(super) fn next_batch(&mut self, row: i64, budget: u64) -> Option<usize> {
        let most = (budget / 16 / UNIT_BYTES).clamp(1 << 11, 1 << 17);
        if (self.rows.0..=self.rows.1).contains(&row) {
            // The row was too long to be done at once.
            if self.search.found.len() as u64 > 8 * most {
                self.search = Search::default();
            }
            return None;
        }
        *self = Self {
            rows: (row, row),
            batch: (8 * self.batch).min(most),
            search: Search::default(),
            ..*self
        };
        Some(self.batch as usize)
    }
}
