//! Folders of real files, each with a table of the right values.

use std::fs;

use super::{in_project, try_open};
use crate::formats::{Opened, ReadOptions};

/// Calls `check` with each file of a folder's `expected.tsv`, and the other columns of its row.
fn for_each_row(folder: &str, check: impl Fn(&str, Result<Opened, String>, [&str; 4])) -> usize {
    let folder = in_project(folder);
    let table = fs::read_to_string(folder.join("expected.tsv")).unwrap();
    for row in table.lines().skip(1) {
        let (file, columns) = row.split_once('\t').unwrap();
        let columns: Vec<_> = columns.split('\t').collect();
        let opened = try_open(fs::read(folder.join(file)).unwrap(), &ReadOptions::default());
        check(file, opened, columns.try_into().unwrap());
    }
    table.lines().count() - 1
}

#[test]
fn every_case_holds() {
    let rows = for_each_row("tests/data/cases", |file, opened, [rule, population, size, later]| {
        if rule == "refused" {
            let message = opened.unwrap_err();
            assert!(message.contains(population), "{file}: {message}");
            return;
        }
        let mut world = opened.unwrap_or_else(|error| panic!("{file}: {error}")).document.world;
        let bounds = world.bounds().unwrap();
        assert_eq!(world.rule().to_string(), rule, "{file}");
        assert_eq!(world.population().to_string(), population, "{file}");
        assert_eq!(format!("{}x{}", bounds.width, bounds.height), size, "{file}");
        world.step(4).unwrap();
        assert_eq!(world.population().to_string(), later, "{file}");
    });
    assert_eq!(rows, 27);
}

#[test]
#[ignore = "needs Golly's patterns in ../shared/golly-patterns"]
fn golly_patterns_run_as_in_golly() {
    let folder = "../shared/golly-patterns";
    let rows = for_each_row(folder, |file, opened, [rule, population, later, outcome]| {
        let opened = match opened {
            Err(message) if outcome.starts_with("refused") => {
                return assert!(message.contains("not supported"), "{file}: {message}");
            }
            Err(message) if outcome.ends_with("too large") => {
                return assert!(message.contains("too large"), "{file}: {message}");
            }
            opened => opened.unwrap_or_else(|error| panic!("{file}: {error}")),
        };
        assert!(outcome.starts_with("opens"), "{file} should be refused");
        let mut world = opened.document.world;
        if outcome.ends_with("notice") {
            assert_eq!(world.rule().to_string(), "B3/S23", "{file}");
            assert!(opened.notices[0].contains("LifeHistory"), "{file}");
            return;
        }
        assert!(opened.notices.iter().all(|n| n.contains("the first pattern")), "{file}");
        assert_eq!(world.rule(), rule.split(':').next().unwrap().parse().unwrap(), "{file}");
        assert_eq!(world.population().to_string(), population, "{file}");
        world.step(100).unwrap();
        assert_eq!(world.population().to_string(), later, "{file}");
    });
    assert!(rows > 200);
}
