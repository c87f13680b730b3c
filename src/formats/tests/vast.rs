//! Worlds that only a tree can hold, and the `TREE` section.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::{assert_refused, encoded, opened, try_open};
use crate::catalog;
use crate::formats::fuzzing::{pack_as_trees, pack_sections, unpack_sections};
use crate::formats::timeline::{Branch, TimedEdit};
use crate::formats::{self, Document, Format, ReadOptions, Timeline};
use crate::progress::Progress;
use crate::rule::Rule;
use crate::world::tests::seeded;
use crate::world::{Blend, Edges, Edit, Engine, Pattern, Rect, Tuning, World};

/// Of both packings, with states, with marks, and with a background that alternates or stays lit.
const RULES: [&str; 7] =
    ["B3/S23", "B36/S23", "B3/S2-i34q", "345/2/4", "LifeHistory", "B017/S01", "B0123478/S34678"];

fn plane(rule: Rule, engine: Engine) -> World {
    let mut world = World::new(rule, Edges::Plane).unwrap();
    world.set_tuning(Tuning { engine, ..world.tuning() });
    world
}

fn gun_at(generation: u64) -> World {
    let mut world = plane(Rule::LIFE, Engine::HashLife);
    world.place(&catalog::find("gosper").unwrap().pattern, 0, 0).unwrap();
    world.step(generation).unwrap();
    world
}

/// With ages from an edit, and from runs under two rules.
pub fn sample_of_trees() -> Vec<u8> {
    let mut world = plane(Rule::LIFE, Engine::HashLife);
    (0..3).for_each(|x| world.set_age(x, 0, 9).unwrap());
    world.step(2).unwrap();
    world.set_rule("23/3/3".parse().unwrap()).unwrap();
    world.step(1).unwrap();
    pack_as_trees(&Document::new(world))
}

fn has_trees(file: &[u8]) -> bool {
    unpack_sections(file).windows(8).any(|bytes| bytes == b"\n--\nTREE")
}

