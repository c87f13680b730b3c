//! Counting the neighbours of a patch's cells, in a thread's own memory.

use std::ops::Range;

use super::axis::{Extension, Stretch};
use super::plan::{LEAD, Plan, Running};
use crate::engine::atlas::ABSENT;
use crate::engine::grid::halo::Atlas;
use crate::engine::grid::sheet::{Position, SIDE, Sheet};
use crate::engine::vector::{Simd, Vector, each};

/// The bytes that a pass sums at once: enough to pay for looking up a tap.
const GROUP: usize = 8 * 32;

/// A row of a chunk's counts. Only the first `BYTES` vectors are used.
pub type Counts<S> = [Vector<S>; 4];

/// A rectangle of chunks.
pub struct Patch {
    pub columns: Range<i64>,
    pub rows: Range<i64>,
}

/// Where things lie in [`Sums::words`]: the running sums of a patch and its halo, and then what
/// each pass has made of one row of chunks. All have rows of one length.
#[derive(Clone, Copy, Default)]
struct Layout {
    row_bytes: usize,
    running_rows: usize,
}

impl Layout {
    fn new(plan: &Plan, across: usize, down: usize) -> Self {
        Self {
            row_bytes: (across * SIDE + 2 * plan.reach).next_multiple_of(SIDE) * plan.word_bytes,
            running_rows: LEAD + down * SIDE + 2 * plan.range,
        }
    }

    /// Where a pass's rows start. A pass may write and read a little past its last.
    fn made_by(self, pass: usize) -> usize {
        self.running_rows * self.row_bytes + pass * (SIDE * self.row_bytes + GROUP)
    }

    fn bytes(self, plan: &Plan) -> usize {
        self.made_by(plan.passes.len()) + self.row_bytes + GROUP
    }
}

/// Bytes that start on a cache line, so that few vectors straddle two.
#[derive(Default)]
struct Aligned(Vec<u8>);

impl Aligned {
    const LINE: usize = 64;

    fn grow_to(&mut self, len: usize) {
        self.0.resize(self.0.len().max(len + Self::LINE), 0);
    }

    #[inline(always)]
    fn start(&self) -> usize {
        self.0.as_ptr().addr().wrapping_neg() % Self::LINE
    }

    #[inline(always)]
    fn bytes(&self) -> &[u8] {
        &self.0[self.start()..]
    }

    #[inline(always)]
    fn bytes_mut(&mut self) -> &mut [u8] {
        let start = self.start();
        &mut self.0[start..]
    }
}

#[derive(Default)]
pub struct Sums {
    layout: Layout,
    /// Some rows of states, from whole chunks on either side of the halo.
    states: Aligned,
    stretches: Vec<Stretch>,
    words: Aligned,
    /// Where each tap of a pass reads, for the first cell.
    places: Vec<usize>,
}

impl Sums {
    /// The memory for a patch of so many chunks across and down.
    pub fn bytes(plan: &Plan, across: usize, down: usize) -> usize {
        Layout::new(plan, across, down).bytes(plan)
    }

