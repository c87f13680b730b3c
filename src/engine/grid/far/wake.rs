//! Waking the chunks that can see a change from afar.

use super::axis::Extension;
use super::kernel::FarKernel;
use super::plan::Plan;
use crate::engine::atlas::ABSENT;
use crate::engine::grid::halo::Atlas;
use crate::engine::grid::sheet::{Position, SIDE};
use crate::engine::schedule::Schedule;

/// The most chunks that a patch may have along a side, and that a halo may.
pub const LONGEST_PATCH: usize = 32;
const WIDEST_HALO: usize = 16;

/// The chunks that can see a patch's changes, as if the world had no edges. Marking them here
/// first spares looking each one up for every change that it sees.
pub struct Stirred<'a> {
    plan: &'a Plan,
    /// The patch's top left chunk, which has the widest halo above and before it.
    corner: Position,
    rows: [u64; LONGEST_PATCH + 2 * WIDEST_HALO],
}

impl<'a> Stirred<'a> {
    pub fn new(plan: &'a Plan, corner: Position) -> Self {
        Self { plan, corner, rows: [0; _] }
    }

    /// Notes that a chunk changed in these columns and rows, a bit each.
    #[inline(always)]
    pub fn add(&mut self, chunk: Position, columns: u32, rows: u32) {
        if rows == 0 {
            return;
        }
        let seen_from = |chunk: i64, changed: u32, reach: usize| {
            let start = (chunk as usize + WIDEST_HALO) * SIDE;
            let (first, last) = (changed.trailing_zeros() as usize, changed.ilog2() as usize);
            ((start + first - reach) / SIDE, (start + last + reach) / SIDE)
        };
        let (left, right) = seen_from(chunk.x - self.corner.x, columns, self.plan.reach);
        let (top, bottom) = seen_from(chunk.y - self.corner.y, rows, self.plan.range);
        for row in &mut self.rows[top..=bottom] {
            *row |= u64::MAX << left & u64::MAX >> (63 - right);
        }
    }

    /// Wakes them where they really are. Those that are absent go into `wanted`.
    pub fn wake(&self, schedule: &Schedule, atlas: &Atlas, wanted: &mut Vec<Position>) {
        let [level, upright] = Extension::both(atlas.shape);
        let cell = |corner: i64, index: u32| {
            (corner + i64::from(index) - WIDEST_HALO as i64) * SIDE as i64
        };
        for (row, mut marks) in (0..).zip(self.rows) {
            while marks != 0 {
                let start = marks.trailing_zeros();
                let end = start + (marks >> start).trailing_ones();
                marks &= u64::MAX.unbounded_shl(end);
                for y in upright.chunks(cell(self.corner.y, row)..cell(self.corner.y, row + 1)) {
                    for x in level.chunks(cell(self.corner.x, start)..cell(self.corner.x, end)) {
                        match atlas.find(Position { y, x }) {
                            ABSENT => wanted.push(Position { y, x }),
                            slot => schedule.wake(slot as usize),
                        }
                    }
                }
            }
        }
    }
}

/// Wakes whoever can see some chunks, each of which has changed in the rows given.
pub fn wake_far(
    kernel: &FarKernel,
    changes: impl Iterator<Item = (Position, u32)>,
    schedule: &Schedule,
    atlas: &Atlas,
    wanted: &mut Vec<Position>,
) {
    let down_to = |at: i64| at - at.rem_euclid(LONGEST_PATCH as i64);
    let corner = |chunk: Position| Position { y: down_to(chunk.y), x: down_to(chunk.x) };
    let mut changes: Vec<_> = changes.collect();
    changes.sort_by_key(|&(chunk, _)| corner(chunk));
    for patch in changes.chunk_by(|a, b| corner(a.0) == corner(b.0)) {
        let mut stirred = Stirred::new(&kernel.plan, corner(patch[0].0));
        for &(chunk, rows) in patch {
            stirred.add(chunk, u32::MAX, rows);
        }
        stirred.wake(schedule, atlas, wanted);
    }
}