#[derive(Clone, Debug)]
enum Action {
    Jump(u64),
    Soup(i64, i64, u64),
    Age(i64, i64, u64),
    Clear(i64, i64),
    Rule(&'static str),
    Reopen,
}

fn any_action() -> impl Strategy<Value = Action> {
    let place = || -40..40i64;
    prop_oneof![
        4 => (1..70u64).prop_map(Action::Jump),
        2 => (place(), place(), any::<u64>()).prop_map(|(x, y, seed)| Action::Soup(x, y, seed)),
        2 => (place(), place(), 0..1u64 << 50).prop_map(|(x, y, age)| Action::Age(x, y, age)),
        1 => (place(), place()).prop_map(|(x, y)| Action::Clear(x, y)),
        1 => select(&RULES[..]).prop_map(Action::Rule),
        2 => Just(Action::Reopen),
    ]
}

impl Action {
    fn apply(&self, world: &mut World) {
        match *self {
            Self::Jump(generations) => world.step(generations).unwrap(),
            Self::Soup(x, y, seed) => world.fill_random(Rect::new(x, y, 14, 9), 0.4, seed).unwrap(),
            Self::Age(x, y, age) => world.set_age(x, y, age).unwrap(),
            Self::Clear(x, y) => world.clear(Rect::new(x, y, 20, 20)),
            Self::Rule(rule) => world.set_rule(rule.parse().unwrap()).unwrap(),
            Self::Reopen => {}
        }
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn neither_the_engine_nor_a_trip_through_trees_changes_a_file(
        rule in select(&RULES[..]),
        actions in vec(any_action(), 1..12),
    ) {
        let [mut direct, mut tree] = [Engine::Direct, Engine::HashLife]
            .map(|engine| Document::new(plane(rule.parse().unwrap(), engine)));
        let options = ReadOptions { engine: Engine::HashLife, ..ReadOptions::default() };
        let start = [Action::Soup(-7, -4, 1), Action::Jump(1)];
        for action in start.iter().chain(&actions).chain([&Action::Reopen]) {
            action.apply(&mut direct.world);
            action.apply(&mut tree.world);
            if let Action::Reopen = action {
                let file = pack_as_trees(&tree);
                prop_assert!(has_trees(&file) || tree.world.occupied_count() == 0);
                tree = try_open(file, &options).unwrap().document;
                for format in [Format::Lichen, Format::Macrocell, Format::Rle] {
                    prop_assert_eq!(encoded(&tree, format), encoded(&direct, format));
                }
            }
        }
    }
}

#[test]
fn a_gun_at_thirty_trillion_is_a_small_file_with_its_ages() {
    const GENERATION: u64 = 30_000_000_000_000;
    let document = Document::new(gun_at(GENERATION));
    let (file, notices) = encoded(&document, Format::Lichen);
    assert!(file.len() < 1 << 20 && notices.is_empty(), "{} bytes, {notices:?}", file.len());
    let world = opened(file).document.world;
    assert_eq!(world.wide_population(), 36 + u128::from(GENERATION) / 6);
    // The gun repeats every 30 generations, but for those cells of its blocks that never die.
    let (near, young) = (Rect::new(-5, -5, 90, 90), gun_at(3000));
    let age_later = |age| if age == 3001 { GENERATION + 1 } else { age };
    let wanted = young.cells_in(near).map(|cell| (cell.x, cell.y, age_later(cell.age)));
    assert!(world.cells_in(near).map(|cell| (cell.x, cell.y, cell.age)).eq(wanted));
    assert_eq!(world.oldest(), GENERATION + 1);
}

#[test]
fn a_timeline_holds_a_vast_start_and_a_vast_stamp() {
    let origin = gun_at(1 << 40);
    let pattern = Pattern::from_region(&origin, origin.bounds().unwrap()).unwrap();
    let edit = Edit::Place { pattern, x: 0, y: -1000, blend: Blend::Add };
    let mut document = Document::new(origin.clone());
    edit.apply(&mut document.world, &Progress::default()).unwrap();
    let timeline = Timeline {
        origin,
        edits: vec![TimedEdit { parent: Some(0), generation: 1 << 40, edit }],
        present: Branch { last_node: 1, end: 1 << 40, plot: [].into(), bookmarks: <_>::default() },
        reached: Some(1),
        undo: Vec::new(),
        redo: Vec::new(),
    };
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.lichen");
    formats::save_with_timeline(&document, Some(&timeline), &path, &Progress::default()).unwrap();
    let again = Document::open(path).unwrap();
    let Timeline { mut origin, edits, .. } = *again.timeline.unwrap();
    assert_eq!(origin.oldest(), (1 << 40) + 1);
    edits[0].edit.apply(&mut origin, &Progress::default()).unwrap();
    assert_eq!(origin.wide_population(), 2 * timeline.origin.wide_population());
    assert!(origin.same_cells(&again.document.world));
}

#[test]
fn an_earlier_rule_from_a_file_is_saved_with_the_past() {
    let table = "@RULE Still\n@TABLE\nn_states:2\nneighborhood:Moore\nsymmetries:none";
    let mut document = opened(format!("x = 2, y = 2, rule = Still\n2o$2o!\n{table}")).document;
    let world = &mut document.world;
    world.set_tuning(Tuning { engine: Engine::HashLife, ..world.tuning() });
    world.step(50).unwrap();
    world.set_rule(Rule::LIFE).unwrap();
    world.step(7).unwrap();
    let file = pack_as_trees(&document);
    assert!(has_trees(&file));
    assert_eq!(opened(file).document.world.age(1, 1), 58);
}

#[test]
fn cells_that_only_a_tree_has_room_for_open_at_the_same_budget() {
    let small = ReadOptions { memory_budget: 2 << 20, ..ReadOptions::default() };
    let mut document = Document::new(gun_at(600_000));
    assert_eq!(encoded(&document, Format::Lichen).0[8], 1);
    document.world.set_memory_budget(small.memory_budget);
    for format in [Format::Lichen, Format::Rle, Format::Life106, Format::Macrocell] {
        let (file, notices) = encoded(&document, format);
        assert!(!notices.concat().contains("memory"), "{notices:?}");
        let mut world = try_open(file, &small).unwrap().document.world;
        assert!(world.same_cells(&document.world), "{format:?}");
        assert_eq!(world.oldest(), if format == Format::Lichen { 600_001 } else { 1 });
        assert_eq!(world.step(30), Ok(()));
    }
}

#[test]
fn a_format_that_lists_cells_refuses_a_vast_world_and_names_another() {
    let document = Document::new(gun_at(1 << 50));
    for format in [Format::Rle, Format::Datafile, Format::Plaintext, Format::Life106] {
        let message = document.write(format, Vec::new()).unwrap_err().to_string();
        assert!(message.contains("too many") && message.contains(".mc and .lichen"), "{message}");
    }
    let again = opened(encoded(&document, Format::Macrocell).0).document;
    assert!(again.world.same_cells(&document.world));
}

/// Trees as docs/formats.md has them: one square with this first row, in the south-west corner
/// of one node of each level up to `top`, and then the roots.
fn trees(first_row: &[u8], top: usize, roots: &[u8]) -> Vec<u8> {
    let nodes = [1, 0, 0, 1, 0].repeat(top - 5);
    [&[1], first_row, &[0; 31 * 4], &nodes, &vec![0; 62 - top], roots].concat()
}

/// A world of one era, in which the trees have one mask for each edit, with no cells.
fn file_of(rule: &str, trees: &[u8], masks: u8, events: &[u8]) -> Vec<u8> {
    let rule = [&[rule.len() as u8], rule.as_bytes()].concat();
    let masks = [&[0; 58][..], &[masks], &[7, 0].repeat(masks.into())].concat();
    let (world, era) = (b"INFO\0\0\0\n--\nWRLD", b"\0\n--\nTREE\x01");
    pack_sections(&[&world[..], &rule, era, &rule, trees, &masks, events].concat())
}

const HIGHEST: &[u8] = b"\xff\xff\xff\xff\xff\xff\xff\xff\xff\x01";

#[test]
fn trees_are_read_as_documented_and_each_fault_is_named() {
    let (row, two) = ([7, 0, 0, 0], [2, 7, 1, 7, 1]);
    let blinker = trees(&row, 7, &two);
    // An edit that gives the middle cell, (-63, 32), age 40; and then two generations.
    let world = opened(file_of("B3/S23", &blinker, 1, &[2, 1, 125, 64, 40, 0, 2])).document.world;
    let cells: Vec<_> = world.cells().map(|cell| (cell.x, cell.y, cell.age)).collect();
    assert_eq!(cells, [(-64, 32, 1), (-63, 32, 42), (-62, 32, 1)]);

    let life = |trees: &[u8], events: &[u8]| file_of("B3/S23", trees, 0, events);
    for (file, words) in [
        (life(&blinker, &[0, 0]), "no length"),
        (life(&blinker, &[1, 1]), "never alternates"),
        (life(&blinker, &[3]), "kind of event"),
        (life(&blinker, &[2, 0]), "too few trees"),
        (life(&blinker, &[0, 1, 0]), "more after"),
        (life(&blinker, &[&[0], HIGHEST].concat()), "HashLife"),
        (life(&trees(&row, 7, &[1, 7, 2]), &[]), "a node"),
        (life(&trees(&row, 7, &[1, 6, 1]), &[]), "too small"),
        (life(&trees(&row, 7, &[1, 63, 0]), &[]), "a level"),
        (life(&trees(&row, 7, &[0]), &[]), "too few trees"),
        (life(&trees(&row, 62, &[1, 62, 1]), &[]), "end of space"),
        (life(HIGHEST, &[]), "memory budget"),
        (file_of("B3/S23", &blinker, 1, &[2, 1, 0, 0, 1]), "not old"),
        (file_of("B3/S23", &blinker, 1, &[&[2, 1], HIGHEST, &[0, 5]].concat()), "end of space"),
        (file_of("23/3/3", &trees(&[1, 0, 0, 0, 3], 7, &two), 0, &[0, 1]), "state"),
        (file_of("B3/S23:T9,9", &blinker, 0, &[0, 1]), "edges"),
        (file_of("R2,C0,S6-9,B7-8", &blinker, 0, &[0, 1]), "HashLife"),
    ] {
        assert_refused(file, &[words]);
    }
}

#[test]
fn a_past_that_leaves_space_gives_no_panic() {
    // Under this rule a domino sends one of its own each way at the speed of light.
    let domino = trees(&[3, 0, 0, 0], 7, &[2, 7, 1, 7, 1]);
    let run = [&[0, 0xfe], &HIGHEST[1..]].concat();
    let world = opened(file_of("B2a/S", &domino, 0, &run)).document.world;
    assert_eq!((world.population(), world.age(-64, 32), world.oldest()), (2, 1, 1));
}

#[test]
fn a_search_through_a_past_with_no_end_can_be_stopped() {
    let seed = trees(&[0b1011, 0, 0, 0], 7, &[2, 7, 1, 7, 1]);
    let run = [&[0][..], &[0x80; 5], &[1]].concat();
    let document = opened(file_of("B12/S1", &seed, 0, &run)).document;
    let cancelled = Progress::default();
    cancelled.cancel();
    assert!(document.world.oldest_unless(&cancelled).is_err());
    for format in Format::WRITABLE {
        let error = formats::write(&document, format, Vec::new(), &cancelled).unwrap_err();
        assert!(error.is_cancelled(), "{error}");
    }
}
