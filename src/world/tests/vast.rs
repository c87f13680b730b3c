//! Worlds past the reference's reach, where what is right can be reasoned out.

use super::{GLIDER, drawn, life_with};
use crate::progress::Progress;
use crate::rule::Rule;
use crate::world::{
    Blend, Edges, Edit, Engine, MAX_COORDINATE, Pattern, Rect, Tuning, Turn, World, WorldError,
};

const GUN: &str = "........................o/......................o.o/............oo......oo............oo/\
    ...........o...o....oo............oo/oo........o.....o...oo/oo........o...o.oo....o.o/\
    ..........o.....o.......o/...........o...o/............oo";
const GUN_PLACE: Rect = Rect::new(0, 0, 60, 40);

fn gun_after(generations: u64) -> World {
    let mut world = life_with(Edges::Plane, GUN, 0, 0);
    world.step(generations).unwrap();
    world
}

fn with_engine(engine: Engine, mut world: World) -> World {
    world.set_tuning(Tuning { engine, ..world.tuning() });
    world
}

fn make(edit: &Edit, world: &mut World) {
    edit.apply(world, &Progress::default()).unwrap();
}

#[test]
fn a_gun_has_the_ages_of_its_phase_at_any_generation() {
    const NEAR: u64 = 600;
    for far in [30_000_000_000_000, 30 << 50] {
        for phase in [0, 7, 29] {
            let (near, world) = (gun_after(NEAR + phase), gun_after(far + phase));
            assert_eq!(
                (near.engine_at_work(), world.engine_at_work()),
                (Engine::Direct, Engine::HashLife)
            );
            assert_eq!(world.population(), near.population() + (far - NEAR) / 30 * 5);
            // A cell that has outlived a period lives for ever.
            let later = |age| if age > 30 { age + far - NEAR } else { age };
            let expected = near.cells_in(GUN_PLACE).map(|cell| (cell.x, cell.y, later(cell.age)));
            assert!(world.cells_in(GUN_PLACE).map(|cell| (cell.x, cell.y, cell.age)).eq(expected));
            assert_eq!(world.oldest(), far + phase + 1);
            assert_eq!(world.age(0, 4), far + phase + 1);
        }
    }
}

#[test]
fn ages_last_through_edits_and_rules_between_long_jumps() {
    let mut world = gun_after(3 << 40);
    world.place(&drawn("oo/oo"), -50, 0).unwrap();
    world.set_age(-50, 0, 1000).unwrap();
    world.step(1 << 45).unwrap();
    world.set_rule("LifeHistory".parse().unwrap()).unwrap();
    world.step(12_345_678_901).unwrap();
    world.set_rule(Rule::LIFE).unwrap();
    let since = (1 << 45) + 12_345_678_901;
    assert_eq!((world.age(-50, 0), world.age(-49, 1)), (1000 + since, 1 + since));
    assert_eq!(world.oldest(), 1 + (3 << 40) + since);
}

#[test]
fn populations_pass_64_bits() {
    // Under this rule a cell becomes 8^k of them in 2^k - 1 generations, less those that meet.
    let mut world = World::new("B1357/S02468".parse().unwrap(), Edges::Plane).unwrap();
    world.set_age(0, 0, 1).unwrap();
    // Each set bit that is not beside another makes nine copies.
    world.step(0x0555_5555_5555_5555).unwrap();
    assert_eq!((world.wide_population(), world.population()), (9u128.pow(30), u64::MAX));
    assert_eq!(world.state_counts(), [9u128.pow(30)]);
}

#[test]
fn a_ship_stops_whole_where_space_ends() {
    let mut world = life_with(Edges::Plane, GLIDER, 0, 0);
    assert_eq!(world.step(u64::MAX / 2), Err(WorldError::OutOfSpace));
    let bounds = world.bounds().unwrap();
    assert_eq!((world.population(), bounds.bottom() - 1), (5, 2 * MAX_COORDINATE));
    assert!(bounds.x.abs_diff((world.generation() / 4) as i64) <= 1);
}

