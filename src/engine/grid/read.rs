//! Reading cells and their ages.

use super::sheet::{self, Mask, Position, SIDE, cells_of};
use super::state::Grid;
use crate::engine::extent::Extent;
use crate::engine::summary::BlockSummary;
use crate::engine::vector::{Simd, dispatch};

impl Grid {
    pub fn age(&self, x: i64, y: i64) -> u64 {
        let (chunk, column, row) = Position::of_cell(x, y);
        let slot = self.chunks.atlas.find(chunk) as usize;
        if self.present(slot).0[row][column] == 0 { 0 } else { self.age_in(slot, column, row) }
    }

    /// The live cells of a chunk's row, lowest bit leftmost.
    pub fn live_in(&self, slot: usize, row: usize) -> u32 {
        dispatch!(self.tuning.vector.level, simd => self.present(slot).live_in(simd, row))
    }

    fn live(&self, slot: usize) -> Mask {
        dispatch!(self.tuning.vector.level, simd => self.present(slot).live(simd))
    }

    /// The age of a live cell.
    #[inline]
    pub fn age_in(&self, slot: usize, column: usize, row: usize) -> u64 {
        if self.present(slot).0[row][column] != self.past(slot).0[row][column] {
            return 1;
        }
        self.chunks.stamps[slot].age(row * SIDE + column, self.clock)
    }

    /// The age of all of a row's live cells, if they are known to share one.
    pub fn shared_age_in(&self, slot: usize, row: usize) -> Option<u64> {
        let (present, past) = (self.present(slot), self.past(slot));
        let steady =
            dispatch!(self.tuning.vector.level, simd => present.steady_in(simd, past, row));
        (steady == 0).then_some(1)
    }

    pub fn population(&self) -> u64 {
        dispatch!(self.tuning.vector.level, simd => {
            let mut population = 0;
            for cells in &self.chunks.cells[self.phase()] {
                population += u64::from(sheet::count(&cells.live(simd)));
            }
            population
        })
    }

    fn occupied(&self) -> impl Iterator<Item = usize> {
        self.chunks.atlas.slots().filter(|&slot| !self.present(slot).is_empty())
    }

    pub fn oldest(&self) -> u64 {
        dispatch!(self.tuning.vector.level, simd => {
            let mut oldest = 0;
            for slot in self.occupied() {
                oldest = oldest.max(self.oldest_in(simd, slot, u64::MAX));
            }
            oldest
        })
    }

    /// The highest age in a chunk that has live cells, or any age past `cap` if that is.
    #[inline(always)]
    fn oldest_in<S: Simd>(&self, simd: S, slot: usize, cap: u64) -> u64 {
        let steady = self.present(slot).steady(simd, self.past(slot));
        self.chunks.stamps[slot].oldest(&steady, self.clock, cap).max(1)
    }

    pub fn bounds(&self) -> Option<Extent> {
        self.chunks.atlas.bounds(|slot| Some(self.live(slot)).filter(|live| *live != [0; SIDE]))
    }

    pub fn fingerprint(&self) -> u64 {
        let content = |slot: usize| self.present(slot).0.as_flattened();
        self.chunks.atlas.fingerprint(self.occupied().map(|slot| (slot, content(slot))))
    }

    pub fn same_cells(&self, other: &Self) -> bool {
        let same = |slot: usize| {
            let twin = other.chunks.atlas.find(self.chunks.atlas.positions[slot]);
            self.present(slot) == other.present(twin as usize)
        };
        self.occupied().all(same) && self.occupied().count() == other.occupied().count()
    }

    /// The chunks with live cells that touch `extent`, in reading order.
    pub fn occupied_in(&self, extent: Extent) -> Vec<usize> {
        self.chunks.atlas.in_reading_order(extent, |slot| !self.present(slot).is_empty())
    }

    /// A chunk's top-left cell.
    #[inline]
    pub fn corner(&self, slot: usize) -> (i64, i64) {
        self.chunks.atlas.positions[slot].corner()
    }

    pub fn fine_blocks(&self, extent: Extent, mut block: impl FnMut(BlockSummary)) {
        for slot in self.chunks.atlas.slots_in(extent) {
            let (left, top) = self.corner(slot);
            for cell in cells_of(&self.live(slot)) {
                let (column, row) = (cell % SIDE, cell / SIDE);
                block(BlockSummary {
                    x: left + column as i64,
                    y: top + row as i64,
                    population: 1,
                    oldest: self.age_in(slot, column, row),
                });
            }
        }
    }

    pub fn coarse_blocks(&self, extent: Extent, cap: u64, mut block: impl FnMut(BlockSummary)) {
        let slots = self.chunks.atlas.slots_in(extent);
        dispatch!(self.tuning.vector.level, simd => for slot in slots {
            let ((left, top), live) = (self.corner(slot), self.present(slot).live(simd));
            if live == [0; SIDE] {
                continue;
            }
            let oldest = self.oldest_in(simd, slot, cap);
            for (band, rows) in live.as_chunks::<8>().0.iter().enumerate() {
                for column in 0..SIDE / 8 {
                    let cells = rows.map(|row| (row >> (8 * column)) as u8);
                    block(BlockSummary {
                        x: left + 8 * column as i64,
                        y: top + 8 * band as i64,
                        population: u64::from_ne_bytes(cells).count_ones(),
                        oldest,
                    });
                }
            }
        });
    }
}
