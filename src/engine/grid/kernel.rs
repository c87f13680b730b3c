//! Rules applied to a row of 32 cells at once. Only a kernel knows what a state means.

use std::ops::Range;

use super::sheet::{SIDE, Sheet};
use crate::engine::vector::{Simd, Vector};
use crate::rule::Rule;

/// A chunk and its eight neighbours, in reading order. Of the cells beyond the chunk's own, only
/// those next to them are sure to be right.
pub type Around<'a> = [&'a Sheet; 9];

/// A pure function of a chunk and its halo; edges are the gatherer's business.
pub trait Kernel: Sync {
    /// Gives `emit` the next states of some of the chunk's rows, at least one, in order.
    fn run<S: Simd>(
        &self,
        simd: S,
        around: &Around<'_>,
        rows: Range<usize>,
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
    let states = simd.load_bytes(&around[3 * band + 1].0[y]);
    let (west, east) = states.flanks(
        simd.load_bytes(&around[3 * band].0[y]),
        simd.load_bytes(&around[3 * band + 2].0[y]),
    );
    (rule.summarize([west, states, east]), states)
}

/// Any two-state rule: a byte for each six cells above and level, and in it a bit for those below.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ByBlock([u8; 64]);

impl BlockRule for ByBlock {
    #[inline(always)]
    fn summarize<S: Simd>(&self, [west, own, east]: [Vector<S>; 3]) -> Vector<S> {
        let pair = west.plus(west).plus(own);
        pair.plus(pair).plus(east)
    }

    #[inline(always)]
    fn next<S: Simd>(&self, [above, level, below]: [Vector<S>; 3], own: Vector<S>) -> Vector<S> {
        const BITS: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0];
        let outcomes = (above << 3 | level).index_64(&self.0);
        (outcomes & below.index_16(&BITS)).min_bytes(own.simd.splat_byte(1))
    }
}

/// A two-state rule that only counts: for each population of the block, a bit for birth and then
/// one for survival.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ByCount([u8; 16]);

impl BlockRule for ByCount {
    #[inline(always)]
    fn summarize<S: Simd>(&self, [west, own, east]: [Vector<S>; 3]) -> Vector<S> {
        west.plus(own).plus(east)
    }

    #[inline(always)]
    fn next<S: Simd>(&self, [above, level, below]: [Vector<S>; 3], own: Vector<S>) -> Vector<S> {
        let (outcomes, one) =
            (above.plus(level).plus(below).index_16(&self.0), own.simd.splat_byte(1));
        (outcomes & own.plus(one)).min_bytes(one)
    }
}

/// The kernel for one generation of a rule.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum AnyKernel {
    Block(ByBlock),
    Count(ByCount),
}

impl AnyKernel {
    /// For even and odd generations. An endless world holds the cells that differ from its
    /// background, so under Birth 0 they follow another rule than the true cells do.
    pub fn pair(rule: Rule, is_endless: bool) -> [Self; 2] {
        [0, 1].map(|generation| {
            let is_negative = |generation| is_endless && rule.background(generation);
            let (flip, flip_next) =
                (0x1ff * u16::from(is_negative(generation)), is_negative(generation + 1));
            let next = |block: u16| u8::from(rule.next(block ^ flip) != flip_next);
            if rule.is_totalistic() {
                let mut table = [0; 16];
                for (count, neighbours) in (0..).zip([0, 1, 3, 7, 0xf, 0x2f, 0x6f, 0xef, 0x1ef]) {
                    table[count] |= next(neighbours);
                    table[count + 1] |= next(neighbours | 0x10) << 1;
                }
                return Self::Count(ByCount(table));
            }
            let byte =
                |six: u16| (0..8u16).fold(0, |byte, below| byte | next(six << 3 | below) << below);
            Self::Block(ByBlock(std::array::from_fn(|six| byte(six as u16))))
        })
    }
}
