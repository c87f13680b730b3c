//! Where each generation lies along the timeline.

use eframe::egui::Rect;

/// A place along the axis is counted in these parts of it, as a float could not reach each end.
const PARTS: u128 = 1 << 32;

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
