//! Folders of real files, each with a table of the right values.

use std::fs;
use std::path::Path;
use std::sync::Mutex;

use super::{in_project, text_of};
use crate::formats::{self, Format, Opened, ReadOptions};
use crate::world::{Engine, Tuning, World};

/// The rows of a table, without its head.
fn rows<const COLUMNS: usize>(table: &str) -> Vec<[String; COLUMNS]> {
    let table = fs::read_to_string(in_project(table)).unwrap();
    let columns = |row: &str| row.split('\t').map(str::to_owned).collect::<Vec<_>>();
    table.lines().skip(1).map(|row| columns(row).try_into().unwrap()).collect()
}

fn open(folder: &Path, file: &str) -> Result<Opened, String> {
    formats::open(&folder.join(file), &ReadOptions::default()).map_err(|error| error.to_string())
}

#[test]
fn every_case_holds() {
    let rows = rows("tests/data/cases/expected.tsv");
    assert_eq!(rows.len(), 47);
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
            // A rule file may follow.
            b'!' => break,
            b'o' => 1,
            b'A'..=b'X' => prefix + (tag - b'A' + 1),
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

/// Runs a row of a table of Golly's results, and says how it differs.
fn check_row(folder: &Path, row: &[String; 9], engine: Engine) -> Result<(), String> {
    let [file, _, _, rule, population, generations, later, expected, start] = row;
    let mut document = open(folder, file)?.document;
    let world = &mut document.world;
    world.set_tuning(Tuning { engine, ..world.tuning() });
    let spec = format!("{}{}", world.rule(), world.edges().suffix());
    let (generation, before) = (world.generation(), count_as_golly(world));
    world.step(generations.parse().unwrap()).map_err(|error| error.to_string())?;
    let counts = before.zip(count_as_golly(world)).unwrap_or((population.clone(), later.clone()));
    let cells = match expected.as_str() {
        "" => String::new(),
        _ => fingerprint(&text_of(&document, Format::Rle)),
    };
    let found = [&spec, &generation.to_string(), &counts.0, &counts.1, &cells];
    let wanted = [rule, start, population, later, expected];
    if found == wanted { Ok(()) } else { Err(format!("{found:?}, and not {wanted:?}")) }
}

/// Golly counts marks and trails too. It also counts what differs from the background even where
/// Lichen holds the true cells, and then there is nothing to compare.
fn count_as_golly(world: &World) -> Option<String> {
    (!world.rule().is_born(0) || world.edges().area().is_none())
        .then(|| world.occupied_count().to_string())
}

/// Checks each row that has a population, and returns how many there are.
fn check_gollys_results(table: &str, patterns: &str, engine: Engine) -> usize {
    let mut rows = rows::<9>(table);
    rows.retain(|[.., later, _, _]| !later.is_empty());
    let folder = in_project(patterns);
    let failures = Mutex::new(Vec::new());
    crate::cores::for_each(crate::cores::count(), rows.iter(), |row| {
        if let Err(fault) = check_row(&folder, row, engine) {
            failures.lock().unwrap().push(format!("{}: {fault}", row[0]));
        }
    });
    let failures = failures.into_inner().unwrap();
    assert!(failures.is_empty(), "{} rows failed:\n{}", failures.len(), failures.join("\n"));
    rows.len()
}

#[test]
fn every_rule_case_runs_as_in_golly() {
    let folder = "tests/data/rule-cases";
    for engine in [Engine::Auto, Engine::HashLife] {
        assert_eq!(check_gollys_results(&format!("{folder}/expected.tsv"), folder, engine), 30);
    }
}

#[test]
#[ignore = "needs Golly's patterns in ../shared/golly"]
fn golly_patterns_run_as_in_golly() {
    let patterns = "../shared/golly/Patterns";
    for engine in [Engine::Auto, Engine::HashLife] {
        assert_eq!(check_gollys_results("../shared/golly/expected.tsv", patterns, engine), 546);
    }
}

#[test]
#[ignore = "needs Golly's patterns in ../shared/golly"]
fn golly_patterns_in_zips_run_as_in_golly() {
    let patterns = "../shared/golly/Patterns";
    assert!(check_gollys_results("../shared/golly/expected-zip.tsv", patterns, Engine::Auto) >= 15);
}
