//! Which neighbour counts bring a cell to life, and which keep it alive.

mod parse;
#[cfg(test)]
mod tests;

use std::fmt;

pub(crate) use parse::Problem;
pub use parse::RuleError;

/// A Life-like rule: the neighbour counts at which a cell is born, and at which it survives.
///
/// ```
/// use lichen::Rule;
///
/// let high_life: Rule = "23/36".parse()?;
/// assert_eq!(high_life, Rule::new(&[3, 6], &[2, 3])?);
/// assert_eq!(high_life.to_string(), "B36/S23");
/// # Ok::<(), lichen::RuleError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rule {
    birth: u16,
    survival: u16,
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
                _ => Err(RuleError::new(&count.to_string(), Problem::CountAbove8)),
            })
        };
        Ok(Self::from_masks(mask(birth)?, mask(survival)?))
    }

    /// Bit `n` of each mask stands for `n` neighbours; bits above 8 are ignored.
    pub(crate) const fn from_masks(birth: u16, survival: u16) -> Self {
        Self { birth: birth & 0x1ff, survival: survival & 0x1ff }
    }

    pub(crate) const fn birth_mask(self) -> u16 {
        self.birth
    }

    pub(crate) const fn survival_mask(self) -> u16 {
        self.survival
    }

    /// Whether a dead cell with this many live neighbours is born.
    pub const fn is_born(self, neighbours: u8) -> bool {
        neighbours <= 8 && self.birth >> neighbours & 1 == 1
    }

    /// Whether a live cell with this many live neighbours stays alive.
    pub const fn survives(self, neighbours: u8) -> bool {
        neighbours <= 8 && self.survival >> neighbours & 1 == 1
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::LIFE
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = |mask: u16| -> String {
            (0..=8)
                .filter(|count| mask >> count & 1 == 1)
                .map(|count| char::from(b'0' + count))
                .collect()
        };
        write!(f, "B{}/S{}", digits(self.birth), digits(self.survival))
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
