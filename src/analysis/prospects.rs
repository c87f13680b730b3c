//! What is about to become of the cells in a part of a world.

use crate::rule::{Prospect, Reasons};
use crate::world::{Rect, World};

/// The cells of `area` of which there is something to say, in reading order.
pub fn prospects(reasons: &Reasons, world: &World, area: Rect) -> Vec<((i64, i64), Prospect)> {
    let (read, edges) = (area.grown(world.rule().range().into()), world.edges());
    let states: Vec<u8> = read.places().map(|(x, y)| world.true_state(x, y)).collect();
    let state = |x: i64, y: i64| states[((y - read.y) * read.width as i64 + x - read.x) as usize];
    // An endless background has its own fate, which need not be told of each of its cells.
    let ground = u8::from(world.background());
    let quiet = Some(reasons.prospect((0, 0), &|_, _| ground))
        .filter(|quiet| quiet.mark.is_none() || edges.area().is_none());
    let tell = |(x, y)| {
        let prospect = reasons.prospect(edges.locate(x, y)?, &|dx, dy| state(x + dx, y + dy));
        let is_quiet = state(x, y) == ground && Some(prospect) == quiet;
        let is_blank = prospect.mark.is_none() && prospect.seen.is_none();
        (!is_quiet && !is_blank).then_some(((x, y), prospect))
    };
    area.places().filter_map(tell).collect()
}
