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

/// The least [`contrast_ratio`] of a newborn to the ground: what WCAG asks of graphics.
pub(super) const NEWBORN_CONTRAST: f32 = 3.0;
/// Green, blue, indigo and purple. White leaves little room for lightness, so hue does the most.
const AGE_COLOURS: [Rgb; 4] = [[24, 150, 56], [10, 112, 168], [78, 52, 176], [68, 1, 84]];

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
            Self::Age => {
                let along = position.clamp(0.0, 1.0) as f32 * (AGE_COLOURS.len() - 1) as f32;
                let from = (along as usize).min(AGE_COLOURS.len() - 2);
                mix(AGE_COLOURS[from], AGE_COLOURS[from + 1], along - from as f32)
            }
            Self::Plain => [0; 3],
            Self::Dark => colorous::PLASMA.eval_continuous(1.0 - 0.74 * position).into_array(),
        }
    }
}

/// `share` is that of `to`, from 0 to 1.
pub fn mix(from: Rgb, to: Rgb, share: f32) -> Rgb {
    std::array::from_fn(|c| {
        (f32::from(from[c]) * (1.0 - share) + f32::from(to[c]) * share).round() as u8
    })
}

/// How light a colour looks, from 0 to 255.
pub(super) fn lightness([red, green, blue]: Rgb) -> f32 {
    0.2126 * f32::from(red) + 0.7152 * f32::from(green) + 0.0722 * f32::from(blue)
}

/// As WCAG 2 defines it, from 1 to 21.
pub(super) fn contrast_ratio(a: Rgb, b: Rgb) -> f32 {
    let linear = |channel: u8| match f32::from(channel) / 255.0 {
        dim @ ..=0.040_45 => dim / 12.92,
        bright => ((bright + 0.055) / 1.055).powf(2.4),
    };
    let [a, b] = [a, b].map(|colour| {
        let [red, green, blue] = colour.map(linear);
        0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05
    });
    a.max(b) / a.min(b)
}

/// Black or white, whichever is easier to read on `ground`.
pub fn writing_on(ground: Rgb) -> Rgb {
    if contrast_ratio(ground, [0; 3]) > 6.0 { [0; 3] } else { [255; 3] }
}
