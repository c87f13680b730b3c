//! Births and deaths: right whoever sleeps, and free for those who do.

use proptest::prelude::*;

use super::{
    GLIDER, Reference, any_edges, any_rule, any_rule_of_many_states, drawn, life_with, seeded,
};
use crate::world::{Edges, Rect, Turnover, TurnoverCounter, World};

fn count(world: &mut World, counter: &mut TurnoverCounter, generations: usize) -> Vec<Turnover> {
    let mut rows = Vec::new();
    while rows.len() < generations {
        let done = world.step_counting(counter, (generations - rows.len()) as u64).unwrap();
        rows.extend(counter.turnovers().take(done as usize));
    }
    rows
}

fn step(reference: &mut Reference) -> Turnover {
    let before = reference.live();
    reference.step(1);
    let after = reference.live();
    let births = after.keys().filter(|key| !before.contains_key(key)).count();
    Turnover { births: births as u128, deaths: (before.len() + births - after.len()) as u128 }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn births_and_deaths_match_the_reference(
        rule in prop_oneof![any_rule(), any_rule_of_many_states()],
        edges in any_edges(),
        seed in any::<u64>(),
        steps in prop::collection::vec((0..2u64, 1..30usize), 4),
    ) {
        prop_assume!(edges.supports(rule));
        let mut world = World::new(rule, edges).unwrap();
        world.fill_random(Rect::new(12, 12, 16, 16), 0.3, seed).unwrap();
        world.fill_random(Rect::new(0, 0, 5, 5), 0.5, seed).unwrap();
        let (mut reference, mut counter) = (Reference::of(&world), TurnoverCounter::default());
        for (uncounted, counted) in steps {
            world.step(4 * uncounted).unwrap();
            reference.step(4 * uncounted);
            let expected: Vec<_> = (0..counted).map(|_| step(&mut reference)).collect();
            prop_assert_eq!(count(&mut world, &mut counter, counted), expected);
        }
    }
}

#[test]
fn sleepers_are_counted_without_a_visit() {
    let work_beside = |sleepers: i64| {
        let mut world = life_with(Edges::Plane, GLIDER, 100, 100);
        for index in 0..sleepers {
            world.place(&drawn("oo/oo"), -48 * index, -10).unwrap();
            // On its tile's last row, so that its tip is in a tile that looks empty.
            world.place(&drawn("ooo"), -48 * index + 10, -25).unwrap();
        }
        let mut counter = TurnoverCounter::default();
        count(&mut world, &mut counter, 4);
        let before = world.work();
        let changes = 2 + 2 * sleepers as u128;
        let expected = vec![Turnover { births: changes, deaths: changes }; 8000];
        assert!(count(&mut world, &mut counter, 8000) == expected);
        world.work() - before
    };
    assert_eq!(work_beside(300), work_beside(0));
}
