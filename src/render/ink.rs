//! How a pixel's byte is shared between states, shades of age and strengths.

use std::ops::RangeInclusive;

/// A pixel, as an index into [`Shading::colours_for`](super::Shading::colours_for).
pub type Ink = u8;

pub const BACKGROUND: Ink = 0;
/// A newborn in state 1, under any rule.
pub(super) const NEWBORN: Ink = 1;
/// Lines between cells, unless a rule of 256 states needs it for the last of them.
pub const GRID: Ink = 255;

const MOST_SHADES: u8 = 42;
/// Steps in how strongly a pixel is inked, from wholly filled down to a lone cell.
const MOST_STRENGTHS: u8 = 6;

/// The inks of each state lie together, by strength and then by shade. This goes by the number of
/// states alone, so that a picture can be recoloured without being drawn again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct InkLayout {
    states: u16,
    /// Steps of age.
    pub shades: u8,
    /// Divides [`MOST_STRENGTHS`].
    strengths: u8,
}

/// What an ink stands for.
pub(super) struct InkMeaning {
    pub state: u8,
    /// From 0 for a newborn to 1 for the cap.
    pub age_position: f64,
    /// From 0 for a pixel that is wholly filled to 1 for a lone cell.
    pub sparseness: f32,
}

impl InkLayout {
    pub const TWO_STATES: Self = Self::new(2);

    pub const fn new(states: u16) -> Self {
        let share = (254 / (states - 1)) as u8;
        let (shades, strengths) = match share {
            252.. => (MOST_SHADES, 6),
            72.. => (share / 6, 6),
            24.. => (share / 3, 3),
            8.. => (share / 2, 2),
            1.. => (share, 1),
            0 => (1, 1),
        };
        Self { states, shades, strengths }
    }

    /// The ink of a pixel that covers 4^`shrink` cells, of which `filled` (at least 1) are not 0.
    #[inline]
    pub fn ink(self, state: u8, shade: u8, filled: u32, shrink: u32) -> Ink {
        let halvings = (2 * shrink).saturating_sub(filled.ilog2() + 1);
        let strength = halvings.min(u32::from(MOST_STRENGTHS - 1)) as u8 / self.stride();
        NEWBORN + shade + self.shades * (strength + self.strengths * (state - 1))
    }

    /// Turns the inks of full pixels of [`Self::TWO_STATES`] into those that [`Self::ink`] gives
    /// for pixels so `filled`. Unlike a logarithm, comparisons are done many at a time.
    pub fn thin(inks: &mut [Ink], filled: &[u32], shrink: u32) {
        let limits: [u32; MOST_STRENGTHS as usize - 1] = std::array::from_fn(|halvings| {
            let bits = (2 * shrink).saturating_sub(halvings as u32 + 1);
            u32::MAX.unbounded_shr(u32::BITS.saturating_sub(bits))
        });
        for (ink, &filled) in inks.iter_mut().zip(filled) {
            let strength: u32 = limits.iter().map(|&limit| u32::from(filled <= limit)).sum();
            *ink += u8::from(*ink != BACKGROUND) * MOST_SHADES * strength as u8;
        }
    }

    /// 0 for the background.
    pub fn state(self, ink: Ink) -> u8 {
        ink.div_ceil(self.shades * self.strengths)
    }

    pub fn inks_of_state_1(self) -> RangeInclusive<Ink> {
        NEWBORN..=self.shades * self.strengths
    }

    /// Every ink that a cell can have, in order from [`NEWBORN`].
    pub fn meanings(self) -> impl Iterator<Item = InkMeaning> {
        let count = (self.states - 1) * u16::from(self.shades * self.strengths);
        (0..count as u8).map(move |index| InkMeaning {
            state: self.state(NEWBORN + index),
            age_position: f64::from(index % self.shades) / f64::from((self.shades - 1).max(1)),
            sparseness: f32::from(index / self.shades % self.strengths * self.stride())
                / f32::from(MOST_STRENGTHS - 1),
        })
    }

    fn stride(self) -> u8 {
        MOST_STRENGTHS / self.strengths
    }
}