    /// Gathers a patch and its halo, as running sums.
    #[inline(always)]
    pub fn gather<S: Simd, const BYTES: usize>(
        &mut self,
        simd: S,
        plan: &Plan,
        atlas: &Atlas,
        cells: &[Sheet],
        Patch { columns, rows }: &Patch,
    ) {
        let side = SIDE as i64;
        let [across, down] = [columns, rows].map(|chunks| (chunks.end - chunks.start) as usize);
        self.layout = Layout::new(plan, across, down);
        let (row_bytes, margin) = (self.layout.row_bytes, plan.reach.next_multiple_of(SIDE));
        // Whatever is left from the last patch lies in columns that no count reads.
        self.words.grow_to(self.layout.bytes(plan));
        let stride = (across + 1) * SIDE + 2 * margin;
        self.states.grow_to(SIDE * stride);
        let (states, words) = (self.states.bytes_mut(), self.words.bytes_mut());
        words[..LEAD * row_bytes].fill(0);

        let [level, upright] = Extension::both(atlas.shape);
        let widened = |chunks: &Range<i64>, by: usize| {
            chunks.start * side - by as i64..chunks.end * side + by as i64
        };
        self.stretches.clear();
        self.stretches.extend(level.stretches(widened(columns, margin)));
        for band in upright.stretches(widened(rows, plan.range)) {
            for &Stretch { start, chunk, first, .. } in &self.stretches {
                let slot = match (chunk, band.chunk) {
                    (Some(x), Some(y)) => atlas.find(Position { y, x }),
                    _ => ABSENT,
                };
                // To the end of the chunk: the next stretch writes over any excess.
                let mut at = start;
                for row in &cells[slot as usize].0[band.first..][..band.len] {
                    if first == 0 {
                        store(states, at, simd.load_bytes(row));
                    } else {
                        states[at..][..SIDE - first].copy_from_slice(&row[first..]);
                    }
                    at += stride;
                }
            }
            for row in 0..band.len {
                let states = &mut states[row * stride + margin - plan.reach..][..row_bytes / BYTES];
                let words = &mut words[(band.start + row) * row_bytes..][..(LEAD + 1) * row_bytes];
                match (&plan.state_weights, plan.running) {
                    // The usual case gets a loop with no choices in it.
                    (None, Running::Above) => {
                        run_down::<S, BYTES>(simd, None, Running::Above, states, words);
                    }
                    (weights, running) => {
                        run_down::<S, BYTES>(simd, weights.as_ref(), running, states, words);
                    }
                }
            }
        }
    }

    /// Counts for some `columns` of the chunks in one `row` of the patch.
    #[inline(always)]
    pub fn count<S: Simd, const BYTES: usize>(
        &mut self,
        simd: S,
        plan: &Plan,
        row: usize,
        columns: Range<usize>,
    ) {
        let (layout, row_bytes) = (self.layout, self.layout.row_bytes);
        for (index, pass) in plan.passes.iter().enumerate() {
            self.places.clear();
            self.places.extend(pass.taps.iter().map(|tap| {
                let start = match usize::from(tap.source) {
                    0 => (row * SIDE + usize::from(tap.row)) * row_bytes,
                    source => layout.made_by(source - 1),
                };
                start + usize::from(tap.column) * BYTES
            }));
            let (added, rest) = self.places.split_at(pass.added);
            let (subtracted, multiplied) = rest.split_at(pass.subtracted);
            let factors = &pass.taps[pass.added + pass.subtracted..];
            let is_read_again = index + plan.parities < plan.passes.len();
            let end = columns.end * SIDE + if is_read_again { 2 * plan.reach } else { 0 };
            let (words, target, mut at) = (self.words.bytes_mut(), layout.made_by(index), 0);
            for y in 0..SIDE {
                // A group that runs past the end of a row has done some of the next.
                at = at.max(y * row_bytes + columns.start * SIDE * BYTES);
                while at < y * row_bytes + end * BYTES {
                    let mut sums = [simd.splat(0); 8];
                    for place in added {
                        let terms = load_group(simd, words, place + at);
                        sums = each!(8, |i| sums[i].add_words::<BYTES>(terms[i]));
                    }
                    for place in subtracted {
                        let terms = load_group(simd, words, place + at);
                        sums = each!(8, |i| sums[i].subtract_words::<BYTES>(terms[i]));
                    }
                    if BYTES > 1 {
                        for (place, tap) in multiplied.iter().zip(factors) {
                            let terms = load_group(simd, words, place + at);
                            let terms = each!(8, |i| terms[i].multiply_words::<BYTES>(tap.factor));
                            sums = each!(8, |i| sums[i].add_words::<BYTES>(terms[i]));
                        }
                    }
                    let group = &mut words[target + at..][..GROUP];
                    each!(8, |i| store(group, 32 * i, sums[i]));
                    at += GROUP;
                }
            }
        }
    }

    /// What the last [`Self::count`] found for the chunk in `column`.
    #[inline(always)]
    pub fn of_chunk(&self, plan: &Plan, column: usize) -> ChunkCounts<'_> {
        let made_by = |pass| {
            &self.words.bytes()[self.layout.made_by(pass) + column * SIDE * plan.word_bytes..]
        };
        ChunkCounts {
            even: made_by(plan.passes.len() - plan.parities),
            odd: (plan.parities == 2).then(|| made_by(plan.passes.len() - 1)),
            row_bytes: self.layout.row_bytes,
        }
    }
}

