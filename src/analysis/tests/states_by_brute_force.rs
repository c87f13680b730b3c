//! Small worlds of many states or a long range, against a search that remembers every generation.

use std::collections::HashMap;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::states::wires;
use crate::analysis::space::Space;
use crate::analysis::{Identity, Kind, confirm_repeat, identify};
use crate::progress::Progress;
use crate::rule::{Family, Rule};
use crate::world::{Edges, World};

type Random = Xoshiro256PlusPlus;

const ALL_SURFACES: &[&str] =
    &["", "Tw,h", "Pw,h", "Tw+2,h", "T0,h", "Pw,0", "Kw*,h", "Cw,h", "Sw"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Seen {
    y: i64,
    x: i64,
    state: u8,
}

fn has_trails(rule: Rule) -> bool {
    rule.states() > 2 && !rule.is_live(2)
}

/// The live cells, with their states unless those are only colours.
fn cells(world: &World) -> Vec<Seen> {
    let state = |state| if has_trails(world.rule()) { 1 } else { state };
    world.cells().map(|cell| Seen { y: cell.y, x: cell.x, state: state(cell.state) }).collect()
}

fn after(world: &World, generations: u64) -> World {
    let mut later = world.clone();
    later.step(generations).unwrap();
    later
}

enum Fate {
    Cycle { start: u64, length: u64 },
    Tame,
    Wild,
}

fn fate(world: &World) -> Fate {
    let (mut world, mut seen) = (world.clone(), HashMap::new());
    for now in 0..120 {
        if let Some(start) = seen.insert((cells(&world), world.background()), now) {
            return Fate::Cycle { start, length: now - start };
        } else if world.population() > 60 && world.edges().area().is_none() {
            return Fate::Wild;
        }
        world.step(1).unwrap();
    }
    if world.edges().area().is_none() { Fate::Tame } else { Fate::Wild }
}

fn random_world(rule: Rule, states: &[u8], suffix: &str, random: &mut Random) -> World {
    let least = if rule.family() == Family::LargerThanLife { 2 * rule.range() } else { 1 };
    let [w, h] = [(); 2].map(|()| (least + random.random_range(0..12)).to_string());
    let edges: Edges = suffix.replace('w', &w).replace('h', &h).parse().unwrap();
    let mut world = World::new(rule, edges).unwrap();
    for _ in 0..random.random_range(1..3) {
        let [left, top] = [(); 2].map(|()| random.random_range(-2..8));
        for _ in 0..random.random_range(1..12) {
            let [x, y] = [left, top].map(|first| first + random.random_range(0..4));
            if let Some((x, y)) = edges.locate(x, y) {
                world.set_state(x, y, *states.choose(random).unwrap(), 1).unwrap();
            }
        }
    }
    world
}

fn check(world: &World, fate: &Fate, identity: &Identity) {
    let all: Vec<_> = world.occupied_cells().map(|cell| (cell.x, cell.y, cell.state)).collect();
    let context = format!("{world:?} {all:?}: {identity}");
    let end = identity.settles_at.unwrap_or(0);
    let settled = after(world, end);
    if let Fate::Cycle { start, length } = *fate {
        assert_eq!(end, start, "{context}");
        assert_eq!(confirm_repeat(&settled, 6 * length, &Progress::default()), Some(length));
        match (identity.kind, identity.period) {
            (Kind::Dies, _) => assert_eq!(settled.population(), 0, "{context}"),
            (Kind::Spaceship, _) => {}
            // A ship's lap is given only if it was seen.
            (Kind::Settles, None) => assert!(length > 1, "{context}"),
            (_, period) => assert_eq!(period, Some(length), "{context}"),
        }
    } else if let (Some(period), Kind::StillLife | Kind::Oscillator | Kind::Settles) =
        (identity.period, identity.kind)
    {
        assert_eq!(cells(&after(&settled, period)), cells(&settled), "{context}");
    }
    if identity.kind == Kind::Spaceship && !Space::of(world).is_twisted() {
        let (dx, dy) = (identity.dx.unwrap(), identity.dy.unwrap());
        let mut moved = cells(world);
        for cell in &mut moved {
            (cell.x, cell.y) = world.edges().locate(cell.x + 9 * dx, cell.y + 9 * dy).unwrap();
        }
        tiny_sort::stable::sort(&mut moved);
        assert_eq!(cells(&after(world, 9 * identity.period.unwrap())), moved, "{context}");
    }

    // Each row's pattern runs alone on the plane, and together they account for the population.
    let rows = identity.census.iter().flat_map(|census| &census.rows);
    let remark = Some(Space::of(world).remark());
    if identity.census.is_none() || rows.clone().any(|row| row.name.as_deref() == remark) {
        return;
    }
    let (mut least, mut most) = (0, 0);
    for row in rows {
        let mut object = row.pattern.to_world(world.rule()).unwrap();
        let populations = [(); 120].map(|()| {
            object.step(1).unwrap();
            object.population()
        });
        least += row.count * populations.iter().min().unwrap();
        most += row.count * populations.iter().max().unwrap();
    }
    for time in [0, 1, 30, 101] {
        assert!((least..=most).contains(&after(&settled, time).population()), "{context}");
    }
}

/// Checks some worlds on each surface, and returns how many had a census of several objects.
fn check_rules(states: &[u8], surfaces: &[&str], rule: impl Fn(&mut Random) -> Rule) -> usize {
    let (mut random, mut divided) = (Random::seed_from_u64(12), 0);
    for suffix in surfaces {
        let mut checked = 0;
        while checked < 150 / surfaces.len() {
            let rule = rule(&mut random);
            let states: Vec<_> =
                states.iter().copied().filter(|&state| u16::from(state) < rule.states()).collect();
            let world = random_world(rule, &states, suffix, &mut random);
            let fate = fate(&world);
            let limit = match fate {
                Fate::Wild => continue,
                Fate::Tame => 200,
                Fate::Cycle { .. } => 10_000,
            };
            let identity = identify(&world, limit, &Progress::default()).unwrap();
            check_or_excuse(&world, &fate, &identity);
            divided += usize::from(identity.census.is_some_and(|census| census.objects() > 1));
            checked += 1;
        }
    }
    divided
}

fn check_or_excuse(world: &World, fate: &Fate, identity: &Identity) {
    let is_open = matches!(identity.kind, Kind::Unknown | Kind::Grows);
    if !is_open || matches!(fate, Fate::Cycle { .. }) {
        assert!(!is_open, "{world:?} {:?}", cells(world));
        check(world, fate, identity);
    }
}

fn one_of(rules: &[&str], random: &mut Random) -> Rule {
    rules.choose(random).unwrap().parse().unwrap()
}

#[test]
fn generations_rules_are_right_on_every_surface() {
    let rules =
        ["/2/3", "345/2/4", "23/3/3", "0235/34/5", "012/34/3", "12/2/5H", "012/2a3/4", "0123/3/4"];
    assert!(check_rules(&[1, 1, 1, 2, 3], ALL_SURFACES, |random| one_of(&rules, random)) > 10);
}

#[test]
fn history_and_super_are_right_with_and_without_walls() {
    let rules = ["LifeHistory", "LifeSuper", "B2-a/S12Super", "B0123478/S01234678History"];
    let states = [1, 1, 1, 1, 1, 3, 5, 2, 4, 6, 7, 9, 13];
    assert!(check_rules(&states, ALL_SURFACES, |random| one_of(&rules, random)) > 10);
}

#[test]
fn investigator_is_right_with_its_fixed_and_blinking_states() {
    let states: Vec<u8> = (1..21).chain([1; 60]).collect();
    let rules = ["LifeInvestigator", "B2-a/S12Investigator"];
    assert!(check_rules(&states, ALL_SURFACES, |random| one_of(&rules, random)) > 10);
}

#[test]
fn a_rule_file_is_right_on_every_surface() {
    assert!(check_rules(&[1, 2, 3, 3, 3, 3], ALL_SURFACES, |_| wires()) > 10);
}

#[test]
fn von_neumanns_rules_are_right_on_every_surface() {
    let states: Vec<u8> = (1..32).collect();
    let rules = ["JvN29", "Nobili32", "Hutton32"];
    assert!(check_rules(&states, ALL_SURFACES, |random| one_of(&rules, random)) > 10);
}

fn random_far_rule(shapes: &[&str], random: &mut Random) -> Rule {
    loop {
        let (range, states) = (random.random_range(1..4), *[0, 0, 3].choose(random).unwrap());
        let [birth, survival] = [1..7, 0..5].map(|first| {
            let first = if random.random_ratio(1, 12) { 0 } else { random.random_range(first) };
            format!("{first}..{}", first + random.random_range(0..3))
        });
        let shape = shapes.choose(random).unwrap();
        if let Ok(rule) = format!("R{range},C{states},M0,S{survival},B{birth},N{shape}").parse() {
            return rule;
        }
    }
}

#[test]
fn larger_than_life_is_right_in_many_neighbourhoods() {
    let rule = |random: &mut Random| random_far_rule(&["M", "N", "+", "X", "H", "3", "B"], random);
    assert!(check_rules(&[1, 1, 1, 2], &["", "Tw,h", "Pw,h"], rule) > 10);
}

#[test]
fn triangles_are_right_on_odd_and_even_tori() {
    let rule = |random: &mut Random| random_far_rule(&["L"], random);
    assert!(check_rules(&[1, 1, 1, 2], &["", "Tw,h", "Pw,h"], rule) > 10);
}
