//! Where each generation lies along the timeline.

use eframe::egui::Rect;

use crate::text::exact;

/// A place along the axis is counted in these parts of it, as a float could not reach each end.
const PARTS: u128 = 1 << 32;
/// In points.
const LEAST_BETWEEN_TICKS: f32 = 56.0;

#[derive(Clone, Copy)]
pub struct Axis {
    pub rect: Rect,
    pub start: u64,
    pub length: u64,
    pub logarithmic: bool,
}

impl Axis {
    /// How far `value` is towards `most`, from 0 to 1.
    pub fn share(self, value: f64, most: f64) -> f32 {
        let scaled = |value: f64| if self.logarithmic { value.ln_1p() } else { value };
        (scaled(value) / scaled(most.max(1.0))).min(1.0) as f32
    }

    pub fn x(self, generation: u64) -> f32 {
        let elapsed = generation.saturating_sub(self.start);
        self.rect.left() + self.rect.width() * self.share(elapsed as f64, self.length as f64)
    }

    /// Round generations between the ends, with their labels. They are counted from the start
    /// where that is too long a number to repeat, or the scale is logarithmic.
    pub fn ticks(self) -> Vec<(u64, String)> {
        let is_relative = self.start >= 1_000_000 || (self.logarithmic && self.start > 0);
        let (origin, sign) = if is_relative { (self.start, "+") } else { (0, "") };
        let (first, last) = (self.start - origin, self.start - origin + self.length);
        let powers = (0..20).map(|power| 10u64.pow(power));
        let counts: Vec<u64> = if self.logarithmic {
            powers.collect()
        } else {
            let most = (self.rect.width() / LEAST_BETWEEN_TICKS).max(1.0) as u64;
            let mut steps = powers.flat_map(|power| [1, 2, 5].map(|by| power.saturating_mul(by)));
            let step = steps.find(|step| self.length.div_ceil(*step) <= most).unwrap_or(u64::MAX);
            (first / step..=last / step).map(|steps| steps * step).collect()
        };
        let between = counts.into_iter().filter(|&count| first < count && count < last);
        between.map(|count| (origin + count, format!("{sign}{}", exact(count)))).collect()
    }

    pub fn generation(self, x: f32) -> u64 {
        let share = f64::from((x - self.rect.left()) / self.rect.width().max(1.0)).clamp(0.0, 1.0);
        let elapsed = if self.logarithmic && share < 1.0 {
            (share * (self.length as f64).ln_1p()).exp_m1().round() as u64
        } else {
            let parts = (share * PARTS as f64) as u128;
            ((parts * u128::from(self.length) + PARTS / 2) / PARTS) as u64
        };
        self.start + elapsed.min(self.length)
    }
}

#[cfg(test)]
mod tests {
    use eframe::egui::{Pos2, vec2};

    use super::*;

    fn labels(start: u64, length: u64, logarithmic: bool) -> Vec<String> {
        let rect = Rect::from_min_size(Pos2::ZERO, vec2(300.0, 40.0));
        let ticks = Axis { rect, start, length, logarithmic }.ticks();
        ticks.into_iter().map(|(_, label)| label).collect()
    }

    #[test]
    fn ticks_are_round_and_lie_between_the_ends() {
        assert_eq!(labels(0, 0, false), [""; 0]);
        assert_eq!(labels(0, 3, false), ["1", "2"]);
        assert_eq!(labels(35, 90, false), ["40", "60", "80", "100", "120"]);
        assert_eq!(labels(0, 20_000, true), ["1", "10", "100", "1,000", "10,000"]);
        assert_eq!(labels(u64::MAX - 150, 150, false), ["+50", "+100"]);
        assert_eq!(labels(0, u64::MAX, false).len(), 3);
    }
}
