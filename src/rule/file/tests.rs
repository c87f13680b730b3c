use std::fmt::Write;

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::limits::MAX_STEPS;
use super::symmetry::SHAPES;
use super::{RuleSource, compile, read_table};
use crate::rule::{Icons, Neighbourhood, Rule};

fn table(states: u16, shape: &str, symmetry: &str, lines: &str) -> String {
    format!(
        "@RULE Test\n@TABLE\nn_states:{states}\nneighborhood:{shape}\nsymmetries:{symmetry}\n{lines}"
    )
}

fn rule(text: &str) -> Rule {
    Rule::from_file(text).unwrap()
}

/// The states of a 3 x 3 block, from its digits in reading order.
fn block(digits: &str) -> impl Fn(i64, i64) -> u8 {
    let states: Vec<u8> =
        digits.bytes().filter(u8::is_ascii_digit).map(|digit| digit - b'0').collect();
    move |x, y| states[(y * 3 + x + 4) as usize]
}

fn next(rule: Rule, digits: &str) -> u8 {
    rule.next_state((0, 0), &block(digits))
}

#[test]
fn each_symmetry_allows_just_its_arrangements() {
    // How many blocks match a line with one 1 and one 2, and one of them.
    for (shape, line, symmetry, count, example) in [
        ("vonNeumann", "1200", "none", 1, "010 002 000"),
        ("vonNeumann", "1200", "reflect_horizontal", 2, "010 200 000"),
        ("vonNeumann", "1200", "rotate4", 4, "000 001 020"),
        ("vonNeumann", "1200", "rotate4reflect", 8, "020 001 000"),
        ("vonNeumann", "1200", "permute", 12, "010 000 020"),
        ("Moore", "12000000", "none", 1, "012 000 000"),
        ("Moore", "12000000", "reflect_horizontal", 2, "210 000 000"),
        ("Moore", "12000000", "rotate4", 4, "000 001 002"),
        ("Moore", "12000000", "rotate4reflect", 8, "002 001 000"),
        ("Moore", "12000000", "rotate8", 8, "001 002 000"),
        ("Moore", "12000000", "rotate8reflect", 16, "021 000 000"),
        ("Moore", "12000000", "permute", 56, "100 000 002"),
        ("hexagonal", "120000", "none", 1, "010 002 000"),
        ("hexagonal", "120000", "rotate2", 2, "000 200 010"),
        ("hexagonal", "120000", "rotate3", 3, "000 000 021"),
        ("hexagonal", "120000", "rotate6", 6, "000 001 002"),
        ("hexagonal", "120000", "rotate6reflect", 12, "210 000 000"),
        ("hexagonal", "120000", "permute", 30, "100 000 002"),
        ("oneDimensional", "12", "none", 1, "000 102 000"),
        ("oneDimensional", "12", "reflect", 2, "000 201 000"),
        ("oneDimensional", "12", "permute", 2, "000 201 000"),
    ] {
        let rule = rule(&table(3, shape, symmetry, &format!("0{line}1")));
        assert_eq!(next(rule, example), 1, "{shape} {symmetry}");
        let cells = SHAPES.iter().find(|known| known.name == shape).unwrap().cells;
        let pairs = cells.iter().flat_map(|one| cells.iter().map(move |two| (*one, *two)));
        let born = pairs.filter(|&(one, two)| {
            let state_at = |x, y| if (x, y) == one { 1 } else { 2 * u8::from((x, y) == two) };
            rule.next_state((0, 0), &state_at) == 1
        });
        assert_eq!(born.count(), count, "{shape} {symmetry}");
    }
}

