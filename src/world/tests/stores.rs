//! What the grid must do as the tiles do, and moving between the two.

use std::panic::{RefUnwindSafe, UnwindSafe};

use super::{GLIDER, Reference, drawn, life_with, places};
use crate::progress::Progress;
use crate::rule::Rule;
use crate::world::{Edges, MemoryCounter, Rect, TurnoverCounter, World, WorldError};

const BLOCK: &str = "oo/oo";
const TRILLION: u64 = 1_000_000_000_000;
/// Only the grid can run it, and blocks, blinkers and gliders do as they do in Life.
const NEARLY_LIFE: &str = "B37e/S23";

fn world_with(rule: &str, edges: &str, picture: &str, x: i64, y: i64) -> World {
    let mut world = World::new(rule.parse().unwrap(), edges.parse().unwrap()).unwrap();
    world.place(&drawn(picture), x, y).unwrap();
    world
}

#[test]
fn a_world_can_be_shared_between_threads_and_across_a_panic() {
    fn shareable<T: Send + Sync + UnwindSafe + RefUnwindSafe>(_: &T) {}
    fn sendable(cells: impl Iterator + Send + Sync) -> usize {
        cells.count()
    }
    let world = world_with(NEARLY_LIFE, "", GLIDER, 0, 0);
    shareable(&world);
    assert_eq!(sendable(world.cells()), 5);
}

#[test]
fn a_settled_grid_jumps_to_any_generation() {
    for edges in ["", "T0,40", "P40,0", "K40*,40", "S40"] {
        let mut world = world_with(NEARLY_LIFE, edges, "oo....ooo/oo", 24, 31);
        world.step(TRILLION + 1).unwrap();
        assert_eq!(world.age(24, 32), TRILLION + 2);
        assert_eq!([30, 31, 32].map(|y| world.age(31, y)), [1, TRILLION + 2, 1]);
        assert!(world.work() < 20, "{edges}");
    }
}

#[test]
fn a_blinker_woken_from_a_long_sleep_has_its_true_ages() {
    let mut world = world_with(NEARLY_LIFE, "", "ooo", 10, 10);
    world.step(TRILLION).unwrap();
    world.set_rule("B7e/S012345678".parse().unwrap()).unwrap();
    world.step(1).unwrap();
    assert_eq!([10, 11, 12].map(|x| world.age(x, 10)), [2, TRILLION + 2, 2]);
}

#[test]
fn ages_of_every_width_hold_in_a_chunk_that_never_sleeps() {
    // The glider misses the blocks, lap after lap.
    let mut world = world_with(NEARLY_LIFE, "T32,32", GLIDER, 0, 0);
    let ages = [2, 127, 128, 129, 255, 256, 70_000, 1 << 31, 1 << 40, 1 << 63, 3, u64::MAX - 2000];
    for (index, age) in (0..).zip(ages) {
        world.set_age(12 + index / 4 * 4 + index % 2, 2 + index / 2 % 2, age).unwrap();
    }
    let mut reference = Reference::of(&world);
    for generations in [253, 1, 1, 1, 254, 255, 700] {
        world.step(generations).unwrap();
        reference.step(generations);
        assert_eq!(Reference::of(&world), reference);
    }
    assert_eq!(world.step(536), Err(WorldError::Overflow));
    world.step(535).unwrap();
    assert_eq!(world.oldest(), u64::MAX);
}

#[test]
fn a_glider_leaves_no_chunks_behind() {
    let mut world = world_with(NEARLY_LIFE, "", GLIDER, 0, 0);
    world.step(200_000).unwrap();
    assert_eq!(world.bounds(), Some(Rect::new(50_000, 50_000, 3, 3)));
    assert!(world.memory_used() < 600_000);
}

#[test]
fn a_grid_that_is_stopped_or_meets_its_budget_is_whole_and_can_go_on() {
    let mut free = world_with("B1e/S1", "", "o", 0, 0);
    let (mut tight, mut stopped) = (free.clone(), free.clone());
    tight.hold_directly().unwrap();
    tight.set_memory_budget(100_000);
    assert_eq!(tight.step(300), Err(WorldError::Memory { budget: 100_000 }));
    free.step(tight.generation()).unwrap();
    assert_eq!(tight, free);
    tight.set_memory_budget(u64::MAX);
    assert!(stopped.step_with(300, |_| false).unwrap() < 300);
    for world in [&mut free, &mut tight, &mut stopped] {
        world.step(300 - world.generation()).unwrap();
    }
    assert!(tight == free && stopped == free);
}

