//! The key to Why's marks, which goes under a picture.

use super::decal::{Decal, width_of};
use crate::render::{Rgb, writing_on};
use crate::rule::{Legend, Mark};

/// Lengths, in a font of size 1.
const ROW: f32 = 1.7;
const BADGE: f32 = 1.45;
const INDENT: f32 = 1.75;
const BETWEEN: f32 = 1.1;
const PADDING: f32 = 0.5;

pub struct Key {
    font: f32,
    /// With the left end of each, and its middle row.
    entries: Vec<(Mark, [f32; 2])>,
    /// Wider than the picture only if that is too narrow for an entry.
    pub width: u32,
    pub height: u32,
}

impl Key {
    /// It grows with a wide picture, so that it can be read when that is fitted to a screen.
    pub fn under(width: u32, legend: Legend) -> Self {
        let font = (width as f32 / 50.0).clamp(14.0, 64.0).round();
        let (mut entries, mut widest) = (Vec::new(), width as f32);
        let (mut left, mut middle) = (PADDING * font, (PADDING + ROW / 2.0) * font);
        for mark in legend.marks() {
            let length = INDENT * font + width_of(mark.meaning(), font);
            if !entries.is_empty() && left + length + PADDING * font > widest {
                (left, middle) = (PADDING * font, middle + ROW * font);
            }
            entries.push((mark, [left, middle]));
            widest = widest.max(left + length + PADDING * font);
            left += length + BETWEEN * font;
        }
        let height = (middle + (ROW / 2.0 + PADDING) * font) as u32;
        Self { font, entries, width: widest.ceil() as u32, height }
    }

    /// `alive` stands for whichever state a cell takes.
    pub fn draw(&self, ground: Rgb, alive: Rgb) -> Decal {
        let mut decal = Decal::new([self.width as usize, self.height as usize], ground);
        for &(mark, [left, middle]) in &self.entries {
            let (side, text) = (BADGE * self.font, [left + INDENT * self.font, middle]);
            decal.badge(&mark.badge(alive, false), [left + side / 2.0, middle], side);
            decal.write(mark.meaning(), text, self.font, writing_on(ground));
        }
        decal
    }
}
