//! Counting the births and deaths of the tiles that are awake.

use super::kernel::{self, Rows};
use super::logic::Logic;
use super::seam::Seam;
use super::set::TileSet;
use crate::engine::atlas::Slot;
use crate::engine::turnover::{SquareTurnover, TurnoverCounter};
use crate::engine::vector::{Simd, each};

/// Counts the visits of `length` generations that are about to be made.
#[inline(always)]
pub fn count<S: Simd>(
    counter: &mut TurnoverCounter,
    simd: S,
    logic: &impl Logic,
    tiles: &TileSet,
    slots: &[Slot],
    length: usize,
) {
    counter.length = length;
    for &slot in slots {
        let turnover = foresee(simd, logic, tiles, slot, length);
        counter.replace(tiles.atlas.positions[slot as usize].corner(), turnover);
    }
}

/// Runs a tile as its visit will, but a generation at a time, which would slow every other run.
#[inline(always)]
fn foresee<S: Simd>(
    simd: S,
    logic: &impl Logic,
    TileSet { atlas, cells, .. }: &TileSet,
    slot: Slot,
    length: usize,
) -> SquareTurnover {
    let (mut before, walls, own) = if atlas.links[slot as usize].edge {
        let seam = Seam::gather(simd, atlas, cells, slot);
        (seam.window, Some(seam.walls), seam.own)
    } else {
        (kernel::gather(simd, cells, &atlas.links, slot), None, [kernel::tile_mask(simd); 2])
    };
    let (mut turnover, mut circuit) = (SquareTurnover::default(), logic.circuit(simd.doubled()));
    for step in 0..length {
        let after = kernel::run::<S, false>(simd, &mut circuit, before, walls).cells;
        turnover.births[step] = population(simd, each!(2, |r| after[r] & !before[r] & own[r]));
        turnover.deaths[step] = population(simd, each!(2, |r| before[r] & !after[r] & own[r]));
        before = after;
    }
    turnover
}

#[inline(always)]
fn population<S: Simd>(simd: S, tile: Rows<S>) -> u16 {
    let mut cells = 0;
    for vector in kernel::pack(kernel::vectors_of(simd, tile)) {
        for &[even, odd] in vector.lanes().as_chunks().0 {
            cells += (u64::from(even) | u64::from(odd) << 32).count_ones();
        }
    }
    cells as u16
}
