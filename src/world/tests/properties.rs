//! Random runs, with edits between their steps, against the reference.

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::Reference;
use crate::rule::Rule;
use crate::world::{Edges, MemoryCounter, Rect, Tuning, VectorLevel, World};

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        rng_seed: RngSeed::Fixed(1970),
        failure_persistence: None,
        ..ProptestConfig::with_cases(cases)
    }
}

pub fn any_rule() -> impl Strategy<Value = Rule> {
    prop_oneof![
        3 => Just(Rule::LIFE),
        2 => (0..512u16, 0..512u16).prop_map(|(birth, survival)| Rule::from_masks(birth, survival)),
        // Rules with few births settle, and so put tiles to sleep.
        2 => (0..32u16, 0..512u16).prop_map(|(birth, survival)| Rule::from_masks(birth << 4, survival)),
    ]
}

pub fn any_edges() -> impl Strategy<Value = Edges> {
    let side = || prop_oneof![1..6u32, 22..30u32, 47..54u32, 70..80u32];
    prop_oneof![
        (side(), side()).prop_map(|(rows, cols)| Edges::Torus { rows, cols }),
        (side(), side()).prop_map(|(rows, cols)| Edges::Bounded { rows, cols }),
        Just(Edges::Plane),
    ]
}

#[derive(Clone, Debug)]
enum Action {
    Step(u64),
    Cells { x: i64, y: i64, bits: u64, age: u64 },
    Soup { x: i64, y: i64, seed: u64 },
    Rule(Rule),
    Edges(Edges),
    Generation(u64),
    Snapshot,
    Restore,
}

fn any_action() -> impl Strategy<Value = Action> {
    let place = || -8..80i64;
    let age = prop_oneof![0..3u64, 0..200u64, 0..u64::MAX - 10_000];
    let bits = prop_oneof![Just(0b111), Just(1), any::<u64>()];
    prop_oneof![
        3 => (1..10u64).prop_map(Action::Step),
        4 => (1..20u64).prop_map(|fours| Action::Step(4 * fours)),
        3 => (place(), place(), bits, age).prop_map(|(x, y, bits, age)| Action::Cells { x, y, bits, age }),
        2 => (place(), place(), any::<u64>()).prop_map(|(x, y, seed)| Action::Soup { x, y, seed }),
        1 => any_rule().prop_map(Action::Rule),
        1 => any_edges().prop_map(Action::Edges),
        1 => (0..1u64 << 60).prop_map(Action::Generation),
        2 => Just(Action::Snapshot),
        1 => Just(Action::Restore),
    ]
}

fn apply(action: &Action, world: &mut World) {
    match *action {
        Action::Step(generations) => world.step(generations).unwrap(),
        Action::Cells { x, y, bits, age } => world.set_bits(x, y, bits, age).unwrap(),
        Action::Soup { x, y, seed } => world.fill_random(Rect::new(x, y, 9, 9), 0.4, seed).unwrap(),
        Action::Rule(rule) => drop(world.set_rule(rule)),
        Action::Edges(edges) => drop(world.set_edges(edges)),
        Action::Generation(generation) => world.set_generation(generation),
        Action::Snapshot | Action::Restore => {}
    }
}

fn go_together(rule: Rule, edges: Edges) -> bool {
    !(rule.is_born(0) && edges == Edges::Plane)
}

/// It never sees the world under test, or it would copy that world's mistakes.
fn follow(action: &Action, reference: &mut Reference) {
    match *action {
        Action::Step(generations) => reference.step(generations),
        Action::Cells { x, y, bits, age } => {
            (0..64)
                .filter(|bit| bits >> bit & 1 == 1)
                .for_each(|bit| reference.set_age(x + bit, y, age));
        }
        Action::Soup { x, y, seed } => {
            let mut soup = World::new(Rule::LIFE, reference.edges).unwrap();
            soup.fill_random(Rect::new(x, y, 9, 9), 0.4, seed).unwrap();
            for (x, y) in (x..x + 9).flat_map(|x| (y..y + 9).map(move |y| (x, y))) {
                reference.set_age(x, y, soup.age(x, y).min(1));
            }
        }
        Action::Rule(rule) if go_together(rule, reference.edges) => reference.rule = rule,
        Action::Edges(edges) if go_together(reference.rule, edges) => reference.set_edges(edges),
        Action::Generation(generation) => reference.generation = generation,
        Action::Rule(_) | Action::Edges(_) | Action::Snapshot | Action::Restore => {}
    }
}

