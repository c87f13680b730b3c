//! Counting the births and deaths of the tiles that are awake.

use super::kernel::{self, Logic, Rows, load_window};
use super::seam;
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
        let turnover = foresee(simd, logic, tiles, slot as usize, length);
        counter.replace(tiles.atlas.positions[slot as usize].corner(), turnover);
    }
}

/// Runs a tile as its visit will, but a generation at a time, which would slow every other run.
#[inline(always)]
fn foresee<S: Simd>(
    simd: S,
    logic: &impl Logic,
    TileSet { atlas, cells, .. }: &TileSet,
    slot: usize,
    length: usize,
) -> SquareTurnover {
    let (links, mut own) = (&atlas.links[slot], [kernel::tile_mask(simd); 4]);
    let (mut before, walls) = if let (true, Some(enclosure)) = (links.edge, atlas.shape) {
        let (window, inside) = seam::gather(simd, atlas, cells, enclosure, slot);
        let inside = load_window(simd, &inside);
        own = each!(4, |r| own[r] & inside[r]);
        (load_window(simd, &window), Some(each!(4, |r| inside[r] | simd.all(enclosure.wraps))))
    } else {
        let near = |direction: usize| &cells[links.around[direction] as usize];
        let tiles =
            [near(0), near(1), near(2), near(3), &cells[slot], near(4), near(5), near(6), near(7)];
        (kernel::gather(simd, tiles), None)
    };
    let mut turnover = SquareTurnover::default();
    for step in 0..length {
        let after = kernel::run::<S, false>(logic, before, walls).cells;
        turnover.births[step] = population(each!(4, |r| after[r] & !before[r] & own[r]));
        turnover.deaths[step] = population(each!(4, |r| before[r] & !after[r] & own[r]));
        before = after;
    }
    turnover
}

#[inline(always)]
fn population<S: Simd>(tile: Rows<S>) -> u16 {
    let mut cells = 0;
    for vector in kernel::pack(tile) {
        for &[even, odd] in vector.lanes().as_chunks().0 {
            cells += (u64::from(even) | u64::from(odd) << 32).count_ones();
        }
    }
    cells as u16
}
