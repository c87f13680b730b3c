//! Histories through a file and back.

use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::{make, recorded, reopened, soup_history};
use crate::formats::fuzzing::{pack_sections, unpack_sections};
use crate::formats::{self, Document, Format, Info, ReadOptions};
use crate::history::fuzzing::check_timeline;
use crate::history::{Edit, History};
use crate::progress::Progress;
use crate::rule::Rule;
use crate::world::tests::{GLIDER, drawn, life_with, seeded};
use crate::world::{Blend, Edges, Pattern, Rect, Soup, Symmetry, Tuning, Turn, World, WorldError};

fn glider_history(x: i64) -> History {
    History::new(Document::new(life_with(Edges::Plane, GLIDER, x, 0)), 1 << 20)
}

/// Every kind of edit, with steps to undo and to redo, and edits later than the present.
fn busy_history() -> History {
    let mut history = glider_history(0);
    let (rect, blend) = (Rect::new(-3, 2, 9, 7), Blend::Add);
    let soup = Soup { density: 0.3, seed: 5, symmetry: Symmetry::QuarterTurn };
    let stamp = Edit::Place { pattern: drawn(GLIDER), x: -9, y: 4, blend };
    history.describe(Info { name: "Busy".into(), ..Info::default() }, None);
    for edit in [
        Edit::Paint { cells: vec![(5, -5), (6, -5)], state: 1 },
        stamp.clone(),
        stamp,
        Edit::Fill(rect, soup),
        Edit::Move { from: rect, turn: Some(Turn::Clockwise), x: 1, y: -2, blend },
        Edit::Invert(rect),
        Edit::Advance { rect, inside: false },
        Edit::ClearOutside(rect),
        Edit::Rule(Rule::from_masks(0b100_1000, 0b1100)),
        Edit::Edges(Edges::Torus { rows: 9, cols: 30 }),
        Edit::Clear(Rect::new(0, 0, 2, 2)),
        Edit::Restart { rule: Rule::LIFE, edges: Edges::Plane, soup: Some((rect, soup)) },
    ] {
        history.seek(history.generation() + 1).unwrap();
        make(&mut history, edit);
    }
    history.undo();
    history.seek(4).unwrap();
    history
}

#[test]
fn all_that_can_be_reached_comes_back() {
    let view = |history: &History| {
        let edits: Vec<_> = history.edits().map(|edit| format!("{edit:?}")).collect();
        let names = [history.undo_name(), history.redo_name()].map(|name| name.map(str::to_owned));
        (
            history.document().clone(),
            history.span(),
            history.plot().samples().to_vec(),
            edits,
            names,
        )
    };
    let mut kept = busy_history();
    let mut again = reopened(&kept);
    assert_eq!((view(&again), again.world().work()), (view(&kept), 0));
    assert_ne!(again.revision_here(), again.revision());
    for turn in [History::redo, History::undo] {
        while let Some(generation) = turn(&mut kept) {
            assert_eq!(turn(&mut again), Some(generation));
            kept.seek(generation).unwrap();
            again.seek(generation).unwrap();
            assert_eq!(view(&again), view(&kept));
        }
    }
    assert_eq!(again.document(), glider_history(0).document());
}

#[test]
fn states_come_back_in_the_origin_the_stamps_and_the_strokes() {
    let read = |text: &str| Document::read(text.as_bytes()).unwrap().document;
    let mut origin = read("x = 6, y = 2, rule = LifeSuper\n3A.pA$2.D2.F!");
    origin.world.set_age(1, 0, 77).unwrap();
    let mut stamp = read("x = 3, y = 1, rule = 345/2/9\nBCH!").world;
    stamp.set_age(1, 0, 5).unwrap();
    let pattern = Pattern::from_world(&stamp).unwrap();
    let mut kept = History::new(origin, 1 << 20);
    for edit in [
        Edit::Paint { cells: vec![(9, 9), (9, 10)], state: 22 },
        Edit::Place { pattern, x: 20, y: 0, blend: Blend::Add },
        Edit::Rule("345/2/4".parse().unwrap()),
    ] {
        kept.seek(kept.generation() + 1).unwrap();
        make(&mut kept, edit);
    }
    let mut again = reopened(&kept);
    for generation in [3, 2, 1, 0] {
        kept.seek(generation).unwrap();
        again.seek(generation).unwrap();
        assert_eq!(again.world(), kept.world());
    }
    again.seek(2).unwrap();
    let world = again.world();
    assert_eq!([(9, 9), (21, 0), (22, 0)].map(|(x, y)| world.state(x, y)), [22, 3, 8]);
    assert_eq!(world.age(21, 0), 5);
}

