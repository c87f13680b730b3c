//! Rules made by the window's controls, each a small change to another.

use super::arrangement::Arrangement;
use super::block::{CENTRE, FULL, Half, NE, Neighbourhood, compass};
use super::definition::{Definition, Family};
use super::error::{Problem, RuleError};
use super::far::FarRule;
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
        if let Some(base) = self.base() {
            return self.with_base(base.with_counts(half, counts)?);
        }
        self.check_table()?;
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
            _ => Definition::map(neighbourhood, next),
        })
    }

    /// A rule that cannot be spelled in Hensel's letters becomes a MAP of all eight neighbours.
    pub(crate) fn with_arrangement(
        self,
        half: Half,
        arrangement: Arrangement,
        on: bool,
    ) -> Result<Self, RuleError> {
        if let Some(base) = self.base() {
            return self.with_base(base.with_arrangement(half, arrangement, on)?);
        }
        self.check_table()?;
        let next = |block| {
            let is_changed = Half::of(block) == half && Arrangement::of(block) == arrangement;
            if is_changed { on } else { self.next(block) }
        };
        Self::defined(&match self.family() {
            Family::Totalistic | Family::Isotropic | Family::VonNeumann => {
                Definition::isotropic(next)
            }
            _ => Definition::map(Neighbourhood::Moore, next),
        })
    }

    pub(crate) fn as_map(self) -> Result<Self, RuleError> {
        if let Some(base) = self.base() {
            return self.with_base(base.as_map()?);
        }
        self.check_table()?;
        Self::defined(&Definition::map(self.neighbourhood(), |block| self.next(block)))
    }

    /// The MAP that gives the other answer for this block alone.
    pub(crate) fn with_flipped(self, block: u16) -> Result<Self, RuleError> {
        if let Some(base) = self.base() {
            return self.with_base(base.with_flipped(block)?);
        }
        self.check_table()?;
        let neighbourhood = self.neighbourhood();
        let entry = block & (neighbourhood.mask() | CENTRE);
        Self::defined(&Definition::map(neighbourhood, |each| self.next(each) != (each == entry)))
    }

    fn check_table(self) -> Result<(), RuleError> {
        let has_table = self.definition().has_two_state_table();
        has_table.then_some(()).ok_or_else(|| self.refusal(Problem::NoBase("this change")))
    }

    /// The rules one change away, in the same notation. Each is interned, so ask sparingly.
    pub(crate) fn variants(self) -> Vec<Variant> {
        let over =
            |Variant { rule, change }| Some(Variant { rule: self.with_base(rule).ok()?, change });
        let mut variants = match self.interned() {
            Some(Definition::Far(far)) => far_variants(far),
            _ => {
                self.base().unwrap_or(self).table_variants().into_iter().filter_map(over).collect()
            }
        };
        if matches!(self.family(), Family::Generations | Family::LargerThanLife) {
            for states in [self.states() - 1, self.states() + 1] {
                let change = format!("{states} states");
                variants.extend(self.with_states(states).map(|rule| Variant { rule, change }));
            }
        }
        variants
    }

    fn table_variants(self) -> Vec<Variant> {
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
                tiny_sort::stable::sort_by_key(&mut blocks, |block| block.count_ones());
                for block in blocks {
                    let rule = self.with_flipped(block);
                    add(rule, Half::of(block), self.next(block), compass(block));
                }
            }
            _ => {}
        }
        variants
    }
}

/// Each end of an interval, moved by one count either way.
fn far_variants(far: &FarRule) -> Vec<Variant> {
    /// A list of counts can be very long, and every variant is a copy of it.
    const MOST_INTERVALS: usize = 8;
    let mut variants: Vec<Variant> = Vec::new();
    for half in Half::BOTH {
        for (index, interval) in far.intervals(half).iter().enumerate().take(MOST_INTERVALS) {
            let (start, end) = (*interval.start(), *interval.end());
            let (below, inside) = (start.checked_sub(1), (start < end).then(|| end - 1));
            let moves = [
                below.map(|below| (below..=end, "also", below)),
                Some((start + 1..=end, "no", start)),
                inside.map(|inside| (start..=inside, "no", end)),
                Some((start..=end + 1, "also", end + 1)),
            ];
            for (moved, word, count) in moves.into_iter().flatten() {
                let mut changed = far.clone();
                changed.intervals_mut(half)[index] = moved;
                changed.intervals_mut(half).retain(|interval| !interval.is_empty());
                // Two intervals can grow into the same gap.
                if let Ok(rule) = Rule::far(changed)
                    && variants.iter().all(|variant| variant.rule != rule)
                {
                    let change = format!("{word} {} on {count}", half.name());
                    variants.push(Variant { rule, change });
                }
            }
        }
    }
    variants
}
