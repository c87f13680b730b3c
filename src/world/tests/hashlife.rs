//! HashLife against the reference, and against the direct stores for longer runs.

use proptest::prelude::*;
use proptest::sample::select;

use super::actions::{Action, any_action, apply, check_blocks, check_summaries, follow};
use super::{Content, Reference, any_rule, any_rule_of_many_states, seeded};
use crate::progress::Progress;
use crate::rule::Rule;
use crate::world::{
    Blend, Edges, Edit, Engine, KnownAge, MemoryCounter, Rect, Tuning, Turn, VectorLevel, World,
};

#[derive(Clone, Debug)]
enum Move {
    Act(Action),
    /// A step that is stopped at each question, and taken up again.
    HaltingStep(u64),
    /// A step under a budget that has room for little more than the trees.
    CrampedStep(u64),
    Engine(Engine),
    Clear(Rect),
    Shift(Rect, Option<Turn>, i64, i64),
    /// Through a record, as in a file.
    Save,
    Copy,
    Look(u64),
}

fn any_move(rule: BoxedStrategy<Rule>, longest: u64) -> impl Strategy<Value = Move> {
    let action = any_action(rule).prop_map(move |action| match action {
        Action::Step(generations) => Action::Step(generations % longest),
        // Mostly the plane, or HashLife would seldom run.
        Action::Edges(edges) if edges.size().is_none_or(|(rows, _)| rows % 4 != 0) => {
            Action::Edges(Edges::Plane)
        }
        Action::Edges(_) => Action::Edges(Edges::Bounded { rows: 70, cols: 90 }),
        action => action,
    });
    let place = || -40..80i64;
    let rect = move || {
        (place(), place(), 1..70u64, 1..70u64).prop_map(|(x, y, w, h)| Rect::new(x, y, w, h))
    };
    let turn =
        prop::option::of(select(&[Turn::Clockwise, Turn::Anticlockwise, Turn::FlipX, Turn::FlipY]));
    prop_oneof![
        16 => action.prop_map(Move::Act),
        3 => (1..longest).prop_map(|generations| Move::Act(Action::Step(generations))),
        2 => (1..longest).prop_map(Move::HaltingStep),
        2 => (1..longest).prop_map(Move::CrampedStep),
        2 => select(&[Engine::Auto, Engine::Direct, Engine::HashLife, Engine::HashLife]).prop_map(Move::Engine),
        2 => rect().prop_map(Move::Clear),
        2 => (rect(), turn, place(), place()).prop_map(|(rect, turn, x, y)| Move::Shift(rect, turn, x, y)),
        1 => Just(Move::Save),
        1 => Just(Move::Copy),
        3 => select(&[2, 5, 16, 100, 254]).prop_map(Move::Look),
    ]
}

fn run_by(engine: Engine, world: &mut World) {
    world.set_tuning(Tuning { engine, ..world.tuning() });
}

fn make(step: &Move, world: &mut World) {
    match *step {
        Move::Act(ref action) => apply(action, world),
        Move::HaltingStep(mut left) => {
            while left > 0 {
                left -= world.step_with(left, |_| false).unwrap();
            }
        }
        Move::CrampedStep(generations) => {
            let (budget, goal) = (world.memory_budget(), world.generation() + generations);
            let mut cramped = 20_000;
            while world.generation() < goal {
                world.set_memory_budget(cramped);
                if world.step(goal - world.generation()).is_err() {
                    cramped *= 2;
                }
            }
            world.set_memory_budget(budget);
        }
        Move::Engine(engine) => run_by(engine, world),
        Move::Clear(rect) => world.clear(rect),
        Move::Shift(from, turn, x, y) => {
            let edit = Edit::Move { from, turn, x, y, blend: Blend::Add };
            edit.apply(world, &Progress::default()).unwrap();
        }
        Move::Save => {
            if let Some(eras) = world.record() {
                assert!(world.adopt_record(eras));
            }
        }
        Move::Copy => *world = world.clone(),
        Move::Look(_) => {}
    }
}

fn follow_move(step: &Move, reference: &mut Reference) {
    let mut lift = |rect: Rect| -> Vec<_> {
        reference.cells.extract_if(.., |&(y, x), _| rect.contains(x, y)).collect()
    };
    match *step {
        Move::Act(ref action) => follow(action, reference),
        Move::HaltingStep(generations) | Move::CrampedStep(generations) => {
            reference.step(generations);
        }
        Move::Clear(rect) => drop(lift(rect)),
        Move::Shift(from, turn, left, top) => {
            for ((y, x), content) in lift(from) {
                let (x, y, right, bottom) =
                    (x - from.x, y - from.y, from.width as i64 - 1, from.height as i64 - 1);
                let (x, y) = match turn {
                    None => (x, y),
                    Some(Turn::Clockwise) => (bottom - y, x),
                    Some(Turn::Anticlockwise) => (y, right - x),
                    Some(Turn::FlipX) => (right - x, y),
                    Some(Turn::FlipY) => (x, bottom - y),
                };
                reference.set(left + x, top + y, content);
            }
        }
        Move::Engine(_) | Move::Save | Move::Copy | Move::Look(_) => {}
    }
}

