//! Small finite worlds under random rules, against a search that remembers every generation.

use std::collections::HashMap;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::identified;
use crate::analysis::Kind;
use crate::rule::Rule;
use crate::world::{Edges, World};

/// The first generation of the cycle and its length, if they are short.
fn cycle(mut world: World) -> Option<(u64, u64)> {
    let mut seen = HashMap::new();
    (0..200).find_map(|now| {
        let cells: Vec<_> = world.cells().map(|cell| (cell.x, cell.y)).collect();
        world.step(1).unwrap();
        seen.insert(cells, now).map(|then| (then, now - then))
    })
}

#[test]
fn the_start_and_length_of_a_cycle_are_exact() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(9);
    let mut checked = 0;
    for _ in 0..1000 {
        let (rows, cols) = (random.random_range(1..12), random.random_range(1..12));
        let edges = if random.random() {
            Edges::Torus { rows, cols }
        } else {
            Edges::Bounded { rows, cols }
        };
        let rule =
            Rule::from_masks(random.random::<u16>() & random.random::<u16>(), random.random());
        let mut world = World::new(rule, edges).unwrap();
        for y in 0..random.random_range(1..8) {
            world.set_bits(0, y, random.random::<u8>().into(), 1).unwrap();
        }
        let Some((start, length)) = cycle(world.clone()) else { continue };
        let identity = identified(&world);
        assert_eq!(identity.settles_at.unwrap_or(0), start, "{world:?}: {identity}");
        match identity.kind {
            Kind::Dies => assert_eq!(length, 1),
            Kind::Spaceship => assert!(length.is_multiple_of(identity.period.unwrap())),
            _ => assert_eq!(identity.period, Some(length), "{world:?}: {identity}"),
        }
        checked += 1;
    }
    assert!(checked > 800);
}
