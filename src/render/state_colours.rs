//! The colours of a rule's states, and the ground that they are seen on.

use super::palette::{NEWBORN_CONTRAST, Palette, Rgb, contrast_ratio, lightness, mix, writing_on};
use crate::rule::Rule;

/// How far a state must be from the ground, in at least one of red, green and blue.
pub(super) const LEAST_CONTRAST: u8 = 40;
/// The share of its colour that a cell has lost at the cap, when age is laid over the states.
const FADING: f32 = 0.55;
/// The most that a lone cell loses of its colour, in a pixel that covers many.
const THINNING: f32 = 0.38;

#[derive(Clone, Copy)]
pub(super) struct StateColours {
    rule: Rule,
    palette: Palette,
    pub ground: Rgb,
    /// Whether state 1 is drawn by its age, as it is with two states.
    keeps_live_colours: bool,
}

impl StateColours {
    pub fn new(rule: Rule, palette: Palette) -> Self {
        // Turning History on should add a trail to the picture, and change nothing else.
        let keeps_live_colours = rule.states() == 2 || rule.layer().is_some();
        let looks = rule.looks();
        if keeps_live_colours || looks.colours.iter().all(Option::is_none) {
            return Self { rule, palette, ground: palette.background(), keeps_live_colours };
        }
        // A rule file's colours were chosen against Golly's dark ground, unless it gives another.
        let ground = looks.colour(0).unwrap_or(Palette::Dark.background());
        let palette = if is_light(ground) { Palette::Age } else { Palette::Dark };
        Self { rule, palette, ground, keeps_live_colours }
    }

    /// The colour of a cell at `age_position`, from 0 for a newborn to 1 for the cap.
    pub fn colour(self, state: u8, age_position: f64, shows_ages: bool) -> Rgb {
        if state == 0 {
            return self.ground;
        } else if state == 1 && self.keeps_live_colours {
            return self.palette.colour(age_position);
        }
        let colour = match self.rule.looks().colour(state) {
            Some(own) if self.keeps_live_colours && is_light(self.ground) => for_light_ground(own),
            Some(own) => own,
            None => self.gradient(state),
        };
        let fading = if shows_ages { FADING * age_position as f32 } else { 0.0 };
        mix(self.made_visible(colour, state), self.ground, fading)
    }

    /// A colour in a pixel that its cells do not fill. What is born never pales out of sight.
    pub fn thinned(self, colour: Rgb, state: u8, sparseness: f32) -> Rgb {
        if sparseness == 0.0 {
            return colour;
        }
        let mut losses = (0..=8u8).rev().map(|eighths| THINNING * f32::from(eighths) / 8.0);
        let most = losses.find(|&loss| self.stands_out(mix(colour, self.ground, loss), state));
        mix(colour, self.ground, most.unwrap_or(0.0) * sparseness)
    }

    /// False only of a state that cells are born in, and whose colour is too near the ground's.
    fn stands_out(self, colour: Rgb, state: u8) -> bool {
        let is_born = state == 1 || (self.keeps_live_colours && self.rule.is_live(state));
        !is_born || contrast_ratio(colour, self.ground) >= NEWBORN_CONTRAST
    }

    /// State 1 is the palette's boldest colour. After a gap, the rest fade towards the ground.
    fn gradient(self, state: u8) -> Rgb {
        let later_states = self.rule.states() - 2;
        let along = match (state, later_states) {
            (1, _) => 0.0,
            // A cell that is being drawn may have a state of the next rule.
            (_, 0 | 1) => 0.7,
            _ => 0.4 + 0.6 * (f64::from(state - 2) / f64::from(later_states - 1)).min(1.0),
        };
        match self.palette {
            Palette::Age => {
                mix(self.palette.colour(1.0 - along), self.ground, (0.5 * along * along) as f32)
            }
            Palette::Plain => mix([0; 3], self.ground, 0.8 * along as f32),
            Palette::Dark => self.palette.colour(along),
        }
    }

    fn made_visible(self, colour: Rgb, state: u8) -> Rgb {
        let far = writing_on(self.ground);
        (0..50u8)
            .map(|step| mix(colour, far, f32::from(step) / 50.0))
            .find(|&colour| {
                contrast(colour, self.ground) >= LEAST_CONTRAST && self.stands_out(colour, state)
            })
            .unwrap_or(far)
    }
}

pub(super) fn contrast(a: Rgb, b: Rgb) -> u8 {
    (0..3).map(|channel| a[channel].abs_diff(b[channel])).fold(0, u8::max)
}

fn is_light(colour: Rgb) -> bool {
    lightness(colour) > 127.0
}

/// The same hue, about as bold on white as `colour` is on black, so that a trail stays quiet.
fn for_light_ground(colour: Rgb) -> Rgb {
    // The range is narrowed, since very dark hues are hard to tell apart.
    let shift = (240.0 - 0.7 * lightness(colour)) - lightness(colour);
    colour.map(|channel| (f32::from(channel) + shift).round() as u8)
}
