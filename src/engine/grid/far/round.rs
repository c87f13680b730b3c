//! A round under Larger than Life: the awake chunks are sorted into patches, and each is run whole.

use std::ops::Range;

use super::kernel::FarKernel;
use super::plan::Plan;
use super::sums::{ChunkCounts, Patch, Sums};
use super::verdict::Verdict;
use super::wake::{LONGEST_PATCH, Stirred};
use crate::engine::atlas::Slot;
use crate::engine::grid::change::Change;
use crate::engine::grid::kernel::{Around, Kernel};
use crate::engine::grid::round::{CHUNKS_PER_THREAD, FIRST_COLUMNS, Round, Share, Visit};
use crate::engine::grid::sheet::{Mask, Position, SIDE, Sheet};
use crate::engine::grid::stamps::Stamps;
use crate::engine::threads;
use crate::engine::vector::{Simd, Vector, dispatch};

/// An awake chunk, with what its visit writes.
struct Target<'a> {
    /// Counted in patches.
    patch: Position,
    position: Position,
    slot: usize,
    next: &'a mut Sheet,
    stamps: &'a mut Stamps,
}

/// The most chunks in a patch, across and down, as powers of two: enough to outweigh its halo, and
/// no more, so that its sums stay in the cache.
fn patch_shifts(plan: &Plan) -> [u32; 2] {
    [(plan.reach / 2).max(8), (plan.range / 4).max(4)]
        .map(|chunks| chunks.next_power_of_two().min(LONGEST_PATCH).ilog2())
}

/// As [`Round::run`]. Each thread needs memory for its sums, and all but one must fit `spare_bytes`.
pub fn run_far(
    round: &Round<'_>,
    kernel: &FarKernel,
    all: Share<'_>,
    spare_bytes: u64,
    wanted: &mut Vec<Position>,
) {
    let [across, down] = patch_shifts(&kernel.plan);
    let (mut rest, mut passed) = (all.next.iter_mut().zip(all.stamps), all.first);
    let mut targets = Vec::with_capacity(all.slots.len());
    for &slot in all.slots {
        let (slot, position) = (slot as usize, round.atlas.positions[slot as usize]);
        let (next, stamps) = rest.nth(slot - passed).expect("the slots are in order");
        let patch = Position { y: position.y >> down, x: position.x >> across };
        targets.push(Target { patch, position, slot, next, stamps });
        passed = slot + 1;
    }
    targets.sort_by_key(|target| (target.patch, target.position.y));

    let affordable = 1 + spare_bytes / Sums::bytes(&kernel.plan, 1 << across, 1 << down) as u64;
    let worthwhile =
        (targets.len() * kernel.work() as usize / CHUNKS_PER_THREAD).min(targets.len());
    let threads = round.tuning.threads.min(worthwhile).min(affordable as usize);
    // A share may end within a patch, which then is run as two.
    let order: Vec<_> = (0..targets.len() as Slot).collect();
    let stamps = &mut vec![(); targets.len()];
    threads::Share { slots: &order, first: 0, next: &mut targets, stamps }.run(
        (threads, usize::MAX),
        wanted,
        |share, wanted| match kernel.plan.word_bytes {
            1 => visit_all::<1>(round, kernel, share.next, wanted),
            2 => visit_all::<2>(round, kernel, share.next, wanted),
            _ => visit_all::<4>(round, kernel, share.next, wanted),
        },
    );
}

#[inline(never)]
fn visit_all<const BYTES: usize>(
    round: &Round<'_>,
    kernel: &FarKernel,
    targets: &mut [Target<'_>],
    wanted: &mut Vec<Position>,
) {
    let (plan, mut sums) = (&kernel.plan, Sums::default());
    for targets in targets.chunk_by_mut(|a, b| a.patch == b.patch) {
        let patch = Patch { columns: span(targets, |at| at.x), rows: span(targets, |at| at.y) };
        let corner = Position { y: patch.rows.start, x: patch.columns.start };
        let (mut stirred, level) = (Stirred::new(plan, corner), round.tuning.vector.level);
        dispatch!(level, simd => {
            sums.gather::<_, BYTES>(simd, plan, round.atlas, round.cells, &patch);
        });
        for targets in targets.chunk_by_mut(|a, b| a.position.y == b.position.y) {
            let columns = span(targets, |at| at.x - corner.x);
            let row = (targets[0].position.y - corner.y) as usize;
            dispatch!(level, simd => {
                sums.count::<_, BYTES>(simd, plan, row, columns.start as usize..columns.end as usize);
            });
            dispatch!(level, simd => for target in targets {
                let counts = sums.of_chunk(plan, (target.position.x - corner.x) as usize);
                let changed = visit(simd, round, &Counted::<BYTES> { counts, verdict: &kernel.verdict }, target);
                let mut columns = 0;
                for row in changed {
                    columns |= row;
                }
                stirred.add(target.position, columns, Change::of(simd, &changed).rows());
            });
        }
        stirred.wake(round.schedule, round.atlas, wanted);
    }
}

/// From the least to the greatest of some chunks' coordinates.
fn span(targets: &[Target<'_>], coordinate: impl Fn(Position) -> i64) -> Range<i64> {
    let all = || targets.iter().map(|target| coordinate(target.position));
    all().min().unwrap_or_default()..all().max().map_or(0, |last| last + 1)
}

#[inline(always)]
fn visit<S: Simd>(
    simd: S,
    round: &Round<'_>,
    kernel: &impl Kernel,
    target: &mut Target<'_>,
) -> Mask {
    let (present, seam) = (&round.cells[target.slot], &round.atlas.links[target.slot].edge);
    let (columns, rows) = seam.as_ref().map_or((SIDE, SIDE), |seam| (seam.columns, seam.rows));
    let visit = Visit {
        around: [present; 9],
        present,
        inside: simd.load_bytes(&FIRST_COLUMNS[columns]),
        rows: 0..rows,
        cells: &[!0; SIDE],
        live: round.live,
        now: round.now,
    };
    visit.run(kernel, target.next, target.stamps)
}

/// A kernel for one chunk, whose neighbours have been counted already.
struct Counted<'a, const BYTES: usize> {
    counts: ChunkCounts<'a>,
    verdict: &'a Verdict,
}

impl<const BYTES: usize> Kernel for Counted<'_, BYTES> {
    #[inline(always)]
    fn run<S: Simd>(
        &self,
        simd: S,
        around: &Around<'_>,
        rows: Range<usize>,
        _: &Mask,
        emit: impl FnMut(usize, Vector<S>),
    ) {
        self.verdict.run::<S, BYTES>(simd, around[4], self.counts, rows, emit);
    }
}
