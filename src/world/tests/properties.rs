//! Random runs of the direct stores, with edits between their steps, against the reference.

use proptest::prelude::*;

use super::actions::{Action, any_action, apply, check_blocks, check_summaries, follow};
use super::{Reference, any_edges, any_rule, any_rule_of_many_states, seeded};
use crate::rule::Rule;
use crate::world::{Edges, Engine, MemoryCounter, Rect, Tuning, VectorLevel, World};

fn check_on_every_vector_level(rule: Rule, edges: Edges, actions: Vec<Action>) {
    let edges = if edges.supports(rule) { edges } else { Edges::Torus { rows: 40, cols: 70 } };
    let (fresh, counter) = (World::new(rule, edges).unwrap(), MemoryCounter::default());
    let worlds = VectorLevel::available().into_iter().map(|vector| {
        let mut world = fresh.clone();
        world.set_tuning(Tuning { vector, threads: 1, engine: Engine::Direct });
        let snapshot = world.snapshot(&counter);
        (world, snapshot)
    });
    let mut worlds: Vec<_> = worlds.collect();
    let mut reference = Reference::empty(rule, edges);
    let mut saved = reference.clone();
    for action in actions {
        let action = &match action {
            // An exploding rule in an endless world would keep the reference busy for minutes.
            Action::Step(generations) if reference.edges.area().is_none() => {
                Action::Step(generations % 80)
            }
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
            assert!(
                Reference::of(world) == reference,
                "{} after {action:?}",
                world.tuning().vector.name
            );
            check_summaries(world, &reference);
            check_blocks(world, &reference, u64::MAX);
        }
        if reference.cells.len() > 4000 {
            break;
        }
    }
    drop(worlds);
    assert_eq!(counter.bytes(), 0);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn cells_and_ages_match_the_reference_on_every_vector_level(
        rule in any_rule(),
        edges in any_edges(),
        actions in prop::collection::vec(any_action(any_rule()), 1..20),
    ) {
        check_on_every_vector_level(rule, edges, actions);
    }

    #[test]
    fn many_states_match_the_reference_on_every_vector_level(
        rule in any_rule_of_many_states(),
        edges in any_edges(),
        actions in prop::collection::vec(
            any_action(prop_oneof![1 => any_rule(), 4 => any_rule_of_many_states()].boxed()),
            1..20,
        ),
    ) {
        check_on_every_vector_level(rule, edges, actions);
    }

    #[test]
    fn any_split_of_a_run_gives_the_same_world(
        rule in prop_oneof![Just(Rule::LIFE), Just("B3/S2-i34q".parse().unwrap()), Just("JvN29".parse().unwrap())],
        edges in any_edges(),
        seed in any::<u64>(),
        steps in prop::collection::vec(prop_oneof![0..12u64, 0..400u64], 1..12),
    ) {
        let mut whole = World::new(rule, edges).unwrap();
        whole.hold_directly().unwrap();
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
    for (rule, edges) in [
        ("B3/S23", "T1500,1601"),
        // It grows, so its tiles are sorted again as it runs.
        ("B2/S", "T0,0"),
        ("JvN29", "T500,401"),
        ("345/2/4", "C500,401"),
        ("B3/S2-i34q", "K1100*,1001"),
        ("B03/S23", "T0,1001"),
    ] {
        let run = |threads| {
            let mut world = World::new(rule.parse().unwrap(), edges.parse().unwrap()).unwrap();
            world.set_tuning(Tuning { threads, ..Tuning::default() });
            let soup = world.edges().area().unwrap_or(Rect::new(0, 0, 1100, 1001));
            world.fill_random(soup, 0.37, 5).unwrap();
            world.step(40).unwrap();
            let (snapshot, then) = (world.snapshot(&MemoryCounter::default()), world.clone());
            world.step(5).unwrap();
            world.restore(&snapshot);
            assert_eq!(world, then);
            world.step(61).unwrap();
            world
        };
        let alone = run(1);
        assert_eq!(alone, run(2));
        assert_eq!(alone, run(4));
    }
}
