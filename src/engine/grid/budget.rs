//! What the chunks cost, against the memory budget.
//!
//! As with tiles, a chunk has a fixed price and its older ages are counted at each sweep, so that
//! whatever fitted a budget can be written into an empty world that has the same one.

use super::change::Changes;
use super::chunks::Chunks;
use super::kernel::AnyKernel;
use super::stamps::Stamps;
use super::state::Grid;
use crate::engine::memory::OverBudget;

impl Grid {
    fn chunk_bytes(&self) -> u64 {
        let may_pick_cells = AnyKernel::may_pick_cells(self.rule);
        Chunks::BYTES + if may_pick_cells { Changes::CELL_BYTES } else { 0 }
    }

    /// The most that the chunks can hold. Slots that a sweep has emptied are still held.
    pub fn memory_used(&self) -> u64 {
        (self.chunks.atlas.span() as u64 - 1)
            * (self.chunk_bytes() + Stamps::most_heap_bytes(self.age_bound))
    }

    /// Roughly what freezing takes when no chunk can be shared.
    pub fn frozen_bytes(&self) -> u64 {
        const TYPICAL_FROZEN_CHUNK: u64 = 700;
        self.chunk_count() * TYPICAL_FROZEN_CHUNK
    }

    /// Fails unless this many chunks fit the budget, beside the ages at the last count.
    pub fn check_chunks(&self, chunks: u128) -> Result<(), OverBudget> {
        let fixed = chunks.saturating_mul(self.chunk_bytes().into());
        if fixed.saturating_add(self.age_bytes.into()) > self.budget.into() {
            return Err(OverBudget);
        }
        Ok(())
    }

    pub(super) fn count_age_bytes(&mut self) {
        self.age_bytes = self.chunks.stamps.iter().map(Stamps::heap_bytes).sum();
    }
}
