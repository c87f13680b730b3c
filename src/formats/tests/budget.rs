//! What was saved opens at the same budget, and what is read stays within it.

use std::io::{self, Read, Write};

use flate2::Compression;
use flate2::write::GzEncoder;
use proptest::prelude::*;
use proptest::sample::select;

use super::{encoded, opened, try_open};
use crate::formats::{self, Document, Format, ReadOptions};
use crate::rule::Rule;
use crate::world::tests::seeded;
use crate::world::{Edges, Rect, World, WorldError};

fn within(memory_budget: u64) -> ReadOptions {
    ReadOptions { memory_budget, ..ReadOptions::default() }
}

/// The world that `run` makes under the least budget at which it succeeds.
fn at_tightest_budget(run: impl Fn(u64) -> Result<World, WorldError>) -> World {
    let (mut refused, mut enough) = (0, 1 << 20);
    while enough - refused > 1 {
        let budget = u64::midpoint(refused, enough);
        *(if run(budget).is_ok() { &mut enough } else { &mut refused }) = budget;
    }
    run(enough).unwrap()
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn what_was_saved_opens_at_the_tightest_budget_of_its_run(
        (edges, generations) in select(vec![
            (Edges::Plane, 3),
            (Edges::Plane, 300),
            (Edges::Bounded { rows: 70, cols: 50 }, 100_000),
            (Edges::Torus { rows: 72, cols: 72 }, 10_000),
        ]),
        seed: u64,
    ) {
        let document = Document::new(at_tightest_budget(|budget| {
            let mut world = World::new(Rule::LIFE, edges)?;
            world.set_memory_budget(budget);
            world.fill_random(Rect::new(0, 0, 70, 70), 0.3, seed)?;
            world.step(generations).map(|()| world)
        }));
        for format in Format::WRITABLE {
            let (bytes, notices) = encoded(&document, format);
            let again = try_open(bytes, &within(document.world.memory_budget()));
            let is_foretold = notices.iter().any(|notice| notice.contains("memory budget"));
            let moves_cells = format == Format::Plaintext
                || (format, edges) == (Format::Datafile, Edges::Plane);
            prop_assert!(moves_cells || !is_foretold);
            prop_assert_eq!(
                again.ok().map(|again| again.document.world.population()),
                (!is_foretold).then(|| document.world.population())
            );
        }
    }
}

#[test]
fn states_open_at_the_tightest_budget_of_their_run() {
    for (rule, generations) in [("345/2/4", 0), ("345/2/4", 40), ("LifeHistory", 300)] {
        let document = Document::new(at_tightest_budget(|budget| {
            let mut world = World::new(rule.parse().unwrap(), Edges::Plane)?;
            world.set_memory_budget(budget);
            world.fill_random(Rect::new(-9, -9, 70, 70), 0.3, 1)?;
            world.step(generations).map(|()| world)
        }));
        for format in [Format::Lichen, Format::Rle, Format::Macrocell] {
            let again =
                try_open(encoded(&document, format).0, &within(document.world.memory_budget()));
            assert_eq!(again.unwrap().document.world.state_counts(), document.world.state_counts());
        }
    }
}

#[test]
fn ancient_blinkers_take_no_more_memory_for_having_been_saved() {
    let mut document = Document::new(World::plane());
    for y in (0..200).flat_map(|tile| (10..13).map(move |row| 24 * tile + row)) {
        document.world.set_age(10, y, 1).unwrap();
    }
    document.world.set_memory_budget(250_000);
    document.world.step(1 << 60).unwrap();
    let again = try_open(encoded(&document, Format::Lichen).0, &within(250_000)).unwrap();
    let mut world = again.document.world;
    assert_eq!(world, document.world);
    // A step begins by counting what the ages really take.
    assert_eq!(world.step(4), Ok(()));
}

#[test]
fn a_format_that_spreads_the_cells_over_more_memory_says_so() {
    let mut world = World::plane();
    world.set_memory_budget(2500);
    for (x, y) in [(23, 23), (24, 24), (47, 24), (24, 47), (47, 47)] {
        world.set_age(x, y, 1).unwrap();
    }
    let (bytes, notices) = encoded(&Document::new(world), Format::Plaintext);
    assert!(try_open(bytes, &within(2500)).is_err());
    assert!(notices[1].contains("needs a larger memory budget"), "{notices:?}");
}

