//! The tiles' adders, on 64 x 64 cells.

use super::span::{Lasting, Span};
use crate::engine::hashlife::forest::Leaf;
use crate::engine::tiles::{Circuit, Logic, Sums};
use crate::engine::vector::{Doubling, Gates, Level, Simd, Vector, Wide, dispatch, each};

/// Vector `r` has rows `r`, `r + 16`, `r + 32` and `r + 48`, so that the rows above and below all
/// four are the vectors before and after it. It is joined to vector `r + 8`.
type Window<S> = [Wide<S>; 8];

#[inline(always)]
fn gather<S: Simd>(simd: S, leaves: [&[u8]; 4]) -> Window<S> {
    let mut window = [simd.splat(0); 16];
    let [nw, ne, sw, se] = leaves;
    let (nw, ne, sw, se) = (&nw[..128], &ne[..128], &sw[..128], &se[..128]);
    for (r, rows) in window.iter_mut().enumerate() {
        let pair = |leaf: &[u8]| u64::from_le_bytes(leaf.as_chunks().0[r]);
        let (nw, ne, sw, se) = (pair(nw), pair(ne), pair(sw), pair(se));
        let (upper, lower) = (|pair: u64| pair as u32, |pair: u64| (pair >> 32) as u32);
        *rows = simd.load([
            upper(nw),
            upper(ne),
            lower(nw),
            lower(ne),
            upper(sw),
            upper(se),
            lower(sw),
            lower(se),
        ]);
    }
    each!(8, |r| simd.join([window[r], window[r + 8]]))
}

/// The rows of the window's middle.
#[inline(always)]
fn middle<S: Simd>(simd: S, window: &Window<S>) -> [u32; 32] {
    let halves = each!(2, |half| {
        // Two rows of the upper half of the middle come to lanes 2 and 3, and two of the lower to 4 and 5.
        let [a, b, c, d] = each!(4, |pair| {
            let even = simd.halves(window[2 * pair].pairs_right(16))[half];
            even.blended::<0xaa>(simd.halves(window[2 * pair + 1].pairs_left(16))[half]).lanes()
        });
        each!(2, |lower| {
            let at = 2 + 2 * lower;
            simd.load([a[at], a[at + 1], b[at], b[at + 1], c[at], c[at + 1], d[at], d[at + 1]])
        })
    });
    let mut rows = [0; 32];
    each!(4, |part| rows.as_chunks_mut().0[part] = halves[part % 2][part / 2].lanes());
    rows
}

#[inline(always)]
fn sums<G: Gates>(rows: Vector<G>) -> Sums<G> {
    Sums::of(rows.pairs_left(1), rows, rows.pairs_right(1))
}

/// The rows above the first wide vector, from the last.
#[inline(always)]
fn above<S: Simd>(simd: S, last: Wide<S>) -> Wide<S> {
    simd.rearrange(
        [last; 2],
        #[inline(always)]
        |[middle, end, ..]| [end.rotated::<6>(), middle],
    )
}

/// The rows below the last wide vector, from the first.
#[inline(always)]
fn below<S: Simd>(simd: S, first: Wide<S>) -> Wide<S> {
    simd.rearrange(
        [first; 2],
        #[inline(always)]
        |[start, middle, ..]| [middle, start.rotated::<2>()],
    )
}

/// The outermost ring comes out wrong, and after 16 generations all but the middle has.
#[inline(always)]
fn generation<S: Simd>(simd: S, circuit: &mut impl Circuit<S::Doubled>, window: &mut Window<S>) {
    let (mut level, last) = (sums(window[0]), sums(window[7]).triples);
    let mut over = (above(simd, last.0), above(simd, last.1));
    let after = (below(simd, level.triples.0), below(simd, level.triples.1));
    for r in (0..3).map(|pair| 2 * pair) {
        let (lower, next) = (sums(window[r + 1]), sums(window[r + 2]));
        [window[r], window[r + 1]] = circuit.next([level, lower], [over, next.triples]);
        (over, level) = (lower.triples, next);
    }
    [window[6], window[7]] = circuit.next([level, sums(window[7])], [over, after]);
}

pub fn run(level: Level, logic: &impl Logic, leaves: [&[u8]; 4], span: Span) -> Leaf {
    let mut leaf = [0; 256];
    dispatch!(level, simd => {
        let (mut window, mut circuit) = (gather(simd, leaves), logic.circuit(simd.doubled()));
        for _ in 0..span.generations() {
            generation(simd, &mut circuit, &mut window);
        }
        let rows = middle(simd, &window);
        for (r, pair) in leaf.as_chunks_mut().0[..16].iter_mut().enumerate() {
            *pair = (u64::from(rows[r]) | u64::from(rows[r + 16]) << 32).to_le_bytes();
        }
    });
    leaf
}

pub fn trace(
    level: Level,
    logic: &impl Logic,
    leaves: [&[u8]; 4],
    span: Span,
    first: usize,
    lasting: &mut Lasting,
) {
    let generations = span.generations() as usize;
    dispatch!(level, simd => {
        let (mut window, mut circuit) = (gather(simd, leaves), logic.circuit(simd.doubled()));
        // The generations after those that have entries of their own need only be overlaid.
        let mut alive = [window[0].simd.all(true); 8];
        for back in (0..generations).rev() {
            if back >= first {
                lasting[back] = middle(simd, &window);
            }
            generation(simd, &mut circuit, &mut window);
            if back <= first {
                alive = each!(8, |r| alive[r] & window[r]);
            }
        }
        let mut kept = middle(simd, &alive);
        for cells in &mut lasting[first..generations] {
            for y in 0..32 {
                kept[y] &= cells[y];
            }
            *cells = kept;
        }
    });
}
