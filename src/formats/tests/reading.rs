//! What each of the community's formats means.

use super::{opened, try_open, world};
use crate::formats::{Format, ReadOptions, RuleSpec};
use crate::rule::Rule;
use crate::world::Edges;
use crate::world::tests::places;

const TORUS: Edges = Edges::Torus { rows: 20, cols: 30 };

#[test]
fn a_suffix_gives_the_width_then_the_height() {
    let edges = |text: &str| text.parse::<RuleSpec>().unwrap().edges;
    assert_eq!(edges("B3/S23"), None);
    assert_eq!(edges("B3/S23:T30,20"), Some(TORUS));
    assert_eq!(edges("life : t30, 20"), Some(TORUS));
    assert_eq!(edges("23/3:P30,20"), Some(Edges::Bounded { rows: 20, cols: 30 }));
    assert_eq!(edges("B3/S23:T30"), Some(Edges::Torus { rows: 30, cols: 30 }));
    assert_eq!(edges("B3/S23:P0,0"), Some(Edges::Plane));
}

#[test]
fn the_rule_is_found_however_the_header_is_written() {
    for head in [
        "x=1,y=1,rule=B36/S23",
        "X = 1 Y = 1 RULE = 23/36",
        "x = 1, y = 1, rule = B36 / S23, h = 0, v = 0",
        "x = 1, y = 1, h = 0, rule B36/S23,",
        "#r 23/36\nx = 1, y = 1",
        "#rB36/S23",
        "#R -3 -4\n#R 23/36\nx = 1, y = 1, rule =",
        "#r 23/3\nx = 1, y = 1, rule = B36/S23",
        "Rule: B36/S23\nx = 1, y = 1",
        "#Rotated by 1/4 of a turn\n#Life is good\nx = 1, y = 1, rule = B36/S23",
    ] {
        let opened = opened(format!("{head}\no!"));
        assert_eq!(opened.document.world.rule().to_string(), "B36/S23", "{head}");
        assert!(opened.names_rule);
    }
    assert!(!opened("x = 1, y = 1\no!").names_rule);
}

#[test]
fn cells_lie_where_golly_puts_them() {
    for (text, cells) in [
        ("x = 2, y = 2\no$bo!", [(0, 0), (1, 1)]),
        ("#C first\n#CXRLE Pos=-20,5\nx = 2, y = 2\no$bo!", [(-20, 5), (-19, 6)]),
        ("#CXRLE Pos=-3,-2\nx = 2, y = 2, rule = Life:T7,5\no$bo!", [(0, 0), (1, 1)]),
        ("x = 2, y = 2, rule = Life:T7,5\no$bo!", [(2, 1), (3, 2)]),
        ("x = 8, y = 2, rule = Life:P7,5\no$bo!", [(0, 0), (1, 1)]),
        ("!Name: gap\n\n.O\n\n!aside\n*", [(1, 0), (0, 2)]),
        ("#Life 1.05\n#P -4 -2\n.*\n\n.\n*", [(-3, -2), (-4, 0)]),
        ("#P 5 5\n*\n#P 1 9\n.*", [(5, 5), (2, 9)]),
        ("#Life 1.06\n7\t3\n-2 -9\n7 3", [(-2, -9), (7, 3)]),
        ("#Life 1.06\n#R B3/S23:T10,10\n-5 -5\n4 4", [(0, 0), (9, 9)]),
        ("[M2]\n*$\n$.*$\n4 1 0 0 2", [(-8, -7), (1, 2)]),
        ("[M2]\n#R LifeHistory\n1 1 2 4 3\n2 0 0 0 1", [(0, 1), (1, 2)]),
    ] {
        assert_eq!(places(&world(text)), cells, "{text}");
    }
}

#[test]
fn a_generation_is_kept() {
    assert_eq!(world("#CXRLE Gen=1,234 Pos=0,0\no!").generation(), 1234);
    assert_eq!(world(format!("[M2]\n#G {}\n*$", u64::MAX)).generation(), u64::MAX);
}

#[test]
fn cells_outside_a_grid_are_counted_and_not_wrapped() {
    let opened = opened("#CXRLE Pos=-4,-2\nx = 0, y = 0, rule = B3/S23:T4,3\n3o$3o$100o$o$o!");
    assert_eq!(places(&opened.document.world), [(0, 0), (0, 1), (1, 1), (2, 1), (3, 1)]);
    assert!(opened.notices[0].contains("103 cells"), "{:?}", opened.notices);
}

#[test]
fn under_birth_0_a_file_holds_what_differs_from_the_background() {
    for (rule, generation, population) in
        [("B0/S8", 0, 11), ("B0/S8", 1, 11), ("B0/S2", 0, 1), ("B0/S2", 1, 11)]
    {
        let text = format!("#CXRLE Gen={generation}\nx = 1, y = 1, rule = {rule}:T4,3\no!");
        assert_eq!(world(&text).population(), population, "{text}");
    }
}

