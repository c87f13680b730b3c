//! Random edits and journeys, against a film of every state that is worked out without a `History`.

use std::collections::BTreeMap;

use proptest::prelude::*;

use super::reopened;
use crate::formats::Document;
use crate::history::{Edit, History};
use crate::progress::Progress;
use crate::rule::Rule;
use crate::world::tests::{
    Content, GLIDER, Reference, any_edges, any_rule, any_rule_of_many_states, drawn, life_with,
    seeded,
};
use crate::world::{Blend, Edges, Rect, Soup, Symmetry, Turn, World};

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

/// The cells of a block at `rect`, each as its place in the block and its key in `state`. A torus
/// cuts a block to its own size.
fn covered(state: &Reference, rect: Rect) -> Vec<((i64, i64), (i64, i64))> {
    let (rows, cols) = match state.edges {
        // What a block covers across the rarer seams is checked beside `Edges::pieces`.
        Edges::Surface(_) => {
            let cells = state.edges.pieces(rect).into_iter().flat_map(|piece| {
                let (xs, ys) =
                    (piece.rect.x..piece.rect.right(), piece.rect.y..piece.rect.bottom());
                ys.flat_map(move |y| xs.clone().map(move |x| (piece.to_block(x, y), (y, x))))
            });
            return cells.collect();
        }
        Edges::Torus { rows, cols } => (rect.height.min(rows.into()), rect.width.min(cols.into())),
        _ => (rect.height, rect.width),
    };
    let places = (0..rows as i64).flat_map(|dy| (0..cols as i64).map(move |dx| (dx, dy)));
    let key =
        |(dx, dy)| state.edges.locate(rect.x + dx, rect.y + dy).map(|(x, y)| ((dx, dy), (y, x)));
    places.filter_map(key).collect()
}

fn newborn(state: u8) -> Content {
    Content { state, age: 1 }
}

fn lay(state: &mut Reference, rect: Rect, content_at: impl Fn(i64, i64) -> Content) {
    for ((dx, dy), (y, x)) in covered(state, rect) {
        state.set(x, y, content_at(dx, dy));
    }
}

/// The seed's cells come from a world of their own, which has no other state to copy.
fn sow(state: &mut Reference, rect: Rect, soup: Soup) {
    let mut sown = World::new(state.rule, state.edges).unwrap();
    sown.fill_random(rect, soup.density, soup.seed).unwrap();
    lay(state, rect, |dx, dy| newborn(sown.state(rect.x + dx, rect.y + dy)));
}

/// Along the endless sides that get an end, cells are centred if they would not fit where they are.
fn centre(state: &mut Reference, edges: Edges) {
    let (old, new) = (state.edges.topology(), edges.topology());
    let (rows, cols) =
        (new.rows.filter(|_| old.rows.is_none()), new.cols.filter(|_| old.cols.is_none()));
    let fits = |at: i64, side: Option<u32>| side.is_none_or(|side| (0..side.into()).contains(&at));
    // Marks decide only where nothing lives.
    let mut keys: Vec<_> = state.live().into_keys().collect();
    if keys.is_empty() {
        keys.extend(state.cells.keys());
    }
    if keys.iter().all(|&(y, x)| fits(y, rows) && fits(x, cols)) {
        return;
    }
    let start = |along: fn(&(i64, i64)) -> i64, side: Option<u32>| {
        let all = || keys.iter().map(along);
        let (first, last) = (all().min().unwrap(), all().max().unwrap());
        side.map_or(0, |side| first + (last - first + 1 - i64::from(side)) / 2)
    };
    let (top, left) = (start(|key| key.0, rows), start(|key| key.1, cols));
    state.cells = state.cells.iter().map(|(&(y, x), &cell)| ((y - top, x - left), cell)).collect();
}

fn is_refused(state: &Reference, edit: &Edit) -> bool {
    match *edit {
        Edit::Paint { state: ink, .. } => u16::from(ink) >= state.rule.states(),
        Edit::Rule(rule) => !state.edges.supports(rule),
        Edit::Edges(edges) => !edges.supports(state.rule),
        _ => false,
    }
}

