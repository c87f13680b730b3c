//! The sets of colours to choose from.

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
    /// The position of a colour that stands out well, for cells that are shown without their ages.
    pub fn boldest(self) -> f64 {
        if self == Self::Dark { 0.1 } else { 0.75 }
    }

    pub fn background(self) -> Rgb {
        match self {
            Self::Age | Self::Plain => [255; 3],
            Self::Dark => [14, 15, 19],
        }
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

pub(super) fn mix(from: Rgb, to: Rgb, share: f32) -> Rgb {
    std::array::from_fn(|c| {
        (f32::from(from[c]) * (1.0 - share) + f32::from(to[c]) * share).round() as u8
    })
}

/// How light a colour looks, from 0 to 255.
pub(super) fn lightness([red, green, blue]: Rgb) -> f32 {
    0.2126 * f32::from(red) + 0.7152 * f32::from(green) + 0.0722 * f32::from(blue)
}
