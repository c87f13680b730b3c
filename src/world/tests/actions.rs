//! Random things to do to a world and to the reference, and the checks that they then agree.

use std::collections::BTreeMap;

use proptest::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::random::any_edges;
use super::reference::{Content, Reference};
use crate::rule::Rule;
use crate::world::{Edges, Pattern, Rect, Run, World};

#[derive(Clone, Debug)]
pub enum Action {
    Step(u64),
    Cells {
        x: i64,
        y: i64,
        bits: u64,
        state: u8,
        age: u64,
    },
    /// A block from under `rule`, of its first `states` states.
    Paste {
        rect: Rect,
        rule: Rule,
        states: u16,
        seed: u64,
    },
    Soup {
        rect: Rect,
        seed: u64,
    },
    Rule(Rule),
    Edges(Edges),
    Generation(u64),
    Snapshot,
    Restore,
}

pub fn any_action(rule: BoxedStrategy<Rule>) -> impl Strategy<Value = Action> {
    let place = || -8..80i64;
    let age = prop_oneof![0..3u64, 0..200u64, 0..u64::MAX - 10_000];
    let state = prop_oneof![Just(0), Just(1), Just(1), 1..8u8, any::<u8>()];
    let bits = prop_oneof![Just(0b111), Just(1), any::<u64>()];
    prop_oneof![
        3 => (1..10u64).prop_map(Action::Step),
        4 => (1..20u64).prop_map(|fours| Action::Step(4 * fours)),
        // Long enough to use up a chunk's marks.
        1 => (250..300u64).prop_map(Action::Step),
        3 => (place(), place(), bits, state, age).prop_map(|(x, y, bits, state, age)| Action::Cells { x, y, bits, state, age }),
        3 => (place(), place(), rule.clone(), prop_oneof![2..8u16, Just(256)], any::<u64>()).prop_map(|(x, y, rule, states, seed)| {
            Action::Paste { rect: Rect::new(x, y, 12, 10), rule, states, seed }
        }),
        2 => (place(), place(), any::<u64>()).prop_map(|(x, y, seed)| Action::Soup { rect: Rect::new(x, y, 9, 9), seed }),
        1 => rule.prop_map(Action::Rule),
        1 => any_edges().prop_map(Action::Edges),
        1 => (0..1u64 << 60).prop_map(Action::Generation),
        2 => Just(Action::Snapshot),
        1 => Just(Action::Restore),
    ]
}

impl Action {
    /// Moved inside a rarer surface, as the reference sees only one cell past its seams.
    pub fn inside(self, edges: Edges) -> Self {
        let (Edges::Surface(_), region) = (edges, edges.region()) else { return self };
        let home = |x: i64, y: i64| {
            let along = |at: i64, start, end| if start == 0 { at.rem_euclid(end) } else { at };
            (along(x, region.x, region.right()), along(y, region.y, region.bottom()))
        };
        let cut = |rect: Rect| {
            let (x, y) = home(rect.x, rect.y);
            Rect { x, y, ..rect }.intersection(region).unwrap()
        };
        match self {
            Self::Cells { x, y, bits, state, age } => {
                let (x, y) = home(x, y);
                Self::Cells {
                    x,
                    y,
                    bits: bits & u64::MAX >> (64 - (region.right() - x).min(64)),
                    state,
                    age,
                }
            }
            Self::Soup { rect, seed } => Self::Soup { rect: cut(rect), seed },
            Self::Paste { rect, rule, states, seed } => {
                Self::Paste { rect: cut(rect), rule, states, seed }
            }
            other => other,
        }
    }
}

/// A state that the rule has.
fn within(rule: Rule, state: u8) -> u8 {
    (u16::from(state) % rule.states()) as u8
}

/// Random states and ages in a block at the origin.
fn scattered(rect: Rect, rule: Rule, states: u16, seed: u64) -> Reference {
    let (mut block, mut random) =
        (Reference::empty(rule, Edges::Plane), Xoshiro256PlusPlus::seed_from_u64(seed));
    for (x, y) in offsets(rect) {
        let state =
            random.random_range(0..states.min(rule.states())) as u8 * random.random_range(0..2);
        block.set(x, y, Content { state, age: random.random_range(0..4) });
    }
    block
}

fn offsets(rect: Rect) -> impl Iterator<Item = (i64, i64)> {
    (0..rect.height as i64).flat_map(move |y| (0..rect.width as i64).map(move |x| (x, y)))
}

pub fn apply(action: &Action, world: &mut World) {
    match *action {
        Action::Step(generations) => world.step(generations).unwrap(),
        Action::Cells { x, y, bits, state, age } => {
            world.set_state_bits(x, y, bits, within(world.rule(), state), age).unwrap();
        }
        Action::Paste { rect, rule, states, seed } => {
            let mut source = World::holder(rule);
            for ((y, x), Content { state, age }) in scattered(rect, rule, states, seed).cells {
                source.set_state(x, y, state, age).unwrap();
            }
            let pattern = Pattern::from_region(&source, Rect { x: 0, y: 0, ..rect }).unwrap();
            world.place(&pattern, rect.x, rect.y).unwrap();
        }
        Action::Soup { rect, seed } => world.fill_random(rect, 0.4, seed).unwrap(),
        Action::Rule(rule) => {
            assert_eq!(world.set_rule(rule).is_ok(), world.edges().supports(rule));
        }
        Action::Edges(edges) => {
            assert_eq!(world.set_edges(edges).is_ok(), edges.supports(world.rule()));
        }
        Action::Generation(generation) => world.set_generation(generation),
        Action::Snapshot | Action::Restore => {}
    }
}