#[test]
fn options_open_what_could_not_exist_as_it_stands() {
    let any_rule = ReadOptions { rule_will_change: true, ..ReadOptions::default() };
    let opened = try_open("x = 3, y = 1, rule = Nonesuch\n3o!", &any_rule).unwrap();
    assert_eq!(opened.document.world, world("3o!"));
    assert!(try_open("x = 1, y = 1, rule = B3/S23:K4*,4*\no!", &any_rule).is_err());

    let torus = ReadOptions { edges_for_birth_0: Some(TORUS), ..ReadOptions::default() };
    let with_torus = |text| try_open(text, &torus).unwrap().document.world;
    let suffixed = world("x = 1, y = 1, rule = B0/S8:T30,20\no!");
    assert_eq!(with_torus("x = 1, y = 1, rule = B0/S8\no!"), suffixed);
    assert_eq!(with_torus("3o!").edges(), Edges::Plane);
}

#[test]
fn every_format_gives_up_its_name_author_and_comments() {
    for (format, text) in [
        (Format::Rle, "#N Dot\n#O Ann\n#C one\nx = 1, y = 1\no! two"),
        (Format::Rle, "#n Dot\none\nx = 1, y = 1\n#o Ann\no!\n#C two"),
        (Format::Plaintext, "!Name: Dot\n!author:Ann\n!one\nO\n! two"),
        (Format::Life105, "#Life 1.05\n#N Dot\n#O Ann\n#D one\n#D two\n#N\n#P\n*"),
        (Format::Life106, "#Life 1.06\n#D Name: Dot\n#D Author: Ann\n#D one\n# two\n0 0"),
        (Format::MCell, "#MCell 4.20\n#N Dot\n#SPEED 9\n#D Author: Ann\n#D one\n#D two\n#L A"),
        (Format::Macrocell, "one\n[M2] (golly 4.2)\n#N Dot\n#O Ann\n#C two\n*$"),
    ] {
        let opened = opened(text);
        let info = opened.document.info;
        assert_eq!((opened.format, &*info.name, &*info.author), (format, "Dot", "Ann"));
        assert_eq!(info.comments, ["one", "two"], "{text}");
    }
}

#[test]
fn what_could_be_either_rle_or_plaintext_is_told_apart() {
    for (text, format, height) in [
        (".o.\n..o\nooo", Format::Plaintext, 3),
        ("ooo\nooo\n!a comment", Format::Plaintext, 2),
        ("! x = 3, y = 3 and 2o$o!\no\no", Format::Plaintext, 2),
        ("#C no header\nbo$2bo$\n3o! x = 1", Format::Rle, 3),
        (".A$2.A$3A", Format::Rle, 3),
        ("3o", Format::Rle, 1),
        ("2ob\n3o!", Format::Rle, 1),
        ("Generation 20\n*****\nx = 1, y = 2\no$o!", Format::Rle, 2),
    ] {
        let opened = opened(text);
        assert_eq!(opened.format, format, "{text}");
        assert_eq!(opened.document.world.bounds().unwrap().height, height, "{text}");
    }
}

#[test]
fn a_missing_end_or_a_second_pattern_is_pointed_out() {
    assert!(opened("x = 3, y = 3\nbo$2bo").notices[0].contains("truncated"));
    assert!(opened("x = 3, y = 3\nbo$2bo$3o").notices.is_empty());
    assert!(opened("x = 1, y = 1\no!\nx = 2, y = 1\n2o!").notices[0].contains("line 3"));
}

#[test]
fn the_files_own_rule_decodes_its_cells_whatever_rule_replaces_it() {
    let own: Rule = "B0123478/S01234678".parse().unwrap();
    for text in [
        format!("x = 3, y = 3, rule = {own}\nbo$2bo$3o!"),
        format!("#Life 1.05\n#R {own}\n#P 0 0\n.*\n..*\n***"),
        format!("#Life 1.06\n#R {own}\n1 0\n2 1\n0 2\n1 2\n2 2"),
        format!("#R {own}\n.O.\n..O\nOOO"),
        format!("[M2]\n#R {own}\n.*$..*$***$"),
    ] {
        for rule_will_change in [false, true] {
            let options =
                ReadOptions { rule_will_change, edges_for_birth_0: Some(TORUS), ..<_>::default() };
            assert_eq!(
                try_open(&text, &options).unwrap().document.world.population(),
                595,
                "{text}"
            );
        }
        assert_eq!(world(&text).population(), 5, "{text}");
    }
}