fn check_summaries(world: &World, reference: &Reference) {
    assert_eq!(world.population(), reference.cells.len() as u64);
    assert_eq!(world.oldest(), reference.cells.values().copied().max().unwrap_or(0));
    let (xs, ys) =
        (reference.cells.keys().map(|key| key.1), reference.cells.keys().map(|key| key.0));
    let corners = xs.clone().min().zip(ys.clone().min()).zip(xs.max().zip(ys.max()));
    assert_eq!(world.bounds(), corners.map(|(first, last)| Rect::spanning(first, last)));
    let from_runs =
        world.runs().flat_map(|run| (0..run.len as i64).map(move |i| (run.y, run.x + i)));
    assert!(from_runs.eq(reference.cells.keys().copied()));
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn cells_and_ages_match_the_reference_on_every_vector_level(
        rule in any_rule(),
        edges in any_edges(),
        actions in prop::collection::vec(any_action(), 1..20),
    ) {
        let rule = if go_together(rule, edges) { rule } else { Rule::LIFE };
        let fresh = World::new(rule, edges).unwrap();
        let counter = MemoryCounter::default();
        let mut worlds: Vec<_> = VectorLevel::available().into_iter().map(|vector| {
            let mut world = fresh.clone();
            world.set_tuning(Tuning { vector, threads: 1 });
            let snapshot = world.snapshot(&counter);
            (world, snapshot)
        }).collect();
        let mut reference = Reference { rule, edges, generation: 0, cells: BTreeMap::new() };
        let mut saved = reference.clone();
        for action in &actions {
            for (world, snapshot) in &mut worlds {
                match action {
                    Action::Snapshot => *snapshot = world.snapshot(&counter),
                    Action::Restore => world.restore(snapshot),
                    _ => apply(action, world),
                }
            }
            match action {
                Action::Snapshot => saved = reference.clone(),
                Action::Restore => reference = saved.clone(),
                _ => follow(action, &mut reference),
            }
            for (world, _) in &worlds {
                prop_assert!(Reference::of(world) == reference, "{} after {action:?}", world.tuning().vector.name);
                check_summaries(world, &reference);
            }
            // An exploding rule on the plane would keep the reference busy for minutes.
            if reference.cells.len() > 4000 {
                break;
            }
        }
        drop(worlds);
        prop_assert_eq!(counter.bytes(), 0);
    }

    #[test]
    fn any_split_of_a_run_gives_the_same_world(
        edges in any_edges(),
        seed in any::<u64>(),
        steps in prop::collection::vec(prop_oneof![0..12u64, 0..400u64], 1..12),
    ) {
        let mut whole = World::new(Rule::LIFE, edges).unwrap();
        whole.fill_random(Rect::new(0, 0, 60, 60), 0.35, seed).unwrap();
        let (mut split, mut single) = (whole.clone(), whole.clone());
        whole.step(steps.iter().sum()).unwrap();
        for &generations in &steps {
            split.step(generations).unwrap();
            (0..generations).for_each(|_| single.step(1).unwrap());
        }
        prop_assert_eq!(&whole, &split);
        prop_assert_eq!(&whole, &single);
        prop_assert_eq!(whole.fingerprint(), single.fingerprint());
    }
}

#[test]
fn threads_change_nothing() {
    let run = |threads| {
        let mut world = World::new(Rule::LIFE, Edges::Torus { rows: 1601, cols: 1500 }).unwrap();
        world.set_tuning(Tuning { threads, ..Tuning::default() });
        world.fill_random(Rect::new(0, 0, 1500, 1601), 0.37, 5).unwrap();
        world.step(101).unwrap();
        world
    };
    let alone = run(1);
    assert_eq!(alone, run(2));
    assert_eq!(alone, run(4));
}
