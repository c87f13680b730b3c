//! From ages to colours.

use serde::{Deserialize, Serialize};

/// A set of colours. In each, age changes the lightness as well as the hue, so that it can be
/// read with any kind of colour blindness.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Palette {
    /// Green newborns darken to purple, on white
    #[default]
    Age,
    /// Black on white, with no shading
    Plain,
    /// Yellow newborns dim to purple, on black
    Dark,
}

pub type Rgb = [u8; 3];

impl Palette {
    pub fn background(self) -> Rgb {
        match self {
            Self::Age | Self::Plain => [255; 3],
            Self::Dark => [14, 15, 19],
        }
    }

    pub fn grid(self) -> Rgb {
        mix(self.background(), [128; 3], 0.25)
    }

    /// The colour at `position`, from 0 for a newborn to 1 for the cap.
    pub fn colour(self, position: f64) -> Rgb {
        match self {
            Self::Age => colorous::VIRIDIS.eval_continuous(0.72 * (1.0 - position)).into_array(),
            Self::Plain => [0; 3],
            Self::Dark => colorous::PLASMA.eval_continuous(1.0 - 0.74 * position).into_array(),
        }
    }
}

fn mix(from: Rgb, to: Rgb, share: f32) -> Rgb {
    std::array::from_fn(|c| {
        (f32::from(from[c]) * (1.0 - share) + f32::from(to[c]) * share).round() as u8
    })
}

/// A pixel, as an index into [`Shading::colours`].
pub type Ink = u8;

pub const BACKGROUND: Ink = 0;
pub const GRID: Ink = 255;
/// Steps of age.
pub(super) const SHADES: usize = 42;
/// How strongly a pixel is inked, from wholly alive down to a lone cell, which must stay visible.
const STRENGTHS: [f32; 6] = [1.0, 0.93, 0.85, 0.77, 0.69, 0.62];

/// The ink of a pixel that covers 4^`shrink` cells, of which `population` (at least 1) are alive.
pub(super) fn ink(shade: u8, population: u32, shrink: u32) -> Ink {
    let halvings = (2 * shrink).saturating_sub(population.ilog2() + 1);
    1 + shade + SHADES as u8 * halvings.min(STRENGTHS.len() as u32 - 1) as u8
}

/// How ages are shown. It touches only the display.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Shading {
    pub palette: Palette,
    /// The age from which all cells look alike.
    pub cap: u64,
    pub logarithmic: bool,
}

impl Default for Shading {
    fn default() -> Self {
        Self { palette: Palette::default(), cap: 100, logarithmic: true }
    }
}

impl Shading {
    /// The age that lies at `position`, from 0 to 1, along the palette.
    pub fn age_at(self, position: f64) -> f64 {
        let cap = self.cap.max(2) as f64;
        if self.logarithmic { cap.powf(position) } else { 1.0 + (cap - 1.0) * position }
    }

    /// The colour of each ink.
    pub fn colours(self) -> [Rgb; 256] {
        let mut colours = [self.palette.background(); 256];
        for (inks, strength) in colours[1..].chunks_exact_mut(SHADES).zip(STRENGTHS) {
            for (shade, ink) in inks.iter_mut().enumerate() {
                let colour = self.palette.colour(shade as f64 / (SHADES - 1) as f64);
                *ink = mix(self.palette.background(), colour, strength);
            }
        }
        colours[usize::from(GRID)] = self.palette.grid();
        colours
    }

    /// A quick map from age to shade.
    pub(super) fn shades(self) -> impl Fn(u64) -> u8 + Sync {
        let starts: Vec<u64> = (1..SHADES)
            .map(|shade| self.age_at((shade as f64 - 0.5) / (SHADES - 1) as f64).ceil() as u64)
            .collect();
        let search = move |age: u64| starts.partition_point(|&start| start <= age) as u8;
        let (cap, young): (_, Vec<u8>) =
            (self.cap.max(2), (0..=self.cap.clamp(2, 1024)).map(&search).collect());
        move |age| young.get(age.min(cap) as usize).copied().unwrap_or_else(|| search(age))
    }
}
