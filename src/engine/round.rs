//! One round: every awake tile is visited once, on one thread or several.

use super::bits::{HALO, Window, low_bits};
use super::kernel::{self, Logic, Rows, Simd, each, load_window};
use super::schedule::Change;
use super::shape::{Frame, Position};
use super::stamps::Stamps;
use super::tiles::{Atlas, Slot};

/// With fewer tiles than this for each, threads cost more to wake than they save.
const TILES_PER_THREAD: usize = 1024;

/// What every visit of a round reads.
pub struct Round<'a, L> {
    pub logic: &'a L,
    pub atlas: &'a Atlas,
    pub cells: &'a [Window],
    pub now: u64,
}

/// Some of a round's visits, with all that they write.
pub struct Share<'a> {
    pub slots: &'a [Slot],
    pub changes: &'a mut [Change],
    /// The slot at which `next` and `stamps` begin.
    pub first: usize,
    pub next: &'a mut [Window],
    pub stamps: &'a mut [Stamps],
}

impl Share<'_> {
    fn split(self, visits: usize) -> (Self, Self) {
        let boundary = self.slots[visits] as usize;
        let slots = self.slots.split_at(visits);
        let changes = self.changes.split_at_mut(visits);
        let next = self.next.split_at_mut(boundary - self.first);
        let stamps = self.stamps.split_at_mut(boundary - self.first);
        let share =
            |slots, changes, first, next, stamps| Self { slots, changes, first, next, stamps };
        (
            share(slots.0, changes.0, self.first, next.0, stamps.0),
            share(slots.1, changes.1, boundary, next.1, stamps.1),
        )
    }
}

impl<L: Logic> Round<'_, L> {
    pub fn run<S: Simd, const LONG: bool>(&self, simd: S, mut rest: Share<'_>, threads: usize) {
        let threads = threads.min(rest.slots.len() / TILES_PER_THREAD);
        if threads <= 1 {
            return self.visit_all::<S, LONG>(simd, rest);
        }
        let visits = rest.slots.len() / threads;
        rayon::in_place_scope(|scope| {
            for _ in 1..threads {
                let share;
                (share, rest) = rest.split(visits);
                scope.spawn(move |_| self.visit_all::<S, LONG>(simd, share));
            }
            self.visit_all::<S, LONG>(simd, rest);
        });
    }

    #[inline(never)]
    fn visit_all<S: Simd, const LONG: bool>(&self, simd: S, share: Share<'_>) {
        simd.vectorize(
            #[inline(always)]
            || {
                for (&slot, change) in share.slots.iter().zip(share.changes) {
                    let index = slot as usize - share.first;
                    let (next, stamps) = (&mut share.next[index], &mut share.stamps[index]);
                    *change = self.visit::<S, LONG>(simd, slot as usize, next, stamps);
                }
            },
        );
    }

    #[inline(always)]
    fn visit<S: Simd, const LONG: bool>(
        &self,
        simd: S,
        slot: usize,
        next: &mut Window,
        stamps: &mut Stamps,
    ) -> Change {
        let (links, before) = (&self.atlas.links[slot], &self.cells[slot]);
        let mut own = [kernel::tile_mask(simd); 4];
        let outcome = if let (true, Some(frame)) = (links.at_edge, self.atlas.frame) {
            let tile = self.atlas.positions[slot];
            let inside = load_window(simd, &frame.inside(tile));
            let walls = each!(4, |r| inside[r] | simd.all(frame.wraps));
            own = each!(4, |r| own[r] & inside[r]);
            let window = self.gather_across_edges(simd, frame, tile);
            kernel::run::<S, LONG>(self.logic, window, Some(walls))
        } else {
            let near = |direction: usize| &self.cells[links.around[direction] as usize];
            let tiles =
                [near(0), near(1), near(2), near(3), before, near(4), near(5), near(6), near(7)];
            kernel::run::<S, LONG>(self.logic, kernel::gather(simd, tiles), None)
        };
        stamps.record::<S, LONG>(before, &outcome, self.now);
        let before = load_window(simd, before);
        Change::of(each!(4, |r| {
            let after = outcome.cells[r] & own[r];
            next.0[r] = after.lanes();
            after ^ before[r]
        }))
    }

    #[inline(always)]
    fn gather_across_edges<S: Simd>(&self, simd: S, frame: Frame, tile: Position) -> Rows<S> {
        let mut window = Window::default();
        for rows in frame.rows(tile) {
            let mut band = Window::default();
            for columns in frame.columns(tile) {
                let slot = self.atlas.find(Position { y: rows.tile, x: columns.tile });
                let source = load_window(simd, &self.cells[slot as usize]);
                let wanted = simd.splat(low_bits(columns.len as u32) as u32);
                for (joined, part) in band.0.iter_mut().zip(source) {
                    let part = (part >> (columns.in_tile + HALO) as u32) & wanted;
                    *joined = (simd.load(*joined) | (part << columns.in_window as u32)).lanes();
                }
            }
            for row in 0..rows.len {
                *window.line_mut(rows.in_window + row) = band.line(rows.in_tile + HALO + row);
            }
        }
        load_window(simd, &window)
    }
}
