//! One round: every awake tile is visited once, on one thread or several.

use std::sync::mpsc::{TryRecvError, channel};
use std::time::{Duration, Instant};

use super::bits::Window;
use super::kernel::{self, Logic, Simd, each, load_window};
use super::schedule::{Disturbance, Schedule};
use super::seam;
use super::shape::Position;
use super::stamps::Stamps;
use super::tiles::{Atlas, Slot};

/// With fewer tiles than this for each, threads cost more to wake than they save.
const TILES_PER_THREAD: usize = 256;
/// How long a thread that has done its share waits for the others before it sleeps.
const PATIENCE: Duration = Duration::from_micros(500);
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

/// Some of a round's visits, with the tiles that they write.
pub struct Share<'a> {
    pub slots: &'a [Slot],
    /// The slot at which `next` and `stamps` begin.
    pub first: usize,
    pub next: &'a mut [Window],
    pub stamps: &'a mut [Stamps],
}

impl Share<'_> {
    fn split(self, visits: usize) -> (Self, Self) {
        let boundary = self.slots[visits] as usize;
        let slots = self.slots.split_at(visits);
        let next = self.next.split_at_mut(boundary - self.first);
        let stamps = self.stamps.split_at_mut(boundary - self.first);
        (
            Self { slots: slots.0, first: self.first, next: next.0, stamps: stamps.0 },
            Self { slots: slots.1, first: boundary, next: next.1, stamps: stamps.1 },
        )
    }
}

impl<L: Logic> Round<'_, L> {
    /// Adds to `wanted` the absent tiles that the next round needs.
    pub fn run<S: Simd, const LONG: bool>(
        &self,
        simd: S,
        mut rest: Share<'_>,
        threads: usize,
        wanted: &mut Vec<Position>,
    ) {
        let threads = threads.min(rest.slots.len() / TILES_PER_THREAD);
        if threads <= 1 {
            return self.visit_all::<S, LONG>(simd, &mut rest, wanted);
        }
        let (visits, (sender, finished)) = (rest.slots.len() / threads, channel());
        rayon::in_place_scope(|scope| {
            for sender in std::iter::repeat_n(sender, threads - 1) {
                let mut share;
                (share, rest) = rest.split(visits);
                scope.spawn(move |_| {
                    let mut wanted = Vec::new();
                    self.visit_all::<S, LONG>(simd, &mut share, &mut wanted);
                    sender.send(wanted).ok();
                });
            }
            self.visit_all::<S, LONG>(simd, &mut rest, wanted);
            // The others are nearly done, and waking from a sleep can take as long as a round.
            let deadline = Instant::now() + PATIENCE;
            loop {
                match finished.try_recv() {
                    Ok(more) => wanted.extend(more),
                    Err(TryRecvError::Empty) if Instant::now() < deadline => {
                        std::thread::yield_now();
                    }
                    Err(_) => break,
                }
            }
        });
        wanted.extend(finished.into_iter().flatten());
    }

    #[inline(never)]
    fn visit_all<S: Simd, const LONG: bool>(
        &self,
        simd: S,
        share: &mut Share<'_>,
        wanted: &mut Vec<Position>,
    ) {
        let upcoming = if share.slots.len() < TILES_TO_PREFETCH { &[] } else { share.slots };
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
                    self.schedule.spread(simd, self.atlas, slot, change, wanted);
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
        let outcome = if let (true, Some(enclosure)) = (links.at_edge, self.atlas.enclosure) {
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
