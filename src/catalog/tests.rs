//! Runs every built-in pattern against its claim, with nothing from `analysis`.

use std::collections::{BTreeSet, HashSet};
use std::ops::RangeInclusive;

use super::{Circuit, Entry, GROUPS, PATTERNS, Query, entries, find, made_for, search};
use crate::rule::{NAMED, Rule};
use crate::world::{Edges, World};

type Cells = BTreeSet<(i64, i64)>;

fn cells(world: &World) -> Cells {
    world.cells().map(|cell| (cell.x, cell.y)).collect()
}

fn shifted(cells: &Cells, dx: i64, dy: i64) -> Cells {
    cells.iter().map(|&(x, y)| (x + dx, y + dy)).collect()
}

fn world_of(name: &str) -> World {
    let entry = find(name).unwrap();
    entry.pattern.to_world(entry.rule).unwrap()
}

fn after(world: &World, generations: u64) -> World {
    let mut world = world.clone();
    world.step(generations).unwrap();
    world
}

/// The claim that a periodic pattern ought to make, from its first return.
fn periodic_behaviour(mut world: World) -> String {
    let states_from = |world: &World, left: i64, top: i64| -> Vec<_> {
        world.cells().map(|cell| (cell.x - left, cell.y - top, cell.state)).collect()
    };
    let first = states_from(&world, 0, 0);
    let (period, dx, dy) = (1..=300)
        .find_map(|period| {
            world.step(1).unwrap();
            let bounds = world.bounds()?;
            (states_from(&world, bounds.x, bounds.y) == first).then_some((
                period,
                bounds.x.abs(),
                bounds.y.abs(),
            ))
        })
        .expect("it returns");
    let distance = dx.max(dy);
    if distance == 0 {
        return match period {
            1 => "still life".to_owned(),
            _ => format!("period {period}"),
        };
    }
    let common = (1..=distance).rfind(|n| distance % n == 0 && period % n == 0).unwrap();
    let is_oblique = dx != dy && dx.min(dy) > 0;
    if is_oblique {
        return format!("({distance},{})c/{period} oblique", dx.min(dy));
    }
    let speed = match (distance / common, period / common) {
        (1, 1) => "c".to_owned(),
        (1, time) => format!("c/{time}"),
        (cells, time) => format!("{cells}c/{time}"),
    };
    let slope = if dx == dy { "diagonal" } else { "orthogonal" };
    match common {
        1 => format!("{speed} {slope}"),
        _ => format!("{speed} {slope}, period {period}"),
    }
}

/// Whether twelve generations leave each cell in place, or carry it along as part of a ship.
fn is_ash(world: &World) -> bool {
    let mut moves = vec![(0, 0), (6, 0), (-6, 0), (0, 6), (0, -6), (12, 0)];
    moves.extend([(3, 3), (3, -3), (-3, 3), (-3, -3)]);
    let later = after(world, 12);
    later.population() == world.population()
        && cells(world)
            .iter()
            .all(|(x, y)| moves.iter().any(|(dx, dy)| later.age(x + dx, y + dy) > 0))
}

fn check_growth(entry: &Entry, period: usize) {
    // The population's own period differs where the engine is its own mirror image halfway
    // through, or leaves debris of period 3.
    let period = match entry.name {
        "block-layer" | "five-by-five" | "thin-line" => period / 2,
        "puffer-train" => period / 2 * 3,
        _ => period,
    };
    // A spacefiller gains more each period, so it is the gain's own gain that is steady.
    let (warm_up, order) = if entry.name == "max" { (100, 3) } else { (8000, 2) };
    let mut world = after(&world_of(entry.name), warm_up);
    let populations: Vec<i64> = (0..4 * period + 16)
        .map(|_| {
            world.step(1).unwrap();
            world.population() as i64
        })
        .collect();
    let is_steady = |lag: usize| {
        let mut values = populations.clone();
        for _ in 0..order {
            values = values.windows(lag + 1).map(|w| w[lag] - w[0]).collect();
        }
        values.iter().all(|&value| value == 0)
    };
    assert!(populations[period] > populations[0], "{}", entry.name);
    let least = (1..=period).find(|&lag| period.is_multiple_of(lag) && is_steady(lag));
    assert_eq!(least, Some(period), "{}", entry.name);
}