/// What the edits of [`any_edit`] do, a cell at a time.
fn edited(before: &Reference, edit: &Edit) -> Reference {
    let mut state = before.clone();
    let cells_in = |rect: Rect| {
        let cell = |(place, (y, x))| (place, before.get(x, y));
        let cells: BTreeMap<_, _> = covered(before, rect).into_iter().map(cell).collect();
        move |dx: i64, dy: i64| cells.get(&(dx, dy)).copied().unwrap_or_default()
    };
    match *edit {
        Edit::Paint { ref cells, state: ink } => {
            for rect in cells.iter().map(|&(x, y)| Rect::new(x, y, 1, 1)) {
                let age = before.age_kept(cells_in(rect)(0, 0), ink);
                lay(&mut state, rect, |_, _| Content { state: ink, age });
            }
        }
        Edit::Place { x, y, .. } => lay(&mut state, Rect::new(x, y, 3, 3), |dx, dy| {
            newborn((GLIDER.as_bytes()[(4 * dy + dx) as usize] == b'o').into())
        }),
        Edit::Move { from, x, y, .. } => {
            let (lifted, turned) = (cells_in(from), Rect::new(x, y, from.height, from.width));
            lay(&mut state, from, |_, _| Content::default());
            lay(&mut state, turned, |dx, dy| lifted(dy, from.height as i64 - 1 - dx));
        }
        Edit::Invert(rect) => {
            let cells = cells_in(rect);
            lay(&mut state, rect, |dx, dy| newborn((cells(dx, dy).age == 0).into()));
        }
        Edit::Clear(rect) => lay(&mut state, rect, |_, _| Content::default()),
        Edit::ClearOutside(rect) => {
            state.cells.clear();
            lay(&mut state, rect, cells_in(rect));
        }
        // Only the outside, as the inside may be refused.
        Edit::Advance { rect, .. } => {
            let waiting = cells_in(rect);
            lay(&mut state, rect, |_, _| Content::default());
            let strobes = state.edges.area().is_none()
                && state.rule.background(0) != state.rule.background(1);
            state.step(1 + u64::from(strobes));
            state.generation = before.generation;
            for ((dx, dy), (y, x)) in covered(before, rect) {
                if waiting(dx, dy).state != 0 {
                    state.set(x, y, waiting(dx, dy));
                }
            }
        }
        Edit::Fill(rect, soup) => sow(&mut state, rect, soup),
        Edit::Rule(rule) => state.set_rule(rule),
        Edit::Edges(edges) => {
            centre(&mut state, edges);
            state.set_edges(edges);
        }
        Edit::Restart { rule, edges, soup } => {
            state = Reference::empty(rule, edges);
            if let Some((rect, soup)) = soup {
                sow(&mut state, rect, soup);
            }
        }
    }
    state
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
        (rect(), prop_oneof![0..2u8, 0..2u8, 2..7u8])
            .prop_map(|(r, state)| Edit::Paint { cells: vec![(r.x, r.y), (r.x + 1, r.y)], state }),
        rect().prop_map(move |r| Edit::Place { pattern: drawn(GLIDER), x: r.x, y: r.y, blend }),
        rect().prop_map(move |from| Edit::Move {
            from,
            turn: Some(Turn::Clockwise),
            x: from.y,
            y: from.x,
            blend
        }),
        prop_oneof![
            rect().prop_map(Edit::Invert),
            rect().prop_map(|rect| Edit::Advance { rect, inside: false })
        ],
        prop_oneof![rect().prop_map(Edit::Clear), rect().prop_map(Edit::ClearOutside)],
        (rect(), soup()).prop_map(|(rect, soup)| Edit::Fill(rect, soup)),
        prop_oneof![any_rule(), any_rule_of_many_states()].prop_map(Edit::Rule),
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
        let edges = Edges::Torus { rows: 30, cols: 50 };
        let mut world = life_with(edges, ".oo/oo./.o.", 20, 20);
        world.set_generation(7);
        let cells = [(20, 21), (20, 22), (21, 20), (21, 21), (22, 21)].map(|key| (key, Content::NEWBORN)).into();
        let start = Reference { rule: Rule::LIFE, edges, generation: 7, cells };
        let mut film = Film { states: vec![start], at: 0 };
        let (mut undone, mut redone) = (Vec::new(), Vec::new());
        let mut history = History::new(Document::new(world), budget);
        history.least_work = 0;
        for action in actions {
            let mut goal = None;
            if let Action::Edit(edit) = &action && is_refused(&film.states[film.at], edit) {
                prop_assert!(history.edit(edit.clone(), None, &Progress::default()).is_err());
                continue;
            }
            match &action {
                Action::Run(by) => film.seek(film.at + by),
                Action::Back(by) => film.seek(film.at.saturating_sub(*by)),
                Action::Seek(index) => film.seek(index.index(film.states.len())),
                Action::Edit(edit) => {
                    let expected = edited(&film.states[film.at], edit);
                    history.edit(edit.clone(), None, &Progress::default()).unwrap();
                    undone.push(film.clone());
                    redone.clear();
                    if matches!(edit, Edit::Restart { .. }) {
                        film.at = 0;
                    }
                    film.states.truncate(film.at);
                    film.states.push(expected);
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
