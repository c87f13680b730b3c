//! `Rule`: a small value that stands for a definition, and the questions that it answers.

use std::borrow::Cow;
use std::fmt;

use super::arrangement::Arrangement;
use super::block::{FULL, Half, Neighbourhood};
use super::definition::{Definition, Family};
use super::error::{Problem, RuleError};
use super::interned::{self, Limits};

/// When a cell is born, and when it survives.
///
/// [`Rule::new`] makes a Life-like rule from its counts. Parsing reads those, the isotropic,
/// hexagonal, von Neumann, MAP and Wolfram rules, Generations, Larger than Life, History, Super,
/// Investigator, von Neumann's own rules, and the names of well-known ones. A rule is printed as
/// Golly prints it.
///
/// ```
/// use lichen::Rule;
///
/// let high_life: Rule = "23/36".parse()?;
/// assert_eq!(high_life, Rule::new(&[3, 6], &[2, 3])?);
/// assert_eq!(high_life.to_string(), "B36/S23");
///
/// let just_friends: Rule = "Just Friends".parse()?;
/// assert_eq!(just_friends, "B2ceikn/S12".parse()?);
/// assert_eq!(just_friends.to_string(), "B2-a/S12");
/// # Ok::<(), lichen::RuleError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rule {
    /// The counts that hold in every arrangement.
    birth: u16,
    survival: u16,
    /// Among the interned definitions, or 0 if the counts are the whole rule.
    index: u32,
}

impl Rule {
    /// Conway's Game of Life, `B3/S23`.
    pub const LIFE: Self = Self::from_masks(0b1000, 0b1100);

    /// The rule with these neighbour counts, in any order.
    ///
    /// # Errors
    /// If a count is above 8.
    pub fn new(birth: &[u8], survival: &[u8]) -> Result<Self, RuleError> {
        let mask = |counts: &[u8]| {
            counts.iter().try_fold(0, |mask, &count| match count {
                0..=8 => Ok(mask | 1 << count),
                _ => {
                    Err(RuleError::new(&count.to_string(), Problem::CountAbove { count, most: 8 }))
                }
            })
        };
        Ok(Self::from_masks(mask(birth)?, mask(survival)?))
    }

    /// Bit `n` of each mask stands for `n` neighbours; bits above 8 are ignored.
    pub(crate) const fn from_masks(birth: u16, survival: u16) -> Self {
        Self { birth: birth & 0x1ff, survival: survival & 0x1ff, index: 0 }
    }

    pub(super) fn defined(definition: &Definition) -> Result<Self, RuleError> {
        Self::defined_within(definition, Limits::OF_A_RUN)
            .map_err(|problem| RuleError::new(&definition.to_string(), problem))
    }

    /// For the few rules that must always work: those with names, and the bases of others.
    pub(super) fn defined_beyond_limits(definition: &Definition) -> Self {
        Self::defined_within(definition, Limits::NONE).expect("there is no limit to pass")
    }

    pub(super) fn defined_within(definition: &Definition, limits: Limits) -> Result<Self, Problem> {
        let [birth, survival] = Half::BOTH.map(|half| definition.counts(half));
        let index = match definition {
            Definition::Totalistic { .. } => 0,
            _ => interned::index_of(definition, limits)?,
        };
        Ok(Self { birth, survival, index })
    }

    /// None for a plain S/B rule.
    pub(super) fn interned(self) -> Option<&'static Definition> {
        (self.index != 0).then(|| interned::at(self.index))
    }

    pub(super) fn definition(self) -> Cow<'static, Definition> {
        let Self { birth, survival, .. } = self;
        self.interned()
            .map_or(Cow::Owned(Definition::Totalistic { birth, survival }), Cow::Borrowed)
    }

    pub(crate) const fn birth_mask(self) -> u16 {
        self.birth
    }

    pub(crate) const fn survival_mask(self) -> u16 {
        self.survival
    }

    /// Bit `n` is set if `n` neighbours give a live cell in every arrangement, as it is spelled.
    pub(crate) fn counts(self, half: Half) -> u16 {
        match (self.interned().and_then(Definition::base), half) {
            (Some(base), _) => base.counts(half),
            (None, Half::Birth) => self.birth,
            (None, Half::Survival) => self.survival,
        }
    }

    /// Whether a dead cell with this many live neighbours is born, however they are arranged.
    pub const fn is_born(self, neighbours: u8) -> bool {
        neighbours <= 8 && self.birth >> neighbours & 1 == 1
    }

    /// Whether a live cell with this many live neighbours stays alive, however they are arranged.
    pub const fn survives(self, neighbours: u8) -> bool {
        neighbours <= 8 && self.survival >> neighbours & 1 == 1
    }

    /// Whether this is a plain S/B rule.
    pub(crate) const fn is_totalistic(self) -> bool {
        self.index == 0
    }

    pub(crate) fn family(self) -> Family {
        self.definition().family()
    }

    pub(crate) fn neighbourhood(self) -> Neighbourhood {
        self.definition().neighbourhood()
    }

    /// Whether the centre of a block of true cells is alive in the next generation. With extra
    /// states this is the base rule as it is run: under History and its kin, Birth 0 is its negative.
    pub(crate) fn next(self, block: u16) -> bool {
        self.definition().next(block)
    }

    /// `next` for every block, as bit `block % 64` of word `block / 64`.
    pub(crate) fn table(self) -> [u64; 8] {
        self.definition().table().0
    }

    /// Whether the far background of an endless world is alive at this generation.
    pub(crate) fn background(self, generation: u64) -> bool {
        let full_survives = || match self.interned() {
            Some(Definition::Far(far)) => far.holds(Half::Survival, far.most().into()),
            _ => self.next(FULL),
        };
        self.is_born(0) && (generation % 2 == 1 || full_survives())
    }

    /// Whether that background is alive in odd generations only, so that they follow another rule.
    pub(crate) fn strobes(self) -> bool {
        self.background(0) != self.background(1)
    }

    /// Whether the arrangement gives a live cell, whichever way it is turned or reflected.
    pub(crate) fn has(self, half: Half, arrangement: Arrangement) -> bool {
        let definition = self.definition();
        let spelled = definition.base().unwrap_or(&definition);
        arrangement.blocks().all(|block| spelled.next(block | half.centre()))
    }

    pub(crate) fn wolfram_number(self) -> Option<u8> {
        self.definition().wolfram_number()
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::LIFE
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.definition().fmt(f)
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
