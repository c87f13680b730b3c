//! The lengths of time by which a node moves on.

use crate::engine::grid::Mask;

/// For the middle of a square of four leaves: at `i`, the live cells that have kept their state
/// through the last `i + 1` generations.
pub type Lasting = [Mask; 16];

/// 2^`power` generations.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    pub power: usize,
    /// It is the one odd generation of a rule that alternates. Any other span of such a rule
    /// begins at an even one.
    pub is_odd: bool,
}

impl Span {
    pub const HIGHEST_POWER: usize = 60;

    pub fn generations(self) -> u64 {
        1 << self.power
    }

    /// The longest that a node of this level can go.
    #[inline(always)]
    pub fn whole(level: usize) -> Self {
        Self { power: level - 2, is_odd: false }
    }

    #[inline(always)]
    pub fn is_whole(self, level: usize) -> bool {
        self.power == level - 2
    }

    /// As much of its end as a node of this level can go.
    #[inline(always)]
    pub fn within(self, level: usize) -> Self {
        Self { power: self.power.min(level - 2), ..self }
    }

    /// From 1 to 63, and different for each span.
    #[inline(always)]
    pub fn tag(self) -> u8 {
        if self.is_odd { 63 } else { self.power as u8 + 1 }
    }
}
