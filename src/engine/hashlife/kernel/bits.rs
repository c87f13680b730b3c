//! The tiles' adders, on 64 x 64 cells.

use super::span::{Lasting, Span};
use crate::engine::hashlife::forest::Leaf;
use crate::engine::tiles::{Count, Logic};
use crate::engine::vector::{Level, Simd, Vector, dispatch};

/// Vector `r` has rows `r`, `r + 16`, `r + 32` and `r + 48`, so that the rows above and below all
/// four are the vectors before and after it.
type Window<S> = [Vector<S>; 16];
/// The low and the high bits of a sum.
type Sum<S> = (Vector<S>, Vector<S>);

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
    window
}

/// Rows `r` and `r + 16` of the window's middle, from its vector `r`.
#[inline(always)]
fn middle<S: Simd>(rows: Vector<S>) -> [u32; 2] {
    let lanes = rows.pairs_right(16).lanes();
    [lanes[2], lanes[4]]
}

/// Along some rows: each cell's two flanks, and those with itself.
#[inline(always)]
fn sums<S: Simd>(rows: Vector<S>) -> (Sum<S>, Sum<S>) {
    let (west, east) = (rows.pairs_left(1), rows.pairs_right(1));
    ((west ^ east, west & east), west.add_bits(east, rows))
}

/// The outermost ring comes out wrong, and after 16 generations all but the middle has.
#[inline(always)]
fn generation<S: Simd>(logic: &impl Logic, window: &mut Window<S>) {
    let (first, last) = (sums(window[0]), sums(window[15]).1);
    let after = (first.1.0.rotated::<2>(), first.1.1.rotated::<2>());
    let (mut above, mut level) = ((last.0.rotated::<6>(), last.1.rotated::<6>()), first);
    for r in 0..16 {
        let next = if r < 15 { sums(window[r + 1]) } else { (after, after) };
        let (beside, below) = (level.0, next.1);
        let (one, carry) = above.0.add_bits(below.0, beside.0);
        window[r] = logic.next(window[r], Count { one, twos: [above.1, below.1, beside.1, carry] });
        (above, level) = (level.1, next);
    }
}

pub fn run(level: Level, logic: &impl Logic, leaves: [&[u8]; 4], span: Span) -> Leaf {
    let mut leaf = [0; 256];
    dispatch!(level, simd => simd.vectorize_kernel(
        #[inline(always)]
        || {
            let mut window = gather(simd, leaves);
            for _ in 0..span.generations() {
                generation(logic, &mut window);
            }
            for (pair, rows) in leaf.as_chunks_mut().0.iter_mut().zip(window) {
                let [upper, lower] = middle(rows);
                *pair = (u64::from(upper) | u64::from(lower) << 32).to_le_bytes();
            }
        }
    ));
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
    dispatch!(level, simd => simd.vectorize_kernel(
        #[inline(always)]
        || {
            let mut window = gather(simd, leaves);
            // The generations after those that have entries of their own need only be overlaid.
            let mut alive = [simd.all(true); 16];
            for back in (0..generations).rev() {
                if back >= first {
                    for r in 0..16 {
                        [lasting[back][r], lasting[back][r + 16]] = middle(window[r]);
                    }
                }
                generation(logic, &mut window);
                if back <= first {
                    for r in 0..16 {
                        alive[r] = alive[r] & window[r];
                    }
                }
            }
            let mut kept = [0; 32];
            for r in 0..16 {
                [kept[r], kept[r + 16]] = middle(alive[r]);
            }
            for cells in &mut lasting[first..generations] {
                for y in 0..32 {
                    kept[y] &= cells[y];
                }
                *cells = kept;
            }
        }
    ));
}
