//! Larger than Life against its plain meaning, a cell at a time.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::engine::{MemoryCounter, Tuning, TurnoverCounter, VectorLevel};
use crate::rule::{FarRule, FarShape, Kind, Rule, Tiling};
use crate::world::{Edges, Rect, World, WorldError};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Held {
    state: u8,
    age: u64,
}

/// By row and column.
type Cells = BTreeMap<(i64, i64), Held>;

fn cells(world: &World) -> Cells {
    world
        .cells()
        .map(|cell| ((cell.y, cell.x), Held { state: cell.state, age: cell.age }))
        .collect()
}

/// What the world should hold at (x, y) a generation on.
fn next_at(world: &World, state_at: &dyn Fn(i64, i64) -> u8, x: i64, y: i64) -> Option<Held> {
    let (rule, is_endless) = (world.rule(), world.edges() == Edges::Plane);
    let [flip, flip_next] =
        [0, 1].map(|later| u8::from(is_endless && rule.background(world.generation() + later)));
    let state = rule.next_state((x, y), &|dx, dy| state_at(x + dx, y + dy) ^ flip) ^ flip_next;
    let age = if state == world.state(x, y) { world.age(x, y) + 1 } else { 1 };
    (state != 0).then_some(Held { state, age })
}

/// The states in and round `rect`, copied so that they are quick to read.
fn states_round(world: &World, rect: Rect) -> impl Fn(i64, i64) -> u8 + use<> {
    let reach = i64::from(world.rule().range());
    let (left, top, width) = (rect.x - reach, rect.y - reach, rect.width as i64 + 2 * reach);
    let state = |x: i64, y: i64| match world.edges() {
        Edges::Torus { rows, cols } => {
            world.state(x.rem_euclid(cols.into()), y.rem_euclid(rows.into()))
        }
        _ => world.state(x, y),
    };
    let rows = top..top + rect.height as i64 + 2 * reach;
    let states: Vec<_> =
        rows.flat_map(|y| (left..left + width).map(move |x| state(x, y))).collect();
    move |x, y| states[((y - top) * width + x - left) as usize]
}

/// Every cell that may be live a generation on.
fn scope(world: &World) -> Rect {
    if let Some((rows, cols)) = world.edges().size() {
        return Rect::new(0, 0, cols.into(), rows.into());
    }
    let (live, reach) = (world.bounds().unwrap_or(Rect::new(0, 0, 1, 1)), world.rule().range());
    let (before, both) = (i64::from(reach), 2 * u64::from(reach));
    Rect::new(live.x - before, live.y - before, live.width + both, live.height + both)
}

fn next(world: &World) -> Cells {
    let rect = scope(world);
    let state_at = states_round(world, rect);
    let row = |y| (rect.x..rect.x + rect.width as i64).map(move |x| (y, x));
    let all = (rect.y..rect.y + rect.height as i64).flat_map(row);
    all.filter_map(|(y, x)| Some(((y, x), next_at(world, &state_at, x, y)?))).collect()
}

/// A world for each vector level, and one that shares its rounds among threads.
struct Twins(Vec<World>);

impl Twins {
    fn of(world: &World) -> Self {
        let levels = VectorLevel::available();
        let alone = levels.iter().map(|&vector| Tuning { vector, threads: 1, ..Tuning::default() });
        let tuned = |tuning| {
            let mut twin = world.clone();
            twin.set_tuning(tuning);
            twin
        };
        Self(
            alone
                .chain([Tuning { vector: levels[0], threads: 3, ..Tuning::default() }])
                .map(tuned)
                .collect(),
        )
    }

    fn step(&mut self, generations: u64) {
        for _ in 0..generations {
            let expected = next(&self.0[0]);
            for world in &mut self.0 {
                world.step(1).unwrap();
                let found = cells(world);
                let differs = |key: &&(i64, i64)| found.get(key) != expected.get(key);
                let wrong = expected.keys().chain(found.keys()).find(differs);
                assert_eq!(wrong, None, "row and column, in {world:?} {:?}", world.tuning());
            }
        }
    }
}

