//! The rule applied to 1,024 cells at once, with bit-parallel adders.
//!
//! Everything here is a pure function of a window; edges are the gatherer's business.

use super::bits::{FULL_ROW, HALO, Plane, Window};
use super::logic::{Circuit, Sums};
use super::shape::Links;
use crate::engine::atlas::Slot;
use crate::engine::vector::{Simd, Vector, Wide, each};

/// A [`Window`] in registers: its even rows, and its odd ones.
pub type Rows<S> = [Wide<S>; 2];
/// A [`Plane`] in registers.
pub type Packed<S> = [Vector<S>; 3];

/// The rows above the even ones, from the odd ones.
#[inline(always)]
fn above<S: Simd>(simd: S, odd: Wide<S>) -> Wide<S> {
    simd.rearrange(
        [odd; 2],
        #[inline(always)]
        |[second, fourth, ..]| [fourth.rotated::<7>(), second],
    )
}

/// The rows below the odd ones, from the even ones.
#[inline(always)]
fn below<S: Simd>(simd: S, even: Wide<S>) -> Wide<S> {
    simd.rearrange(
        [even; 2],
        #[inline(always)]
        |[first, third, ..]| [third, first.rotated::<1>()],
    )
}

/// One generation. The outermost ring of the window comes out wrong, which the halo absorbs.
#[inline(always)]
fn generation<S: Simd>(simd: S, circuit: &mut impl Circuit<S::Doubled>, rows: Rows<S>) -> Rows<S> {
    if S::HAS_REGISTERS { inlined(simd, circuit, rows) } else { called(simd, circuit, rows) }
}

/// Written out four times in plain integers, a generation takes seconds to compile.
#[inline(never)]
fn called<S: Simd>(simd: S, circuit: &mut impl Circuit<S::Doubled>, rows: Rows<S>) -> Rows<S> {
    inlined(simd, circuit, rows)
}

#[inline(always)]
fn inlined<S: Simd>(simd: S, circuit: &mut impl Circuit<S::Doubled>, rows: Rows<S>) -> Rows<S> {
    let [even, odd] = each!(2, |r| Sums::of(rows[r] << 1, rows[r], rows[r] >> 1));
    let over_even = (above(simd, odd.triples.0), above(simd, odd.triples.1));
    let under_odd = (below(simd, even.triples.0), below(simd, even.triples.1));
    circuit.next([even, odd], [over_even, under_odd])
}

/// What a visit found. Only the tile in the middle of each window is right.
pub struct VisitResult<S: Simd> {
    pub cells: Rows<S>,
    /// The cells that were alive in every generation before the last.
    pub kept: Rows<S>,
    /// For the other live cells of a long visit, the two bits of the step (0 to 3) that bore them,
    /// each inverted.
    pub step: [Rows<S>; 2],
}

/// Runs a window for four generations if `LONG`, else one. Cells outside `walls` stay dead.
#[inline(always)]
pub fn run<S: Simd, const LONG: bool>(
    simd: S,
    circuit: &mut impl Circuit<S::Doubled>,
    start: Rows<S>,
    walls: Option<Rows<S>>,
) -> VisitResult<S> {
    let first = confine::<S>(generation(simd, circuit, start), walls);
    if !LONG {
        return VisitResult { cells: first, kept: start, step: [start; 2] };
    }
    let second = confine::<S>(generation(simd, circuit, first), walls);
    let third = confine::<S>(generation(simd, circuit, second), walls);
    let late = each!(2, |r| second[r] & third[r]);
    VisitResult {
        kept: each!(2, |r| start[r] & first[r] & late[r]),
        step: [each!(2, |r| third[r] & (first[r] | !second[r])), late],
        cells: confine::<S>(generation(simd, circuit, third), walls),
    }
}

#[inline(always)]
fn confine<S: Simd>(rows: Rows<S>, walls: Option<Rows<S>>) -> Rows<S> {
    match walls {
        Some(inside) => each!(2, |r| rows[r] & inside[r]),
        None => rows,
    }
}

