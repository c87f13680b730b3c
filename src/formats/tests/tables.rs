//! Folders of real files, each with a table of the right values.

use std::fs;
use std::path::Path;

use super::{in_project, text_of, try_open};
use crate::formats::{Format, Opened, ReadOptions};

/// The families in a table of Golly's results that Lichen runs.
const FAMILIES: [&str; 8] =
    ["life", "lifelike", "isotropic", "map", "b0", "vonneumann", "hexagonal", "wolfram"];

/// The rows of a folder's `expected.tsv`.
fn rows<const COLUMNS: usize>(folder: &str) -> Vec<[String; COLUMNS]> {
    let table = fs::read_to_string(in_project(folder).join("expected.tsv")).unwrap();
    let columns = |row: &str| row.split('\t').map(str::to_owned).collect::<Vec<_>>();
    table.lines().skip(1).map(|row| columns(row).try_into().unwrap()).collect()
}

fn open(folder: &Path, file: &str) -> Result<Opened, String> {
    try_open(fs::read(folder.join(file)).unwrap(), &ReadOptions::default())
}

#[test]
fn every_case_holds() {
    let rows = rows("tests/data/cases");
    assert_eq!(rows.len(), 27);
    for [file, rule, population, size, later] in rows {
        let opened = open(&in_project("tests/data/cases"), &file);
        if rule == "refused" {
            let message = opened.unwrap_err();
            assert!(message.contains(&population), "{file}: {message}");
            continue;
        }
        let mut world = opened.unwrap_or_else(|error| panic!("{file}: {error}")).document.world;
        let bounds = world.bounds().unwrap();
        assert_eq!(world.rule().to_string(), rule, "{file}");
        assert_eq!(world.population().to_string(), population, "{file}");
        assert_eq!(format!("{}x{}", bounds.width, bounds.height), size, "{file}");
        world.step(4).unwrap();
        assert_eq!(world.population().to_string(), later, "{file}");
    }
}

/// The start of the SHA-1 of "x y state" for each cell of an RLE, whose first row and column are
/// occupied. It reads the text itself, to owe nothing to the reader under test.
fn fingerprint(rle: &str) -> String {
    let mut digest = sha1_smol::Sha1::new();
    let (mut x, mut y, mut count, mut prefix) = (0, 0, 0, 0);
    for tag in
        rle.lines().filter(|l| !l.starts_with('#') && !l.starts_with("x =")).flat_map(str::bytes)
    {
        let state = match tag {
            b'0'..=b'9' => {
                count = 10 * count + u64::from(tag - b'0');
                continue;
            }
            b'p'..=b'y' => {
                prefix = 24 * (tag - b'o');
                continue;
            }
            b'o' => 1,
            b'A'..=b'X' => prefix + tag - b'A' + 1,
            _ => 0,
        };
        let length = count.max(1);
        if state > 0 {
            (x..x + length).for_each(|x| digest.update(format!("{x} {y} {state}\n").as_bytes()));
        }
        (x, y) = if tag == b'$' { (0, y + length) } else { (x + length, y) };
        (count, prefix) = (0, 0);
    }
    digest.digest().to_string()[..12].to_owned()
}

#[test]
fn the_fingerprint_of_a_glider_is_the_published_one() {
    assert_eq!(fingerprint("x = 3, y = 3\nbo$2bo$3o!"), "c3b118a391ff");
}

/// Checks each row that has a fingerprint, and returns how many were run.
fn check_gollys_results(folder: &str, patterns: &str) -> usize {
    let mut checked = 0;
    for [file, family, _, rule, population, generations, later, expected, start] in rows(folder) {
        if expected.is_empty() {
            continue;
        }
        let opened = open(&in_project(folder).join(patterns), &file);
        if !FAMILIES.contains(&family.as_str()) {
            let words = opened.map_or_else(|message| message, |opened| opened.notices.concat());
            let is_told = ["not supported", "History"].iter().any(|word| words.contains(word));
            assert!(is_told, "{file}: {words}");
            continue;
        }
        let mut document = opened.unwrap_or_else(|error| panic!("{file}: {error}")).document;
        let world = &mut document.world;
        assert_eq!(format!("{}{}", world.rule(), world.edges().suffix()), rule, "{file}");
        assert_eq!(world.generation().to_string(), start, "{file}");
        let before = world.population().to_string();
        world.step(generations.parse().unwrap()).unwrap();
        // Golly counts what differs from the background even where Lichen holds the true cells.
        if !world.rule().is_born(0) || world.edges().area().is_none() {
            assert_eq!((before, world.population().to_string()), (population, later), "{file}");
        }
        assert_eq!(fingerprint(&text_of(&document, Format::Rle)), expected, "{file}");
        checked += 1;
    }
    checked
}

#[test]
fn every_rule_case_runs_as_in_golly() {
    assert!(check_gollys_results("tests/data/rule-cases", "") >= 11);
}

#[test]
#[ignore = "needs Golly's patterns in ../shared/golly"]
fn golly_patterns_run_as_in_golly() {
    assert!(check_gollys_results("../shared/golly", "Patterns") >= 353);
}
