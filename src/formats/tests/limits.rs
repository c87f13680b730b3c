//! Each limit from just above and from far above, and cancelling.

use std::fmt::Write;
use std::io::{self, Read};

use super::{assert_refused, encoded, opened, try_open, world};
use crate::formats::limits::MAX_TEXT_BYTES;
use crate::formats::{self, Document, Format, ReadOptions};
use crate::progress::Progress;
use crate::world::Engine;

fn refusal_to_write(text: &str, format: Format) -> String {
    let mut sink = Vec::new();
    let error = opened(text).document.write(format, &mut sink).unwrap_err();
    assert!(sink.is_empty());
    error.to_string()
}

#[test]
fn a_side_is_limited() {
    let header = |side| format!("x = 1, y = 1, rule = B3/S23:T{side},5\no!");
    assert_eq!(world(header("1000000")).population(), 1);
    for side in ["1000001", "99999999999999999999999"] {
        assert_refused(header(side), &["line 1", "1,000,000"]);
    }
    assert!(refusal_to_write("o999999bo!", Format::Datafile).contains("1,000,000"));
}

#[test]
fn coordinates_are_limited() {
    assert_eq!(world("#Life 1.06\n-1000000000000000000 1000000000000000000").population(), 1);
    for text in [
        "#Life 1.06\n1000000000000000001 0",
        "#Life 1.06\n1000000000000000000 0\n1000000000000000001 0",
        "#Life 1.06\n0 -9223372036854775808",
        "#Life 1.06\n0 99999999999999999999",
        "#Life 1.05\n#P 9223372036854775807 0\n..*",
        "x = 1, y = 1\n99999999999999999999999o!",
        "#CXRLE Pos=-9000000000000000000,0\nx = 1, y = 1\n99999999999999999999bo!",
        "#CXRLE Pos=0,-9000000000000000000\nx = 1, y = 1\n99999999999999999999$o!",
    ] {
        assert_refused(text, &["10^18"]);
    }
}

#[test]
fn formats_that_spell_out_every_cell_are_limited() {
    let plaintext = format!("{}\n", ".".repeat(5000)).repeat(5000) + "O";
    assert_refused(plaintext, &["25,000,001", "25,000,000"]);
    for format in [Format::Datafile, Format::Plaintext] {
        for text in ["o5000$4999bo!", "o99999999999999999$99999999999999999bo!"] {
            assert!(refusal_to_write(text, format).contains("25,000,000"));
        }
    }
    let full = "5000o$".repeat(5000) + "o!";
    assert!(refusal_to_write(&full, Format::Life106).contains("25,000,001"));
}

#[test]
fn text_is_limited() {
    for length in [MAX_TEXT_BYTES as u64 + 1, u64::MAX] {
        let error = Document::read(io::repeat(b' ').take(length)).unwrap_err();
        assert!(error.to_string().contains("256 MiB"));
    }
    let mut wide_ages = opened("x = 0, y = 0, rule = B3/S23:P5000,5000").document;
    wide_ages.world.set_age(0, 0, 5_000_000_000).unwrap();
    let error = wide_ages.write(Format::Datafile, io::sink()).unwrap_err();
    assert!(error.to_string().contains("256 MiB"));
}

#[test]
fn comments_past_their_limit_are_dropped_with_a_notice() {
    let opened = opened("#C\n".repeat(100_002) + "o!");
    assert_eq!((opened.document.info.comments.len(), opened.notices.len()), (100_000, 1));
}

#[test]
fn a_few_bytes_cannot_take_all_memory() {
    let tree = |levels: u32, quarters: &str| {
        (1..=levels).fold("[M2]\n*$\n".to_owned(), |mut text, node| {
            writeln!(text, "{} {}", node + 3, quarters.replace('n', &node.to_string())).unwrap();
            text
        })
    };
    for text in [
        "x = 1, y = 1\n999999999999o!".to_owned(),
        "1000000o24$".repeat(1000),
        "x = 1, y = 1, rule = B0/S8:T1000000,1000000\no!".to_owned(),
        tree(14, "n n n n") + "#R B3/S23:T1000000,1000000",
        tree(40, "n n n n") + "#R R2,C0,S6-9,B7-8",
    ] {
        assert_refused(text, &["memory budget"]);
    }
    assert_eq!(world(tree(57, "n n n n")).wide_population(), 1 << 114);
    assert_refused(tree(58, "n n n n"), &["10^18"]);
    assert_refused(tree(120, "n n n n"), &["10^18"]);
    assert_refused(tree(120, "n 0 0 0"), &["10^18"]);
    assert_refused(tree(124, "n 0 0 0"), &["level"]);
}

#[test]
fn the_budget_goes_by_the_area_that_cells_occupy() {
    let small = ReadOptions { memory_budget: 1 << 20, ..ReadOptions::default() };
    let world = try_open("o99999999999$99999999999bo!", &small).unwrap().document.world;
    assert_eq!((world.population(), world.memory_budget()), (2, 1 << 20));
    let small = ReadOptions { engine: Engine::Direct, ..small };
    let scattered = opened("o99b".repeat(10_000) + "!").document;
    for format in [Format::Rle, Format::Life106, Format::Plaintext, Format::Lichen] {
        let message = try_open(encoded(&scattered, format).0, &small).unwrap_err();
        assert!(message.contains("memory budget"), "{message}");
    }
}

#[test]
fn a_file_too_large_to_record_is_painted_twice_to_the_same_effect() {
    let tall =
        opened("x = 0, y = 0, rule = B3/S23:P1,600000\n".to_owned() + &"2o$".repeat(600_000));
    assert_eq!(tall.document.world.population(), 600_000);
    assert!(tall.notices[0].contains("Dropped 600,000 cells"));
}

#[test]
fn reading_and_writing_report_progress_and_can_be_cancelled() {
    let document = opened("o$".repeat(100)).document;
    for format in Format::WRITABLE {
        let progress = Progress::default();
        let mut bytes = Vec::new();
        formats::write(&document, format, &mut bytes, &progress).unwrap();
        assert!(progress.fraction() > 0.9, "{format:?}");
        progress.cancel();
        let error = formats::write(&document, format, io::sink(), &progress).unwrap_err();
        assert!(error.is_cancelled());

        let options = ReadOptions::default();
        formats::read(&bytes[..], "test", &options).unwrap();
        assert!(options.progress.fraction() > 0.5, "{format:?}");
        options.progress.cancel();
        assert!(formats::read(&bytes[..], "test", &options).unwrap_err().is_cancelled());
    }
}
