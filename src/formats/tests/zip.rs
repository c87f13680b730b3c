//! Zip archives.

use std::fs;
use std::path::Path;

use super::{assert_refused, in_project, try_open, world};
use crate::formats::fuzzing::pack_zip;
use crate::formats::zip::unzip;
use crate::formats::{self, FileError, ReadOptions, zip_entry};

const ONE: &[u8] = b"x = 1, y = 1\no!";
const TWO: &[u8] = b"OO\n";

fn population(path: &Path) -> Result<u64, FileError> {
    Ok(formats::open(path, &ReadOptions::default())?.document.world.population())
}

/// Overwrites a field of the first entry's record in the zip's directory.
fn with_field(mut zip: Vec<u8>, offset: usize, value: &[u8]) -> Vec<u8> {
    let record = zip.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    zip[record + offset..][..value.len()].copy_from_slice(value);
    zip
}

#[test]
fn the_only_pattern_opens_whatever_lies_beside_it() {
    for name in ["deep/down/two.cells", "two", "two.txt"] {
        let zip = pack_zip(&[
            ("__MACOSX/._two.cells", ONE),
            ("ReadMe", ONE),
            ("run.lua", ONE),
            ("notes.txt", b"Two cells."),
            ("Foo.ruel", b"@RULE Foo\n@TABLE\n0,1,0,0,0,1"),
            ("picture.png", b"\x89PNG\r\n\x1a\n\0\0"),
            (name, TWO),
        ]);
        assert_eq!(world(zip), world(TWO), "{name}");
    }
    assert_refused(pack_zip(&[("run.lua", ONE)]), &["found none", "1 file"]);
    assert_refused(pack_zip(&[]), &["found none"]);
}

#[test]
fn several_patterns_are_listed_and_each_opens_by_name() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("wow!.gar");
    fs::write(
        &path,
        pack_zip(&[("one!.rle", ONE), ("in/two\x1b.cells", TWO), ("bad.rle", b"\nx = 1")]),
    )
    .unwrap();
    let error = population(&path).unwrap_err();
    let names = error.choices().unwrap();
    assert_eq!(names, ["one!.rle", "in/two\\u{1b}.cells", "bad.rle"]);
    assert!(error.to_string().contains("wow!.gar!one!.rle'"), "{error}");
    assert_eq!(population(&zip_entry(&path, &names[0])).unwrap(), 1);
    assert_eq!(population(&zip_entry(&path, &names[1])).unwrap(), 2);
    assert_eq!(population(&zip_entry(&path, "two\\u{1b}.cells")).unwrap(), 2);
    let fault = |name| population(&zip_entry(&path, name)).unwrap_err();
    assert!(fault("bad.rle").to_string().contains("wow!.gar!bad.rle, line 2"));
    assert_eq!(fault("three.rle").choices(), Some(names));

    let namesake = zip_entry(&path, "one!.rle");
    fs::write(&namesake, "OOO").unwrap();
    assert_eq!(population(&namesake).unwrap(), 3);
    assert!(population(&zip_entry(&namesake, "a")).unwrap_err().to_string().contains("not a zip"));
}

#[test]
fn the_rule_nearest_to_the_pattern_is_bundled() {
    let zip = pack_zip(&[
        ("a/Foo.rule", b"near"),
        ("Foo.rule", b"far"),
        ("b/c/Bar.rule", b"bar"),
        ("a/one.rle", ONE),
    ]);
    let rules = unzip(&zip, None, "test", &ReadOptions::default()).unwrap().rules;
    assert_eq!(rules.values().collect::<Vec<_>>(), ["bar", "near"]);

    let rule = b"@RULE Zipped\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n";
    let zip = pack_zip(&[("Rules/Zipped.rule", rule), ("a", b"x = 1, y = 1, rule = Zipped\nB!")]);
    assert_eq!(world(zip).state_counts(), [0, 1]);
}

#[test]
fn what_cannot_be_unpacked_is_refused_with_the_cause() {
    let zip = pack_zip(&[("one.rle", ONE)]);
    assert_refused(&zip[..zip.len() - 9], &["truncated"]);
    assert_refused(with_field(zip.clone(), 8, &[1]), &["\"one.rle\" is encrypted"]);
    assert_refused(with_field(zip.clone(), 10, &[12]), &["method", "12"]);
    assert_refused(with_field(zip.clone(), 16, &[0; 4]), &["damaged"]);
    // It claims to be shorter than it is.
    assert_refused(with_field(zip.clone(), 24, &[14]), &["damaged"]);
    assert_refused(pack_zip(&[("one.rle", &zip)]), &["within a zip"]);
}

#[test]
fn a_zip_past_a_limit_is_refused_before_it_is_unpacked() {
    let claiming = |name, size: u32| {
        with_field(
            pack_zip(&[(name, ONE), ("run.lua", ONE), ("two.cells", TWO)]),
            24,
            &size.to_le_bytes(),
        )
    };
    assert_refused(claiming("one.rle", 1 << 30), &["limit of 1.00 GiB"]);
    let small = ReadOptions { memory_budget: 1 << 20, ..ReadOptions::default() };
    assert!(try_open(claiming("Foo.rule", 6 << 20), &small).unwrap_err().contains("memory budget"));

    let mut many = Vec::new();
    let mut writer = rawzip::ZipArchiveWriter::new(&mut many);
    for n in 0..=50_000 {
        writer.new_dir(&*format!("{n}/")).create().unwrap();
    }
    writer.finish().unwrap();
    assert_refused(many, &["limit of 50,000"]);
}

#[test]
#[ignore = "needs Golly's patterns in ../shared/golly"]
fn gollys_zips_hold_the_patterns_that_golly_finds() {
    let folder = in_project("../shared/golly");
    let table = fs::read_to_string(folder.join("expected-zip.tsv")).unwrap();
    let rows: Vec<_> =
        table.lines().filter_map(|row| row.split('\t').next()?.split_once('!')).collect();
    assert_eq!(rows.len(), 15);
    for rows in rows.chunk_by(|a, b| a.0 == b.0) {
        let zip = fs::read(folder.join("Patterns").join(rows[0].0)).unwrap();
        let mut found = match unzip(&zip, None, "test", &ReadOptions::default()) {
            Ok(only) => vec![only.name],
            Err(fault) => fault.reading("test").choices().unwrap().to_vec(),
        };
        tiny_sort::stable::sort(&mut found);
        assert_eq!(found, rows.iter().map(|row| row.1).collect::<Vec<_>>());
    }
}