#[test]
fn a_record_is_saved_on_another_thread_and_a_cancel_leaves_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("recovery.lichen");
    std::fs::write(&path, "old").unwrap();
    let (record, cancelled) = (busy_history().record(), Progress::default());
    cancelled.cancel();
    let result = std::thread::scope(|scope| scope.spawn(|| record.save(&path, &cancelled)).join());
    assert!(result.unwrap().unwrap_err().is_cancelled());
    assert_eq!(std::fs::read(path).unwrap(), b"old");
}

#[test]
fn a_history_with_no_past_is_version_1() {
    let (history, mut plain) = (glider_history(0), Vec::new());
    history.document().write(Format::Lichen, &mut plain).unwrap();
    assert_eq!((plain[8], recorded(&history)), (1, plain));
}

#[test]
fn the_tuning_and_the_opened_world_outlast_a_rewind() {
    let mut history = soup_history(0);
    history.seek(200).unwrap();
    let mut opened = Document::read(&recorded(&history)[..]).unwrap();
    opened.document.world.set_tuning(Tuning { threads: 77, ..Tuning::default() });
    let mut again = History::open(opened, 0);
    again.seek(0).unwrap();
    again.seek(200).unwrap();
    let world = again.world();
    assert_eq!((world, world.tuning().threads, world.work()), (history.world(), 77, 0));
}

#[test]
fn cells_that_flew_past_the_limit_are_kept_in_a_timeline() {
    let mut history = glider_history(999_999_999_999_999_990);
    history.seek(100).unwrap();
    let far = history.world().clone();
    let mut later = History::new(Document::new(far.clone()), 0);
    later.seek(200).unwrap();
    let mut again = reopened(&later);
    assert_eq!(again.world(), later.world());
    again.seek(100).unwrap();
    assert_eq!(again.world(), &far);
}

#[test]
fn a_timeline_that_outweighs_the_budget_leaves_the_present_world() {
    let mut history = glider_history(0);
    make(&mut history, Edit::Paint { cells: vec![(9, 9); 400_000], state: 1 });
    let small = ReadOptions { memory_budget: 1 << 20, ..ReadOptions::default() };
    let opened = formats::read(&recorded(&history)[..], "test", &small).unwrap();
    assert_eq!((&opened.document, opened.timeline.is_none()), (history.document(), true));
    assert!(opened.notices[0].contains("timeline is too large"));
}

#[test]
fn a_world_that_fills_its_budget_is_recovered_within_it() {
    let mut world = World::new(Rule::LIFE, Edges::Torus { rows: 240, cols: 240 }).unwrap();
    world.fill_random(Rect::new(0, 0, 240, 240), 0.3, 1).unwrap();
    let pattern = Pattern::from_world(&world).unwrap();
    world.set_memory_budget(200_000);
    let mut history = History::new(Document::new(world), 0);
    make(&mut history, Edit::Place { pattern, x: 0, y: 0, blend: Blend::Add });
    history.seek(1 << 40).unwrap();
    let tight = ReadOptions { memory_budget: 200_000, ..ReadOptions::default() };
    let again = History::open(formats::read(&recorded(&history)[..], "test", &tight).unwrap(), 0);
    assert_eq!((again.world(), again.undo_name()), (history.world(), Some("stamp")));
}