#[test]
fn every_pattern_does_what_it_claims() {
    for entry in entries() {
        let (name, world) = (entry.name, world_of(entry.name));
        let number = |prefix| -> Option<u64> { entry.behaviour.strip_prefix(prefix)?.parse().ok() };
        if let Some(period) = number("grows with period ") {
            check_growth(entry, period as usize);
        } else if let Some(claim) = entry.behaviour.strip_prefix("grows to ") {
            let (population, generation) = claim.split_once(" cells at generation ").unwrap();
            let grown = after(&world, generation.parse().unwrap());
            assert_eq!(grown.population().to_string(), population, "{name}");
        } else if let Some(end) = number("dies at generation ") {
            let last = after(&world, end - 1);
            assert!(last.population() > 0, "{name}");
            assert_eq!(after(&last, 1).population(), 0, "{name}");
        } else if let Some(end) = number("settles at generation ") {
            let last = after(&world, end - 1);
            assert!(!is_ash(&last), "{name} settles sooner");
            assert!(is_ash(&after(&last, 1)), "{name} settles later");
            assert!(is_ash(&after(&last, 2000)), "{name} stirs again");
        } else {
            assert_eq!(periodic_behaviour(world), entry.behaviour, "{name}");
        }
    }
}

#[test]
fn every_file_is_listed_once_with_its_words() {
    assert_eq!(PATTERNS.dirs().count(), GROUPS.len());
    for file in PATTERNS.dirs().flat_map(include_dir::Dir::files) {
        let name = file.path().file_stem().unwrap().to_str().unwrap();
        let entry = find(name).unwrap_or_else(|| panic!("{name} is malformed"));
        assert!(!entry.title.is_empty() && entry.description.ends_with('.'));
        let header = format!(
            "x = {}, y = {}, rule = {}",
            entry.pattern.width(),
            entry.pattern.height(),
            entry.rule
        );
        assert!(file.contents_utf8().unwrap().contains(&header), "{name}");
        assert_eq!(entry.rule != Rule::LIFE, entry.group == "Other rules");
    }
    let names: HashSet<_> = entries().iter().map(|entry| entry.name).collect();
    assert_eq!(names.len(), entries().len());
    assert!(names.len() >= 80);
}

#[test]
fn the_classics_are_in_their_groups() {
    for (group, names) in [
        ("Stills", "block beehive loaf boat"),
        ("Oscillators", "blinker toad beacon pulsar pentadecathlon"),
        ("Spaceships", "glider lwss MWSS Hwss"),
        ("Generators", "gosper"),
        ("Methuselahs", "r-pentomino acorn diehard lidka"),
    ] {
        for name in names.split(' ') {
            assert_eq!(find(name).unwrap().group, group);
        }
    }
    assert!(find("unicorn").is_none());
}

#[test]
fn the_glider_crosses_a_corner_of_a_torus_and_comes_back() {
    let mut world = World::new(Rule::LIFE, Edges::Torus { rows: 10, cols: 10 }).unwrap();
    world.place(&find("glider").unwrap().pattern, 6, 6).unwrap();
    let start = cells(&world);
    assert_eq!(start, [(7, 6), (8, 7), (6, 8), (7, 8), (8, 8)].into());
    assert_eq!(cells(&after(&world, 16)), shifted(&start, -6, -6));
    assert_eq!(cells(&after(&world, 40)), start);
}

#[test]
fn the_gun_makes_a_glider_every_30_generations() {
    let mut world = world_of("gosper");
    let gun = cells(&world);
    for made in 1..=10 {
        world.step(30).unwrap();
        assert!(gun.is_subset(&cells(&world)));
        let mut stream = World::new(Rule::LIFE, Edges::Plane).unwrap();
        for &(x, y) in cells(&world).difference(&gun) {
            stream.set_age(x, y, 1).unwrap();
        }
        assert_eq!(stream.population(), 5 * made);
        assert_eq!(cells(&after(&stream, 4)), shifted(&cells(&stream), 1, 1));
    }
}

#[test]
fn every_eater_swallows_a_glider_unharmed() {
    let glider = cells(&world_of("glider"));
    for entry in entries().iter().filter(|entry| entry.group == "Eaters") {
        let eater = world_of(entry.name);
        let eats = |(sign_x, sign_y): (i64, i64), lane: i64| {
            let mut world = eater.clone();
            for (x, y) in shifted(&glider, lane - 30, -30) {
                world.set_age(x * sign_x, y * sign_y, 1).unwrap();
            }
            after(&world, 200).same_cells(&eater)
        };
        let headings = [(1, 1), (1, -1), (-1, 1), (-1, -1)];
        let mut shots = headings.into_iter().flat_map(|h| (-14..14).map(move |lane| (h, lane)));
        assert!(shots.any(|(heading, lane)| eats(heading, lane)), "{}", entry.name);
    }
}

fn life_with(cells: &Cells) -> World {
    let mut world = World::new(Rule::LIFE, Edges::Plane).unwrap();
    set(&mut world, cells, 1);
    world
}