#[test]
fn bound_variables_are_tried_as_written_and_the_first_name_changes_fastest() {
    let with =
        |variables| rule(&table(4, "vonNeumann", "permute", &format!("{variables}\n0,a,a,b,b,a")));
    let both = "010 102 020";
    // (a, b) goes (1, 1), (2, 1), so a is 2 before b is.
    assert_eq!(next(with("var a={1,2}\nvar b={1,2}"), both), 2);
    assert_eq!(next(with("var a={1,2}\nvar b={2,1}"), both), 1);
    assert_eq!(next(with("var a={1,2}\nvar b={1,2}"), "010 101 020"), 0);
}

#[test]
fn a_variable_is_replaced_only_for_later_lines() {
    let lines = "var a{1}\nvar b=a\n0,a,0,2\nvar a={2,b}\n0,0,a,a,extra\n1,0,0,b\n1,0,0,0";
    let rule = rule(&table(3, "oneDimensional", "none", lines));
    let after = ["100", "200", "001", "002", "010"].map(|row| next(rule, &format!("000{row}000")));
    assert_eq!(after, [2, 0, 1, 2, 1]);
}

#[test]
fn random_tables_compile_to_what_their_first_matching_line_says() {
    let mut random = StdRng::seed_from_u64(12);
    let entries = [["0", "1", "2", "a", "a", "b", "low", "some#"], ["any#"; 8]].concat();
    for shape in &SHAPES {
        for (symmetry, _) in shape.symmetries() {
            let mut lines = "var a={2,1}\nvar b={3,0,1}\nvar low={0,1}\n".to_owned();
            for place in 0..9 {
                writeln!(lines, "var any{place}={{0,1,2,3}}\nvar some{place}={{1,3}}").unwrap();
            }
            for _ in 0..8 {
                let cells: Vec<_> = (0..=shape.cells.len())
                    .map(|place| {
                        entries.choose(&mut random).unwrap().replace('#', &place.to_string())
                    })
                    .collect();
                writeln!(lines, "{},{}", cells.join(","), cells.choose(&mut random).unwrap())
                    .unwrap();
            }
            let source = RuleSource::new(&table(4, shape.name, symmetry, &lines)).unwrap();
            let file = super::RuleFile::read(source, MAX_STEPS).unwrap();
            assert!(file.check_tree(random.random(), 2000) > 20, "few lines matched: {lines}");
        }
    }
}

#[test]
fn neither_permute_nor_an_unbound_variable_is_expanded() {
    let mut lines = String::new();
    for (name, first) in "abcdefgh".chars().zip(1..) {
        let states: Vec<_> = (first..200).map(|state| state.to_string()).collect();
        writeln!(lines, "var {name}={{{}}}", states.join(",")).unwrap();
    }
    let source =
        RuleSource::new(&table(200, "Moore", "permute", &(lines + "0,a,b,c,d,e,f,g,h,9"))).unwrap();
    let table = read_table::read(source.transitions().unwrap()).unwrap();
    let tree = compile::compile(&table, 2, 10_000_000).unwrap();
    assert_eq!(tree.next(&[8, 7, 6, 5, 4, 3, 2, 1, 0]), 9);
    assert_eq!(tree.next(&[7, 7, 6, 5, 4, 3, 2, 1, 0]), 0);
    let error = compile::compile(&table, 2, 10_000).unwrap_err();
    assert!(error.line == 2 && error.message.contains("steps to compile"), "{error}");
}

/// A cell takes the state of its west neighbour.
const TREE: &str = "@RULE East\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=8\n# nodes\n\
                    1 0 0\n1 1 1\n2 0 0\n2 1 1\n3 2 2\n3 3 3\n4 4 5\n5 6 6\n";

#[test]
fn the_first_of_a_tree_and_a_table_is_the_rule() {
    let still = "@TABLE\nn_states:2\nneighborhood:Moore\nsymmetries:none\n";
    let east = rule(&format!("{TREE}{still}"));
    assert_eq!([next(east, "000 100 000"), next(east, "111 011 111")], [1, 0]);
    assert_eq!(
        (east.neighbourhood(), east.matched_line(&block("000 100 000"))),
        (Neighbourhood::VonNeumann, None)
    );
    assert_eq!(next(rule(&TREE.replace("@TREE", &format!("{still}@TREE"))), "000 100 000"), 0);
}

