//! One round: every awake tile is visited once, on one thread or several.

use super::bits::Window;
use super::disturbance::Disturbance;
use super::kernel::{self, Logic, load_window};
use super::seam;
use super::set::Atlas;
use super::shape::Position;
use super::stamps::Stamps;
use crate::engine::schedule::Schedule;
use crate::engine::threads;
use crate::engine::vector::{Simd, each};

/// With fewer tiles than this for each, threads cost more to wake than they save.
const TILES_PER_THREAD: usize = 80;
/// With fewer tiles than this, they are all in the cache already.
const TILES_TO_PREFETCH: usize = 384;

/// What every visit of a round shares.
pub struct Round<'a, L> {
    pub logic: &'a L,
    pub atlas: &'a Atlas,
    pub cells: &'a [Window],
    pub schedule: &'a Schedule,
    pub now: u64,
}

pub type Share<'a> = threads::Share<'a, Window, Stamps>;

impl<L: Logic> Round<'_, L> {
    /// Adds to `wanted` the absent tiles that the next round needs.
    pub fn run<S: Simd, const LONG: bool>(
        &self,
        simd: S,
        all: Share<'_>,
        threads: usize,
        wanted: &mut Vec<Position>,
    ) {
        let threads = threads.min(all.slots.len() / TILES_PER_THREAD);
        let prefetches = all.slots.len() >= TILES_TO_PREFETCH;
        all.run((threads, TILES_PER_THREAD / 4), wanted, |share, wanted| {
            self.visit_all::<S, LONG>(simd, share, prefetches, wanted);
        });
    }

    #[inline(never)]
    fn visit_all<S: Simd, const LONG: bool>(
        &self,
        simd: S,
        share: &mut Share<'_>,
        prefetches: bool,
        wanted: &mut Vec<Position>,
    ) {
        let upcoming = if prefetches { share.slots } else { &[] };
        simd.vectorize_kernel(
            #[inline(always)]
            || {
                for (visit, &slot) in share.slots.iter().enumerate() {
                    if let Some(&[soon, _, later]) = upcoming.get(visit + 2..visit + 5) {
                        self.prefetch(simd, share, soon as usize, later as usize);
                    }
                    let (slot, index) = (slot as usize, slot as usize - share.first);
                    let (next, stamps) = (&mut share.next[index], &mut share.stamps[index]);
                    let change = self.visit::<S, LONG>(simd, slot, next, stamps);
                    change.spread(simd, self.schedule, self.atlas, slot, wanted);
                }
            },
        );
    }

    /// In two stages, since what is fetched for `later` says where the rest of it lies.
    #[inline(always)]
    fn prefetch<S: Simd>(&self, simd: S, share: &Share<'_>, soon: usize, later: usize) {
        simd.prefetch(&share.stamps[later - share.first]);
        simd.prefetch(&self.atlas.links[later]);
        let stamps = &share.stamps[soon - share.first];
        stamps.prefetch(simd, stamps.folds_at(self.now));
        simd.prefetch(&share.next[soon - share.first]);
        simd.prefetch(&self.cells[self.atlas.links[soon].around[7] as usize]);
    }

    #[inline(always)]
    fn visit<S: Simd, const LONG: bool>(
        &self,
        simd: S,
        slot: usize,
        next: &mut Window,
        stamps: &mut Stamps,
    ) -> Disturbance {
        let (links, before) = (&self.atlas.links[slot], &self.cells[slot]);
        let mut own = [kernel::tile_mask(simd); 4];
        let outcome = if let (true, Some(enclosure)) = (links.edge, self.atlas.shape) {
            let (window, inside) = seam::gather(simd, self.atlas, self.cells, enclosure, slot);
            let inside = load_window(simd, &inside);
            let walls = each!(4, |r| inside[r] | simd.all(enclosure.wraps));
            own = each!(4, |r| own[r] & inside[r]);
            kernel::run::<S, LONG>(self.logic, load_window(simd, &window), Some(walls))
        } else {
            let near = |direction: usize| &self.cells[links.around[direction] as usize];
            let tiles =
                [near(0), near(1), near(2), near(3), before, near(4), near(5), near(6), near(7)];
            kernel::run::<S, LONG>(self.logic, kernel::gather(simd, tiles), None)
        };
        stamps.record::<S, LONG>(before, &outcome, self.now);
        let before = load_window(simd, before);
        Disturbance::of(each!(4, |r| {
            let after = outcome.cells[r] & own[r];
            next.0[r] = after.lanes();
            after ^ before[r]
        }))
    }
}
