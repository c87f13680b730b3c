//! One round: every awake tile is visited once, on one thread or several.

use super::bits::Window;
use super::disturbance::{self, Disturbance};
use super::kernel::{self, Rows, load_window, store_window};
use super::logic::Logic;
use super::seam::Seam;
use super::shape::{Atlas, Links, Position};
use super::stamps::{Moment, Stamps};
use crate::engine::atlas::Slot;
use crate::engine::schedule::Schedule;
use crate::engine::threads;
use crate::engine::vector::{Simd, each};

/// With fewer tiles than this for each, threads cost more to wake than they save.
pub const TILES_PER_THREAD: usize = 80;
/// With fewer tiles than this, they are all in the cache already.
const TILES_TO_PREFETCH: usize = 256;
/// So many tiles are visited before their neighbours are woken. Waking waits for the very end of a
/// visit, and would hold up the start of the next.
const BATCH: usize = 32;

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
            let (mut slots, mut changes) = (share.slots, [Disturbance::default(); BATCH]);
            while !slots.is_empty() {
                let (batch, rest) = slots.split_at(BATCH.min(slots.len()));
                let changes = &mut changes[..batch.len()];
                self.visit_batch::<S, LONG>(simd, share, slots, prefetches, changes);
                disturbance::spread(simd, self.schedule, self.atlas, batch, changes, wanted);
                slots = rest;
            }
        });
    }

    /// Visits as many of `slots` as there are `changes` to fill.
    #[inline(never)]
    fn visit_batch<S: Simd, const LONG: bool>(
        &self,
        simd: S,
        share: &mut Share<'_>,
        slots: &[Slot],
        prefetches: bool,
        changes: &mut [Disturbance],
    ) {
        let Self { logic, cells, now, .. } = *self;
        // Slices of one length need one check of bounds.
        let (links, next) = (&self.atlas.links[..cells.len()], &mut *share.next);
        let (stamps, first) = (&mut share.stamps[..next.len()], share.first);
        let upcoming = if prefetches { slots } else { &[] };
        simd.vectorize(
            #[inline(always)]
            move || {
                let moment = Moment::<S, LONG>::new(simd, now);
                let mut gathered = kernel::gather(simd, cells, links, slots[0]);
                for (visit, (&slot, change)) in slots.iter().zip(changes).enumerate() {
                    if let Some(&[soon, _, later]) = upcoming.get(visit + 2..visit + 5) {
                        // In two stages, since what is fetched for `later` says where its rest lies.
                        let (soon, later) = (soon as usize, later as usize);
                        simd.prefetch_at::<Stamps>(stamps, later - first);
                        simd.prefetch_at::<Links>(links, later);
                        let stamps = &stamps[soon - first];
                        stamps.prefetch(simd, stamps.folds_at(now));
                        simd.prefetch_at(next, soon - first);
                        simd.prefetch_at(cells, links[soon].around[7] as usize);
                    }
                    let (before, index) = (&cells[slot as usize], slot as usize - first);
                    let births = stamps[index].visit(&moment, before);
                    // The next window is gathered while this one runs, which hides a fifth of both.
                    let following = *slots.get(visit + 1).unwrap_or(&slot);
                    let window = gathered;
                    gathered = kernel::gather(simd, cells, links, following);
                    let after = if links[slot as usize].edge {
                        let (seam, result) = self.run_at_edge::<S, LONG>(simd, slot);
                        births.record(&moment, &result);
                        each!(2, |r| result.cells[r] & seam[r])
                    } else {
                        let result = kernel::run::<S, LONG>(simd, logic, window, None);
                        births.record(&moment, &result);
                        each!(2, |r| result.cells[r] & kernel::tile_mask(simd))
                    };
                    stamps[index].end_visit();
                    store_window(simd, &mut next[index], after);
                    let before = load_window(simd, before);
                    *change = Disturbance::of(simd, each!(2, |r| after[r] ^ before[r]));
                }
            },
        );
    }

    #[cold]
    #[inline(never)]
    fn run_at_edge<S: Simd, const LONG: bool>(
        &self,
        simd: S,
        slot: Slot,
    ) -> (Rows<S>, kernel::VisitResult<S>) {
        let seam = Seam::gather(simd, self.atlas, self.cells, slot);
        simd.vectorize(
            #[inline(always)]
            || (seam.own, kernel::run::<S, LONG>(simd, self.logic, seam.window, Some(seam.walls))),
        )
    }
}
