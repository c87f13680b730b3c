//! Counting births and deaths, at no cost for the tiles that sleep.
//!
//! A sleeper would do again what it did on its last visit, so its counts from then still stand.

use rustc_hash::FxHashMap;

use super::bits::HALO;
use super::kernel::{self, Logic, Rows, Simd, each, load_window};
use super::seam;
use super::shape::Position;
use super::tiles::{Slot, Tiles};

/// The births and deaths of one generation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Turnover {
    pub births: u64,
    pub deaths: u64,
}

/// One tile's births and deaths in each generation of a visit.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct TileTurnover {
    births: [u16; HALO],
    deaths: [u16; HALO],
}

/// Carries the sleepers' counts from one step of a world to the next.
#[derive(Default)]
pub struct TurnoverCounter {
    /// Not by slot: a tile that a blinker reaches only in odd generations is empty, and is freed.
    tiles: FxHashMap<Position, TileTurnover>,
    sums: [Turnover; HALO],
    /// The generations in a visit.
    length: usize,
    /// The clock up to which every round has been counted.
    pub(super) clock: Option<u64>,
}

impl TurnoverCounter {
    /// Each generation's turnover from the start of the last step, repeating for ever.
    pub fn turnovers(&self) -> impl Iterator<Item = Turnover> {
        self.sums[..self.length].iter().copied().cycle()
    }

    /// Counts the visits of `length` generations that are about to be made.
    #[inline(always)]
    pub(super) fn count<S: Simd>(
        &mut self,
        simd: S,
        logic: &impl Logic,
        tiles: &Tiles,
        slots: &[Slot],
        length: usize,
    ) {
        self.length = length;
        for &slot in slots {
            let new = foresee(simd, logic, tiles, slot as usize, length);
            let position = tiles.atlas.positions[slot as usize];
            let old = if new == TileTurnover::default() {
                self.tiles.remove(&position)
            } else {
                self.tiles.insert(position, new)
            };
            let old = old.unwrap_or_default();
            for (step, sum) in self.sums.iter_mut().enumerate() {
                sum.births = sum.births + u64::from(new.births[step]) - u64::from(old.births[step]);
                sum.deaths = sum.deaths + u64::from(new.deaths[step]) - u64::from(old.deaths[step]);
            }
        }
    }
}

/// Runs a tile as its visit will, but a generation at a time, which would slow every other run.
#[inline(always)]
fn foresee<S: Simd>(
    simd: S,
    logic: &impl Logic,
    Tiles { atlas, cells, .. }: &Tiles,
    slot: usize,
    length: usize,
) -> TileTurnover {
    let (links, mut own) = (&atlas.links[slot], [kernel::tile_mask(simd); 4]);
    let (mut before, walls) = if let (true, Some(enclosure)) = (links.at_edge, atlas.enclosure) {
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
    let mut turnover = TileTurnover::default();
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