/// An empty plane at generation 5, from one at 0, with this timeline.
fn with_timeline(timeline: &[u8]) -> Result<History, String> {
    let world =
        |generation: u8| [b"WRLD\x06B3/S23", &[generation][..], b"\n--\nCELL\0\n--\n"].concat();
    let plain = [b"INFO\0\0\0\n--\n", &world(5)[..], &world(0), b"time", timeline].concat();
    let opened = Document::read(&pack_sections(&plain)[..]).map_err(|error| error.to_string())?;
    Ok(History::open(opened, 0))
}

#[test]
fn a_timeline_that_cannot_be_is_refused() {
    // One edit, a clearing after the origin at generation 3; its branch; no steps; an empty plot.
    let sound = [1, 1, 3, 3, 0, 0, 1, 1, 1, 5, 2, 0, 0, 0, 0];
    assert_eq!(with_timeline(&sound).unwrap().edits().count(), 1);
    for (at, byte, words) in [
        (1, 2, "names an edit"),
        (1, 0, "does not follow"),
        (2, 6, "ends before"),
        (3, 99, "newer Lichen"),
        (8, 2, "names an edit"),
        (9, 4, "not on its timeline"),
        (10, 1, "not on its timeline"),
        (13, 1, "names a sample"),
    ] {
        let mut timeline = sound;
        timeline[at] = byte;
        let message = with_timeline(&timeline).err().unwrap();
        assert!(message.contains(words), "byte {at}: {message}");
    }
}

#[test]
fn a_vast_edit_from_a_file_meets_the_budget() {
    let vast = [0xff, 0xff, 0xff, 0xff, 0x7f];
    let inversion = [&[1, 1, 3, 5, 0, 0][..], &vast, &vast, &[1, 5, 2, 0, 0, 0, 0]].concat();
    let mut history = with_timeline(&inversion).unwrap();
    assert!(matches!(history.seek(4), Err(WorldError::Memory { .. })));
    assert_eq!(history.seek(2), Ok(()));
}

fn mutated_sections() -> impl Strategy<Value = Vec<u8>> {
    let plain = unpack_sections(&recorded(&busy_history()));
    let extreme = |low: u8, rest: u8| [&[low][..], &[rest; 8], &[1]].concat();
    let numbers = prop_oneof![
        (0..14u8).prop_map(|small| vec![small]),
        select(vec![extreme(0xff, 0xff), extreme(0xfe, 0xff), extreme(0x80, 0x80)]),
    ];
    prop::collection::vec((any::<Index>(), numbers), 1..3).prop_map(move |changes| {
        let mut bytes = plain.clone();
        for (place, number) in changes {
            let at = place.index(bytes.len());
            bytes.splice(at..=at, number);
        }
        bytes
    })
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn no_mutation_of_a_timeline_breaks_a_history(sections in mutated_sections()) {
        check_timeline(&sections);
    }
}

#[test]
fn each_rule_file_of_a_timeline_comes_back_from_one_copy() {
    let [three, four] = [3, 4].map(|states| {
        let table = format!("@TABLE\nn_states:{states}\nneighborhood:Moore\nsymmetries:none");
        Rule::from_file(&format!("@RULE OneName\n{table}")).unwrap()
    });
    let mut history = glider_history(0);
    let restart =
        Edit::Restart { rule: four, edges: Edges::Torus { rows: 9, cols: 9 }, soup: None };
    for edit in [Edit::Rule(three), restart, Edit::Rule(three), Edit::Rule(Rule::LIFE)] {
        make(&mut history, edit);
    }
    let plain = unpack_sections(&recorded(&history));
    assert_eq!(String::from_utf8_lossy(&plain).matches("@RULE OneName").count(), 2);
    let mut again = reopened(&history);
    for rule in [three, four, three] {
        let generation = again.undo().unwrap();
        again.seek(generation).unwrap();
        assert_eq!(again.world().rule(), rule);
    }
}
