//! Changing cells between generations.

use super::change::Change;
use super::sheet::{Position, SIDE, States};
use super::state::Grid;
use crate::engine::bits::ones;
use crate::engine::extent::Extent;
use crate::engine::memory::OverBudget;
use crate::engine::vector::dispatch;

impl Grid {
    /// Gives the cells `(x + i, y)`, for each bit `i` of `bits`, a state and the age `age`, which
    /// only a live state has a use for. They must lie inside the world.
    pub fn write(
        &mut self,
        x: i64,
        y: i64,
        mut bits: u64,
        state: u8,
        age: u64,
    ) -> Result<(), OverBudget> {
        let age = if self.live.contains(state) { age.max(1) } else { 0 };
        self.age_bound = self.age_bound.max(age);
        let (mut chunk, mut column, row) = Position::of_cell(x, y);
        while bits != 0 {
            match ((bits << column) as u32, state) {
                (0, _) => {}
                (mask, 0) => self.clear_row(self.chunks.atlas.find(chunk) as usize, row, mask),
                (mask, _) => {
                    let slot = self.obtain(chunk)?;
                    self.write_row(slot, row, mask, state, age);
                }
            }
            bits >>= SIDE - column;
            (chunk.x, column) = (chunk.x + 1, 0);
        }
        Ok(())
    }

    /// Kills the cells inside `extent`, or those outside it.
    pub fn clear(&mut self, extent: Extent, inside: bool) {
        for slot in self.chunks.atlas.slots_in(if inside { extent } else { Extent::ALL }) {
            let (columns, rows) = extent.within(self.corner(slot), SIDE);
            for row in 0..SIDE {
                let covered = if rows.contains(&row) { columns } else { 0 };
                self.clear_row(slot, row, if inside { covered } else { !covered });
            }
        }
    }

    /// Makes room for the chunks of an area that is about to be filled, if they fit the budget.
    pub fn reserve(&mut self, extent: Extent) -> Result<(), OverBudget> {
        self.check_chunks(extent.square_count::<SIDE>())?;
        self.chunks.reserve(extent.square_count::<SIDE>() as usize);
        Ok(())
    }

    /// In both sheets, so that nothing is left outside edges that are about to close in.
    fn clear_row(&mut self, slot: usize, row: usize, mask: u32) {
        let [even, odd] = &self.chunks.cells;
        let used = dispatch!(self.tuning.vector.level, simd => {
            even[slot].among_in(simd, States::OCCUPIED, row) | odd[slot].among_in(simd, States::OCCUPIED, row)
        });
        if mask & used != 0 {
            self.write_row(slot, row, mask & used, 0, 0);
        }
    }

    fn write_row(&mut self, slot: usize, row: usize, mask: u32, state: u8, age: u64) {
        let (phase, chunks) = (self.phase(), &mut self.chunks);
        let stamps = &mut chunks.stamps[slot];
        for column in ones(mask.into()) {
            chunks.cells[phase][slot].0[row][column] = state;
            chunks.cells[1 - phase][slot].0[row][column] = if age > 1 { state } else { 0 };
            if age > 1 {
                stamps.set_age(row * SIDE + column, age, self.clock);
            }
        }
        stamps.is_frozen = false;
        *self.edits.entry(chunks.atlas.positions[slot]).or_default() |= Change::of_row(row, mask);
    }
}