/// The window round a tile that no edge cuts.
#[inline(always)]
pub fn gather<S: Simd>(simd: S, cells: &[Window], links: &[Links], slot: Slot) -> Rows<S> {
    const SHIFT: u32 = FULL_ROW.count_ones();
    let [nw, north, ne, west, east, sw, south, se] = links[slot as usize].around;
    let slots = [nw, north, ne, west, slot, east, sw, south, se];
    let tiles = each!(9, |tile| &cells[slots[tile] as usize]);
    let tiles = each!(9, |tile| load_window(simd, tiles[tile]));
    each!(2, |r| {
        // The last rows of the tiles above and the first of those below lie in different lanes.
        let outer = each!(3, |column| simd.rearrange(
            [tiles[column][r], tiles[column + 6][r]],
            #[inline(always)]
            |v| each!(2, |half| v[half].blended::<0x0f>(v[half + 2])),
        ));
        let outer = (outer[0] >> SHIFT) | outer[1] | (outer[2] << SHIFT);
        let level = (tiles[3][r] >> SHIFT) | tiles[4][r] | (tiles[5][r] << SHIFT);
        simd.rearrange(
            [level, outer],
            #[inline(always)]
            |v| {
                each!(2, |half| {
                    let outer = v[half + 2];
                    v[half]
                        .blended::<0x81>(outer.rotated::<6>().blended::<0x80>(outer.rotated::<2>()))
                })
            },
        )
    })
}

/// The bits of a window's rows that belong to its tile.
#[inline(always)]
pub fn tile_mask<S: Simd>(simd: S) -> Wide<S> {
    const ROW: u32 = FULL_ROW << HALO;
    simd.join([simd.load([0, ROW, ROW, ROW, ROW, ROW, ROW, 0]); 2])
}

/// The tile in a window's four vectors, in the layout of a [`Plane`].
#[inline(always)]
pub fn pack<S: Simd>(vectors: [Vector<S>; 4]) -> Packed<S> {
    [
        vectors[0].blended::<0x81>(vectors[3].rotated::<2>()),
        vectors[1].blended::<0x81>(vectors[3].rotated::<4>()),
        vectors[2].blended::<0x81>(vectors[3].rotated::<6>()),
    ]
}

/// The tiles in two windows, in the layout of two [`Plane`]s that lie together.
#[inline(always)]
pub fn pack_two<S: Simd>(simd: S, first: Rows<S>, second: Rows<S>) -> [Wide<S>; 3] {
    let start = simd.rearrange(
        first,
        #[inline(always)]
        |v| [pack(v)[0], pack(v)[1]],
    );
    let end = simd.rearrange(
        second,
        #[inline(always)]
        |v| [pack(v)[1], pack(v)[2]],
    );
    let start_of_second = simd.rearrange(
        second,
        #[inline(always)]
        |v| [pack(v)[0]; 2],
    );
    let middle = simd.rearrange(
        [start_of_second, first[1]],
        #[inline(always)]
        |v| [pack(v)[2], v[1]],
    );
    [start, middle, end]
}

#[inline(always)]
pub fn any<S: Simd>(cells: Packed<S>) -> bool {
    !(cells[0] | cells[1] | cells[2]).is_zero()
}

#[inline(always)]
pub fn load_vectors<S: Simd>(simd: S, window: &Window) -> [Vector<S>; 4] {
    each!(4, |v| simd.load(window.0[v]))
}

#[inline(always)]
pub fn load_window<S: Simd>(simd: S, window: &Window) -> Rows<S> {
    rows_of(simd, load_vectors(simd, window))
}

#[inline(always)]
pub fn rows_of<S: Simd>(simd: S, [a, b, c, d]: [Vector<S>; 4]) -> Rows<S> {
    [simd.join([a, b]), simd.join([c, d])]
}

#[inline(always)]
pub fn vectors_of<S: Simd>(simd: S, rows: Rows<S>) -> [Vector<S>; 4] {
    let ([a, b], [c, d]) = (simd.halves(rows[0]), simd.halves(rows[1]));
    [a, b, c, d]
}

#[inline(always)]
pub fn store_window<S: Simd>(simd: S, window: &mut Window, rows: Rows<S>) {
    let vectors = vectors_of(simd, rows);
    window.0 = each!(4, |v| vectors[v].lanes());
}

#[inline(always)]
pub fn load_plane<S: Simd>(simd: S, plane: &Plane) -> Packed<S> {
    each!(3, |v| simd.load(plane.0.as_chunks().0[v]))
}

#[inline(always)]
pub fn store_plane<S: Simd>(plane: &mut Plane, packed: Packed<S>) {
    plane.0.as_chunks_mut().0.copy_from_slice(&each!(3, |v| packed[v].lanes()));
}