#[test]
fn a_format_that_drops_the_edges_says_when_the_plane_needs_more_memory() {
    let document = Document::new(at_tightest_budget(|budget| {
        let mut world = World::new(Rule::LIFE, "C32,32".parse().unwrap())?;
        world.set_memory_budget(budget);
        let corners = [(0, 0), (31, 0), (0, 31), (31, 31)];
        corners.into_iter().try_for_each(|(x, y)| world.set_age(x, y, 1)).map(|()| world)
    }));
    for format in [Format::Plaintext, Format::Life106] {
        let (bytes, notices) = encoded(&document, format);
        assert!(try_open(bytes, &within(document.world.memory_budget())).is_err());
        assert!(notices.iter().any(|notice| notice.contains("memory budget")), "{notices:?}");
    }
}

#[test]
fn an_isotropic_world_opens_at_the_tightest_budget_of_its_run() {
    for generations in [0, 3, 600] {
        let document = Document::new(at_tightest_budget(|budget| {
            let mut world = World::new("B3/S2-i34q".parse().unwrap(), Edges::Plane)?;
            world.set_memory_budget(budget);
            world.fill_random(Rect::new(-9, 5, 70, 70), 0.4, 1)?;
            world.step(generations).map(|()| world)
        }));
        for format in [Format::Lichen, Format::Rle, Format::Life106] {
            let options = within(document.world.memory_budget());
            let again = try_open(encoded(&document, format).0, &options).unwrap();
            assert!(again.document.world.same_cells(&document.world));
        }
    }
}

#[test]
fn a_grid_far_larger_than_its_world_opens_at_the_budget_of_that_world() {
    let small = within(10_000);
    let corners = "#CXRLE Pos=-1150,-1150\nx = 0, y = 0, rule = B3/S23:P2300,2300\no2299$2299bo!";
    let document = try_open(corners, &small).unwrap().document;
    for format in [Format::Datafile, Format::Plaintext] {
        let bytes = encoded(&document, format).0;
        assert!(bytes.len() > 5 << 20);
        assert_eq!(try_open(bytes, &small).unwrap().document.world.population(), 2);
    }
}

#[test]
fn endless_text_is_refused_before_its_memory_is_taken() {
    const LENGTH: u64 = 200 << 20;
    for (start, filler) in [
        ("#N ", b'a'),
        ("#C ", b'0'),
        ("!", b'.'),
        ("#Life 1.06\n#D ", b'1'),
        ("Survival", b' '),
        ("x = 1, y = 1\n", b'b'),
        ("", b'\n'),
    ] {
        let mut rest = io::repeat(filler).take(LENGTH);
        let error = formats::read(start.as_bytes().chain(&mut rest), "test", &within(1 << 20));
        assert!(error.unwrap_err().is_over_budget(), "{start}");
        assert!(LENGTH - rest.limit() <= 6 << 20, "{start}");
    }
}

#[test]
fn packed_words_count_at_their_full_size() {
    let mut long_name = opened("o!").document;
    long_name.info.name = "a".repeat(6 << 20);
    let mut many_comments = opened("o!").document;
    many_comments.info.comments = vec![String::new(); 300_000];
    let zipped = |text: &[u8]| {
        let mut zip = GzEncoder::new(Vec::new(), Compression::fast());
        zip.write_all(&[b"#N ", text, b"\nx = 1, y = 1\no!"].concat()).unwrap();
        zip.finish().unwrap()
    };
    for file in [
        encoded(&long_name, Format::Lichen).0,
        encoded(&many_comments, Format::Lichen).0,
        zipped(long_name.info.name.as_bytes()),
        zipped(&vec![0xff; 2 << 20]),
    ] {
        assert!(try_open(&file, &within(1 << 20)).unwrap_err().contains("memory budget"));
        assert_eq!(opened(file).document.world.population(), 1);
    }
    assert_eq!(opened(encoded(&many_comments, Format::Lichen).0).document, many_comments);
}
