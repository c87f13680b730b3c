mod apgcodes;
mod brute_force;
mod census;
mod cost;
mod edges;
mod families;
mod fates;
mod memory;
mod placements;
mod prospects;
mod states;
mod states_by_brute_force;
mod surfaces;
mod watching;

use super::{DEFAULT_MAX_GENERATIONS, Identity, identify};
use crate::catalog;
use crate::progress::Progress;
use crate::rule::Rule;
use crate::world::{Edges, World};

/// A Life world holding built-in patterns, each with its top-left corner.
fn scene(edges: Edges, patterns: &[(&str, i64, i64)]) -> World {
    let mut world = World::new(Rule::LIFE, edges).unwrap();
    for &(name, x, y) in patterns {
        for cell in catalog::find(name).unwrap().pattern.cells() {
            world.set_age(x + cell.x, y + cell.y, 1).unwrap();
        }
    }
    world
}

fn alone(name: &str) -> World {
    let entry = catalog::find(name).unwrap();
    entry.pattern.to_world(entry.rule).unwrap()
}

/// A world drawn in rows of `o` and `.`, with spaces between the rows. `A` to `Z` are states.
fn drawn(rule: &str, edges: Edges, rows: &str) -> World {
    drawn_under(rule.parse().unwrap(), edges, rows)
}

fn drawn_under(rule: Rule, edges: Edges, rows: &str) -> World {
    let mut world = World::new(rule, edges).unwrap();
    for (y, row) in rows.split(' ').enumerate() {
        for (x, letter) in row.bytes().enumerate().filter(|&(_, letter)| letter != b'.') {
            let state = if letter == b'o' { 1 } else { letter - b'@' };
            world.set_state(x as i64, y as i64, state, 1).unwrap();
        }
    }
    world
}

fn identified(world: &World) -> Identity {
    identify(world, DEFAULT_MAX_GENERATIONS, &Progress::default()).unwrap()
}

/// The census as "8 block, 6 glider".
fn tally(identity: &Identity) -> String {
    let rows = identity.census.as_ref().unwrap().rows.iter();
    rows.map(|row| format!("{} {}", row.count, row.name.as_ref().unwrap_or(&row.apgcode)))
        .collect::<Vec<_>>()
        .join(", ")
}
