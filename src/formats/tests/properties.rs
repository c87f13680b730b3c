//! Random worlds through every writer, and random damage through every reader.

use std::fs;
use std::io::Read;

use flate2::read::DeflateDecoder;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::vast::sample_of_trees;
use super::{encoded, in_project, opened};
use crate::formats::fuzzing::{
    check_file, check_lichen_content, check_pasted, check_round_trip, check_rule, check_zip,
    unpack_sections,
};
use crate::formats::{Document, Format, Info};
use crate::world::tests::{any_edges, any_rule, seeded};
use crate::world::{Edges, Rect, World};

fn any_document() -> impl Strategy<Value = Document> {
    let words = || "[!-~é]([ -~]{0,20}[!-~])?|";
    let info = (words(), words(), vec("[a-z]+( [#!$=a-z]+)*|", 0..3))
        .prop_map(|(name, author, comments)| Info { name, author, comments });
    let soup = (-150..150i64, -50..50i64, 0..150u64, 1..30u64, select(&[0.02, 0.5, 1.0][..]));
    (any_rule(), any_edges(), soup, any::<u64>(), 0..6u64, info).prop_map(
        |(rule, edges, (x, y, width, height, density), seed, steps, info)| {
            let mut world = World::new(rule, edges)
                .or_else(|_| World::new(rule, Edges::Torus { rows: 9, cols: 70 }))
                .unwrap();
            world.fill_random(Rect::new(x, y, width, height), density, seed).unwrap();
            world.step(steps).unwrap();
            Document { world, info }
        },
    )
}

fn valid_files() -> Vec<Vec<u8>> {
    let mut paths: Vec<_> =
        fs::read_dir(in_project("tests/data/cases")).unwrap().flatten().collect();
    tiny_sort::stable::sort_by_key(&mut paths, fs::DirEntry::path);
    paths.iter().map(|entry| fs::read(entry.path()).unwrap()).collect()
}

fn small_files() -> Vec<Vec<u8>> {
    valid_files().into_iter().filter(|file| file.len() < 300).collect()
}

/// Replaces up to three bytes at each of a few places.
fn mutated(files: Vec<Vec<u8>>) -> impl Strategy<Value = Vec<u8>> {
    let telling = "|\n|\r|$|!|#|-|=| |,|o|A|*|0|9|é|1000000|9223372036854775807|:T3,2|#P |#R |B0|:K4*,3|:T0,2|:S3|2-a|H|V|W30|MAP|> |`|```|\"|[code]|</pre>|<br>|\u{200b}|#B a|#E|#I :square 1 1";
    let insertion = prop_oneof![
        3 => select(telling.split('|').map(Vec::from).collect::<Vec<_>>()),
        1 => vec(any::<u8>(), 0..3),
    ];
    (select(files), vec((any::<Index>(), 0..4usize, insertion), 1..4)).prop_map(
        |(mut bytes, edits)| {
            for (place, removed, inserted) in edits {
                let start = place.index(bytes.len() + 1);
                bytes.splice(start..bytes.len().min(start + removed), inserted);
            }
            bytes
        },
    )
}

fn lichen_content() -> Vec<u8> {
    let file = fs::read(in_project("tests/data/version-1.lichen")).unwrap();
    let mut content = Vec::new();
    DeflateDecoder::new(&file[18..]).read_to_end(&mut content).unwrap();
    content
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn each_writer_round_trips(document in any_document()) {
        for format in Format::WRITABLE {
            check_round_trip(&document, format);
            if format != Format::Datafile {
                prop_assert_eq!(&opened(encoded(&document, format).0).document.info, &document.info);
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn no_mutation_of_a_text_file_breaks_a_reader(bytes in mutated(valid_files())) {
        check_file(&bytes);
    }

    #[test]
    fn no_mutation_of_a_post_or_a_zip_breaks_a_reader(bytes in mutated(small_files())) {
        check_pasted(&String::from_utf8_lossy(&bytes));
        check_zip(&bytes);
    }

    #[test]
    fn no_mutation_within_a_lichen_file_breaks_its_reader(bytes in mutated(vec![lichen_content()])) {
        check_lichen_content(&bytes);
    }

    #[test]
    fn no_mutation_of_trees_breaks_their_reader(
        bytes in mutated(vec![unpack_sections(&sample_of_trees())]),
    ) {
        check_lichen_content(&bytes);
    }

    #[test]
    fn no_mutation_of_a_rule_breaks_the_parser(bytes in mutated(vec!["B36/S23:T30,20".into()])) {
        check_rule(&String::from_utf8_lossy(&bytes));
    }
}