fn any_shape(random: &mut StdRng, range: u32, states: u16, which: usize) -> FarShape {
    let area = (2 * range as usize + 1).pow(2);
    let tiling = *[Tiling::Squares, Tiling::Hexagons, Tiling::Triangles].choose(random).unwrap();
    let mut weighted = |weights: RangeInclusive<i8>, states: u16| FarShape::Weighted {
        weights: (0..area).map(|_| random.random_range(weights.clone())).collect(),
        state_weights: (0..states)
            .map(|state| random.random_range(0..16) * u8::from(state > 0))
            .collect(),
        tiling,
    };
    match which.checked_sub(FarShape::NAMED.len()) {
        None => FarShape::NAMED[which].clone(),
        Some(0) => weighted(-1..=2, 0),
        Some(1) => weighted(0..=7, 0),
        Some(2) => weighted(-60..=127, states),
        Some(_) => FarShape::Custom {
            cells: (0..area).map(|cell| cell != area / 2 && random.random_bool(0.6)).collect(),
            tiling,
        },
    }
}

const SHAPES: usize = FarShape::NAMED.len() + 4;

fn barren(range: u32, states: u16, shape: FarShape) -> FarRule {
    let (birth, survival) = (Vec::new(), Vec::new());
    FarRule { range, states, counts_itself: false, birth, survival, shape, is_hrot: false }
}

/// A rule whose intervals lie where a soup's counts do.
fn any_rule(random: &mut StdRng, range: u32, which: usize) -> Rule {
    let states = *[2, 2, 2, 3, 5, 256].choose(random).unwrap();
    let mut far = barren(range, states, any_shape(random, range, states, which));
    let has_birth_0 = states == 2 && random.random_bool(0.4);
    let (most, intervals) = (far.most().max(1), *[1, 1, 3].choose(random).unwrap());
    let mut interval = || {
        let start = random.random_range(1..=most.div_ceil(2));
        start..=if random.random_bool(0.2) {
            most
        } else {
            start + random.random_range(0..=most / 3)
        }
    };
    far.birth = (0..intervals).map(|_| interval()).collect();
    far.survival = (0..intervals).map(|_| interval()).collect();
    if has_birth_0 {
        far.birth[0] = 0..=*far.birth[0].start();
    }
    far.counts_itself = !has_birth_0 && random.random();
    // Some weights allow no Birth 0.
    Rule::far(far).unwrap_or_else(|_| any_rule(random, range, which))
}

fn any_edges(random: &mut StdRng, rule: Rule, which: usize) -> Edges {
    let [rows, cols] = [(); 2].map(|()| *[1, 1, 31, 32, 33, 47, 64, 65].choose(random).unwrap());
    [Edges::Plane, Edges::Torus { rows, cols }, Edges::Bounded { rows, cols }][which]
        .fitted_to(rule)
}

/// Scatters cells of many states and ages over as much of `rect` as the world has.
fn scatter(world: &mut World, rect: Rect, random: &mut StdRng) {
    let (density, last) = (random.random_range(0.2..0.7), (world.rule().states() - 1) as u8);
    for y in rect.y..rect.y + rect.height as i64 {
        for x in rect.x..rect.x + rect.width as i64 {
            if random.random_bool(density) && world.edges().locate(x, y).is_some() {
                let state = *[1, 1, 1, 1, 1, 1, 2.min(last), last].choose(random).unwrap();
                world.set_state(x, y, state, random.random_range(1..400)).unwrap();
            }
        }
    }
}

#[test]
fn every_shape_follows_its_plain_meaning_on_every_surface() {
    let random = &mut StdRng::seed_from_u64(1970);
    for (shape, surface) in
        (0..SHAPES).flat_map(|shape| (0..3).map(move |surface| (shape, surface)))
    {
        for range in [random.random_range(1..3), random.random_range(2..5)] {
            let rule = any_rule(random, range, shape);
            let mut world = World::new(rule, any_edges(random, rule, surface)).unwrap();
            world.set_generation(random.random_range(0..2));
            scatter(&mut world, Rect::new(-9, -5, 44, 24), random);
            let mut twins = Twins::of(&world);
            twins.step(3);
            let (edit, seed) = (Rect::new(28, 29, 6, 5), random.random());
            for world in &mut twins.0 {
                scatter(world, edit, &mut StdRng::seed_from_u64(seed));
            }
            twins.step(2);
        }
    }
}