/// Each search is stopped at every question, and asked again.
fn check_halting_ages(world: &World, reference: &Reference) {
    for (&(y, x), &Content { age, .. }) in reference.cells.iter().step_by(37) {
        while let KnownAge::AtLeast(least) = world.age_while(x, y, &mut || false) {
            assert!(least <= age);
        }
        assert_eq!(world.age(x, y), age);
    }
}

fn check(world: &mut World, reference: &Reference, cap: u64) {
    // Half the time, the search for ages must collect as it goes.
    let budget = world.memory_budget();
    if reference.cells.len().is_multiple_of(2) {
        check_halting_ages(world, reference);
        while !world.find_ages_while(Rect::EVERYWHERE, cap, &mut || false) {}
    } else {
        world.set_memory_budget(100_000);
    }
    check_blocks(world, reference, cap);
    assert!(Reference::of(world) == *reference);
    check_summaries(world, reference);
    world.set_memory_budget(budget);
}

fn begin(rule: Rule, vector: usize, engine: Engine) -> World {
    let mut world =
        World::new(rule, Edges::Plane).or_else(|_| World::new(Rule::LIFE, Edges::Plane)).unwrap();
    let levels = VectorLevel::available();
    world.set_tuning(Tuning { vector: levels[vector % levels.len()], threads: 1, engine });
    world
}

fn check_against_reference(rule: Rule, vector: usize, moves: &[Move]) {
    let (mut world, counter) = (begin(rule, vector, Engine::HashLife), MemoryCounter::default());
    let mut reference = Reference::empty(world.rule(), Edges::Plane);
    let mut saved = (world.snapshot(&counter), reference.clone());
    for step in moves {
        make(step, &mut world);
        follow_move(step, &mut reference);
        match *step {
            Move::Act(Action::Snapshot) => saved = (world.snapshot(&counter), reference.clone()),
            Move::Act(Action::Restore) => {
                world.restore(&saved.0);
                reference = saved.1.clone();
            }
            Move::Look(cap) => check(&mut world, &reference, cap),
            _ => {}
        }
        if reference.cells.len() > 3000 {
            break;
        }
    }
    check(&mut world, &reference, 128);
    drop((saved, world));
    assert_eq!(counter.bytes(), 0);
}

fn calm_rule() -> BoxedStrategy<Rule> {
    let rules = &[
        "Life",
        "Life",
        "B36/S23",
        "B3/S2-i34q",
        "LifeHistory",
        "WireWorld",
        "B0123478/S01234678",
        "B01245/S0125",
        "23/3/3",
    ];
    select(rules).prop_map(|text| text.parse().unwrap()).boxed()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn two_states_match_the_reference(
        rule in any_rule(),
        vector in 0..3usize,
        moves in prop::collection::vec(any_move(any_rule(), 70), 1..30),
    ) {
        check_against_reference(rule, vector, &moves);
    }

    #[test]
    fn many_states_match_the_reference(
        rule in any_rule_of_many_states(),
        vector in 0..3usize,
        moves in prop::collection::vec(
            any_move(prop_oneof![1 => any_rule(), 4 => any_rule_of_many_states()].boxed(), 50),
            1..30,
        ),
    ) {
        check_against_reference(rule, vector, &moves);
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn long_runs_match_the_direct_stores(
        rule in calm_rule(),
        engine in select(&[Engine::HashLife, Engine::Auto]),
        moves in prop::collection::vec(any_move(calm_rule(), 3000), 1..25),
    ) {
        let (mut world, mut direct) = (begin(rule, 0, engine), begin(rule, 0, Engine::Direct));
        for step in &moves {
            make(step, &mut world);
            match *step {
                Move::Look(cap) => check(&mut world, &Reference::of(&direct), cap),
                Move::CrampedStep(generations) => direct.step(generations).unwrap(),
                Move::Engine(_) => {}
                _ => make(step, &mut direct),
            }
            if direct.population() > 10_000 {
                break;
            }
        }
        check(&mut world, &Reference::of(&direct), 128);
    }
}
