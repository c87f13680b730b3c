use proptest::prelude::*;

use super::{Edit, History};
use crate::formats::Document;
use crate::progress::Progress;
use crate::rule::Rule;
use crate::world::tests::{GLIDER, Reference, any_edges, any_rule, drawn, life_with, seeded};
use crate::world::{Blend, Edges, Rect, Soup, Symmetry, Turn, World, WorldError};

/// Every state of a timeline, and the one in view.
#[derive(Clone)]
struct Film {
    states: Vec<Reference>,
    at: usize,
}

impl Film {
    fn seek(&mut self, at: usize) {
        while self.states.len() <= at {
            let mut next = self.states[self.states.len() - 1].clone();
            next.step(1);
            self.states.push(next);
        }
        self.at = at;
    }
}

fn world_of(state: &Reference) -> World {
    let mut world = World::new(state.rule, state.edges).unwrap();
    world.set_generation(state.generation);
    for (&(y, x), &age) in &state.cells {
        world.set_age(x, y, age).unwrap();
    }
    world
}

#[derive(Clone, Debug)]
enum Action {
    Run(usize),
    Back(usize),
    Seek(prop::sample::Index),
    Edit(Edit),
    Reopen,
    Undo,
    Redo,
}

fn any_edit() -> impl Strategy<Value = Edit> {
    let rect = || {
        (-5..40i64, -5..40i64, 1..12u64, 1..12u64).prop_map(|(x, y, w, h)| Rect::new(x, y, w, h))
    };
    let soup =
        || any::<u64>().prop_map(|seed| Soup { density: 0.4, seed, symmetry: Symmetry::None });
    let blend = Blend::Replace;
    prop_oneof![
        (rect(), any::<bool>())
            .prop_map(|(r, alive)| Edit::Paint { cells: vec![(r.x, r.y), (r.x + 1, r.y)], alive }),
        rect().prop_map(move |r| Edit::Place { pattern: drawn(GLIDER), x: r.x, y: r.y, blend }),
        rect().prop_map(move |from| Edit::Move {
            from,
            turn: Some(Turn::Clockwise),
            x: from.y,
            y: from.x,
            blend
        }),
        rect().prop_map(Edit::Invert),
        rect().prop_map(Edit::Clear),
        (rect(), soup()).prop_map(|(rect, soup)| Edit::Fill(rect, soup)),
        any_rule().prop_map(Edit::Rule),
        any_edges().prop_map(Edit::Edges),
        (any_edges(), rect(), soup()).prop_map(|(edges, rect, soup)| Edit::Restart {
            rule: Rule::LIFE,
            edges,
            soup: Some((rect, soup))
        }),
    ]
}

