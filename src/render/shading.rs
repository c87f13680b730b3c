//! From ages and states to colours.

use serde::{Deserialize, Serialize};

use super::ink::{GRID, InkLayout, NEWBORN};
use super::palette::{Palette, Rgb, mix};
use super::state_colours::StateColours;
use crate::rule::Rule;

/// How ages and states are shown. It touches only the display.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Shading {
    pub palette: Palette,
    /// The age from which all cells look alike.
    pub cap: u64,
    pub logarithmic: bool,
    /// With more than two states, whether a state's colour fades with age.
    pub ages_over_states: bool,
}

impl Default for Shading {
    fn default() -> Self {
        Self { palette: Palette::default(), cap: 100, logarithmic: true, ages_over_states: false }
    }
}

impl Shading {
    /// The age that lies at `position`, from 0 to 1, along the palette.
    pub fn age_at(self, position: f64) -> f64 {
        let cap = self.cap.max(2) as f64;
        if self.logarithmic { cap.powf(position) } else { 1.0 + (cap - 1.0) * position }
    }

    /// The colour of each ink in a picture of a world that has this rule.
    pub fn colours_for(self, rule: Rule) -> [Rgb; 256] {
        let states = StateColours::new(rule, self.palette);
        let mut colours = [states.ground; 256];
        colours[usize::from(GRID)] = self.grid_for(rule);
        let meanings = InkLayout::new(rule.states()).meanings();
        for (colour, ink) in colours[usize::from(NEWBORN)..].iter_mut().zip(meanings) {
            let full = states.colour(ink.state, ink.age_position, self.ages_over_states);
            *colour = states.thinned(full, ink.state, ink.sparseness);
        }
        colours
    }

    /// The colour of a cell that has just entered `state`.
    pub fn state_colour(self, rule: Rule, state: u8) -> Rgb {
        StateColours::new(rule, self.palette).colour(state, 0.0, false)
    }

    pub fn background_for(self, rule: Rule) -> Rgb {
        self.state_colour(rule, 0)
    }

    /// The colour of the lines between cells.
    pub fn grid_for(self, rule: Rule) -> Rgb {
        mix(self.background_for(rule), [128; 3], 0.25)
    }

    /// Whether a cell's age changes its colour under this rule.
    pub fn shows_ages(self, rule: Rule) -> bool {
        let states = StateColours::new(rule, self.palette);
        let colour = |age_position| states.colour(1, age_position, self.ages_over_states);
        (self.ages_over_states && rule.states() > 2) || colour(0.0) != colour(1.0)
    }

    /// The one of `count` shades for cells whose ages are not known: it stands out from the ground.
    pub(super) fn ageless_shades(self, count: u8) -> ShadeTable {
        let shade = (self.palette.boldest() * f64::from(count - 1)) as u8;
        ShadeTable { cap: 1, young: vec![shade; 2], starts: Vec::new() }
    }

    pub(super) fn shades(self, count: u8) -> ShadeTable {
        let starts = (1..count).map(|shade| {
            self.age_at((f64::from(shade) - 0.5) / f64::from(count - 1)).ceil() as u64
        });
        let mut table =
            ShadeTable { cap: self.cap.max(2), young: Vec::new(), starts: starts.collect() };
        table.young = (0..=table.cap.min(1024)).map(|age| table.search(age)).collect();
        table
    }
}

/// A quick map from an age to a shade.
pub(super) struct ShadeTable {
    /// The age from which all cells look alike.
    pub cap: u64,
    /// The shade of each age from 0.
    young: Vec<u8>,
    /// The age at which each shade but the first begins.
    starts: Vec<u64>,
}

impl ShadeTable {
    /// The map, holding what it needs, so that a loop need not read this table again for each age.
    #[inline]
    pub fn shader(&self) -> impl Fn(u64) -> u8 + Copy {
        let (young, cap) = (self.young.as_slice(), self.cap);
        #[inline(always)]
        move |age| young.get(age.min(cap) as usize).copied().unwrap_or_else(|| self.search(age))
    }

    #[inline(never)]
    fn search(&self, age: u64) -> u8 {
        self.starts.partition_point(|&start| start <= age) as u8
    }
}