/// Too many cells see too many others to check them all.
#[test]
fn long_ranges_follow_their_plain_meaning_at_sampled_cells() {
    let random = &mut StdRng::seed_from_u64(1971);
    let named = (0..FarShape::NAMED.len()).map(|shape| (shape, [9, 17, 33, 40][shape % 4]));
    let boxes = [7, 8, 11, 12, 31, 32, 47, 48, 127, 128, 500].map(|range| (0, range));
    let others = [(1, 190), (13, 140), (SHAPES - 2, 12), (SHAPES - 1, 35)];
    for (case, (shape, range)) in named.chain(boxes).chain(others).enumerate() {
        let mut far = barren(range, 2, any_shape(random, range, 2, shape));
        // Bands so narrow that a count which is a little wrong will show.
        let (most, bands) = (far.most(), if case % 2 == 0 { 24 } else { 200 });
        let width = most.div_ceil(2 * bands);
        let starts = (1..=most).step_by(2 * width as usize);
        far.birth = starts.map(|start| start..=most.min(start + width - 1)).collect();
        far.survival = far.birth.iter().map(|band| band.start() - 1..=band.end() - 1).collect();
        let rule = Rule::far(far).unwrap();
        let (rows, cols) = (2 * range + 37, 300);
        let edges = [Edges::Plane, Edges::Torus { rows, cols }, Edges::Bounded { rows, cols }];
        let mut world = World::new(rule, edges[(case + 1) % 3].fitted_to(rule)).unwrap();
        let soup =
            if world.edges() == Edges::Plane { Rect::new(-50, -7, 90, 70) } else { scope(&world) };
        world.fill_random(soup, 0.5, case as u64).unwrap();

        let (rect, mut twins) = (scope(&world), Twins::of(&world));
        let state_at = states_round(&world, rect);
        twins.0.iter_mut().for_each(|twin| twin.step(1).unwrap());
        for sample in 0..(3_000_000 / (2 * range + 1).pow(2)).clamp(12, 400) {
            let mut along = |length: u64, is_at_end: bool| match sample {
                ..4 => (length as i64 - 1) * i64::from(is_at_end),
                _ => random.random_range(0..length as i64),
            };
            let x = rect.x + along(rect.width, sample % 2 == 1);
            let y = rect.y + along(rect.height, sample / 2 == 1);
            let expected = next_at(&world, &state_at, x, y).map_or(0, |held| held.age);
            assert_eq!(twins.0[0].age(x, y), expected, "({x}, {y}) in case {case}");
        }
        assert!(twins.0.iter().all(|twin| twin.same_cells(&twins.0[0])), "case {case}");
    }
}

#[test]
fn a_full_neighbourhood_does_not_overflow_its_sum() {
    for range in [7, 8, 127, 128] {
        let (most, side) = ((2 * range + 1) * (2 * range + 1), 2 * range);
        let rule = format!("R{range},C0,M1,S{most}..{most},B1..1,NM").parse().unwrap();
        let mut world = World::new(rule, Edges::Torus { rows: side, cols: side }).unwrap();
        world.fill_random(scope(&world), 1.0, 1).unwrap();
        for mut world in Twins::of(&world).0 {
            world.step(3).unwrap();
            assert_eq!((world.population(), world.oldest()), (u64::from(side * side), 4));
        }
    }
}

/// Each generation, the cell `range` to the east and south of a live cell is born.
fn leaping(range: u32) -> Rule {
    let cells = (0..(2 * range + 1).pow(2)).map(|cell| cell == 0).collect();
    let far = barren(range, 2, FarShape::Custom { cells, tiling: Tiling::Squares });
    Rule::far(FarRule { birth: vec![1..=1], ..far }).unwrap()
}

#[test]
fn a_change_wakes_chunks_as_far_as_it_is_seen() {
    for range in [2, 31, 32, 33, 70, 500] {
        let (rows, cols) = (2 * range + 45, 3 * range + 2);
        for edges in [Edges::Plane, Edges::Torus { rows, cols }] {
            let mut world = World::new(leaping(range), edges).unwrap();
            world.set_age(0, 31, 1).unwrap();
            world.step(5).unwrap();
            let (x, y) = edges.locate(5 * i64::from(range), 31 + 5 * i64::from(range)).unwrap();
            assert_eq!(cells(&world), [((y, x), Held { state: 1, age: 1 })].into());
        }
    }
}

const BOSCO: &str = "R5,C0,M1,S34..58,B34..45,NM";

/// Chunks that have been woken afresh cannot have slept through anything.
#[test]
fn sleepers_snapshots_and_counting_change_nothing() {
    let rules = [BOSCO, "R4,C0,M1,S41..81,B41..81,NM", "R2,C4,S4-8,B5-6,NC", "R2,C0,S0-5,B0-9"];
    let surfaces = [Edges::Torus { rows: 150, cols: 290 }, Edges::Bounded { rows: 97, cols: 270 }];
    for (rule, edges) in rules.into_iter().flat_map(|rule| surfaces.map(|edges| (rule, edges))) {
        let rule: Rule = rule.parse().unwrap();
        let mut world = World::new(rule, edges).unwrap();
        world.fill_random(Rect::new(200, 0, 70, 60), 0.5, 3).unwrap();
        let (mut restless, mut counted) = (world.clone(), world.clone());
        world.step(20).unwrap();
        let snapshot = world.snapshot(&MemoryCounter::default());
        world.step(7).unwrap();
        world.restore(&snapshot);
        world.step(20).unwrap();

        let mut counter = TurnoverCounter::default();
        while counted.generation() < 40 {
            counted.step_counting(&mut counter, 40 - counted.generation()).unwrap();
        }
        for _ in 0..40 {
            // A new counter wakes every chunk.
            restless.step_counting(&mut TurnoverCounter::default(), 1).unwrap();
        }
        assert!(world == restless && world == counted, "{world:?}");
        Twins(vec![world]).step(1);
    }
}

