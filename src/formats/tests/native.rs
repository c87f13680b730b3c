use super::{assert_refused, encoded, opened, try_open};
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
    assert_eq!(opened(encoded(&document, Format::Lichen).0).document, document);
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
