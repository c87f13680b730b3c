//! The rule applied to 1,024 cells at once, with bit-parallel adders.
//!
//! Everything here is a pure function of a window; edges are the gatherer's business.

use super::bits::{FULL_ROW, HALO, Plane, Window};
use crate::engine::vector::{Simd, Vector, each};
use crate::rule::Rule;

/// A [`Window`] in registers.
pub type Rows<S> = [Vector<S>; 4];
/// A [`Plane`] in registers.
pub type Packed<S> = [Vector<S>; 3];

/// Eight neighbours, part added: their number is `one + 2 * (twos[0] + .. + twos[3])`.
pub struct Count<S: Simd> {
    pub one: Vector<S>,
    pub twos: [Vector<S>; 4],
}

/// A rule as gates.
pub trait Logic: Sync {
    fn next<S: Simd>(&self, alive: Vector<S>, count: Count<S>) -> Vector<S>;
}

/// B3/S23, which needs few gates.
pub struct Life;

impl Logic for Life {
    #[inline(always)]
    fn next<S: Simd>(&self, alive: Vector<S>, count: Count<S>) -> Vector<S> {
        let [a, b, c, d] = count.twos;
        let (odd, several) = a.add_bits(b, c);
        let two_or_three = (odd ^ d) & !several;
        two_or_three & (count.one | alive)
    }
}

/// Any rule, as a polynomial modulo 2 in the bits of the count. That takes two gates a term, where
/// a tree of multiplexers takes three.
pub struct AnyRule {
    /// Each count's coefficient, as an index into `[0, 1, alive, !alive]`. It multiplies the bits
    /// that are set in that count.
    terms: [usize; 9],
}

impl AnyRule {
    pub fn new(rule: Rule) -> Self {
        let outcome = |count: u8| {
            usize::from(rule.is_born(count))
                | usize::from(rule.is_born(count) != rule.survives(count)) << 1
        };
        let term = |count: u8| {
            let subsets = (0..=count).filter(|subset| subset & !count == 0);
            subsets.fold(0, |sum, subset| sum ^ outcome(subset))
        };
        Self { terms: std::array::from_fn(|count| term(count as u8)) }
    }
}

impl Logic for AnyRule {
    #[inline(always)]
    fn next<S: Simd>(&self, alive: Vector<S>, count: Count<S>) -> Vector<S> {
        let [a, b, c, d] = count.twos;
        let (odd, several) = a.add_bits(b, c);
        let (two, four, eight) = (odd ^ d, several ^ (odd & d), several & odd & d);
        let choices = [alive.simd.all(false), alive.simd.all(true), alive, !alive];
        let terms = each!([0, 1, 2, 3, 4, 5, 6, 7, 8], n, &choices[self.terms[n] % 4]);
        let pairs = each!(4, |i| *terms[2 * i] ^ (count.one & *terms[2 * i + 1]));
        let (low, high) = (pairs[0] ^ (two & pairs[1]), pairs[2] ^ (two & pairs[3]));
        low ^ (four & high) ^ (eight & *terms[8])
    }
}

/// One generation. The outermost ring of the window comes out wrong, which the halo absorbs.
#[inline(always)]
fn generation<S: Simd>(logic: &impl Logic, rows: Rows<S>) -> Rows<S> {
    // Two-bit sums along each row: of a cell's two flanks, and of those and itself.
    let sides = each!(4, |r| (rows[r] << 1, rows[r] >> 1));
    let flanks = each!(4, |r| (sides[r].0 ^ sides[r].1, sides[r].0 & sides[r].1));
    let triples = each!(4, |r| sides[r].0.add_bits(sides[r].1, rows[r]));
    let (first, last) = (triples[0], triples[3]);
    let before = (last.0.rotated::<7>(), last.1.rotated::<7>());
    let after = (first.0.rotated::<1>(), first.1.rotated::<1>());
    let sums = [before, first, triples[1], triples[2], last, after];
    each!(4, |r| {
        let (above, beside, below) = (sums[r], flanks[r], sums[r + 2]);
        let (one, carry) = above.0.add_bits(below.0, beside.0);
        logic.next(rows[r], Count { one, twos: [above.1, below.1, beside.1, carry] })
    })
}