#[test]
fn a_world_at_rest_jumps_and_its_cells_age() {
    // A lone cell of the first survives; in the second, two cells change places.
    let lone: Rule = "R40,C0,M0,S0..0,B9..9,NM".parse().unwrap();
    let mut world = World::new(lone, Edges::Plane).unwrap();
    world.set_age(3, 4, 1).unwrap();
    world.step(1_000_000_000_000).unwrap();
    assert_eq!(cells(&world), [((4, 3), Held { state: 1, age: 1_000_000_000_001 })].into());

    let mut world = World::new(leaping(40), Edges::Torus { rows: 80, cols: 80 }).unwrap();
    world.set_age(3, 4, 1).unwrap();
    world.step(1_000_000_000_001).unwrap();
    assert_eq!(cells(&world), [((44, 43), Held { state: 1, age: 1 })].into());
}

#[test]
fn a_weight_for_state_0_fills_a_finite_world_and_is_refused_on_the_plane() {
    let shape = FarShape::Weighted {
        weights: vec![1; 25],
        state_weights: vec![1, 2],
        tiling: Tiling::Squares,
    };
    let far = FarRule { birth: vec![25..=27], survival: vec![40..=45], ..barren(2, 2, shape) };
    let rule = Rule::far(far).unwrap();
    assert!(World::new(rule, Edges::Plane).is_err());
    let mut twins = Twins::of(&World::new(rule, Edges::Bounded { rows: 40, cols: 70 }).unwrap());
    twins.step(1);
    assert_eq!(twins.0[0].population(), 40 * 70);
    twins.step(3);
}

#[test]
fn a_box_of_range_1_costs_what_its_generations_spelling_does() {
    let [far, near] = ["R1,C4,M1,S4..6,B2..2,NM", "345/2/4"].map(|rule| {
        let mut world = World::new(rule.parse().unwrap(), Edges::Plane).unwrap();
        world.fill_random(Rect::new(0, 0, 50, 50), 0.3, 1).unwrap();
        world.step(30).unwrap();
        world
    });
    assert!(matches!(far.rule().kind(), Kind::Far(_)));
    assert_eq!((cells(&far), far.work()), (cells(&near), near.work()));
}

#[test]
fn the_work_for_a_cell_grows_no_faster_than_the_range() {
    let work = |shape: &FarShape, range| {
        let rule = Rule::far(barren(range, 2, shape.clone())).unwrap();
        let mut world = World::new(rule, Edges::Torus { rows: 192, cols: 192 }).unwrap();
        world.fill_random(scope(&world), 0.5, 1).unwrap();
        world.step(1).unwrap();
        world.work()
    };
    for shape in FarShape::NAMED {
        // Four times the range, with sums that may be twice as wide.
        let most = if *shape == FarShape::Moore { 2 } else { 8 };
        assert!(work(shape, 48) <= most * work(shape, 12), "{shape:?}");
    }
}

#[test]
fn a_costly_generation_is_followed_by_a_chance_to_stop() {
    let mut world = World::new("R200,C0,M0,S0..0,B1..1,NC".parse().unwrap(), Edges::Plane).unwrap();
    world.set_age(0, 0, 1).unwrap();
    assert_eq!(world.step_with(1000, |_| false).unwrap(), 1);
}

#[test]
fn growth_stops_whole_at_the_budget() {
    let mut world = World::new("R60,C0,M0,S0..0,B1..9,NM".parse().unwrap(), Edges::Plane).unwrap();
    world.set_age(0, 0, 1).unwrap();
    let mut free = world.clone();
    world.set_memory_budget(600_000);
    assert!(matches!(world.step(100), Err(WorldError::Memory { .. })));
    free.step(world.generation()).unwrap();
    assert!(world.generation() > 0 && world == free);
    world.set_memory_budget(1 << 30);
    for world in [&mut world, &mut free] {
        world.step(1).unwrap();
    }
    assert!(world == free);
}
