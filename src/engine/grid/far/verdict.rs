//! From a cell's count to its next state.

use std::ops::{Range, RangeInclusive};

use super::plan::Plan;
use super::sums::{ChunkCounts, Counts};
use crate::engine::grid::sheet::{SIDE, Sheet};
use crate::engine::vector::{Simd, Vector};
use crate::rule::FarRule;

/// With more intervals than this, searching them a cell at a time is quicker than trying them all.
const MOST_TRIED: usize = 64;

/// Some counts.
#[derive(PartialEq, Eq)]
struct Intervals {
    /// In order.
    counts: Vec<Range<u32>>,
    /// The same, for signed comparisons: what moves each interval to the bottom of the words'
    /// range, and where it then ends, repeated to fill a lane.
    tests: Vec<[u32; 2]>,
}

impl Intervals {
    fn new(mut counts: Vec<Range<u32>>, word_bytes: usize) -> Self {
        tiny_sort::stable::sort_by_key(&mut counts, |interval| interval.start);
        let all = u32::MAX >> (32 - 8 * word_bytes);
        let biased = |word: u32| (word.wrapping_add(all / 2 + 1) & all) * (u32::MAX / all);
        let test = |&Range { start, end }| [0u32.wrapping_sub(start), end - start].map(biased);
        Self { tests: counts.iter().map(test).collect(), counts }
    }

    /// All ones for each cell whose count is among these.
    #[inline(always)]
    fn hold<S: Simd, const BYTES: usize>(&self, simd: S, counts: &Counts<S>) -> Vector<S> {
        if self.tests.len() > MOST_TRIED {
            let mut bytes = [[0; SIDE]; 4];
            for part in 0..BYTES {
                bytes[part] = counts[part].bytes();
            }
            return simd.load_bytes(&self.search(&bytes.as_flattened()[..BYTES * SIDE]));
        }
        pass_any::<S, BYTES>(simd, &self.tests, counts)
    }

    #[cold]
    fn search(&self, counts: &[u8]) -> [u8; SIDE] {
        let mut held = [0; SIDE];
        for (held, word) in held.iter_mut().zip(counts.chunks(counts.len() / SIDE)) {
            let count = word.iter().rfold(0, |count, &byte| count << 8 | u32::from(byte));
            let first = self.counts.partition_point(|interval| interval.end <= count);
            if self.counts.get(first).is_some_and(|interval| interval.contains(&count)) {
                *held = u8::MAX;
            }
        }
        held
    }
}

/// All ones for each cell whose count passes one of the [`Intervals::tests`].
#[inline(always)]
fn pass_any<S: Simd, const BYTES: usize>(
    simd: S,
    tests: &[[u32; 2]],
    counts: &Counts<S>,
) -> Vector<S> {
    let mut held = [simd.splat(0); 4];
    for &[shift, end] in tests {
        for part in 0..BYTES {
            let moved = counts[part].add_words::<BYTES>(simd.splat(shift));
            held[part] = held[part] | simd.splat(end).where_greater::<BYTES>(moved);
        }
    }
    match BYTES {
        1 => held[0],
        2 => held[0].narrowed(held[1]),
        _ => held[0].narrowed(held[1]).narrowed(held[2].narrowed(held[3])),
    }
}

/// The rule for one generation, on the cells that the world holds.
#[derive(PartialEq, Eq)]
pub struct Verdict {
    birth: Intervals,
    survival: Intervals,
    /// Whether those are instead the counts that leave a cell dead.
    is_negated: bool,
    /// The state that would follow the last.
    past_last: u8,
}

impl Verdict {
    /// `negative` says whether the cells held are the negative of the true ones, before and after.
    pub fn new(rule: &FarRule, plan: &Plan, negative: [bool; 2]) -> Self {
        let most = plan.most;
        let held = |intervals: &[RangeInclusive<u32>], excess: u32| {
            let possible = intervals.iter().filter(|interval| *interval.start() <= most);
            let counts = possible.map(|interval| {
                let (start, end) = (*interval.start(), most.min(*interval.end()));
                let (start, end) =
                    if negative[0] { (most - end, most - start) } else { (start, end) };
                start + excess..end + excess + 1
            });
            Intervals::new(counts.collect(), plan.word_bytes)
        };
        let (birth, survival) =
            if negative[0] { (&rule.survival, &rule.birth) } else { (&rule.birth, &rule.survival) };
        Self {
            birth: held(birth, 0),
            survival: held(survival, plan.excess),
            is_negated: negative[1],
            past_last: rule.states as u8,
        }
    }

    /// Gives `emit` the next states of some of a chunk's rows.
    #[inline(always)]
    pub fn run<S: Simd, const BYTES: usize>(
        &self,
        simd: S,
        present: &Sheet,
        counts: ChunkCounts<'_>,
        rows: Range<usize>,
        mut emit: impl FnMut(usize, Vector<S>),
    ) {
        let fates = Fates {
            negation: simd.all(self.is_negated),
            past_last: simd.splat_byte(self.past_last),
        };
        let rows = rows.start..rows.end.min(SIDE);
        // Most rules have one interval of each kind, and those can stay in registers.
        if let (&[birth], &[survival]) = (&self.birth.tests[..], &self.survival.tests[..]) {
            for y in rows {
                let counts = counts.row::<S, BYTES>(simd, y);
                let birth = pass_any::<S, BYTES>(simd, &[birth], &counts);
                let survival = pass_any::<S, BYTES>(simd, &[survival], &counts);
                emit(y, fates.next(simd.load_bytes(&present.0[y]), birth, survival));
            }
        } else {
            for y in rows {
                let counts = counts.row::<S, BYTES>(simd, y);
                let birth = self.birth.hold::<S, BYTES>(simd, &counts);
                let survival = self.survival.hold::<S, BYTES>(simd, &counts);
                emit(y, fates.next(simd.load_bytes(&present.0[y]), birth, survival));
            }
        }
    }
}

/// What is left of a [`Verdict`] once the counts are tested, in every byte.
struct Fates<S: Simd> {
    negation: Vector<S>,
    past_last: Vector<S>,
}

impl<S: Simd> Fates<S> {
    #[inline(always)]
    fn next(&self, own: Vector<S>, birth: Vector<S>, survival: Vector<S>) -> Vector<S> {
        let (zero, one) = (own.simd.splat(0), own.simd.splat_byte(1));
        let is_on =
            (own.where_equal(zero) & birth | own.where_equal(one) & survival) ^ self.negation;
        let older = own.add_words::<1>(own.min_bytes(one));
        is_on & one | older & !(is_on | older.where_equal(self.past_last))
    }
}