fn any_action() -> impl Strategy<Value = Action> {
    prop_oneof![
        4 => prop_oneof![1..4usize, 1..60usize].prop_map(Action::Run),
        2 => (1..3usize).prop_map(Action::Back),
        3 => any::<prop::sample::Index>().prop_map(Action::Seek),
        4 => any_edit().prop_map(Action::Edit),
        2 => Just(Action::Reopen),
        3 => Just(Action::Undo),
        2 => Just(Action::Redo),
    ]
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn history_never_differs_from_keeping_every_state(
        budget in prop_oneof![Just(0), 2_000..12_000u64, Just(1 << 20)],
        actions in prop::collection::vec(any_action(), 1..40),
    ) {
        let mut world = life_with(Edges::Torus { rows: 30, cols: 50 }, ".oo/oo./.o.", 20, 20);
        world.set_generation(7);
        let mut film = Film { states: vec![Reference::of(&world)], at: 0 };
        let (mut undone, mut redone) = (Vec::new(), Vec::new());
        let mut history = History::new(Document::new(world), budget);
        history.least_work = 0;
        for action in actions {
            let mut goal = None;
            match &action {
                Action::Run(by) => film.seek(film.at + by),
                Action::Back(by) => film.seek(film.at.saturating_sub(*by)),
                Action::Seek(index) => film.seek(index.index(film.states.len())),
                Action::Edit(edit) => {
                    let mut edited = world_of(&film.states[film.at]);
                    let expected = edit.apply(&mut edited, &Progress::default());
                    prop_assert_eq!(&history.edit(edit.clone(), None, &Progress::default()), &expected);
                    if expected.is_ok() {
                        undone.push(film.clone());
                        redone.clear();
                        if matches!(edit, Edit::Restart { .. }) {
                            film.at = 0;
                        }
                        film.states.truncate(film.at);
                        film.states.push(Reference::of(&edited));
                    }
                }
                Action::Reopen => {
                    history = reopened(&history);
                    history.least_work = 0;
                }
                Action::Undo => {
                    goal = history.undo();
                    redone.extend(undone.pop().map(|earlier| std::mem::replace(&mut film, earlier)));
                }
                Action::Redo => {
                    goal = history.redo();
                    undone.extend(redone.pop().map(|later| std::mem::replace(&mut film, later)));
                }
            }
            let expected = &film.states[film.at];
            if matches!(action, Action::Run(_) | Action::Back(_) | Action::Seek(_)) {
                goal = Some(expected.generation);
            }
            // Interrupted as often as it can be, as the window does.
            while goal.is_some_and(|goal| !history.travel(goal, &mut || false).unwrap()) {}
            prop_assert!(Reference::of(history.world()) == *expected, "after {action:?}");
            let first = film.states[0].generation;
            prop_assert_eq!(history.span(), (first, first + film.states.len() as u64 - 1));
            if expected.cells.len() > 3000 {
                break;
            }
        }
    }
}

fn reopened(history: &History) -> History {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("recovery.lichen");
    history.record().save(&path, &Progress::default()).unwrap();
    History::open(Document::open(&path).unwrap(), history.budget())
}

fn soup_history(budget: u64) -> History {
    let mut world = World::new(Rule::LIFE, Edges::Torus { rows: 300, cols: 300 }).unwrap();
    world.fill_random(Rect::new(0, 0, 300, 300), 0.37, 9).unwrap();
    History::new(Document::new(world), budget)
}

#[test]
fn snapshots_fit_their_budget_and_shorten_a_seek() {
    let mut history = soup_history(250_000);
    history.seek(6000).unwrap();
    assert!(history.cache.counter.bytes() <= 250_000);
    let run = history.world().work();
    history.seek(5990).unwrap();
    assert!(history.world().work() - run < run / 4);
}

#[test]
fn a_gesture_is_one_step_of_undo() {
    let mut history = soup_history(1 << 20);
    let before = history.world().clone();
    for x in 0..5 {
        history.edit(Edit::Invert(Rect::new(x, 0, 1, 1)), Some(1), &Progress::default()).unwrap();
        history.seek(history.generation() + 1).unwrap();
    }
    let generation = history.undo().unwrap();
    history.seek(generation).unwrap();
    assert_eq!((history.world(), history.undo_name()), (&before, None));
}

#[test]
fn a_cancelled_edit_leaves_the_world_as_it_was() {
    let mut history = soup_history(1 << 20);
    history.seek(50).unwrap();
    let before = history.world().clone();
    let cancelled = Progress::default();
    cancelled.cancel();
    let fill = Edit::Fill(
        Rect::new(0, 0, 200, 200),
        Soup { density: 0.5, seed: 1, symmetry: Symmetry::None },
    );
    assert_eq!(history.edit(fill, None, &cancelled), Err(WorldError::Cancelled));
    assert_eq!((history.world(), history.undo_name()), (&before, None));
}

#[test]
fn the_plot_stays_light_and_true_after_millions_of_generations() {
    let mut history = History::new(Document::new(life_with(Edges::Plane, "oo/oo", 5, 5)), 1 << 20);
    history.seek(1_000_000_000_000).unwrap();
    let samples = history.plot().samples();
    assert!((200..1300).contains(&samples.len()));
    assert_eq!((samples[0], samples[samples.len() - 1]), ((0, 4), (1_000_000_000_000, 4)));
}
