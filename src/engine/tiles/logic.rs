//! S/B rules as gates, for the tiles and for HashLife's leaves.

use crate::engine::vector::{Gates, Vector, each};
use crate::rule::Rule;

/// The low and the high bit of a number from 0 to 3.
pub type Sum<G> = (Vector<G>, Vector<G>);

/// Some rows of cells, added up along their length.
#[derive(Clone, Copy)]
pub struct Sums<G: Gates> {
    pub alive: Vector<G>,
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

    /// The eight neighbours number `one + 2 * (carry + two) + 4 * four`, given in that order.
    #[inline(always)]
    fn neighbours(self, above: Sum<G>, below: Sum<G>) -> [Vector<G>; 4] {
        add_up(self.flanks, above, below)
    }
}

#[inline(always)]
fn add_up<G: Gates>(level: Sum<G>, above: Sum<G>, below: Sum<G>) -> [Vector<G>; 4] {
    let (one, carry) = above.0.add_bits(below.0, level.0);
    let (two, four) = above.1.add_bits(below.1, level.1);
    [one, carry, two, four]
}

/// A rule that can be made into gates.
pub trait Logic: Sync {
    /// Made once for many generations, so that what it holds can stay in registers.
    fn circuit<G: Gates>(&self, gates: G) -> impl Circuit<G>;
}

/// A rule as gates.
pub trait Circuit<G: Gates> {
    /// The next generation of some rows, given the triples of the rows above and below them.
    fn next(&mut self, rows: Sums<G>, above: Sum<G>, below: Sum<G>) -> Vector<G>;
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
    fn next(&mut self, rows: Sums<G>, above: Sum<G>, below: Sum<G>) -> Vector<G> {
        if G::IS_TERNARY {
            // The whole block must hold 3 cells, or 4 with its middle. Counting so saves the flanks,
            // and a search of all circuits found none of two gates for the rest.
            let [one, carry, two, four] = add_up(rows.triples, above, below);
            let is_2_3_or_over_5 = carry.gate::<0xbc>(two, four);
            return is_2_3_or_over_5.gate::<0x24>(one.choose(four, rows.alive), one);
        }
        let [one, carry, two, four] = rows.neighbours(above, below);
        (two ^ carry) & !four & (one | rows.alive)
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
    fn next(&mut self, rows: Sums<G>, above: Sum<G>, below: Sum<G>) -> Vector<G> {
        let [one, carry, odd, several] = rows.neighbours(above, below);
        let (two, four) = (odd ^ carry, several ^ (odd & carry));
        (self.choices[2], self.choices[3]) = (rows.alive, !rows.alive);
        let terms = each!(9, |n| &self.choices[self.terms[n]]);
        let pairs = each!(4, |i| *terms[2 * i] ^ (one & *terms[2 * i + 1]));
        let (low, high) = (pairs[0] ^ (two & pairs[1]), pairs[2] ^ (two & pairs[3]));
        // Without `four`, `several` means a count of 8.
        four.choose(high, low ^ (several & *terms[8]))
    }
}
