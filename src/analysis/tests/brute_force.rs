//! Small worlds under random rules, against a search that remembers every generation.

use std::collections::HashMap;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::identified;
use crate::analysis::space::Space;
use crate::analysis::{Identity, Kind, decode_apgcode, identify};
use crate::progress::Progress;
use crate::rule::{Arrangement, Half, Neighbourhood, Rule};
use crate::world::tests::case_count;
use crate::world::{Edges, Pattern, Rect, World};

type Random = Xoshiro256PlusPlus;

const FAMILIES: usize = 6;

fn cells(world: &World) -> Vec<(i64, i64)> {
    world.cells().map(|cell| (cell.x, cell.y)).collect()
}

fn after(world: &World, generations: u64) -> World {
    let mut later = world.clone();
    later.step(generations).unwrap();
    later
}

/// The first generation of the cycle of true cells and its length, if they are short.
fn cycle(mut world: World) -> Option<(u64, u64)> {
    let mut seen = HashMap::new();
    for _ in 0..200 {
        let now = world.generation();
        if let Some(then) = seen.insert((cells(&world), world.background()), now) {
            return Some((then, now - then));
        }
        world.step(1).unwrap();
    }
    None
}

#[test]
fn the_start_and_length_of_a_cycle_are_exact() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(9);
    let mut checked = 0;
    for _ in 0..1000 {
        let (rows, cols) = (random.random_range(1..12), random.random_range(1..12));
        let edges = if random.random() {
            Edges::Torus { rows, cols }
        } else {
            Edges::Bounded { rows, cols }
        };
        let rule =
            Rule::from_masks(random.random::<u16>() & random.random::<u16>(), random.random());
        let mut world = World::new(rule, edges).unwrap();
        for y in 0..random.random_range(1..8) {
            world.set_bits(0, y, random.random::<u8>().into(), 1).unwrap();
        }
        let Some((start, length)) = cycle(world.clone()) else { continue };
        let identity = identified(&world);
        assert_eq!(identity.settles_at.unwrap_or(0), start, "{world:?}: {identity}");
        match identity.kind {
            Kind::Dies => assert_eq!(length, 1),
            Kind::Spaceship => assert!(length.is_multiple_of(identity.period.unwrap())),
            _ => assert_eq!(identity.period, Some(length), "{world:?}: {identity}"),
        }
        checked += 1;
    }
    assert!(checked > 800);
}

/// A rule of one family. Most are near to rules that have ships, and a few have Birth 0.
fn random_rule(family: usize, random: &mut Random) -> Rule {
    let mut pick = |rules: &[&str]| rules[random.random_range(0..rules.len())].parse().unwrap();
    let lively: Rule = pick(&[
        "B3/S23",
        "B3/S2-i34q",
        "B2-a/S12",
        "B2ace/S",
        "B2ce3ai/S1c23",
        "B017/S1",
        "B013568/S01",
        "B0123478/S01234678",
    ]);
    let mut counting = |neighbourhood| {
        let birth = random.random::<u16>() & if random.random_ratio(1, 3) { !0 } else { !3 };
        let within = (2 << Neighbourhood::size(neighbourhood)) - 1;
        Rule::counting(neighbourhood, birth & within, random.random::<u16>() & within).unwrap()
    };
    match family {
        0 => counting(Neighbourhood::Moore),
        1 => counting(Neighbourhood::Hexagonal),
        2 => counting(Neighbourhood::VonNeumann),
        3 => (0..random.random_range(0..4)).fold(lively, |rule, _| {
            let block = random.random_range(0..512);
            rule.with_arrangement(Half::of(block), Arrangement::of(block), random.random()).unwrap()
        }),
        4 => (0..random.random_range(1..6))
            .fold(lively, |rule, _| rule.with_flipped(random.random_range(0..512)).unwrap()),
        _ => Rule::wolfram(random.random::<u8>() & !1).unwrap(),
    }
}

/// A few cells at some place, perhaps across a seam, in an odd or an even generation.
fn random_world(family: usize, suffix: &str, random: &mut Random) -> World {
    let [w, h] = [(); 2].map(|()| random.random_range(1..14_u32).to_string());
    let edges = suffix.replace('w', &w).replace('h', &h).parse().unwrap();
    let mut world = World::new(random_rule(family, random), edges).unwrap();
    world.set_generation(random.random_range(0..2));
    let [left, top] = [(); 2].map(|()| random.random_range(-2..4));
    for _ in 0..random.random_range(1..14) {
        let [x, y] = [left, top].map(|first| first + random.random_range(0..5));
        if let Some((x, y)) = edges.locate(x, y) {
            world.set_age(x, y, 1).unwrap();
        }
    }
    world
}

fn has_ship(identity: &Identity) -> bool {
    let mut rows = identity.census.iter().flat_map(|census| &census.rows);
    rows.any(|row| row.apgcode.starts_with("xq"))
}

