//! Where a chunk has changed, and so which chunks, and which of their rows, must be run next.

use std::ops::BitOrAssign;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::halo::Atlas;
use super::sheet::{Mask, Position, SIDE};
use crate::engine::atlas::{ABSENT, Slot};
use crate::engine::bits::ones;
use crate::engine::schedule::Schedule;
use crate::engine::vector::{Simd, each};

const TOP: u32 = 1;
const BOTTOM: u32 = 1 << (SIDE - 1);

/// The rows that differ from two generations before, a bit each: in their first cell, in any, and
/// in their last.
#[derive(Clone, Copy, Default)]
pub struct Change {
    west: u32,
    any: u32,
    east: u32,
}

impl Change {
    /// One that wakes the chunk, and none of its eight neighbours.
    pub const INNER: Self = Self { west: 0, any: 2, east: 0 };

    pub fn of_row(y: usize, changed: u32) -> Self {
        let any = u32::from(changed != 0);
        Self { west: (changed & 1) << y, any: any << y, east: changed >> (SIDE - 1) << y }
    }

    /// The rows that changed anywhere.
    #[inline(always)]
    pub fn rows(self) -> u32 {
        self.any
    }

    #[inline(always)]
    pub fn of<S: Simd>(simd: S, changed: &Mask) -> Self {
        let mut change = Self::default();
        for part in 0..SIDE / 8 {
            let rows = simd.load(changed.as_chunks().0[part]);
            change.west |= (rows << 31).top_lanes() << (8 * part);
            change.any |= (rows.zero_lanes() ^ 0xff) << (8 * part);
            change.east |= rows.top_lanes() << (8 * part);
        }
        change
    }

    /// Wakes the chunk in `slot`, if it changed, and those that can see the change. Those that are
    /// absent go into `wanted`.
    #[inline(always)]
    pub fn spread<S: Simd>(
        self,
        simd: S,
        schedule: &Schedule,
        atlas: &Atlas,
        slot: usize,
        wanted: &mut Vec<Position>,
    ) {
        let (Self { west, any, east }, links) = (self, &atlas.links[slot]);
        if any == 0 {
            return;
        }
        let mut seen = simd.load([west, any, east, west, east, west, any, east])
            & simd.load([TOP, TOP, TOP, !0, !0, BOTTOM, BOTTOM, BOTTOM]);
        if let Some(seam) = &links.edge {
            seen = seen & simd.load(seam.neighbours);
            for &position in &seam.across {
                match atlas.find_from(slot, position) {
                    ABSENT => wanted.push(position),
                    other => schedule.wake(other as usize),
                }
            }
        }
        // Without branches, which a soup would mispredict: for a neighbour that is not reached,
        // the chunk itself is woken again.
        let (around, own, unreached) =
            (simd.load(links.around), simd.splat(slot as Slot), seen.where_zero());
        let wake = schedule.waker();
        unreached.choose(own, around).lanes().into_iter().for_each(&wake);
        wake(slot as Slot);
        for direction in ones((around | unreached).zero_lanes().into()) {
            wanted.push(atlas.positions[slot].towards(direction));
        }
    }
}

impl BitOrAssign for Change {
    fn bitor_assign(&mut self, other: Self) {
        self.west |= other.west;
        self.any |= other.any;
        self.east |= other.east;
    }
}

/// Each slot's last [`Change`], at an even clock and at an odd one. A sleeper's may be stale, which
/// only costs time.
#[derive(Default)]
pub struct Changes {
    rows: Vec<[[AtomicU32; 3]; 2]>,
    /// The very cells that changed, kept only for a kernel that picks cells.
    cells: Vec<[[AtomicU32; SIDE]; 2]>,
}

impl Clone for Changes {
    fn clone(&self) -> Self {
        fn copy<const N: usize>(slots: &[[[AtomicU32; N]; 2]]) -> Vec<[[AtomicU32; N]; 2]> {
            let copy =
                |words: &[AtomicU32; N]| words.each_ref().map(|word| word.load(Relaxed).into());
            slots.iter().map(|both| both.each_ref().map(copy)).collect()
        }
        Self { rows: copy(&self.rows), cells: copy(&self.cells) }
    }
}

impl Changes {
    /// The memory that a slot takes to keep its cells.
    pub const CELL_BYTES: u64 = 2 * size_of::<Mask>() as u64;

    /// Makes room for slots below `span`.
    pub fn cover(&mut self, span: usize) {
        self.rows.resize_with(span, Default::default);
    }

    /// Makes room for every slot's cells, or frees it.
    pub fn keep_cells(&mut self, are_kept: bool) {
        if are_kept {
            self.cells.resize_with(self.rows.len(), Default::default);
        } else {
            self.cells = Vec::new();
        }
    }

    #[inline(always)]
    pub fn record_cells(&self, slot: usize, changed: &Mask, now: u64) {
        for (kept, &row) in self.cells[slot][1 - (now % 2) as usize].iter().zip(changed) {
            kept.store(row, Relaxed);
        }
    }

    /// The cells of the [`Self::stirred`] `rows` that can see a change.
    #[inline(always)]
    pub fn stirred_cells(&self, slot: usize, around: &[Slot; 8], rows: u32, now: u64) -> Mask {
        let [nw, n, ne, w, e, sw, s, se] = around.map(|slot| slot as usize);
        let beside = |[west, own, east]: [usize; 3], y: usize| {
            let row = self.cells[own][(now % 2) as usize][y].load(Relaxed);
            let (first, last) = (self.get(west, now).east >> y & 1, self.get(east, now).west >> y);
            row | row << 1 | row >> 1 | first | last << (SIDE - 1)
        };
        let mut padded = [0; SIDE + 2];
        (padded[0], padded[SIDE + 1]) = (beside([nw, n, ne], SIDE - 1), beside([sw, s, se], 0));
        let changed = self.get(w, now).east | self.get(slot, now).any | self.get(e, now).west;
        for y in ones(changed.into()) {
            padded[y + 1] = beside([w, slot, e], y);
        }
        let mut stirred = [0; SIDE];
        for y in ones(rows.into()) {
            stirred[y] = padded[y] | padded[y + 1] | padded[y + 2];
        }
        stirred
    }

    /// Notes what the visit at `now` changed.
    #[inline(always)]
    pub fn record(&self, slot: usize, change: Change, now: u64) {
        let [west, any, east] = &self.rows[slot][1 - (now % 2) as usize];
        west.store(change.west, Relaxed);
        any.store(change.any, Relaxed);
        east.store(change.east, Relaxed);
    }

    #[inline(always)]
    fn get(&self, slot: usize, now: u64) -> Change {
        let [west, any, east] = &self.rows[slot][(now % 2) as usize];
        Change { west: west.load(Relaxed), any: any.load(Relaxed), east: east.load(Relaxed) }
    }

    /// The rows of a chunk that can see a change, leaving aside any across a seam.
    #[inline(always)]
    pub fn stirred(&self, slot: usize, around: &[Slot; 8], now: u64) -> u32 {
        let [nw, n, ne, w, e, sw, s, se] =
            each!(8, |direction| self.get(around[direction] as usize, now));
        let (above, below) = (nw.east | n.any | ne.west, sw.east | s.any | se.west);
        let level = w.east | self.get(slot, now).any | e.west;
        above >> (SIDE - 1) | level >> 1 | level | level << 1 | below << (SIDE - 1)
    }
}
