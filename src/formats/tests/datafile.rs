use super::{assert_refused, encoded, opened, text_of, world};
use crate::formats::{Document, Format};
use crate::world::Edges;

const SAMPLE: &str = include_str!("../../../tests/data/cases/sample.ca");
const SMALL: &str = "Survival 2 3\nBirth 3\nSize 2 3\nGeneration 20\n0 1 0\n5 0 7\n";

#[test]
fn the_sample_is_written_back_byte_for_byte() {
    let (bytes, notices) = encoded(&opened(SAMPLE).document, Format::Datafile);
    assert_eq!((bytes.as_slice(), notices.len()), (SAMPLE.as_bytes(), 0));
}

#[test]
fn ages_run_on_and_columns_share_one_width() {
    let mut sample = opened(SAMPLE).document;
    assert_eq!(sample.world.edges(), Edges::Bounded { rows: 10, cols: 6 });
    sample.world.step(10).unwrap();
    let text = text_of(&sample, Format::Datafile);
    let lines: Vec<_> = text.lines().collect();
    assert_eq!((lines[3], lines[7]), ("Generation      30", " 0  0  1 15  1  0"));
}

#[test]
fn keywords_come_in_any_order_under_any_title() {
    let grid = "0 1 0\n5 0 7";
    for title in ["", "Birth of a glider\n", "Size 3 test\n=====\n", "Edges of the world\n1984\n"] {
        let text = format!("{title}generation: 20\nSIZE 2 3\n\nBirth\t3\nSurvival 3 2\n{grid}");
        assert_eq!(world(text), world(SMALL), "{title}");
    }
}

#[test]
fn empty_sets_birth_0_a_torus_and_the_largest_numbers_round_trip() {
    let most = u64::MAX;
    let text = format!(
        "Survival\nBirth           0\nSize            1 2\nGeneration      {most}\n\
         Edges torus\n{most} {:>20}\n",
        0
    );
    let document = opened(&text).document;
    assert_eq!(document.world.rule().to_string(), "B0/S");
    assert_eq!(document.world.edges(), Edges::Torus { rows: 1, cols: 2 });
    assert_eq!((document.world.age(0, 0), document.world.age(1, 0)), (most, 0));
    assert_eq!(text_of(&document, Format::Datafile), text);
}

#[test]
fn each_fault_gives_its_line_its_text_and_what_was_expected() {
    for (good, bad, words) in [
        ("Birth 3", "Birth 3 9", ["line 2", "\"9\"", "0 to 8"]),
        ("Survival 2 3", "Survival 23", ["line 1", "\"23\"", "spaces"]),
        ("Survival 2 3", "Survival two", ["line 1", "\"two\"", "0 to 8"]),
        ("Birth 3\n", "", ["line 4", "\"0 1 0\"", "missing keyword Birth"]),
        ("Birth 3", "Brith 3", ["line 2", "\"Brith 3\"", "keyword Birth"]),
        ("Survival 2 3", "Survivl 2 3", ["line 1", "\"Survivl 2 3\"", "keyword Survival"]),
        ("Birth 3", "Birth 3\nbirth 6", ["line 3", "\"birth 6\"", "once"]),
        ("Birth 3", "Birth 3\nSpeed 6", ["line 3", "\"Speed 6\"", "keyword"]),
        ("Size 2 3", "Size 2", ["line 3", "\"2\"", "rows, then columns"]),
        ("Size 2 3", "Size 0 3", ["line 3", "\"0 3\"", "from 1"]),
        ("Size 2 3", "Size 99999999999 3", ["line 3", "99999999999", "1,000,000"]),
        ("Size 2 3", "Size 5001 5000", ["line 3", "25,005,000", "25,000,000"]),
        ("Generation 20", "Generation -1", ["line 4", "\"-1\"", "whole number"]),
        ("20", "18446744073709551616", ["line 4", "551616\"", "551615"]),
        ("20", "20\nEdges klein", ["line 5", "\"klein\"", "torus"]),
        ("Survival", "Edges tours\nSurvival", ["line 1", "\"tours\"", "torus"]),
        ("Survival", "Edges torus 2\nSurvival", ["line 1", "\"torus 2\"", "torus or bounded"]),
        ("Survival", "Edges torus\nEdges bounded\nSurvival", ["line 2", "bounded", "once"]),
        ("0 1 0", "0 1", ["line 5", "\"0 1\"", "3 numbers"]),
        ("0 1 0", "0 1 0 1", ["line 5", "found 4", "3 numbers"]),
        ("0 1 0", "0 -1 0", ["line 5", "\"-1\"", "an age"]),
        ("0 1 0", "0 1.5 0", ["line 5", "\"1.5\"", "whole number"]),
        ("0 1 0", "0 one 0", ["line 5", "\"one\"", "column 2"]),
        ("0 1 0", "0,1,0", ["line 5", "\"0,1,0\"", "spaces or tabs"]),
        ("0 1 0", "0 18446744073709551616 0", ["line 5", "551616\"", "at most"]),
        ("5 0 7\n", "", ["line 5", "after 1 row", "2 rows"]),
        ("5 0 7", "5 0 7\n1 1 1", ["line 7", "\"1 1 1\"", "2 rows"]),
        ("5 0 7", "Edges torus\n5 0 7", ["line 6", "\"Edges torus\"", "before the grid"]),
    ] {
        assert_refused(SMALL.replace(good, bad), &words);
    }
    assert_refused("Size 1 1\n1\n", &["test, line 2", "keyword Survival"]);
    assert_refused("", &["test:", "empty"]);
}

#[test]
fn a_plane_becomes_a_bounded_world_round_its_cells() {
    let far = opened("#Life 1.06\n-50 9\n-48 10\n").document;
    let (bytes, notices) = encoded(&far, Format::Datafile);
    assert!(bytes.ends_with(b"2 3\nGeneration      0\n1 0 0\n0 0 1\n"));
    assert!(notices[0].contains("bounded world of 2 rows and 3 columns"), "{notices:?}");

    let empty = Document::new(world("x = 0, y = 0\n!"));
    let edges = world(text_of(&empty, Format::Datafile)).edges();
    assert_eq!(edges, Edges::Bounded { rows: 1, cols: 1 });
}