fn set(world: &mut World, cells: &Cells, age: u64) {
    for &(x, y) in cells {
        world.set_age(x, y, age).unwrap();
    }
}

/// Those of the cells that belong to gliders with nothing near them.
fn gliders(all: &Cells) -> Cells {
    let around = |&(x, y): &(i64, i64)| -> Cells {
        all.iter().filter(|cell| cell.0.abs_diff(x).max(cell.1.abs_diff(y)) <= 2).copied().collect()
    };
    let flies = |group: &Cells| {
        let later = cells(&after(&life_with(group), 4));
        [(1, 1), (1, -1), (-1, 1), (-1, -1)].iter().any(|&(x, y)| later == shifted(group, x, y))
    };
    all.iter().map(around).filter(|group| group.len() == 5 && flies(group)).flatten().collect()
}

/// Whether an input at each of these generations gives its output, and leaves the part as it was
/// with only gliders beside it.
fn passes(entry: &Entry, circuit: &Circuit, starts: &[u64]) -> bool {
    /// By this age a Herschel has fired its first glider, and is taken away as if by a next conduit.
    const TAKEN: u64 = 24;
    let (part, input) = (world_of(entry.name), circuit.input.cells().collect());
    let output: Cells = circuit.output.cells().collect();
    let grown = cells(&after(&life_with(&output), TAKEN));
    let end = starts[starts.len() - 1] + circuit.delay + 500;
    let passes_taking = |taken: &Cells| {
        let mut world = part.clone();
        for now in 0..end {
            let began = |ago| starts.iter().any(|start| start + ago == now);
            if began(0) {
                set(&mut world, &input, 1);
            }
            for (ago, expected) in [(circuit.delay, &output), (circuit.delay + TAKEN, &grown)] {
                if began(ago) && !expected.is_subset(&cells(&world)) {
                    return false;
                }
            }
            if began(circuit.delay + TAKEN) {
                set(&mut world, taken, 0);
            }
            world.step(1).unwrap();
        }
        let (all, unharmed) = (cells(&world), cells(&after(&part, end)));
        unharmed.is_subset(&all) && gliders(&(&all - &unharmed)) == &all - &unharmed
    };
    // Some conduits need that glider to clear up, and others are faster if it is eaten.
    passes_taking(&grown) || passes_taking(&(&grown - &gliders(&grown)))
}

#[test]
fn every_reflector_and_conduit_is_credited_and_passes_its_signal_on() {
    for entry in entries() {
        let (name, is_part) = (entry.name, ["Reflectors", "Conduits"].contains(&entry.group));
        assert_eq!(entry.circuit.is_some(), is_part, "{name}");
        let Some(circuit) = &entry.circuit else { continue };
        let (_, year) = entry.discoverer.as_ref().unwrap().rsplit_once(", ").unwrap();
        assert!(year.trim_end_matches('s').parse::<u32>().unwrap() >= 1970, "{name}");
        assert!(passes(entry, circuit, &[0]), "{name}");
        assert!(passes(entry, circuit, &[0, circuit.repeat]), "{name} is slower");
        let input = shifted(&circuit.input.cells().collect(), -circuit.input.x, -circuit.input.y);
        let is_built_in = ["glider", "herschel"].iter().any(|name| input == cells(&world_of(name)));
        assert_eq!(is_built_in, !["f166", "lx200"].contains(&name), "{name}");
    }
}

#[test]
fn the_snark_needs_its_43_generations_and_its_own_lane() {
    let snark = find("snark").unwrap();
    let mut circuit = snark.circuit.clone().unwrap();
    assert_eq!([42, 43].map(|gap| passes(snark, &circuit, &[0, gap])), [false, true]);
    circuit.input.x += 1;
    assert!(!passes(snark, &circuit, &[0]));
}

#[test]
fn a_search_ranks_names_first_and_needs_every_word() {
    let found = |text| search(&Query::new(text)).iter().map(|e| e.name).collect::<Vec<_>>();
    assert_eq!(found("eater")[..4], ["eater", "eater-5", "eater-2", "eater-3"]);
    assert!(found("eater").contains(&"worker-bee"));
    for (text, first) in [
        (" Eater 2", "eater-2"),
        ("ship", "ship"),
        ("ant", "ant"),
        ("lightweight", "lwss"),
        ("gun gosper", "gosper"),
        ("c/4 diagonal", "glider"),
        ("playle", "snark"),
    ] {
        assert_eq!(found(text)[0], first, "{text}");
    }
    assert_eq!(found("eater unicorn"), [""; 0]);
    assert_eq!(found(" ").len(), entries().len());
}

