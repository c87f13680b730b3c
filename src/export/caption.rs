//! The line under each world of a pair, which says which it is.

use super::decal::{Decal, width_of};
use crate::render::{Rgb, writing_on};
use crate::rule::NamedRule;
use crate::text::{brief, shortened};
use crate::world::World;

fn font_under(width: u32) -> f32 {
    (width as f32 / 26.0).clamp(12.0, 64.0).round()
}

pub fn height_under(width: u32) -> u32 {
    2 * font_under(width) as u32
}

/// The rule, and as many of the figures as there is room for.
pub fn draw(world: &World, width: u32, ground: Rgb) -> Decal {
    let (font, height) = (font_under(width), height_under(width));
    let mut text = shortened(NamedRule::title_of(world.rule()));
    for (name, figure) in
        [("generation", brief(world.generation())), ("population", brief(world.wide_population()))]
    {
        let longer = format!("{text}, {name} {figure}");
        if width_of(&longer, font) + font <= width as f32 {
            text = longer;
        }
    }
    let mut decal = Decal::new([width as usize, height as usize], ground);
    decal.write(&text, [font / 2.0, font], font, writing_on(ground));
    decal
}
