//! S/B rules as gates, for the tiles and for HashLife's leaves.

use crate::engine::vector::{Gates, Vector, each};
use crate::rule::Rule;

/// The low and the high bit of a number from 0 to 3.
pub type Sum<G> = (Vector<G>, Vector<G>);

/// Some rows of cells, added up along their length.
#[derive(Clone, Copy)]
pub struct Sums<G: Gates> {
    alive: Vector<G>,
    /// The two cells beside each.
    flanks: Sum<G>,
    /// Those two and itself.
    pub triples: Sum<G>,
}

impl<G: Gates> Sums<G> {
    #[inline(always)]
    pub fn of(west: Vector<G>, alive: Vector<G>, east: Vector<G>) -> Self {
        Self { alive, flanks: (west ^ east, west & east), triples: west.add_bits(east, alive) }
    }
}

/// A rule that can be made into gates.
pub trait Logic: Sync {
    /// Made once for many generations, so that what it holds can stay in registers.
    fn circuit<G: Gates>(&self, gates: G) -> impl Circuit<G>;
}

/// A rule as gates.
pub trait Circuit<G: Gates> {
    /// The next generation of pairs of rows, each the upper and then the lower, given the triples of
    /// the rows `outside`: above the one, and below the other.
    fn next(&mut self, rows: [Sums<G>; 2], outside: [Sum<G>; 2]) -> [Vector<G>; 2];
}

/// B3/S23, which needs few gates.
pub struct Life;

impl Logic for Life {
    #[inline(always)]
    fn circuit<G: Gates>(&self, _: G) -> impl Circuit<G> {
        Self
    }
}

impl<G: Gates> Circuit<G> for Life {
    #[inline(always)]
    fn next(&mut self, rows: [Sums<G>; 2], outside: [Sum<G>; 2]) -> [Vector<G>; 2] {
        // The whole block must hold 3 cells, or 4 with its middle. Two rows' blocks share six cells.
        let [upper, lower] = each!(2, |r| rows[r].triples);
        let one = upper.0 ^ lower.0;
        let (two, four) = upper.1.add_bits(lower.1, upper.0 & lower.0);
        each!(2, |r| {
            let (alive, (outer_one, outer_two)) = (rows[r].alive, outside[r]);
            if G::IS_TERNARY {
                // These gates have no meaning of their own: a SAT solver found them, and none of three.
                let low = one.gate::<0xbc>(outer_one, alive);
                let high = two.gate::<0xda>(four, outer_two);
                low.gate::<0x42>(high, four.gate::<0xe4>(alive, high))
            } else {
                // The twos must come to 2 or 4: to 2 just if there are any ones.
                let is_2_or_4 = (two | outer_two) ^ four;
                let is_mismatch = two ^ outer_two ^ (one | outer_one);
                ((one ^ outer_one) | alive) & is_2_or_4 & !is_mismatch
            }
        })
    }
}

/// Any rule, as two polynomials modulo 2 in the low bits of the count: one for 0 to 3, and one for 4
/// to 7. That takes two gates a term, where a tree of multiplexers takes three.
pub struct AnyRule {
    /// Each count's coefficient, as an index into `[0, 1, alive, !alive]`. It multiplies the low bits
    /// that are set in that count. The last is how 8 differs from 0.
    terms: [usize; 9],
}

impl AnyRule {
    pub fn new(rule: Rule) -> Self {
        let outcome = |count: u8| {
            usize::from(rule.is_born(count))
                | usize::from(rule.is_born(count) != rule.survives(count)) << 1
        };
        let term = |count: u8| {
            let subsets = (count & 4..=count).filter(|subset| subset & !count == 0);
            subsets.fold(0, |sum, subset| sum ^ outcome(subset))
        };
        Self { terms: std::array::from_fn(|count| term(count as u8)) }
    }
}

impl Logic for AnyRule {
    #[inline(always)]
    fn circuit<G: Gates>(&self, gates: G) -> impl Circuit<G> {
        let choices = each!(4, |choice| gates.all(choice == 1));
        Polynomials { terms: each!(9, |n| self.terms[n] % 4), choices }
    }
}

struct Polynomials<G: Gates> {
    terms: [usize; 9],
    choices: [Vector<G>; 4],
}

impl<G: Gates> Circuit<G> for Polynomials<G> {
    #[inline(always)]
    fn next(&mut self, rows: [Sums<G>; 2], outside: [Sum<G>; 2]) -> [Vector<G>; 2] {
        each!(2, |r| self.next_of_one(rows[r], outside[r], rows[1 - r].triples))
    }
}

impl<G: Gates> Polynomials<G> {
    #[inline(always)]
    fn next_of_one(&mut self, rows: Sums<G>, outer: Sum<G>, inner: Sum<G>) -> Vector<G> {
        // The eight neighbours number `one + 2 * (carry + odd) + 4 * several`.
        let (one, carry) = inner.0.add_bits(rows.flanks.0, outer.0);
        let (odd, several) = inner.1.add_bits(rows.flanks.1, outer.1);
        let (two, four) = (odd ^ carry, several ^ (odd & carry));
        (self.choices[2], self.choices[3]) = (rows.alive, !rows.alive);
        let terms = each!(9, |n| &self.choices[self.terms[n]]);
        let pairs = each!(4, |i| *terms[2 * i] ^ (one & *terms[2 * i + 1]));
        let (low, high) = (pairs[0] ^ (two & pairs[1]), pairs[2] ^ (two & pairs[3]));
        // Without `four`, `several` means a count of 8.
        four.choose(high, low ^ (several & *terms[8]))
    }
}
