//! Cells in bulk and in no order, for pictures.

use super::TileStore;
use super::bits::{HALO, Plane, SIDE, Window};
use super::kernel::load_vectors;
use crate::engine::bits::ones;
use crate::engine::extent::Extent;
use crate::engine::summary::BlockSummary;
use crate::engine::vector::{Simd, Vector, dispatch, each};

impl TileStore {
    /// Gives every live cell of the tiles that touch `extent`, in no order, as a block of one.
    pub fn fine_blocks(&self, extent: Extent, mut block: impl FnMut(BlockSummary)) {
        for slot in self.tiles.atlas.slots_in(extent) {
            let (tile, stamps) = (self.tiles.atlas.positions[slot], &self.tiles.stamps[slot]);
            // Two rows at a time, as the end of each is a mispredicted branch.
            for row in (0..SIDE).step_by(2) {
                let cells = &self.tiles.cells[slot];
                for bit in ones(u64::from(cells.row(row)) | u64::from(cells.row(row + 1)) << 32) {
                    let (column, row) = (bit % 32, row + bit / 32);
                    block(BlockSummary {
                        x: tile.left() + column as i64,
                        y: tile.top() + row as i64,
                        population: 1,
                        oldest: stamps.age(Plane::word_of(row), column + HALO, self.clock),
                        state: 1,
                    });
                }
            }
        }
    }

    /// Gives the 8 x 8 squares of the tiles that touch `extent`, empty ones too, each with the
    /// highest age in its whole tile. If `side` allows, those that lie in one square of 16 x 16 are
    /// given together.
    pub fn coarse_blocks(
        &self,
        extent: Extent,
        side: u64,
        _cap: u64,
        block: impl FnMut(BlockSummary),
    ) {
        let slots = self.tiles.atlas.slots_in(extent);
        dispatch!(self.tuning.vector.level, simd => {
            // Moved here, what it holds can stay in registers.
            let mut block = block;
            for (index, &slot) in slots.iter().enumerate() {
                if let Some(&[soon, .., later]) = slots.get(index + 6..index + 13) {
                    simd.prefetch_at(&self.tiles.stamps, later);
                    simd.prefetch_at(&self.tiles.cells, later);
                    self.tiles.stamps[soon].prefetch_for_oldest(simd, &self.tiles.cells[soon]);
                }
                let (tile, cells) = (self.tiles.atlas.positions[slot], &self.tiles.cells[slot]);
                if cells.is_empty() {
                    continue;
                }
                let oldest = self.tiles.stamps[slot].oldest(simd, cells, self.clock);
                let counts = byte_counts(simd, cells).lanes();
                let rows = each!(3, |row| counts[2 * row + 1] + counts[2 * row + 2]);
                let mut give = |column: usize, row: usize, population: u32| {
                    let (x, y) = (tile.left() + 8 * column as i64, tile.top() + 8 * row as i64);
                    block(BlockSummary { x, y, population, oldest, state: population.min(1) as u8 });
                };
                if side < 16 {
                    for (place, row) in rows.into_iter().enumerate() {
                        (0..3).for_each(|column| give(column, place, row >> (8 * column) & 0xff));
                    }
                    continue;
                }
                // An even tile begins at a multiple of 16, so its middle goes with its first third.
                let [is_even_column, is_even_row] = [tile.x, tile.y].map(|at| u32::from(at % 2 == 0));
                for (place, with_middle) in [(0, is_even_row), (2, 1 - is_even_row)] {
                    let [west, middle, east, _] = (rows[place] + with_middle * rows[1]).to_le_bytes().map(u32::from);
                    give(0, place, west + is_even_column * middle);
                    give(2, place, east + (1 - is_even_column) * middle);
                }
            }
        });
    }
}

/// In each byte, the population of a part of the tile eight wide and four high.
#[inline(always)]
fn byte_counts<S: Simd>(simd: S, tile: &Window) -> Vector<S> {
    let (pairs, nibbles, bytes) =
        (simd.splat(0x5555_5555), simd.splat(0x3333_3333), simd.splat(0x0f0f_0f0f));
    let rows = load_vectors(simd, tile);
    let sums = each!(4, |v| {
        let sums = (rows[v] & pairs).plus(rows[v] >> 1 & pairs);
        (sums & nibbles).plus(sums >> 2 & nibbles)
    });
    // A nibble has room for the cells of two rows, but not of four.
    let [upper, lower] = each!(2, |half| {
        let sums = sums[2 * half].plus(sums[2 * half + 1]) >> HALO as u32;
        (sums & bytes).plus(sums >> 4 & bytes)
    });
    upper.plus(lower)
}
