//! The budget bounds the whole job, as the allocator sees it.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::states::wires;
use super::{alone, drawn_under, identified, scene, tally};
use crate::analysis::{AnalysisError, DEFAULT_MAX_GENERATIONS, Identity, identify};
use crate::catalog;
use crate::progress::Progress;
use crate::world::{Edges, Tuning, World, WorldError};

/// The answer, or `None` for the memory error. Asserts that no more than `budget` was taken.
fn within(world: &World, budget: u64) -> Option<Identity> {
    // The catalog's names are worked out once, and belong to no job.
    identified(&alone("block"));
    let mut result = None;
    let taken = allocation_counter::measure(|| {
        let mut world = world.clone();
        // Only this thread's memory is seen.
        world.set_tuning(Tuning { threads: 1, ..world.tuning() });
        world.set_memory_budget(budget);
        result = Some(identify(&world, DEFAULT_MAX_GENERATIONS, &Progress::default()));
    });
    assert!(taken.bytes_max <= budget, "took {} of {budget}", taken.bytes_max);
    match result.unwrap() {
        Ok(identity) => Some(identity),
        Err(AnalysisError::World(error)) if error == (WorldError::Memory { budget }) => None,
        Err(error) => panic!("{error}"),
    }
}

/// Raises the budget until the answer is whole. Until then it is right, and says what it lacks.
fn check_every_budget(world: &World) -> Vec<Identity> {
    let whole = identified(world);
    let mut partial = Vec::new();
    let mut budget = world.memory_used() + 4096;
    loop {
        if let Some(identity) = within(world, budget) {
            let facts = |i: &Identity| (i.kind, i.period, i.settles_at);
            assert_eq!(facts(&identity), facts(&whole), "within {budget}");
            if identity.note().is_none() {
                assert_eq!(identity.to_string(), whole.to_string());
                assert_eq!(identity.apgcode, whole.apgcode);
                return partial;
            }
            partial.push(identity);
        }
        budget += budget / 8;
    }
}

fn solid_block(side: u64) -> World {
    let mut world = World::new("B/S012345678".parse().unwrap(), Edges::Plane).unwrap();
    for y in 0..side as i64 {
        world.set_state_run(0, y, side, 1, 1).unwrap();
    }
    world
}

#[test]
fn a_solid_block_is_a_still_life_within_a_small_budget() {
    assert_eq!(
        within(&solid_block(1000), 10_000_000).unwrap().to_string(),
        "A still life. There is no census: telling its objects apart would pass the memory budget."
    );
}

#[test]
fn reading_a_wide_world_takes_little_beside_it() {
    let mut world = solid_block(0);
    for y in 0..24 {
        world.set_state_run(0, y, 24_000, 1, 1).unwrap();
    }
    let taken = allocation_counter::measure(|| assert_eq!(world.runs().count(), 24));
    assert!(taken.bytes_max < world.memory_used() / 20, "{}", taken.bytes_max);
}

#[test]
fn one_large_object_keeps_to_any_budget() {
    assert!(!check_every_budget(&solid_block(150)).is_empty());
}

#[test]
fn a_soups_ash_keeps_to_any_budget() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut world = scene(Edges::Bounded { rows: 128, cols: 128 }, &[]);
    for word in 0..256 {
        world.set_bits(64 * (word % 2), word / 2, random.random(), 1).unwrap();
    }
    check_every_budget(&world);
}

#[test]
fn a_long_period_keeps_to_any_budget() {
    let torus = Edges::Torus { rows: 500, cols: 500 };
    let lap = scene(torus, &[("glider", 0, 0), ("block", 100, 300)]);
    let whole = within(&lap, 1_000_000).unwrap();
    assert_eq!((whole.period, tally(&whole).as_str()), (Some(2000), "1 glider, 1 block"));
    let shuttle = scene(Edges::Plane, &[("gosper", 0, 0), ("eater", 314, 300)]);
    assert!(!check_every_budget(&shuttle).is_empty());
}

#[test]
fn many_states_keep_to_a_small_budget() {
    let slab = drawn_under(wires(), Edges::Plane, &vec!["C".repeat(500); 500].join(" "));
    let identity = within(&slab, 6_000_000).unwrap();
    assert_eq!((identity.period, identity.census.is_none()), (Some(1), true));
    assert!(identity.note().unwrap().contains("memory budget"));
}

#[test]
fn growth_keeps_to_any_budget() {
    assert!(check_every_budget(&alone("gosper")).is_empty());
}

#[test]
fn escaping_ships_are_not_called_a_still_life_for_want_of_a_census() {
    let still = catalog::entries().iter().filter(|entry| entry.behaviour == "still life");
    let (mut row, mut x) = (vec![("glider", 0, 40)], 0);
    for entry in still.filter(|entry| entry.circuit.is_none()) {
        row.push((entry.name, x, 6));
        x += entry.pattern.width() as i64 + 2;
    }
    let partial = check_every_budget(&scene(Edges::Plane, &row));
    assert_eq!(
        partial[0].to_string(),
        "Settles at generation 0 into separate objects. \
         There is no census: it would pass the memory budget."
    );
}
