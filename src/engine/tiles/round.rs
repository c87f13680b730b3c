//! One round: every awake tile is visited once, on one thread or several.

use super::bits::Window;
use super::disturbance::{self, Disturbance};
use super::kernel::{self, Rows, store_window};
use super::logic::Logic;
use super::seam::Seam;
use super::shape::{Atlas, Links, Position};
use super::stamps::{Moment, Stamps};
use crate::engine::atlas::Slot;
use crate::engine::bits::ones;
use crate::engine::schedule::Schedule;
use crate::engine::threads;
use crate::engine::vector::{Simd, each};

/// With fewer tiles than this for each, threads cost more to wake than they save.
pub const TILES_PER_THREAD: usize = 80;
/// With fewer tiles than this, they are all in the cache already.
const TILES_TO_PREFETCH: usize = 256;
/// So many tiles are visited before their neighbours are woken. Waking waits for the very end of a
/// visit, and would hold up the start of the next. Those at an edge are noted in the bits of a word.
const BATCH: usize = u64::BITS as usize;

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
        let (upcoming, inner_changes) = (if prefetches { slots } else { &[] }, &mut *changes);
        let at_edge = simd.vectorize(
            #[inline(always)]
            move || {
                let (moment, mut at_edge) = (Moment::<S, LONG>::new(simd, now), 0);
                let mut circuit = logic.circuit(simd.doubled());
                let mut gathered = kernel::gather(simd, cells, links, slots[0]);
                for (visit, (&slot, change)) in slots.iter().zip(inner_changes).enumerate() {
                    if let Some(&[soon, .., later]) = upcoming.get(visit + 4..visit + 11) {
                        // In two stages, since what is fetched for `later` says where its rest lies.
                        let (soon, later) = (soon as usize, later as usize);
                        simd.prefetch_at::<Stamps>(stamps, later - first);
                        simd.prefetch_at::<Links>(links, later);
                        let stamps = &stamps[soon - first];
                        stamps.prefetch(simd, stamps.folds_at(now));
                        simd.prefetch_at(next, soon - first);
                        simd.prefetch_at(cells, links[soon].around[7] as usize);
                    }
                    let (stamps, next) =
                        (&mut stamps[slot as usize - first], &mut next[slot as usize - first]);
                    stamps.begin_visit::<S, LONG>(simd, &cells[slot as usize], now);
                    // The next window is gathered while this one runs, which hides a fifth of both.
                    let following = *slots.get(visit + 1).unwrap_or(&slot);
                    let window = gathered;
                    gathered = kernel::gather(simd, cells, links, following);
                    if links[slot as usize].edge {
                        // A call from this loop would cost every visit its registers.
                        at_edge |= 1 << visit;
                        continue;
                    }
                    let result = kernel::run::<S, LONG>(simd, &mut circuit, window, None);
                    stamps.record(&moment, &result);
                    *change = keep(simd, next, [kernel::tile_mask(simd); 2], window, result.cells);
                }
                at_edge
            },
        );
        for visit in ones(at_edge) {
            changes[visit] = self.end_visit_at_edge::<S, LONG>(simd, share, slots[visit]);
        }
    }

    #[inline(never)]
    fn end_visit_at_edge<S: Simd, const LONG: bool>(
        &self,
        simd: S,
        share: &mut Share<'_>,
        slot: Slot,
    ) -> Disturbance {
        let Seam { window, walls, own } = Seam::gather(simd, self.atlas, self.cells, slot);
        let index = slot as usize - share.first;
        simd.vectorize(
            #[inline(always)]
            || {
                let mut circuit = self.logic.circuit(simd.doubled());
                let result = kernel::run::<S, LONG>(simd, &mut circuit, window, Some(walls));
                share.stamps[index].record(&Moment::<S, LONG>::new(simd, self.now), &result);
                keep(simd, &mut share.next[index], own, window, result.cells)
            },
        )
    }
}

/// Stores the tile's `own` cells of the window `after`, and says where they differ from `before`.
#[inline(always)]
fn keep<S: Simd>(
    simd: S,
    next: &mut Window,
    own: Rows<S>,
    before: Rows<S>,
    after: Rows<S>,
) -> Disturbance {
    store_window(simd, next, each!(2, |r| after[r] & own[r]));
    Disturbance::of(simd, each!(2, |r| (after[r] ^ before[r]) & own[r]))
}
