//! What each format makes of the rarer rules and surfaces.

use super::{encoded, opened, text_of, world};
use crate::formats::{Document, Format, RuleSpec};
use crate::world::tests::places;
use crate::world::{Edges, Rect, World};

const RULES: [&str; 8] =
    ["B3/S23", "B017/S1", "AntiLife", "tlife", "B2/S34H", "B013/S4V", "Toom's Rule", "W30"];
const SUFFIXES: [&str; 12] = [
    "", ":T9,7", ":P9,7", ":T0,7", ":T9,0", ":P0,7", ":P9,0", ":T9-2,7", ":K9*,7", ":K9,8*+1",
    ":C9,7", ":S9",
];

fn soup(spec: &str) -> Document {
    let spec: RuleSpec = spec.parse().unwrap();
    let mut world = World::new(spec.rule, spec.edges.unwrap_or(Edges::Plane)).unwrap();
    world.fill_random(Rect::new(-3, -2, 8, 6), 0.5, 1).unwrap();
    world.step(3).unwrap();
    Document::new(world)
}

fn soups() -> impl Iterator<Item = Document> {
    RULES.iter().flat_map(|rule| SUFFIXES.map(|suffix| soup(&format!("{rule}{suffix}"))))
}

#[test]
fn lichen_and_rle_keep_every_rule_on_every_surface() {
    for document in soups() {
        let (ours, again) = (&document.world, world(text_of(&document, Format::Rle)));
        assert_eq!(&world(encoded(&document, Format::Lichen).0), ours);
        assert_eq!((again.rule(), again.edges()), (ours.rule(), ours.edges()));
        assert_eq!((places(&again), again.generation()), (places(ours), 3), "{ours:?}");
    }
}

#[test]
fn a_file_that_would_run_differently_says_what_it_lacks() {
    for document in soups() {
        for format in [Format::Datafile, Format::Plaintext, Format::Life106] {
            let (ours, mut bytes) = (&document.world, Vec::new());
            let words = match document.write(format, &mut bytes) {
                Ok(notices) => notices.concat(),
                Err(error) => {
                    assert!(error.to_string().contains(".rle and .lichen"), "{error}");
                    continue;
                }
            };
            let again = world(bytes);
            assert!(again.rule() == ours.rule() || words.contains("rule"), "{ours:?}: {words}");
            assert!(again.edges() == ours.edges() || words.contains("edges"), "{ours:?}: {words}");
            let is_same_way_up = again.background() == ours.background();
            assert!(is_same_way_up || words.contains("background"), "{ours:?}: {words}");
            assert_eq!(again.population(), ours.population());
        }
    }
}

#[test]
fn a_datafile_of_a_tube_keeps_its_height_and_says_what_it_loses() {
    let document = Document::new(world("x = 3, y = 1, rule = Life:T0,5\n3o!"));
    let (bytes, notices) = encoded(&document, Format::Datafile);
    assert_eq!(world(&bytes).edges(), Edges::Bounded { rows: 5, cols: 3 });
    assert_eq!(places(&world(&bytes)), [(0, 2), (1, 2), (2, 2)]);
    assert!(notices[0].contains(":T0,5") && notices[0].contains("run differently"));
}

#[test]
fn version_1_is_written_only_for_what_release_1_0_runs() {
    let version = |spec: &str| encoded(&soup(spec), Format::Lichen).0[8];
    for spec in ["Life", "HighLife:P9,7", "B017/S1:T9,7", "B2aceikn/S"] {
        assert_eq!(version(spec), 1, "{spec}");
    }
    for spec in ["B017/S1", "tlife", "B2/S34H:T9,7", "W30", "Life:T0,7", "Life:P9,0", "Life:S9"] {
        assert_eq!(version(spec), 2, "{spec}");
    }
}

#[test]
fn on_a_tube_or_a_strip_cells_lie_where_golly_puts_them() {
    for (header, corner) in [
        ("x = 2, y = 2, rule = Life:T0,10", (-1, 4)),
        ("x = 20, y = 2, rule = Life:P0,10", (-10, 4)),
        ("x = 2, y = 20, rule = Life:T0,10", (0, 0)),
        ("x = 2, y = 20, rule = Life:T10,0", (4, -10)),
        ("x = 0, y = 0, rule = Life:P10,0", (0, 0)),
        ("#CXRLE Pos=-70,0\nx = 2, y = 2, rule = Life:T0,9", (-70, 4)),
    ] {
        assert_eq!(places(&world(format!("{header}\no!"))), [corner], "{header}");
    }
}

#[test]
fn a_tube_drops_only_the_cells_beyond_its_finite_side() {
    let across = opened("#CXRLE Pos=-50,-2\nx = 0, y = 0, rule = Life:T0,2\n3o$100o$o$2o!");
    assert_eq!(across.document.world.population(), 101);
    assert_eq!(across.notices, ["Dropped 5 cells outside the grid, which is 2 high."]);
    let down = opened("#CXRLE Pos=-50,-2\nx = 0, y = 0, rule = Life:T4,0\n3o$100o!");
    assert_eq!(places(&down.document.world), [(0, -1), (1, -1), (2, -1), (3, -1)]);
    assert_eq!(down.notices, ["Dropped 99 cells outside the grid, which is 4 wide."]);
}

#[test]
fn under_birth_0_only_a_finite_world_is_inverted_and_only_walls_need_a_word() {
    for (suffix, population) in [("", 1), (":T0,3", 1), (":P4,0", 1), (":K4,3", 11), (":P4,3", 11)]
    {
        let opened = opened(format!("x = 1, y = 1, rule = B0/S4V{suffix}\no!"));
        assert_eq!(opened.document.world.population(), population, "{suffix}");
        for notices in [encoded(&opened.document, Format::Rle).1, opened.notices] {
            assert_eq!(notices.concat().contains("differently from Golly's"), suffix == ":P4,3");
        }
    }
}

#[test]
fn a_name_or_any_notation_gives_the_rule_wherever_a_file_can() {
    for (given, printed) in [
        ("HighLife", "B36/S23"),
        ("day & night", "B3678/S34678"),
        ("Rule 30", "W30"),
        ("W30", "W30"),
        ("b2-as12", "B2-a/S12"),
        ("MAPAwM/Pw==", "MAPAwM/Pw"),
    ] {
        for text in [
            format!("x = 1, y = 1, rule = {given}\no!"),
            format!("x=1,y=1,rule={given}:T9,9, h = 0, v = 0\no!"),
            format!("#r {given}\nx = 1, y = 1\no!"),
            format!("#Rule: {given}\nx = 1, y = 1\no!"),
            format!("rule = {given}\nx = 1, y = 1\no!"),
            format!("#Life 1.06\n#RULE {given}\n0 0"),
            format!("[M2]\n#R {given}\n*$"),
        ] {
            assert_eq!(world(&text).rule().to_string(), printed, "{text}");
        }
    }
    for comment in ["#Rules", "#Rules 2", "#Rule of thumb"] {
        assert!(!opened(format!("{comment}\nx = 1, y = 1\no!")).names_rule, "{comment}");
    }
}
