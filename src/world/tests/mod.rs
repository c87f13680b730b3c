mod actions;
mod editing;
mod far;
mod hashlife;
mod properties;
mod random;
mod reference;
mod states;
mod stores;
mod traps;
mod turnover;
mod vast;

pub use random::{any_edges, any_rule, any_rule_of_many_states, case_count, seeded};
pub use reference::{Content, Reference};

use super::{Edges, Pattern, World};
use crate::rule::Rule;

pub const GLIDER: &str = ".o./..o/ooo";

/// A pattern from rows of `.` and `o` with `/` between them.
pub fn drawn(picture: &str) -> Pattern {
    let rows = picture.split('/').zip(0..);
    let cells = rows.flat_map(|(row, y)| row.match_indices('o').map(move |(x, _)| (x as i64, y)));
    Pattern::from_cells(cells).unwrap()
}

pub fn life_with(edges: Edges, picture: &str, x: i64, y: i64) -> World {
    let mut world = World::new(Rule::LIFE, edges).unwrap();
    world.place(&drawn(picture), x, y).unwrap();
    world
}

pub fn places(world: &World) -> Vec<(i64, i64)> {
    world.cells().map(|cell| (cell.x, cell.y)).collect()
}