#[test]
fn a_fault_is_blamed_on_its_line() {
    let moore = |lines: &str| table(3, "Moore", "none", lines);
    let all: Vec<_> = (0..=255).map(|state| state.to_string()).collect();
    let vast = format!("var a={{{}}}\nvar b=a\nvar c=a\n0,a,a,b,b,c,c,0,0,1", all.join(","));
    for (text, expected) in [
        ("x = 1".to_owned(), "line 1: expected \"@RULE\" and a name, but found \"x = 1\""),
        ("\n@RULE a:b".to_owned(), "line 2: expected a name after @RULE"),
        ("@RULE a\x1b[0m".to_owned(), "but found \"a\\u{1b}[0m\""),
        ("@RULE Bare\n@COLORS".to_owned(), "line 1: the file has no @TABLE or @TREE"),
        (TREE.replace("East", "B3S23"), "line 1: \"B3S23\" already means a built-in rule"),
        (
            "\n\n@RULE Bare\n@TABLE\nn_states:2".to_owned(),
            "line 4: the table has no line \"neighborhood:\"",
        ),
        (table(257, "Moore", "none", ""), "line 3: expected from 2 to 256 states"),
        (table(3, "Margolus", "none", ""), "line 4: expected one of vonNeumann, Moore,"),
        (table(3, "Moore", "rotate6", ""), "line 5: expected one of none, permute, rotate4,"),
        (moore("symmetries:permute"), "line 6: a table has one \"symmetries\", and line 5"),
        (moore("\n0,1,2"), "line 7: expected 10 entries"),
        (moore("0000000003"), "line 6: expected a state from 0 to 2 or a variable"),
        (moore("var a={0,b}"), "line 6: expected a state from 0 to 2 or a variable"),
        (moore("var a={}"), "line 6: expected \"var a={0,1}\""),
        (moore("var a={0,1}\n0,0,0,0,0,0,0,0,0,a"), "line 7: expected a next state, or a variable"),
        (
            table(256, "Moore", "none", &vast),
            "line 9: the rule passes the limit of 1,000,000 transitions",
        ),
        (TREE.replace("=4", "=6"), "line 4: expected 4 or 8 neighbours"),
        (TREE.replace("=8", "=9"), "line 5: num_nodes is 9, but the tree has 8"),
        (
            TREE.replace("=8", "=999999999"),
            "line 5: the rule passes the limit of 40,000,000 entries",
        ),
        (TREE.replace("1 1 1", "1 1 2"), "line 8: expected a state from 0 to 1"),
        (
            TREE.replace("3 3 3", "3 3 0"),
            "line 12: expected the number of an earlier node of level 2",
        ),
        (TREE.replace("3 3 3", "3 3"), "line 12: expected a level and 2 entries"),
        (TREE.replace("5 6 6", "4 4 4"), "line 14: the last node must be of level 5"),
    ] {
        let message = Rule::from_file(&text).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn the_way_that_a_file_was_typed_or_saved_does_not_matter() {
    let plain = table(3, "Moore", "rotate4", "var a={1,2}\n0,a,0,0,0,0,0,0,0,a\n@NAMES\n1 one\n");
    for text in [
        plain.replace('\n', "\r\n"),
        plain.replace('\n', "\r"),
        plain.replace('\n', " \n\n\t"),
        plain.replace([',', ' '], "\t"),
        plain.replace(':', " : ").replace("neighbor", "neighbour"),
        format!("\u{feff}{plain}"),
        format!("A title\n\n{plain}"),
        plain.to_uppercase().replace("ONE", "one"),
        plain.to_lowercase(),
    ] {
        let rule = rule(&text);
        assert_eq!([next(rule, "000 200 000"), next(rule, "200 000 000")], [2, 0], "{text}");
        assert_eq!(rule.state_name(1), "one");
        assert_eq!(Rule::from_file(rule.file_text().unwrap()), Ok(rule));
    }
}

#[test]
fn colours_names_and_icons_are_read() {
    let with = |looks: &str| rule(&table(4, "Moore", "none", looks)).looks();
    let looks = with(
        "@COLORS\n0 0 100 200 0 100\n0 1 2 3 grey\n9 1 1 1\nprose\n@NAMES\n2 a \x1b[2J # b\n7 x",
    );
    assert_eq!(looks.colours, [[1, 2, 3], [0, 0, 100], [100, 0, 100], [200, 0, 100]].map(Some));
    assert_eq!([looks.name(1), looks.name(2)], [None, Some("a \\u{1b}[2J # b")]);
    assert_eq!(with("@ICONS\n\nDiamonds").icons, Icons::Diamonds);

    let xpm = |colour| {
        let small = "XPM\n\"1 1 1 1\"\n\"A c #FFFFFF\"\n\"A\"";
        let head = "XPM\n/* size */\n\"2 4 2 1\",\n\". c #000000\"";
        format!("@ICONS\n{small}\n{head}\n\"# c #{colour}\"\n\"#.\"\n\"..\"\n\"##\"\n\".#\"")
    };
    let images = |on, is_tinted| {
        let rgba = vec![vec![on, [0; 4], [0; 4], [0; 4]], vec![on, on, [0; 4], on]];
        Icons::Images { side: 2, rgba, is_tinted }
    };
    assert_eq!(with(&xpm("808080")).icons, images([128, 128, 128, 255], true));
    assert_eq!(with(&xpm("FFFF00001111")).icons, images([255, 0, 17, 255], false));
}

#[test]
fn wireworld_follows_its_definition_and_says_which_line_decides() {
    let rule: Rule = "wireworld".parse().unwrap();
    for number in 0..1u32 << 18 {
        let state_at = |x: i64, y: i64| (number >> (2 * (y * 3 + x + 4)) & 3) as u8;
        let heads = (0..9).filter(|cell| state_at(cell % 3 - 1, cell / 3 - 1) == 1).count();
        let expected =
            [0, 2, 3, if heads == 1 || heads == 2 { 1 } else { 3 }][usize::from(state_at(0, 0))];
        assert_eq!(rule.next_state((0, 0), &state_at), expected);
    }
    let (number, line) = rule.matched_line(&block("101 030 002")).unwrap();
    assert_eq!(rule.file_text().unwrap().lines().nth(number - 1), Some(line.as_str()));
    assert!(line.ends_with("two heads becomes a head"));
    assert_eq!(rule.matched_line(&block("111 030 000")), None);
}

#[test]
fn the_ant_turns_right_on_white_and_left_on_black() {
    const STEPS: [(i64, i64); 4] = [(0, -1), (1, 0), (0, 1), (-1, 0)];
    let rule: Rule = "LangtonsAnt-Lichen".parse().unwrap();
    for (is_black, facing) in
        [false, true].into_iter().flat_map(|black| (0..4).map(move |way| (black, way)))
    {
        let (ant, turned) =
            if is_black { (6 + facing, (facing + 3) % 4) } else { (2 + facing, (facing + 1) % 4) };
        for ground in [0, 1] {
            let after = |cell: (i64, i64)| {
                rule.next_state(cell, &|x, y| {
                    if (cell.0 + x, cell.1 + y) == (0, 0) { ant } else { ground }
                })
            };
            assert_eq!(after((0, 0)), u8::from(!is_black));
            for (way, cell) in (0..).zip(STEPS) {
                assert_eq!(
                    after(cell),
                    if way == turned { 2 + 4 * ground + turned } else { ground }
                );
            }
        }
    }
    // Golly's has other states, so its patterns must not be taken for ours.
    assert!("Langtons-Ant".parse::<Rule>().is_err());
}