/// Holds an answer against what the world goes on to do.
fn check(world: &World, identity: &Identity) {
    let context = format!("{world:?} {:?}: {identity}", cells(world));
    let end = identity.settles_at.unwrap_or(world.generation());
    let settled = after(world, end - world.generation());
    if let Some((start, length)) = cycle(world.clone()) {
        assert_eq!(end, start, "{context}");
        match identity.kind {
            Kind::Dies => assert_eq!(settled.population(), 0, "{context}"),
            Kind::Spaceship => {}
            // A ship's lap is given only if it was seen.
            Kind::Settles if identity.period.is_none() => assert!(has_ship(identity), "{context}"),
            _ => assert_eq!(identity.period, Some(length), "{context}"),
        }
    } else if let (Some(period), false) = (identity.period, identity.kind == Kind::Spaceship) {
        assert!(after(&settled, period).same_cells(&settled), "{context}");
    }
    if identity.kind == Kind::Spaceship && !Space::of(world).is_twisted() {
        let (dx, dy) = (identity.dx.unwrap(), identity.dy.unwrap());
        let moved = cells(world).into_iter().map(|(x, y)| (x + 50 * dx, y + 50 * dy));
        let mut moved: Vec<_> = moved.map(|(x, y)| world.edges().locate(x, y).unwrap()).collect();
        tiny_sort::stable::sort_by_key(&mut moved, |&(x, y)| (y, x));
        assert_eq!(cells(&after(world, 50 * identity.period.unwrap())), moved, "{context}");
    }
    check_census(&settled, identity, &context);
}

/// Each code runs as it says on the plane, and the objects account for the population.
fn check_census(settled: &World, identity: &Identity, context: &str) {
    let Some(census) = &identity.census else {
        return;
    };
    let places = || census.rows.iter().flat_map(|row| &row.places);
    for (x, y) in cells(settled) {
        let covers = |place: &Rect| {
            let mut all = (place.y..place.bottom())
                .flat_map(|y| (place.x..place.right()).map(move |x| (x, y)));
            all.any(|(px, py)| settled.edges().locate(px, py) == Some((x, y)))
        };
        assert!(places().any(covers), "{context}");
    }
    let remark = Some(Space::of(settled).remark());
    if census.rows.iter().any(|row| row.name.as_deref() == remark) {
        return;
    }
    let (mut least, mut most) = (0, 0);
    for row in &census.rows {
        let pattern = decode_apgcode(&row.apgcode).unwrap().unwrap();
        let object = pattern.to_world(settled.rule()).unwrap();
        let (kind, rest) = row.apgcode.split_at(2);
        let period =
            if kind == "xs" { 1 } else { rest.split('_').next().unwrap().parse().unwrap() };
        let later = after(&object, period);
        assert_eq!(
            cells(Pattern::from_world(&later).unwrap().world()),
            cells(&object),
            "{context}"
        );
        assert_eq!(later.same_cells(&object), kind != "xq", "{context}");
        let populations = (0..period).map(|time| after(&object, time).population());
        least += row.count * populations.clone().min().unwrap();
        most += row.count * populations.max().unwrap();
    }
    let mut later = settled.clone();
    for _ in 0..30 {
        assert!((least..=most).contains(&later.population()), "{context}");
        later.step(7).unwrap();
    }
}

/// Checks worlds of each family on these surfaces, and returns how many had a ship.
fn check_surfaces(suffixes: &[&str], worlds: u32) -> u32 {
    let mut random = Random::seed_from_u64(11);
    let mut ships = 0;
    for (suffix, family) in suffixes.iter().flat_map(|s| (0..FAMILIES).map(move |f| (s, f))) {
        let mut checked = 0;
        while checked < worlds {
            let world = random_world(family, suffix, &mut random);
            let is_tame =
                || [12, 60, 200].into_iter().all(|time| after(&world, time).population() < 50);
            let is_endless = world.edges().area().is_none();
            if is_endless && !is_tame() || !is_endless && cycle(world.clone()).is_none() {
                continue;
            }
            let limit = if is_endless { 400 } else { 10_000 };
            let identity = identify(&world, limit, &Progress::default()).unwrap();
            if matches!(identity.kind, Kind::Unknown | Kind::Grows) {
                assert_eq!(cycle(world.clone()), None, "{world:?} {:?}", cells(&world));
                continue;
            }
            check(&world, &identity);
            ships += u32::from(has_ship(&identity));
            checked += 1;
        }
    }
    ships
}

#[test]
fn every_family_is_right_on_surfaces_that_slide_or_have_walls() {
    assert!(check_surfaces(&["Tw,h", "Pw,h", "Tw+2,h", "Tw,h-3"], 25) > 5);
}

#[test]
fn every_family_is_right_on_twisted_surfaces() {
    assert!(check_surfaces(&["Kw*,h", "Kw,h*+1", "Cw,h", "Sw"], 25) > 0);
}

#[test]
fn every_family_is_right_on_endless_surfaces() {
    assert!(check_surfaces(&["", "T0,h", "Tw,0", "P0,h", "Pw,0"], case_count(15)) > case_count(5));
}
