//! Files that 1.0 saved open with all that their format keeps.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use lichen::{Document, Format, Opened};
use serde_json::{Value, json};

const RECORDED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/release_1_0");

fn open(path: &str) -> Opened {
    Document::open(Path::new(RECORDED).join(path)).unwrap_or_else(|error| panic!("{error}"))
}

/// All of a document. A cell is its column, row and age.
fn contents(Document { world, info, .. }: &Document) -> Value {
    json!({
        "rule": world.rule().to_string(),
        "edges": world.edges().to_string(),
        "generation": world.generation(),
        "name": info.name,
        "author": info.author,
        "comments": info.comments,
        "cells": world.cells().map(|cell| (cell.x, cell.y, cell.age)).collect::<Vec<_>>(),
    })
}

fn format_of(name: &str) -> Format {
    match name.split('.').nth(1).unwrap() {
        "lichen" => Format::Lichen,
        "rle" => Format::Rle,
        "ca" => Format::Datafile,
        "cells" => Format::Plaintext,
        "lif" => Format::Life106,
        other => panic!("1.0 saved no .{other} here"),
    }
}

#[test]
fn every_saved_file_opens_whole() {
    let folder = fs::read_dir(Path::new(RECORDED).join("saved")).unwrap();
    let mut unchecked: BTreeSet<_> =
        folder.map(|file| file.unwrap().file_name().into_string().unwrap()).collect();
    let records: Vec<Value> = serde_json::from_str(include_str!("saved.json")).unwrap();
    for record in records {
        for name in record["files"].as_array().unwrap().iter().map(|name| name.as_str().unwrap()) {
            let opened = open(&format!("saved/{name}"));
            assert_eq!(opened.format, format_of(name), "{name}");
            assert_eq!(contents(&opened.document), record["contents"], "{name}");
            unchecked.remove(name);
        }
    }
    assert_eq!(unchecked, BTreeSet::new());
}

/// A glider was stepped four times, four cells were drawn, and the window was killed.
#[test]
fn the_recovery_file_opens_whole() {
    let opened = open("home/recovery/window-recorded/unsaved.lichen");
    let recorded = json!({
        "rule": "B36/S23",
        "edges": "torus 20 x 30",
        "generation": 4,
        "name": "Homework",
        "author": "A. Student",
        "comments": ["Not saved yet."],
        "cells": [
            [3, 3, 1], [4, 3, 1], [5, 3, 1],
            [16, 10, 1], [17, 11, 2], [15, 12, 4], [16, 12, 3], [17, 12, 1],
            [29, 15, 1],
        ],
    });
    assert_eq!(contents(&opened.document), recorded);
}