#[test]
fn named_rules_are_distinct_and_cover_the_patterns() {
    let rules: HashSet<String> = NAMED.iter().map(|named| named.rule().to_string()).collect();
    assert_eq!(rules.len(), NAMED.len());
    for rule in ["B3/S23", "B36/S23", "B35678/S5678", "B3678/S34678", "B2/S"] {
        assert!(rules.contains(rule), "{rule}");
    }
    for entry in entries() {
        assert!(rules.contains(&entry.rule.to_string()), "{}", entry.name);
    }
}

#[test]
fn every_named_rule_beyond_plain_life_like_ones_has_a_pattern() {
    for named in NAMED {
        let rule = named.rule();
        let is_plain = rule.is_totalistic() && !rule.is_born(0);
        // Listing a pattern builds its rule, and these would slow every start.
        let is_slow = ["JvN29", "Nobili32", "Hutton32"].contains(&named.name);
        assert!(is_plain || made_for(rule).next().is_some() != is_slow, "{}", named.name);
    }
    let names = |rule: &str| made_for(rule.parse().unwrap()).map(|e| e.name).collect::<Vec<_>>();
    assert_eq!(names("B2/S34H"), ["hex-p12", "hex-p48"]);
    assert_eq!(names("B2/S34"), [""; 0]);
}

#[test]
fn the_letter_becomes_four_letters() {
    let world = world_of("fredkin-f");
    let copies = [(8, 0), (-8, 0), (0, 8), (0, -8)].map(|(x, y)| shifted(&cells(&world), x, y));
    assert_eq!(cells(&after(&world, 8)), copies.into_iter().flatten().collect());
}

#[test]
fn only_a_pattern_of_holes_needs_the_plane() {
    let needy = entries().iter().filter(|entry| entry.needs_plane());
    assert_eq!(needy.map(|entry| entry.name).collect::<Vec<_>>(), ["anti-gun"]);
}

/// The generations, up to 36, in which an electron's head is at the right-hand end of a row.
fn arrivals(mut world: World, row: i64) -> Vec<u64> {
    let end = world.bounds().unwrap().right() - 1;
    let has_arrived = |_: &u64| {
        world.step(1).unwrap();
        world.state(end, row) == 1
    };
    (1..=36).filter(has_arrived).collect()
}

#[test]
fn the_clock_ticks_and_only_one_diode_conducts() {
    assert_eq!(arrivals(world_of("wire-clock"), 1), [9, 19, 29]);
    assert_eq!(arrivals(world_of("wire-diodes"), 1), [2, 12, 22, 32]);
    assert_eq!(arrivals(world_of("wire-diodes"), 5), [0; 0]);
}

#[test]
fn the_gates_combine_their_clocks() {
    for (name, row, passes_both) in [("wire-or", 3, true), ("wire-xor", 4, false)] {
        let without = |clock: RangeInclusive<i64>| -> BTreeSet<u64> {
            let mut world = world_of(name);
            for (x, y) in cells(&world).into_iter().filter(|(x, y)| *x < 10 && clock.contains(y)) {
                world.set_age(x, y, 0).unwrap();
            }
            arrivals(after(&world, 36), row).into_iter().collect()
        };
        let (upper, lower) = (without(3..=8), without(0..=2));
        assert_eq!((upper.len(), lower.len(), (&upper & &lower).len()), (3, 2, 1), "{name}");
        let expected = if passes_both { &upper | &lower } else { &upper ^ &lower };
        assert_eq!(arrivals(world_of(name), row), Vec::from_iter(expected), "{name}");
    }
}

#[test]
fn the_ant_builds_a_highway() {
    let mut world = after(&world_of("ant"), 10_200);
    let ant = |world: &World| world.cells().find(|cell| cell.state > 1).unwrap();
    for _ in 0..10 {
        let (before, population) = (ant(&world), world.population());
        world.step(104).unwrap();
        let now = ant(&world);
        assert_eq!((now.x.abs_diff(before.x), now.y.abs_diff(before.y)), (2, 2));
        assert_eq!((now.state, world.population()), (before.state, population + 12));
    }
}

#[test]
fn history_remembers_where_the_r_pentomino_began_and_went() {
    let (start, mut life) = (world_of("history-r"), world_of("r-pentomino"));
    let mut visited = cells(&life);
    for _ in 0..100 {
        life.step(1).unwrap();
        visited.extend(cells(&life));
    }
    let history = after(&start, 100);
    let from_state = |least: u8| -> Cells {
        let found = history.occupied_cells().filter(|cell| cell.state >= least);
        found.map(|cell| (cell.x, cell.y)).collect()
    };
    assert_eq!((from_state(1), from_state(3)), (visited, cells(&start)));
}
