//! Counting births and deaths, at no cost for the squares that sleep.
//!
//! A sleeper does again what it last did, so its counts from then still stand.

use rustc_hash::FxHashMap;

/// The most generations after which a sleeper repeats itself.
const LONGEST_CYCLE: usize = 4;

/// The births and deaths of one generation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Turnover {
    pub births: u128,
    pub deaths: u128,
}

/// One square's births and deaths in each generation of its cycle.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct SquareTurnover {
    pub births: [u16; LONGEST_CYCLE],
    pub deaths: [u16; LONGEST_CYCLE],
}

/// Carries the sleepers' counts from one step of a world to the next.
#[derive(Default)]
pub struct TurnoverCounter {
    /// By corner, not by slot: a tile that a blinker reaches only in odd generations is empty, and
    /// is freed.
    squares: FxHashMap<(i64, i64), SquareTurnover>,
    sums: [Turnover; LONGEST_CYCLE],
    /// The generations in a cycle.
    pub(super) length: usize,
    /// Where in the cycle the last step began.
    pub(super) phase: usize,
    /// The clock up to which every round has been counted.
    pub(super) clock: Option<u64>,
}

impl TurnoverCounter {
    /// Each generation's turnover from the start of the last step, repeating for ever.
    pub fn turnovers(&self) -> impl Iterator<Item = Turnover> {
        self.sums[..self.length].iter().copied().cycle().skip(self.phase)
    }

    /// That of one generation, which says nothing of the next.
    pub(super) fn of_one(turnover: Turnover) -> Self {
        Self { sums: [turnover; LONGEST_CYCLE], length: 1, ..Self::default() }
    }

    /// Notes what the square at `corner` does from now on.
    #[inline]
    pub(super) fn replace(&mut self, corner: (i64, i64), new: SquareTurnover) {
        let old = if new == SquareTurnover::default() {
            self.squares.remove(&corner)
        } else {
            self.squares.insert(corner, new)
        };
        let old = old.unwrap_or_default();
        for (step, sum) in self.sums.iter_mut().enumerate() {
            sum.births = sum.births + u128::from(new.births[step]) - u128::from(old.births[step]);
            sum.deaths = sum.deaths + u128::from(new.deaths[step]) - u128::from(old.deaths[step]);
        }
    }
}