#[test]
fn a_vast_world_is_edited_without_being_expanded() {
    let mut world = gun_after(30_000_000_000);
    world.set_memory_budget(20_000_000);
    let (all, population) = (world.bounds().unwrap(), world.population());
    assert!(population > 1_000_000_000);

    let copy = Pattern::from_region(&world, all).unwrap();
    let mut turned = copy.clone();
    for _ in 0..4 {
        turned = turned.turned(Turn::Clockwise).unwrap();
    }
    assert!(turned.world().same_cells(copy.world()));
    make(&Edit::Place { pattern: copy, x: 1003, y: -77, blend: Blend::Add }, &mut world);
    assert_eq!((world.population(), world.age(1003, -73)), (2 * population, 1));

    // A small selection keeps its ages.
    let from = Rect::new(0, 4, 2, 2);
    let age = world.age(0, 4);
    make(
        &Edit::Move { from, turn: Some(Turn::FlipX), x: -900, y: 0, blend: Blend::Add },
        &mut world,
    );
    assert_eq!((world.age(0, 4), world.age(-899, 0)), (0, age));

    let from = world.bounds().unwrap();
    make(
        &Edit::Move { from, turn: Some(Turn::Anticlockwise), x: 5, y: 9, blend: Blend::Replace },
        &mut world,
    );
    assert_eq!(world.bounds(), Some(Rect::new(5, 9, from.height, from.width)));
    assert_eq!((world.population(), world.oldest()), (2 * population, 1));
    make(&Edit::ClearOutside(Rect::new(0, 0, 1 << 20, 1 << 40)), &mut world);
    // Each stream has two cells in three columns.
    assert!(world.population().abs_diff((4 << 20) / 3) < 1000 && world.memory_used() < 20_000_000);
}

#[test]
fn what_would_expand_a_vast_world_is_refused_and_changes_nothing() {
    let mut world = gun_after(30_000_000_000);
    let (before, memory) = (world.clone(), WorldError::Memory { budget: world.memory_budget() });
    assert_eq!(world.set_rule("R2,C0,S6-9,B7-8".parse().unwrap()), Err(memory.clone()));
    assert_eq!(world.invert(world.bounds().unwrap()), Err(memory.clone()));
    assert_eq!(Pattern::from_world(&world), Err(memory.clone()));
    assert_eq!(with_engine(Engine::Direct, world.clone()).step(1), Err(memory));
    assert!(world.same_cells(&before) && world.rule() == Rule::LIFE);

    world.set_edges(Edges::Torus { rows: 100, cols: 100 }).unwrap();
    assert_eq!(world.age(0, 4), 30_000_000_001);
}

#[test]
fn a_soup_is_not_slowed_by_trials_and_a_settled_one_leaps() {
    let mut world = World::plane();
    world.fill_random(Rect::new(0, 0, 600, 600), 0.37, 1).unwrap();
    let mut direct = with_engine(Engine::Direct, world.clone());
    world.step(1000).unwrap();
    direct.step(1000).unwrap();
    assert_eq!(world.engine_at_work(), Engine::Direct);
    assert!(world.work() < direct.work() * 9 / 8);

    world.step(1_000_000_000).unwrap();
    assert_eq!(world.engine_at_work(), Engine::HashLife);
    assert!(world.work() < 200 * direct.work());
}

#[test]
fn single_steps_of_chaos_bring_the_direct_store_back() {
    let mut world = with_engine(Engine::HashLife, World::plane());
    world.fill_random(Rect::new(0, 0, 200, 200), 0.37, 1).unwrap();
    let mut direct = with_engine(Engine::Direct, world.clone());
    world.step(100).unwrap();
    let mut world = with_engine(Engine::Auto, world);
    (0..900).for_each(|_| world.step(1).unwrap());
    direct.step(1000).unwrap();
    assert_eq!(world.engine_at_work(), Engine::Direct);
    assert_eq!(world, direct);
}

#[test]
fn a_long_step_finds_the_tree_within_a_small_budget() {
    let mut world = life_with(Edges::Plane, GUN, 0, 0);
    world.set_memory_budget(1_000_000);
    world.step(30_000_000).unwrap();
    assert_eq!((world.engine_at_work(), world.population()), (Engine::HashLife, 5_000_036));
}

#[test]
fn a_run_takes_smaller_leaps_to_keep_to_its_budget() {
    for (generations, fraction) in [(1 << 11, 8), (1 << 20, 4)] {
        let mut free = with_engine(Engine::HashLife, World::plane());
        free.fill_random(Rect::new(0, 0, 256, 256), 0.37, 1).unwrap();
        let mut tight = free.clone();
        free.step(generations).unwrap();
        let budget = free.memory_used() / fraction;
        tight.set_memory_budget(budget);
        let taken = allocation_counter::measure(|| tight.step(generations).unwrap());
        assert!(taken.bytes_max < 2 * budget, "{} of {budget}", taken.bytes_max);
        assert_eq!(tight, free);
    }
}