/// It never sees the world under test, or it would copy that world's mistakes.
pub fn follow(action: &Action, reference: &mut Reference) {
    match *action {
        Action::Step(generations) => reference.step(generations),
        Action::Paste { rect, rule, states, seed } => {
            let block = scattered(rect, rule, states, seed);
            // A block is cut to the size of a torus.
            let laid = match reference.edges {
                Edges::Torus { rows, cols } => {
                    Rect::new(0, 0, rect.width.min(cols.into()), rect.height.min(rows.into()))
                }
                _ => rect,
            };
            for (x, y) in offsets(laid) {
                reference.set(rect.x + x, rect.y + y, block.get(x, y).converted(reference.rule));
            }
        }
        Action::Cells { x, y, bits, state, age } => {
            let state = within(reference.rule, state);
            (0..64)
                .filter(|bit| bits >> bit & 1 == 1)
                .for_each(|bit| reference.set(x + bit, y, Content { state, age }));
        }
        Action::Soup { rect, seed } => {
            let mut soup = World::new(reference.rule, reference.edges).unwrap();
            soup.fill_random(rect, 0.4, seed).unwrap();
            for (x, y) in
                (rect.x..rect.right()).flat_map(|x| (rect.y..rect.bottom()).map(move |y| (x, y)))
            {
                reference.set(x, y, Content { state: soup.state(x, y), age: 1 });
            }
        }
        Action::Rule(rule) if reference.edges.supports(rule) => reference.set_rule(rule),
        Action::Edges(edges) if edges.supports(reference.rule) => reference.set_edges(edges),
        Action::Generation(generation) => reference.generation = generation,
        Action::Rule(_) | Action::Edges(_) | Action::Snapshot | Action::Restore => {}
    }
}

fn bounds<'a>(keys: impl Iterator<Item = &'a (i64, i64)> + Clone) -> Option<Rect> {
    let (xs, ys) = (keys.clone().map(|key| key.1), keys.map(|key| key.0));
    let corners = xs.clone().min().zip(ys.clone().min()).zip(xs.max().zip(ys.max()));
    corners.map(|(first, last)| Rect::spanning(first, last))
}

fn cells_of(run: Run) -> impl Iterator<Item = ((i64, i64), u8)> {
    (0..run.len as i64).map(move |i| ((run.y, run.x + i), run.state))
}

pub fn check_summaries(world: &World, reference: &Reference) {
    let (live, all) = (reference.live(), &reference.cells);
    assert!(world.cells().map(|cell| ((cell.y, cell.x), cell.age)).eq(live.clone()));
    assert_eq!(world.population(), live.len() as u64);
    assert_eq!(world.oldest(), live.values().copied().max().unwrap_or(0));
    assert_eq!(world.has_ages(), world.oldest() > 1);
    assert_eq!(
        (world.bounds(), world.occupied_bounds()),
        (bounds(live.keys()), bounds(all.keys()))
    );
    assert!(world.runs().flat_map(cells_of).eq(live.keys().map(|&key| (key, 1))));
    assert!(
        world
            .occupied_runs()
            .flat_map(cells_of)
            .eq(all.iter().map(|(&key, cell)| (key, cell.state)))
    );
    let mut counts = vec![0; usize::from(reference.rule.states()) - 1];
    for cell in all.values() {
        counts[usize::from(cell.state) - 1] += 1;
    }
    assert_eq!(world.state_counts(), counts);
    let negative = if world.background() { 0x1ff } else { 0 };
    for (&(y, x), &cell) in all.iter().take(8) {
        assert_eq!(Content { state: world.state(x, y), age: world.age(x, y) }, cell);
        if reference.rule.states() == 2 {
            assert_eq!(world.block(x, y), reference.block(x, y) ^ negative);
        }
    }
}

/// Ages are checked as far as `cap`.
pub fn check_blocks(world: &World, reference: &Reference, cap: u64) {
    let capped = |state, age: u64| Content { state, age: age.min(cap) };
    let mut drawn = BTreeMap::new();
    world.blocks(Rect::EVERYWHERE, 1, cap, |cell| {
        drawn.insert((cell.y, cell.x), capped(cell.state, cell.oldest));
    });
    let cells = reference.cells.iter().map(|(&key, cell)| (key, capped(cell.state, cell.age)));
    assert_eq!(drawn, cells.collect());
    let (mut population, mut oldest) = (0, 0);
    world.blocks(Rect::EVERYWHERE, 8, cap, |block| {
        let square = (block.y..block.y + 8)
            .flat_map(|y| reference.cells.range((y, block.x)..(y, block.x + 8)));
        let cells = || square.clone().map(|(_, cell)| cell);
        let lowest_live = cells().filter(|cell| cell.age > 0).map(|cell| cell.state).min();
        let state = lowest_live.or_else(|| cells().map(|cell| cell.state).max()).unwrap_or(0);
        assert_eq!((block.population as usize, block.state), (cells().count(), state));
        (population, oldest) = (population + block.population as usize, oldest.max(block.oldest));
    });
    assert_eq!((population, oldest.min(cap)), (reference.cells.len(), world.oldest().min(cap)));
    let (mut drawn, mut wanted) = (BTreeMap::new(), BTreeMap::new());
    world.blocks(Rect::EVERYWHERE, 16, cap, |block| {
        *drawn.entry((block.y >> 4, block.x >> 4)).or_insert(0) += block.population;
    });
    drawn.retain(|_, population| *population > 0);
    reference.cells.keys().for_each(|(y, x)| *wanted.entry((y >> 4, x >> 4)).or_insert(0) += 1);
    assert_eq!(drawn, wanted);
}
