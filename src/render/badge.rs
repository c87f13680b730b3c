//! How Why's marks look, on the screen and in a file. Lengths are in cells.

use std::f32::consts::TAU;

use super::palette::{Rgb, mix, writing_on};
use crate::rule::Mark;

/// Blue, yellow and orange stay apart in every kind of colour blindness.
const BLUE: Rgb = [30, 120, 230];
const YELLOW: Rgb = [255, 238, 150];
const ORANGE: Rgb = [255, 146, 56];
const GREY: Rgb = [228; 3];
const OUTLINE: Rgb = [36; 3];

/// A polygon round the middle of a cell, all of which can be seen from there.
pub struct Badge {
    pub corners: Vec<[f32; 2]>,
    pub fill: Option<Rgb>,
    pub line: Rgb,
    pub line_width: f32,
}

impl Mark {
    /// `next` is the colour of the cell's next state. No rule has two marks of one shape.
    pub fn badge(self, next: Rgb, on_hexagon: bool) -> Badge {
        let circle = |radius: f32| {
            let turns = (0..24u8).map(|step| (f32::from(step) * TAU / 24.0).sin_cos());
            turns.map(|(sin, cos)| [radius * cos, radius * sin]).collect()
        };
        let four_times = |quarter: &[[f32; 2]]| {
            let turned = |part: &Vec<[f32; 2]>| Some(part.iter().map(|&[x, y]| [-y, x]).collect());
            std::iter::successors(Some(quarter.to_vec()), turned).take(4).flatten().collect()
        };
        let (mut corners, fill): (Vec<_>, _) = match self {
            Self::Birth => (circle(0.38), None),
            Self::Loneliness => (vec![[-0.43, -0.36], [0.43, -0.36], [0.0, 0.44]], Some(YELLOW)),
            Self::Overcrowding => {
                (four_times(&[[0.0, -0.24], [0.21, -0.44], [0.44, -0.21]]), Some(ORANGE))
            }
            Self::WrongCount | Self::NoSurvival | Self::ByTable => {
                (four_times(&[[0.29, -0.29]]), Some(GREY))
            }
            Self::WrongArrangement => (four_times(&[[0.0, -0.45]]), Some(GREY)),
            Self::Change => (circle(0.2), Some(next)),
        };
        if on_hexagon {
            corners.as_flattened_mut().iter_mut().for_each(|length| *length *= 0.92);
        }
        let (line, line_width) = match self {
            Self::Birth => (BLUE, 0.09),
            Self::Change => ([128; 3], 0.035),
            _ => (OUTLINE, 0.035),
        };
        Badge { corners, fill, line, line_width }
    }
}

/// How a count is written in a cell.
#[derive(Clone, Copy)]
pub struct Writing {
    /// The font's.
    pub size: f32,
    /// How far above the middle.
    pub rise: f32,
    pub colour: Rgb,
}

impl Writing {
    /// The width of a figure, in a font of size 1.
    pub const FIGURE_WIDTH: f32 = 0.58;
    /// The size of the smallest font that can be read, in points or pixels.
    pub const SMALLEST: f32 = 6.5;

    /// For so many `characters`, over a cell of the colour `ground`.
    pub fn of(characters: usize, mark: Option<Mark>, ground: Rgb, is_empty: bool) -> Self {
        let (room, rise) = match mark {
            None => (0.85, 0.0),
            Some(Mark::Loneliness) => (0.46, 0.1),
            Some(_) => (0.56, 0.0),
        };
        let colour = match mark {
            None if is_empty => mix(ground, writing_on(ground), 0.6),
            None | Some(Mark::Birth) => writing_on(ground),
            Some(_) => [0; 3],
        };
        let size = room / (Self::FIGURE_WIDTH * characters as f32);
        Self { size: size.min(0.5), rise, colour }
    }
}
