use super::{assert_refused, encoded, opened, try_open};
use crate::formats::fuzzing::pack_sections;
use crate::formats::{Format, ReadOptions};
use crate::world::Edges;

/// Never to be made again: it stands for the files that people have already saved.
const VERSION_1: &[u8] = include_bytes!("../../../tests/data/version-1.lichen");

#[test]
fn the_sample_of_version_1_opens() {
    let document = opened(VERSION_1).document;
    let (world, info) = (&document.world, &document.info);
    assert_eq!(world.rule().to_string(), "B36/S23");
    assert_eq!(world.edges(), Edges::Torus { rows: 30, cols: 200 });
    assert_eq!(world.generation(), 1234);
    let cells: Vec<_> = world.cells().map(|cell| (cell.x, cell.y, cell.age)).collect();
    assert_eq!(cells, [(5, 2, 1), (6, 2, 300), (68, 2, 7), (199, 2, 5_000_000_000), (0, 29, 2)]);
    assert_eq!((&*info.name, &*info.author), ("Version 1", "Lichen"));
    assert_eq!(info.comments, ["Five cells, café", ""]);
    let again = encoded(&document, Format::Lichen).0;
    assert_eq!((again[8], opened(again).document), (1, document));
}

#[test]
fn a_file_cut_off_anywhere_is_called_truncated() {
    for length in 1..VERSION_1.len() {
        assert_refused(&VERSION_1[..length], &["truncated"]);
    }
}

#[test]
fn no_changed_bit_goes_unnoticed() {
    for bit in 0..VERSION_1.len() * 8 {
        let mut bytes = VERSION_1.to_vec();
        bytes[bit / 8] ^= 1 << (bit % 8);
        assert!(try_open(bytes, &ReadOptions::default()).is_err(), "bit {bit}");
    }
    assert_refused([VERSION_1, b"\n"].concat(), &["damaged"]);
}

#[test]
fn a_newer_version_asks_for_a_newer_lichen() {
    let mut bytes = VERSION_1.to_vec();
    bytes[8] = 3;
    assert_refused(bytes, &["version 3", "newer"]);
}

#[test]
fn the_ends_of_every_range_are_kept() {
    let far = 1_000_000_000_000_000_000;
    let mut document = opened("x = 0, y = 0").document;
    document.world.set_generation(u64::MAX);
    for (x, y, age) in [(far, -far, u64::MAX), (-far, far, 1), (far, far, 1 << 40)] {
        document.world.set_age(x, y, age).unwrap();
    }
    document.info.name = " line\nends\0\x1b ".to_owned();
    assert_eq!(opened(encoded(&document, Format::Lichen).0).document, document);
}

/// One cell of age 7 at (3, -1), in generation 9, written out as docs/formats.md has it.
const SECTIONS: &[u8] = b"INFO\x03Dot\0\0\n--\nWRLD\x07B36/S23\x09\n--\n\
    CELL\x01\x01\x06\x01\0\0\0\0\0\0\0\x07\n--\n";

#[test]
fn version_2_passes_over_an_optional_section_and_refuses_a_required_one() {
    let with = |more: &str| pack_sections(&[SECTIONS, more.as_bytes()].concat());
    let plain = opened(with(""));
    let (world, name) = (&plain.document.world, &*plain.document.info.name);
    assert_eq!((world.population(), world.age(3, -1), world.generation(), name), (1, 7, 9, "Dot"));
    assert_eq!((world.rule().to_string(), plain.notices.len()), ("B36/S23".to_owned(), 0));

    let optional = opened(with("next thing"));
    assert_eq!(optional.document, plain.document);
    assert!(optional.notices[0].contains("\"next\""));
    assert_refused(with("NEXT thing"), &["\"NEXT\"", "newer Lichen"]);
    assert_refused(with("CELL\0"), &["damaged", "twice"]);
    assert_refused(pack_sections(b"INFO\0\0\0"), &["damaged", "missing"]);
}

#[test]
fn a_ship_that_has_flown_past_the_limit_is_kept() {
    let mut document = opened("#CXRLE Pos=999999999999999990,0\nbo$2bo$3o!").document;
    document.world.step(100).unwrap();
    let (bytes, notices) = encoded(&document, Format::Lichen);
    assert_eq!((bytes[8], notices.len()), (2, 0));
    assert_eq!(opened(bytes).document, document);
}