/// What a visit found.
pub struct VisitResult<S: Simd> {
    /// The window at the end; only the tile in its middle is right.
    pub cells: Rows<S>,
    /// The cells that were alive in every generation before the last.
    pub kept: Packed<S>,
    /// For the other live cells of a long visit, the two bits of the step (0 to 3) that bore them.
    pub step: [Packed<S>; 2],
}

/// Runs a window for four generations if `LONG`, else one. Cells outside `walls` stay dead.
#[inline(always)]
pub fn run<S: Simd, const LONG: bool>(
    logic: &impl Logic,
    start: Rows<S>,
    walls: Option<Rows<S>>,
) -> VisitResult<S> {
    let first = confine(generation(logic, start), walls);
    if !LONG {
        let none = [start[0].simd.splat(0); 3];
        return VisitResult { cells: first, kept: pack(start), step: [none; 2] };
    }
    let second = confine(generation(logic, first), walls);
    let third = confine(generation(logic, second), walls);
    VisitResult {
        kept: pack(each!(4, |r| start[r] & first[r] & (second[r] & third[r]))),
        step: [
            pack(each!(4, |r| !third[r] | (second[r] & !first[r]))),
            pack(each!(4, |r| !(second[r] & third[r]))),
        ],
        cells: confine(generation(logic, third), walls),
    }
}

#[inline(always)]
fn confine<S: Simd>(rows: Rows<S>, walls: Option<Rows<S>>) -> Rows<S> {
    match walls {
        Some(inside) => each!(4, |r| rows[r] & inside[r]),
        None => rows,
    }
}

/// Joins nine tiles, in reading order, into the window round the middle one.
#[inline(always)]
pub fn gather<S: Simd>(simd: S, tiles: [&Window; 9]) -> Rows<S> {
    const SHIFT: u32 = FULL_ROW.count_ones();
    each!(4, |r| {
        let [west, middle, east] = each!(3, |column| {
            let above = simd.splat(tiles[column].0[r][6]);
            let below = simd.splat(tiles[column + 6].0[r][1]);
            let level = simd.load(tiles[column + 3].0[r]);
            level.blended::<0x01>(above).blended::<0x80>(below)
        });
        (west >> SHIFT) | middle | (east << SHIFT)
    })
}

/// The bits of a window's vectors that belong to its tile.
#[inline(always)]
pub fn tile_mask<S: Simd>(simd: S) -> Vector<S> {
    const ROW: u32 = FULL_ROW << HALO;
    simd.load([0, ROW, ROW, ROW, ROW, ROW, ROW, 0])
}

/// The tile in a window, in the layout of a [`Plane`].
#[inline(always)]
pub fn pack<S: Simd>(rows: Rows<S>) -> Packed<S> {
    [
        rows[0].blended::<0x81>(rows[3].rotated::<2>()),
        rows[1].blended::<0x81>(rows[3].rotated::<4>()),
        rows[2].blended::<0x81>(rows[3].rotated::<6>()),
    ]
}

#[inline(always)]
pub fn load_window<S: Simd>(simd: S, window: &Window) -> Rows<S> {
    each!(4, |r| simd.load(window.0[r]))
}

#[inline(always)]
pub fn load_plane<S: Simd>(simd: S, plane: &Plane) -> Packed<S> {
    each!(3, |v| simd.load(plane.0.as_chunks().0[v]))
}

#[inline(always)]
pub fn store_plane<S: Simd>(plane: &mut Plane, packed: Packed<S>) {
    plane.0.as_chunks_mut().0.copy_from_slice(&each!(3, |v| packed[v].lanes()));
}
