//! Rules made by the window's controls, each a small change to another.

use super::arrangement::Arrangement;
use super::block::{CENTRE, FULL, Half, NE, Neighbourhood, compass};
use super::definition::{Definition, Family};
use super::error::{Problem, RuleError};
use super::handle::Rule;

/// A rule that differs from another, and how.
#[derive(Clone, Debug)]
pub struct Variant {
    pub rule: Rule,
    pub change: String,
}

impl Rule {
    /// Bit `n` of each mask stands for `n` neighbours; those out of reach are ignored.
    pub(crate) fn counting(
        neighbourhood: Neighbourhood,
        birth: u16,
        survival: u16,
    ) -> Result<Self, RuleError> {
        Self::defined(&Definition::counting(neighbourhood, birth, survival))
    }

    pub(crate) fn wolfram(number: u8) -> Result<Self, RuleError> {
        if number % 2 == 1 {
            return Err(RuleError::new(&format!("W{number}"), Problem::WolframNumber));
        }
        Self::defined(&Definition::wolfram(number))
    }

    /// Each count whose bit changes is turned on or off in all its arrangements.
    pub(crate) fn with_counts(self, half: Half, counts: u16) -> Result<Self, RuleError> {
        let (neighbourhood, changed) = (self.neighbourhood(), self.counts(half) ^ counts);
        let next = |block| {
            let bit = 1 << neighbourhood.count(block);
            let is_changed = Half::of(block) == half && changed & bit != 0;
            if is_changed { counts & bit != 0 } else { self.next(block) }
        };
        Self::defined(&match self.family() {
            Family::Totalistic | Family::Isotropic => Definition::isotropic(next),
            Family::Hexagonal | Family::VonNeumann => {
                let [birth, survival] =
                    Half::BOTH.map(|each| if each == half { counts } else { self.counts(each) });
                Definition::counting(neighbourhood, birth, survival)
            }
            Family::Map | Family::Wolfram => Definition::map(neighbourhood, next),
        })
    }

    /// A rule that cannot be spelled in Hensel's letters becomes a MAP of all eight neighbours.
    pub(crate) fn with_arrangement(
        self,
        half: Half,
        arrangement: Arrangement,
        on: bool,
    ) -> Result<Self, RuleError> {
        let next = |block| {
            let is_changed = Half::of(block) == half && Arrangement::of(block) == arrangement;
            if is_changed { on } else { self.next(block) }
        };
        Self::defined(&match self.family() {
            Family::Totalistic | Family::Isotropic | Family::VonNeumann => {
                Definition::isotropic(next)
            }
            Family::Hexagonal | Family::Map | Family::Wolfram => {
                Definition::map(Neighbourhood::Moore, next)
            }
        })
    }

    pub(crate) fn as_map(self) -> Result<Self, RuleError> {
        Self::defined(&Definition::map(self.neighbourhood(), |block| self.next(block)))
    }

    /// The MAP that gives the other answer for this block alone.
    pub(crate) fn with_flipped(self, block: u16) -> Result<Self, RuleError> {
        let neighbourhood = self.neighbourhood();
        let entry = block & (neighbourhood.mask() | CENTRE);
        Self::defined(&Definition::map(neighbourhood, |each| self.next(each) != (each == entry)))
    }

    /// The rules one change away, in the same notation. Each is interned, so ask sparingly.
    pub(crate) fn variants(self) -> Vec<Variant> {
        let mut variants = Vec::new();
        let mut add = |rule: Result<Self, RuleError>, half: Half, was_on: bool, on_what: String| {
            let change =
                format!("{} {} on {on_what}", if was_on { "no" } else { "also" }, half.name());
            variants.extend(rule.ok().map(|rule| Variant { rule, change }));
        };
        match self.family() {
            Family::Totalistic | Family::Hexagonal | Family::VonNeumann => {
                for half in Half::BOTH {
                    for count in 0..=self.neighbourhood().size() {
                        let (counts, bit) = (self.counts(half), 1 << count);
                        let rule = self.with_counts(half, counts ^ bit);
                        add(rule, half, counts & bit != 0, count.to_string());
                    }
                }
            }
            Family::Isotropic => {
                for half in Half::BOTH {
                    for arrangement in (0..=8).flat_map(Arrangement::all) {
                        let was_on = self.has(half, arrangement);
                        let rule = self.with_arrangement(half, arrangement, !was_on);
                        add(rule, half, was_on, arrangement.to_string());
                    }
                }
            }
            Family::Wolfram => {
                let number = self.wolfram_number().unwrap_or_default();
                for above in 1..8 {
                    let (rule, block) = (Self::wolfram(number ^ 1 << above), above * NE);
                    add(rule, Half::Birth, self.next(block), compass(block));
                }
            }
            Family::Map => {
                let unread = !(self.neighbourhood().mask() | CENTRE);
                let mut blocks: Vec<u16> = (0..=FULL).filter(|block| block & unread == 0).collect();
                blocks.sort_by_key(|block| block.count_ones());
                for block in blocks {
                    let rule = self.with_flipped(block);
                    add(rule, Half::of(block), self.next(block), compass(block));
                }
            }
        }
        variants
    }
}
