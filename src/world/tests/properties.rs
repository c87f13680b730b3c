//! Random runs, with edits between their steps, against the reference.

use std::collections::BTreeMap;

use proptest::prelude::*;

use super::{Reference, any_edges, any_rule, seeded};
use crate::rule::Rule;
use crate::world::{Edges, MemoryCounter, Rect, Tuning, VectorLevel, World};

#[derive(Clone, Debug)]
enum Action {
    Step(u64),
    Cells { x: i64, y: i64, bits: u64, age: u64 },
    Soup { rect: Rect, seed: u64 },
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
        // Long enough to use up a chunk's marks.
        1 => (250..300u64).prop_map(Action::Step),
        3 => (place(), place(), bits, age).prop_map(|(x, y, bits, age)| Action::Cells { x, y, bits, age }),
        2 => (place(), place(), any::<u64>()).prop_map(|(x, y, seed)| Action::Soup { rect: Rect::new(x, y, 9, 9), seed }),
        1 => any_rule().prop_map(Action::Rule),
        1 => any_edges().prop_map(Action::Edges),
        1 => (0..1u64 << 60).prop_map(Action::Generation),
        2 => Just(Action::Snapshot),
        1 => Just(Action::Restore),
    ]
}

impl Action {
    /// Moved inside a rarer surface, as the reference sees only one cell past its seams.
    fn inside(self, edges: Edges) -> Self {
        let (Edges::Surface(_), region) = (edges, edges.region()) else { return self };
        let home = |x: i64, y: i64| {
            let along = |at: i64, start, end| if start == 0 { at.rem_euclid(end) } else { at };
            (along(x, region.x, region.right()), along(y, region.y, region.bottom()))
        };
        match self {
            Self::Cells { x, y, bits, age } => {
                let (x, y) = home(x, y);
                Self::Cells {
                    x,
                    y,
                    bits: bits & u64::MAX >> (64 - (region.right() - x).min(64)),
                    age,
                }
            }
            Self::Soup { rect, seed } => {
                let (x, y) = home(rect.x, rect.y);
                Self::Soup { rect: Rect { x, y, ..rect }.intersection(region).unwrap(), seed }
            }
            other => other,
        }
    }
}

fn apply(action: &Action, world: &mut World) {
    match *action {
        Action::Step(generations) => world.step(generations).unwrap(),
        Action::Cells { x, y, bits, age } => world.set_bits(x, y, bits, age).unwrap(),
        Action::Soup { rect, seed } => world.fill_random(rect, 0.4, seed).unwrap(),
        Action::Rule(rule) => world.set_rule(rule).unwrap(),
        Action::Edges(edges) => world.set_edges(edges).unwrap(),
        Action::Generation(generation) => world.set_generation(generation),
        Action::Snapshot | Action::Restore => {}
    }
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
        Action::Soup { rect, seed } => {
            let mut soup = World::new(Rule::LIFE, reference.edges).unwrap();
            soup.fill_random(rect, 0.4, seed).unwrap();
            for (x, y) in
                (rect.x..rect.right()).flat_map(|x| (rect.y..rect.bottom()).map(move |y| (x, y)))
            {
                reference.set_age(x, y, soup.age(x, y).min(1));
            }
        }
        Action::Rule(rule) => reference.rule = rule,
        Action::Edges(edges) => reference.set_edges(edges),
        Action::Generation(generation) => reference.generation = generation,
        Action::Snapshot | Action::Restore => {}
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
    let negative = if world.background() { 0x1ff } else { 0 };
    for &(y, x) in reference.cells.keys().take(8) {
        assert_eq!(world.block(x, y), reference.block(x, y) ^ negative);
    }
    let mut drawn = BTreeMap::new();
    world.blocks(Rect::EVERYWHERE, 1, u64::MAX, |cell| {
        drawn.insert((cell.y, cell.x), cell.oldest);
    });
    assert_eq!(drawn, reference.cells);
    let (mut population, mut oldest) = (0, 0);
    world.blocks(Rect::EVERYWHERE, 8, u64::MAX, |block| {
        assert_eq!(
            world.population_in(Rect::new(block.x, block.y, 8, 8)),
            u64::from(block.population)
        );
        (population, oldest) = (population + u64::from(block.population), oldest.max(block.oldest));
    });
    assert_eq!((population, oldest), (world.population(), world.oldest()));
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn cells_and_ages_match_the_reference_on_every_vector_level(
        rule in any_rule(),
        edges in any_edges(),
        actions in prop::collection::vec(any_action(), 1..20),
    ) {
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
        for action in actions {
            let action = &match action {
                // An exploding rule in an endless world would keep the reference busy for minutes.
                Action::Step(generations) if reference.edges.area().is_none() => Action::Step(generations % 80),
                action => action.inside(reference.edges),
            };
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
            if reference.cells.len() > 4000 {
                break;
            }
        }
        drop(worlds);
        prop_assert_eq!(counter.bytes(), 0);
    }

    #[test]
    fn any_split_of_a_run_gives_the_same_world(
        rule in prop_oneof![Just(Rule::LIFE), Just("B3/S2-i34q".parse().unwrap())],
        edges in any_edges(),
        seed in any::<u64>(),
        steps in prop::collection::vec(prop_oneof![0..12u64, 0..400u64], 1..12),
    ) {
        let mut whole = World::new(rule, edges).unwrap();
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
    for (rule, edges) in
        [("B3/S23", "T1500,1601"), ("B3/S2-i34q", "K1100*,1001"), ("B03/S23", "T0,1001")]
    {
        let run = |threads| {
            let mut world = World::new(rule.parse().unwrap(), edges.parse().unwrap()).unwrap();
            world.set_tuning(Tuning { threads, ..Tuning::default() });
            let soup = world.edges().area().unwrap_or(Rect::new(0, 0, 1100, 1001));
            world.fill_random(soup, 0.37, 5).unwrap();
            world.step(101).unwrap();
            world
        };
        let alone = run(1);
        assert_eq!(alone, run(2));
        assert_eq!(alone, run(4));
    }
}