#[test]
fn sleeping_chunks_are_shared_by_snapshots_and_counted_without_a_visit() {
    let mut world = world_with(NEARLY_LIFE, "", GLIDER, -100, 100);
    for index in 0..100 {
        world.place(&drawn("ooo"), 32 * index + 9, 9).unwrap();
    }
    let (memory, mut counter) = (MemoryCounter::default(), TurnoverCounter::default());
    let mut run = |world: &mut World, generations| {
        for _ in 0..generations {
            assert_eq!(world.step_counting(&mut counter, 1), Ok(1));
            assert_eq!(counter.turnovers().next().map(|row| row.births), Some(202));
        }
    };
    run(&mut world, 8);
    let first = world.snapshot(&memory);
    let (one, then) = (memory.bytes(), world.clone());
    run(&mut world, 401);
    assert!(world.work() - then.work() < 2 * 401);
    let _second = world.snapshot(&memory);
    assert!(memory.bytes() < one + one / 4);
    world.restore(&first);
    assert_eq!(world, then);
}

#[test]
fn a_change_of_store_keeps_cells_ages_and_the_count_of_work() {
    let mut world = life_with(Edges::Plane, ".oo/oo./.o.", 0, 0);
    world.step(500).unwrap();
    let (tiled, snapshot) = (world.clone(), world.snapshot(&MemoryCounter::default()));
    world.set_rule(NEARLY_LIFE.parse().unwrap()).unwrap();
    assert!(world.cells().eq(tiled.cells()));
    assert!(world.same_cells(&tiled) && tiled.same_cells(&world));
    assert_eq!(world.work(), tiled.work());
    world.step(1).unwrap();
    assert!(!world.same_cells(&tiled));
    let work = world.work();
    world.restore(&snapshot);
    assert_eq!((&world, world.work()), (&tiled, work));
}

#[test]
fn a_change_of_store_that_does_not_fit_changes_nothing() {
    let mut world = life_with(Edges::Plane, BLOCK, 5, 5);
    world.set_memory_budget(2000);
    let (before, refusal) = (world.clone(), Err(WorldError::Memory { budget: 2000 }));
    assert_eq!(world.set_rule(NEARLY_LIFE.parse().unwrap()), refusal);
    assert_eq!(world.set_edges("C20,20".parse().unwrap()), refusal);
    assert_eq!(world, before);
}

#[test]
fn an_endless_world_under_birth_zero_holds_what_differs_from_the_background() {
    let mut endless = world_with("B03/S23", "", GLIDER, 48, 48);
    let mut finite = world_with("B03/S23", "T100,100", GLIDER, 48, 48);
    for generation in 0..20 {
        assert_eq!(endless.background(), generation % 2 == 1);
        assert_eq!(endless.block(49, 49), finite.block(49, 49));
        let (mut closed, mut opened) = (endless.clone(), finite.clone());
        closed.set_edges(finite.edges()).unwrap();
        opened.set_edges(Edges::Plane).unwrap();
        assert!(closed.same_cells(&finite) && opened.same_cells(&endless));
        endless.step(1).unwrap();
        finite.step(1).unwrap();
    }
}

#[test]
fn an_empty_strobing_plane_has_period_two_and_takes_no_work() {
    let start = World::new(Rule::from_masks(1, 0), Edges::Plane).unwrap();
    let mut world = start.clone();
    world.step(TRILLION + 1).unwrap();
    assert_eq!((world.population(), world.work(), world.neighbours(0, 0)), (0, 0, 8));
    assert!(!world.same_cells(&start) && world.fingerprint() != start.fingerprint());
    world.step(1).unwrap();
    assert!(world.same_cells(&start) && world.fingerprint() == start.fingerprint());
}

#[test]
fn renumbering_a_strobing_world_wakes_its_sleepers() {
    let mut world = world_with("B0/S", "", "o", 5, 5);
    world.step(100).unwrap();
    world.set_generation(7);
    let mut reference = Reference::of(&world);
    world.step(3).unwrap();
    reference.step(3);
    assert_eq!(Reference::of(&world), reference);
}

#[test]
fn neighbours_are_those_that_the_rule_counts() {
    let count = |rule| world_with(rule, "", "ooo/ooo/ooo", 0, 0).neighbours(1, 1);
    assert_eq!(["B3/S23", "B2/S34H", "B13/S012V"].map(count), [8, 6, 4]);
}

#[test]
fn reframing_centres_only_along_the_sides_that_get_an_end() {
    let mut world = life_with(Edges::Plane, BLOCK, -5000, 700);
    assert_eq!(world.cut_off_by("P0,1".parse().unwrap()), 2);
    world.reframe("T0,10".parse().unwrap(), &Progress::default()).unwrap();
    assert_eq!(places(&world)[0], (-5000, 4));
    world.reframe("T20,6".parse().unwrap(), &Progress::default()).unwrap();
    assert_eq!(places(&world), [(9, 4), (10, 4), (9, 5), (10, 5)]);
    world.reframe("P30,0".parse().unwrap(), &Progress::default()).unwrap();
    assert_eq!(places(&world)[0], (9, 4));
}
