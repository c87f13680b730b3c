//! What the tiles cost, against the memory budget.
//!
//! A tile has a fixed price, and the planes that hold its older ages are counted as they are found
//! at each sweep. They are not foretold from the oldest age: a world at rest grows old at no cost,
//! and would then be refused when it is read back. So whatever fitted a budget can be written
//! into an empty world that has the same one.

use super::TileStore;
use super::set::TileSet;
use super::stamps::Stamps;
use crate::engine::memory::OverBudget;

impl TileStore {
    /// The most that the tiles can hold. Slots that a sweep has emptied are still held.
    pub fn memory_used(&self) -> u64 {
        (self.tiles.atlas.span() as u64 - 1) * (TileSet::BYTES + Stamps::bytes(self.age_bound))
    }

    /// Roughly what freezing takes when no tile can be shared.
    pub fn frozen_bytes(&self) -> u64 {
        const TYPICAL_FROZEN_TILE: u64 = 300;
        self.tile_count() * TYPICAL_FROZEN_TILE
    }

    /// Fails unless this many tiles fit the budget, beside the ages at the last count.
    pub fn check_tiles(&self, tiles: u128) -> Result<(), OverBudget> {
        let fixed = tiles.saturating_mul((TileSet::BYTES + Stamps::FIXED_BYTES).into());
        if fixed.saturating_add(self.age_bytes.into()) > self.budget.into() {
            return Err(OverBudget);
        }
        Ok(())
    }

    pub(super) fn count_age_bytes(&mut self) {
        self.age_bytes =
            self.tiles.atlas.slots().map(|slot| self.tiles.stamps[slot].high_bytes()).sum();
    }
}
