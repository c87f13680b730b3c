//! What a kernel is given, and what it must give back.

use std::ops::Range;

use crate::engine::grid::sheet::{Mask, SIDE, Sheet};
use crate::engine::vector::{Simd, Vector, each};

/// A chunk and its eight neighbours, in reading order. Of the cells beyond the chunk's own, only
/// those next to them are sure to be right.
pub type Around<'a> = [&'a Sheet; 9];

/// A pure function of a chunk and its halo; edges are the gatherer's business.
pub trait Kernel: Sync {
    /// Whether it works a cell at a time, so that it pays to tell it which cells are wanted.
    const PICKS_CELLS: bool = false;

    /// Gives `emit` the next states of some of the chunk's rows, at least one, in order. They need
    /// be right only for `cells`, and a row with none of those may be left out.
    fn run<S: Simd>(
        &self,
        simd: S,
        around: &Around<'_>,
        rows: Range<usize>,
        cells: &Mask,
        emit: impl FnMut(usize, Vector<S>),
    );
}

/// A rule that reads only the 3 x 3 block, and so can look at each row once.
pub trait BlockRule: Sync {
    /// What the rule needs to know of each cell and the two beside it.
    fn summarize<S: Simd>(&self, row: [Vector<S>; 3]) -> Vector<S>;
    /// From the summaries of three rows, and the states in the middle one.
    fn next<S: Simd>(&self, rows: [Vector<S>; 3], own: Vector<S>) -> Vector<S>;
}

impl<R: BlockRule> Kernel for R {
    #[inline(always)]
    fn run<S: Simd>(
        &self,
        simd: S,
        around: &Around<'_>,
        rows: Range<usize>,
        _: &Mask,
        mut emit: impl FnMut(usize, Vector<S>),
    ) {
        let (first, end) = (rows.start % SIDE, rows.end);
        let (band, before) = if first == 0 { (0, SIDE - 1) } else { (1, first - 1) };
        let (mut above, _) = read_row(self, simd, around, band, before);
        let (mut level, mut own) = read_row(self, simd, around, 1, first);
        for y in first..end.min(SIDE - 1) {
            let (below, states) = read_row(self, simd, around, 1, y + 1);
            emit(y, self.next([above, level, below], own));
            (above, level, own) = (level, below, states);
        }
        if end == SIDE {
            let (below, _) = read_row(self, simd, around, 2, 0);
            emit(SIDE - 1, self.next([above, level, below], own));
        }
    }
}

/// The summary and the states of row `y`, in the upper, middle or lower `band` of chunks.
#[inline(always)]
fn read_row<S: Simd>(
    rule: &impl BlockRule,
    simd: S,
    around: &Around<'_>,
    band: usize,
    y: usize,
) -> (Vector<S>, Vector<S>) {
    let row = with_flanks(simd, around, band, y);
    (rule.summarize(row), row[1])
}

/// The 3 x 3 blocks round the cells of row `y`: a vector for each of the nine, in reading order.
#[inline(always)]
pub fn blocks_of_row<S: Simd>(simd: S, around: &Around<'_>, y: usize) -> [Vector<S>; 9] {
    let rows = each!(3, |down| {
        let y = SIDE + y + down - 1;
        with_flanks(simd, around, y / SIDE, y % SIDE)
    });
    each!(9, |cell| rows[cell / 3][cell % 3])
}

/// Row `y` of a `band` of chunks, between the cells to its west and those to its east.
#[inline(always)]
fn with_flanks<S: Simd>(simd: S, around: &Around<'_>, band: usize, y: usize) -> [Vector<S>; 3] {
    let [before, states, after] =
        each!(3, |across| simd.load_bytes(&around[3 * band + across].0[y]));
    let (west, east) = states.flanks(before, after);
    [west, states, east]
}
