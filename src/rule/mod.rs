//! Which neighbour counts bring a cell to life, and which keep it alive.

use std::fmt;

/// A Life-like rule: the neighbour counts at which a cell is born, and at which it survives.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rule {
    birth: u16,
    survival: u16,
}

impl Rule {
    /// Conway's Game of Life, `B3/S23`.
    pub const LIFE: Self = Self::from_masks(0b1000, 0b1100);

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
