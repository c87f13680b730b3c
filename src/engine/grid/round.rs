//! One round: every awake chunk is visited once, on one thread or several.

use std::ops::Range;

use super::change::{Change, Changes};
use super::halo::{self, Atlas, StandIns};
use super::kernel::{Around, Kernel};
use super::sheet::{self, Mask, Position, SIDE, Sheet, States};
use super::stamps::Stamps;
use crate::engine::bits::low_bits;
use crate::engine::schedule::Schedule;
use crate::engine::threads;
use crate::engine::tuning::Tuning;
use crate::engine::vector::{Simd, Vector, dispatch};

/// With fewer chunks than this for each, threads cost more to wake than they save.
pub const CHUNKS_PER_THREAD: usize = 32;

/// For each number of columns, a row with that many bytes set.
pub static FIRST_COLUMNS: [[u8; SIDE]; SIDE + 1] = {
    let (mut rows, mut columns) = ([[0; SIDE]; SIDE + 1], 1);
    while columns <= SIDE {
        rows[columns] = rows[columns - 1];
        rows[columns][columns - 1] = u8::MAX;
        columns += 1;
    }
    rows
};

/// What every visit of a round shares.
pub struct Round<'a> {
    pub atlas: &'a Atlas,
    pub cells: &'a [Sheet],
    pub schedule: &'a Schedule,
    pub changes: &'a Changes,
    /// Whether something has happened that `changes` does not show.
    pub visits_whole: bool,
    pub live: States,
    pub now: u64,
    pub tuning: Tuning,
}

pub type Share<'a> = threads::Share<'a, Sheet, Stamps>;

impl Round<'_> {
    /// Adds to `wanted` the absent chunks that the next round needs.
    pub fn run(&self, kernel: &impl Kernel, all: Share<'_>, wanted: &mut Vec<Position>) {
        let threads = self.tuning.threads.min(all.slots.len() / CHUNKS_PER_THREAD);
        all.run((threads, CHUNKS_PER_THREAD / 4), wanted, |share, wanted| {
            self.visit_all(kernel, share, wanted);
        });
    }

    #[inline(never)]
    fn visit_all<K: Kernel>(&self, kernel: &K, share: &mut Share<'_>, wanted: &mut Vec<Position>) {
        let mut stand_ins = StandIns::default();
        dispatch!(self.tuning.vector.level, simd => for &slot in share.slots {
            let (slot, index) = (slot as usize, slot as usize - share.first);
            let links = &self.atlas.links[slot];
            let stirred = if self.visits_whole { !0 } else { self.changes.stirred(slot, &links.around, self.now) };
            let (around, columns, stirred) = match &links.edge {
                None => (halo::gather(self.atlas, self.cells, slot), SIDE, stirred),
                Some(seam) => (
                    stand_ins.gather(self.atlas, self.cells, slot, seam),
                    seam.columns,
                    if seam.patched == 0 { stirred } else { !0 } & low_bits(seam.rows as u32) as u32,
                ),
            };
            // A chunk can be woken by a change that none of its rows sees.
            let stirred = stirred.max(1);
            let is_whole = self.visits_whole || links.edge.as_ref().is_some_and(|seam| seam.patched != 0);
            let picked;
            let cells = if K::PICKS_CELLS && !is_whole {
                picked = self.changes.stirred_cells(slot, &links.around, stirred, self.now);
                &picked
            } else {
                &[!0; SIDE]
            };
            let visit = Visit {
                around,
                cells,
                live: self.live,
                present: &self.cells[slot],
                inside: simd.load_bytes(&FIRST_COLUMNS[columns]),
                rows: stirred.trailing_zeros() as usize..stirred.ilog2() as usize + 1,
                now: self.now,
            };
            let changed = visit.run(kernel, &mut share.next[index], &mut share.stamps[index]);
            if K::PICKS_CELLS {
                self.changes.record_cells(slot, &changed, self.now);
            }
            let change = Change::of(simd, &changed);
            self.changes.record(slot, change, self.now);
            change.spread(simd, self.schedule, self.atlas, slot, wanted);
        });
    }
}

pub struct Visit<'a, S: Simd> {
    pub around: Around<'a>,
    pub present: &'a Sheet,
    /// The columns that lie inside the world.
    pub inside: Vector<S>,
    /// The rows that are not sure to repeat themselves.
    pub rows: Range<usize>,
    /// Which of their cells, for a kernel that picks them.
    pub cells: &'a Mask,
    pub live: States,
    pub now: u64,
}

impl<S: Simd> Visit<'_, S> {
    /// Writes the next generation over the last, in `other`, and says where they differ.
    #[inline(always)]
    pub fn run<K: Kernel>(&self, kernel: &K, other: &mut Sheet, stamps: &mut Stamps) -> Mask {
        let (simd, present, inside) = (self.inside.simd, self.present, self.inside);
        let mark = simd.splat_byte(match stamps.mark(self.now) {
            Some(mark) => mark,
            None => stamps.fold(&present.steady(simd, self.live, other), self.now),
        });
        stamps.is_frozen = false;
        let mut changed = [0; SIDE];
        kernel.run(
            simd,
            &self.around,
            self.rows.clone(),
            self.cells,
            #[inline(always)]
            |y, next| {
                let (mut next, past) = (next & inside, simd.load_bytes(&other.0[y]));
                if K::PICKS_CELLS {
                    next = sheet::as_bytes(simd, self.cells[y]).choose(next, past);
                }
                let is_same = past.where_equal(simd.load_bytes(&present.0[y]));
                let marks = &mut stamps.marks.0[y];
                *marks = simd.load_bytes(marks).min_bytes(is_same | mark).bytes();
                other.0[y] = next.bytes();
                changed[y] = !next.where_equal(past).top_bits();
            },
        );
        changed
    }
}
