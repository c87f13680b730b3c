//! The places where sleeping tiles and birth stamps go wrong if they are built naively.

use super::{GLIDER, Reference, life_with, places};
use crate::rule::Rule;
use crate::world::{Edges, Engine, MemoryCounter, Rect, Tuning, World, WorldError};

const BLOCK: &str = "oo/oo";
const ALL_SURVIVE: Rule = Rule::from_masks(0, 0x1ff);

fn assert_follows_reference(mut world: World, steps: &[u64]) {
    let mut reference = Reference::of(&world);
    for &generations in steps {
        world.step(generations).unwrap();
        reference.step(generations);
        assert_eq!(Reference::of(&world), reference);
    }
}

#[test]
fn a_sleeping_blinkers_tips_stay_young() {
    let mut world = life_with(Edges::Plane, "ooo", 10, 10);
    world.step(100).unwrap();
    let work = world.work();
    world.step(900).unwrap();
    assert_eq!(world.work(), work, "the blinker should be asleep");
    world.set_rule(ALL_SURVIVE).unwrap();
    world.step(1).unwrap();
    assert_eq!([10, 11, 12].map(|x| world.age(x, 10)), [2, 1002, 2]);
}

#[test]
fn ages_hold_across_folds_and_sleeps() {
    let mut world = life_with(Edges::Plane, ".oo/oo./.o.", 0, 0);
    world.place(&super::drawn(BLOCK), 60, 60).unwrap();
    assert_follows_reference(world, &[30, 4, 27, 3, 64, 128, 1, 95]);
}

#[test]
fn an_age_may_exceed_the_generation() {
    let mut world = life_with(Edges::Bounded { rows: 9, cols: 9 }, BLOCK, 3, 3);
    world.set_generation(20);
    world.set_age(3, 3, 5_000_000_000).unwrap();
    world.step(100).unwrap();
    assert_eq!((world.age(3, 3), world.age(4, 3)), (5_000_000_100, 101));
}

#[test]
fn birth_zero_reaches_tiles_that_were_absent() {
    let strobe = Rule::from_masks(1, 0);
    let edges = Edges::Torus { rows: 100, cols: 100 };
    let mut empty = World::new(strobe, edges).unwrap();
    empty.step(401).unwrap();
    assert_eq!(empty.population(), 10_000);

    let mut running = life_with(edges, GLIDER, 5, 5);
    running.step(40).unwrap();
    running.set_rule(strobe).unwrap();
    assert_follows_reference(running, &[1, 3, 8, 1]);
}

#[test]
fn a_change_crosses_a_last_tile_one_cell_wide() {
    let world = life_with(Edges::Torus { rows: 73, cols: 73 }, GLIDER, 60, 58);
    assert_follows_reference(world, &[32, 16, 16, 16, 300]);
}

#[test]
fn a_blinker_keeps_the_tip_that_lies_in_the_next_tile() {
    let mut world = life_with(Edges::Plane, "o/o/o", 23, 10);
    world.step(8).unwrap();
    world.step(1).unwrap();
    assert_eq!(places(&world), [(22, 11), (23, 11), (24, 11)]);
}

#[test]
fn a_settled_world_jumps_to_any_generation() {
    let mut world = life_with(Edges::Torus { rows: 50, cols: 50 }, "oo....ooo/oo", 20, 20);
    world.step(1_000_000_000_001).unwrap();
    assert_eq!(world.age(20, 20), 1_000_000_000_002);
    assert_eq!([19, 20, 21].map(|y| world.age(27, y)), [1, 1_000_000_000_002, 1]);
}

#[test]
fn a_glider_leaves_no_tiles_behind() {
    let mut world = life_with(Edges::Plane, GLIDER, 0, 0);
    world.step(400_000).unwrap();
    assert_eq!(world.bounds(), Some(Rect::new(100_000, 100_000, 3, 3)));
    assert!(world.scan_work() < 100);
}

#[test]
fn counting_stops_short_of_overflow() {
    let mut world = life_with(Edges::Plane, BLOCK, 0, 0);
    world.set_generation(u64::MAX - 5);
    assert_eq!(world.step(6), Err(WorldError::Overflow));
    world.step(5).unwrap();
    world.set_generation(0);
    world.set_age(0, 0, u64::MAX - 2).unwrap();
    assert_eq!(world.step(3), Err(WorldError::Overflow));
    world.step(2).unwrap();
    assert_eq!(world.oldest(), u64::MAX);
}

#[test]
fn a_run_that_meets_its_budget_stops_whole_and_can_go_on() {
    let mut free = World::new(Rule::from_masks(0b10, 0b10), Edges::Plane).unwrap();
    free.set_age(0, 0, 1).unwrap();
    let mut tight = free.clone();
    tight.hold_directly().unwrap();
    tight.set_memory_budget(50_000);
    assert_eq!(tight.step(300), Err(WorldError::Memory { budget: 50_000 }));
    free.step(tight.generation()).unwrap();
    assert_eq!(tight, free);
    tight.set_memory_budget(u64::MAX);
    tight.step(50).unwrap();
    free.step(50).unwrap();
    assert_eq!(tight, free);
}

#[test]
fn snapshots_share_what_has_slept() {
    let mut world = life_with(Edges::Plane, GLIDER, -100, 100);
    for index in 0..100 {
        world.place(&super::drawn("ooo"), 24 * index + 9, 9).unwrap();
    }
    world.step(8).unwrap();
    let counter = MemoryCounter::default();
    let first = world.snapshot(&counter);
    let (one, then) = (counter.bytes(), world.clone());
    world.step(400).unwrap();
    let _second = world.snapshot(&counter);
    assert!(counter.bytes() < one + one / 4);
    world.restore(&first);
    assert_eq!(world, then);
}

/// A tile remembers its oldest cell from one picture to the next, and that cell may die, be born
/// again or be outdone by an edit.
#[test]
fn a_picture_does_not_depend_on_those_drawn_before_it() {
    let ages_drawn = |world: &World, side| {
        let mut blocks = Vec::new();
        world.blocks(Rect::EVERYWHERE, side, u64::MAX, |block| {
            blocks.push((block.x, block.y, block.population, block.oldest));
        });
        blocks
    };
    let mut watched = World::new(Rule::LIFE, Edges::Torus { rows: 150, cols: 200 }).unwrap();
    watched.set_tuning(Tuning { engine: Engine::Direct, ..Tuning::default() });
    watched.fill_random(Rect::new(0, 0, 200, 150), 0.37, 3).unwrap();
    let mut unwatched = watched.clone();
    for turn in 0..300 {
        for world in [&mut watched, &mut unwatched] {
            world.step([1, 4, 2, 37, 1, 16, 64, 3][turn as usize % 8]).unwrap();
            let (x, y) = (turn * 53 % 200, turn * 31 % 150);
            world.set_age(x, y, [1, 40, 5_000, 1 << 40, 0][turn as usize % 5]).unwrap();
        }
        for side in [8, 16] {
            assert!(ages_drawn(&watched, side) == ages_drawn(&unwatched.clone(), side), "{turn}");
        }
    }
}
