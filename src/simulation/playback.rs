//! How a run goes: the time between frames, and the generations in each.

use std::time::Duration;

/// A growing step is about this many times shorter than the timeline behind it.
const STEPS_BEHIND: u64 = 8;

/// The powers through which a step is made longer or shorter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Powers {
    #[default]
    OfTwo,
    OfTen,
}

impl Powers {
    fn base(self) -> u64 {
        match self {
            Self::OfTwo => 2,
            Self::OfTen => 10,
        }
    }

    /// The highest that is not above `number`, or else 1.
    fn up_to(self, number: u64) -> u64 {
        self.base().pow(number.max(1).ilog(self.base()))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Playback {
    pub delay: Duration,
    /// The step, or where it grows from.
    pub generations_per_frame: u64,
    pub powers: Powers,
    pub growing: bool,
    pub flat_out: bool,
    pub stop_after: Option<u64>,
    pub pause_on_repeat: bool,
}

/// `elapsed` is the generations since the start of the timeline. A growing step goes by them and
/// not by the clock, so it is the same after a pause, and shrinks again on the way back.
impl Playback {
    const DELAYS: [u64; 9] = [0, 10, 20, 50, 100, 200, 500, 1000, 2000];

    /// The time between frames. A flat-out run has none, whatever the delay is set to.
    pub fn wait(&self) -> Duration {
        if self.flat_out { Duration::ZERO } else { self.delay }
    }

    pub fn step(&self, elapsed: u64) -> u64 {
        let grown = if self.growing { self.powers.up_to(elapsed / STEPS_BEHIND) } else { 1 };
        self.generations_per_frame.max(grown)
    }

    /// With a step that stays as it is.
    pub fn stepping_by(self, generations: u64) -> Self {
        Self { generations_per_frame: generations, growing: false, ..self }
    }

    pub fn longer(self, elapsed: u64) -> Self {
        let step = self.step(elapsed);
        let next = self.powers.up_to(step).checked_mul(self.powers.base());
        Self { generations_per_frame: next.unwrap_or(step), ..self }
    }

    pub fn shorter(self, elapsed: u64) -> Self {
        self.stepping_by(self.powers.up_to(self.step(elapsed) - 1))
    }

    /// With a shorter delay or, when there is none left, a longer step.
    pub fn faster(self, elapsed: u64) -> Self {
        match Self::DELAYS.map(Duration::from_millis).into_iter().rfind(|&d| d < self.delay) {
            Some(delay) => Self { delay, ..self },
            None => self.longer(elapsed),
        }
    }

    pub fn slower(self, elapsed: u64) -> Self {
        if self.flat_out {
            Self { flat_out: false, ..self }
        } else if self.growing || self.generations_per_frame > 1 {
            self.shorter(elapsed)
        } else {
            let mut delays = Self::DELAYS.map(Duration::from_millis).into_iter();
            Self { delay: delays.find(|&longer| longer > self.delay).unwrap_or(self.delay), ..self }
        }
    }
}

impl Default for Playback {
    fn default() -> Self {
        Self {
            delay: Duration::from_millis(100),
            generations_per_frame: 1,
            powers: Powers::default(),
            growing: false,
            flat_out: false,
            stop_after: None,
            pause_on_repeat: false,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_step_goes_to_the_next_power_and_stops_at_either_end() {
        let around = |powers, step| {
            let playback = Playback { powers, ..Playback::default().stepping_by(step) };
            [playback.shorter(0).step(0), playback.longer(0).step(0)]
        };
        assert_eq!(around(Powers::OfTwo, 1), [1, 2]);
        assert_eq!(around(Powers::OfTwo, 100), [64, 128]);
        assert_eq!(around(Powers::OfTen, 100), [10, 1000]);
        assert_eq!(around(Powers::OfTwo, 1 << 63), [1 << 62, 1 << 63]);
        assert_eq!(around(Powers::OfTen, u64::MAX), [10_u64.pow(19), u64::MAX]);
    }
}