#[derive(Clone, Copy)]
pub struct ChunkCounts<'a> {
    even: &'a [u8],
    /// For the triangles that point the other way.
    odd: Option<&'a [u8]>,
    row_bytes: usize,
}

impl ChunkCounts<'_> {
    #[inline(always)]
    pub fn row<S: Simd, const BYTES: usize>(&self, simd: S, y: usize) -> Counts<S> {
        let (mut counts, at) = ([simd.splat(0); 4], y * self.row_bytes);
        let even = &self.even[at..at + 32 * BYTES];
        for (part, count) in counts[..BYTES].iter_mut().enumerate() {
            *count = load(simd, even, 32 * part);
        }
        if let Some(odd) = self.odd {
            let odd_columns = match BYTES {
                1 => simd.splat(0xff00_ff00),
                2 => simd.splat(0xffff_0000),
                _ => simd.load([0, !0, 0, !0, 0, !0, 0, !0]),
            };
            let is_odd = odd_columns ^ simd.all(y % 2 == 1);
            for (part, count) in counts[..BYTES].iter_mut().enumerate() {
                *count = *count & !is_odd | load(simd, odd, at + 32 * part) & is_odd;
            }
        }
        counts
    }
}

/// Makes the last of three rows of running sums, from the other two and a row of states.
#[inline(always)]
fn run_down<S: Simd, const BYTES: usize>(
    simd: S,
    state_weights: Option<&[u8; 256]>,
    running: Running,
    states: &mut [u8],
    words: &mut [u8],
) {
    if let Some(weights) = state_weights {
        for state in &mut *states {
            *state = weights[usize::from(*state)];
        }
    }
    let (is_weighed, one) = (state_weights.is_some(), simd.splat_byte(1));
    let (two_above, rest) = words.split_at_mut(states.len() * BYTES);
    let (above, level) = rest.split_at_mut(states.len() * BYTES);
    let (two_above, above, level) =
        (by_cells::<BYTES>(two_above), by_cells::<BYTES>(above), by_cells::<BYTES>(level));
    let rows = states.as_chunks().0.iter().zip(level).zip(above).zip(two_above);
    for (((states, level), above), two_above) in rows {
        let states = simd.load_bytes(states);
        let weights = if is_weighed { states } else { states.where_equal(one) & one };
        let [first, second] = weights.widened();
        let weights = match BYTES {
            1 => [weights; 4],
            2 => [first, second, first, second],
            _ => {
                let ([a, b], [c, d]) = (first.widened(), second.widened());
                [a, b, c, d]
            }
        };
        for part in 0..BYTES {
            let (above, two_above) =
                (simd.load_bytes(&above[part]), simd.load_bytes(&two_above[part]));
            let so_far = match running {
                Running::Nothing => simd.splat(0),
                Running::Above => above,
                Running::TwoAbove => two_above,
                Running::Slope => {
                    above.add_words::<BYTES>(above).subtract_words::<BYTES>(two_above)
                }
            };
            level[part] = so_far.add_words::<BYTES>(weights[part]).bytes();
        }
    }
}

/// A row of words, 32 cells at a time.
#[inline(always)]
fn by_cells<const BYTES: usize>(row: &mut [u8]) -> &mut [[[u8; 32]; BYTES]] {
    row.as_chunks_mut().0.as_chunks_mut().0
}

#[inline(always)]
fn load<S: Simd>(simd: S, bytes: &[u8], at: usize) -> Vector<S> {
    simd.load_bytes(&bytes[at..at + 32].as_chunks().0[0])
}

#[inline(always)]
fn load_group<S: Simd>(simd: S, bytes: &[u8], at: usize) -> [Vector<S>; 8] {
    let group = bytes[at..at + GROUP].as_chunks().0;
    each!(8, |i| simd.load_bytes(&group[i]))
}

#[inline(always)]
fn store<S: Simd>(bytes: &mut [u8], at: usize, vector: Vector<S>) {
    bytes[at..at + 32].as_chunks_mut().0[0] = vector.bytes();
}
