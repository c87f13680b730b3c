//! Reading cells and their ages.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::TileStore;
use super::bits::{HALO, Plane};
use super::shape::Position;
use crate::cores;
use crate::engine::extent::Extent;
use crate::engine::vector::dispatch;

impl TileStore {
    pub fn age(&self, x: i64, y: i64) -> u64 {
        let (tile, column, row) = Position::of_cell(x, y);
        let slot = self.tiles.atlas.find(tile) as usize;
        if self.tiles.cells[slot].row(row) >> column & 1 == 0 {
            return 0;
        }
        self.age_in(slot, column, row)
    }

    /// The live cells of a tile's row, lowest bit leftmost.
    #[inline]
    pub fn live_in(&self, slot: usize, row: usize) -> u32 {
        self.tiles.cells[slot].row(row)
    }

    /// The age of a live cell.
    #[inline]
    pub fn age_in(&self, slot: usize, column: usize, row: usize) -> u64 {
        self.tiles.stamps[slot].age(Plane::word_of(row), column + HALO, self.clock)
    }

    /// The age of all of a row's live cells, if they are known to share one.
    pub fn shared_age_in(&self, slot: usize, row: usize) -> Option<u64> {
        self.tiles.stamps[slot].shared_age().map(|_| self.age_in(slot, 0, row))
    }

    pub fn population(&self) -> u64 {
        const TILES_PER_THREAD: usize = 8192;
        let (cells, total) = (&self.tiles.cells, AtomicU64::new(0));
        let threads = self.tuning.threads.min(cells.len() / TILES_PER_THREAD);
        cores::for_each(threads, cells.chunks(TILES_PER_THREAD), |tiles| {
            let mut population = 0;
            dispatch!(self.tuning.vector.level, simd => for (index, tile) in tiles.iter().enumerate() {
                // The processor does not read ahead across pages by itself.
                simd.prefetch_at(tiles, index + 32);
                for &[even, odd] in tile.0.as_flattened().as_chunks().0 {
                    population += u64::from((u64::from(even) | u64::from(odd) << 32).count_ones());
                }
            });
            total.fetch_add(population, Relaxed);
        });
        total.into_inner()
    }

    fn occupied(&self) -> impl Iterator<Item = usize> {
        (0..self.tiles.atlas.span()).filter(|&slot| !self.tiles.cells[slot].is_empty())
    }

    pub fn oldest(&self) -> u64 {
        dispatch!(self.tuning.vector.level, simd => {
            let mut oldest = 0;
            for slot in self.occupied() {
                let cells = &self.tiles.cells[slot];
                oldest = oldest.max(self.tiles.stamps[slot].oldest(simd, cells, self.clock));
            }
            oldest
        })
    }

    pub fn bounds(&self) -> Option<Extent> {
        self.tiles.atlas.bounds(|slot| {
            let cells = &self.tiles.cells[slot];
            (!cells.is_empty()).then(|| std::array::from_fn(|row| cells.row(row)))
        })
    }

    pub fn fingerprint(&self) -> u64 {
        let content = |slot: usize| &self.tiles.cells[slot].0;
        self.tiles.atlas.fingerprint(self.occupied().map(|slot| (slot, content(slot))))
    }

    pub fn same_cells(&self, other: &Self) -> bool {
        let same = |slot: usize| {
            let twin = other.tiles.atlas.find(self.tiles.atlas.positions[slot]);
            self.tiles.cells[slot] == other.tiles.cells[twin as usize]
        };
        self.occupied().all(same) && self.occupied().count() == other.occupied().count()
    }

    /// The tiles with live cells that touch `extent`, in reading order.
    pub fn occupied_in(&self, extent: Extent) -> Vec<usize> {
        self.tiles.atlas.in_reading_order(extent, |slot| !self.tiles.cells[slot].is_empty())
    }

    /// A tile's top-left cell.
    #[inline]
    pub fn corner(&self, slot: usize) -> (i64, i64) {
        self.tiles.atlas.positions[slot].corner()
    }
}
