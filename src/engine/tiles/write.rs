//! Changing cells between generations.

use super::TileStore;
use super::bits::{FULL_ROW, HALO, Plane, SIDE};
use super::shape::Position;
use crate::engine::atlas::{ABSENT, Slot};
use crate::engine::extent::Extent;
use crate::engine::memory::OverBudget;
use crate::engine::vector::dispatch;

impl TileStore {
    /// Gives the cells `(x + i, y)`, for each bit `i` of `bits`, the age `age`; 0 kills them.
    /// They must lie inside the world.
    pub fn write(&mut self, x: i64, y: i64, mut bits: u64, age: u64) -> Result<(), OverBudget> {
        self.age_bound = self.age_bound.max(age);
        let (mut tile, mut column, row) = Position::of_cell(x, y);
        while bits != 0 {
            let mask = (bits << column) as u32 & FULL_ROW;
            if mask != 0 {
                let slot = match age {
                    0 => self.tiles.atlas.find(tile) as usize,
                    _ => self.obtain(tile)?,
                };
                self.write_row(slot, row, mask, age);
            }
            bits >>= SIDE - column;
            (tile.x, column) = (tile.x + 1, 0);
        }
        Ok(())
    }

    /// Kills the cells inside `extent`, or those outside it.
    pub fn clear(&mut self, extent: Extent, inside: bool) {
        for slot in self.tiles.atlas.slots_in(if inside { extent } else { Extent::ALL }) {
            let (columns, rows) = extent.within(self.tiles.atlas.positions[slot].corner(), SIDE);
            for row in 0..SIDE {
                let covered = if rows.contains(&row) { columns } else { 0 };
                self.write_row(slot, row, if inside { covered } else { !covered }, 0);
            }
        }
    }

    /// Makes room for the tiles of an area that is about to be filled, if they fit the budget.
    pub fn reserve(&mut self, extent: Extent) -> Result<(), OverBudget> {
        self.check_tiles(extent.square_count::<SIDE>())?;
        self.tiles.reserve(extent.square_count::<SIDE>() as usize);
        Ok(())
    }

    fn write_row(&mut self, slot: usize, row: usize, mask: u32, age: u64) {
        let (cells, stamps) = (&mut self.tiles.cells[slot], &mut self.tiles.stamps[slot]);
        let old = cells.row(row);
        let touched = if age == 0 { old & mask } else { mask };
        if touched == 0 {
            return;
        }
        assert_ne!(slot, ABSENT as usize);
        if stamps.clock != self.clock {
            dispatch!(self.tuning.vector.level, simd => stamps.catch_up(simd, cells, self.clock));
        }
        if age != 0 {
            if old == 0 && cells.is_empty() {
                stamps.reset(age, self.clock);
            }
            stamps.set(cells, Plane::word_of(row), mask << HALO, age);
        }
        cells.set_row(row, if age == 0 { old & !mask } else { old | mask });
        stamps.is_frozen = false;
        self.edits.entry(slot as Slot).or_default().add_row(row, touched);
    }
}
