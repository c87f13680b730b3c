//! Worlds of more than two states, in each format that reads or writes them.

use proptest::prelude::*;
use proptest::sample::select;

use super::{assert_refused, encoded, opened, text_of, try_open, world};
use crate::formats::fuzzing::{check_round_trip, pack_sections, unpack_sections};
use crate::formats::{Document, Format, ReadOptions, RuleSpec, check_rule_fits};
use crate::rule::Rule;
use crate::world::tests::seeded;
use crate::world::{Edges, Rect, World};

const MARKED: &str = "x = 7, y = 2, rule = B36/S23History\nB.ABCDE$F!\n";

fn states(world: &World) -> Vec<(i64, i64, u8)> {
    world.occupied_cells().map(|cell| (cell.x, cell.y, cell.state)).collect()
}

#[test]
fn rle_spells_states_as_golly_does() {
    let text = "x = 9, y = 2, rule = /2/256\n.AX2pAqXyO$8.B!\n";
    let document = opened(text).document;
    assert_eq!(
        states(&document.world),
        [(1, 0, 1), (2, 0, 24), (3, 0, 25), (4, 0, 25), (5, 0, 72), (6, 0, 255), (8, 1, 2)]
    );
    let trimmed = "#CXRLE Pos=1,0\nx = 8, y = 2, rule = /2/256\nAX2pAqXyO$7.B!\n";
    assert_eq!(text_of(&document, Format::Rle), trimmed);
}

#[test]
fn under_many_states_every_capital_is_a_state() {
    let read = world("x = 0, y = 0, rule = /2/30\nBOXbop.x!");
    assert_eq!(states(&read), [(0, 0, 2), (1, 0, 15), (2, 0, 24), (4, 0, 1), (5, 0, 1), (7, 0, 1)]);
}

#[test]
fn a_state_of_two_letters_is_never_split_between_lines() {
    let document = opened(format!("x = 0, y = 0, rule = /2/30\nA{}!", "pApB".repeat(50))).document;
    let text = text_of(&document, Format::Rle);
    assert!(text.lines().all(|line| line.len() <= 70 && !line.ends_with('p')), "{text}");
    assert_eq!(world(text), document.world);
}

#[test]
fn history_keeps_its_marks_and_counts_its_live_cells() {
    let opened = opened(MARKED);
    let world = &opened.document.world;
    assert_eq!((world.population(), world.bounds()), (3, Some(Rect::new(2, 0, 5, 1))));
    assert_eq!((world.state_counts(), opened.notices), (vec![1, 2, 1, 1, 1, 1], vec![]));
    assert_eq!(text_of(&opened.document, Format::Rle), MARKED);
}

#[test]
fn a_format_of_two_states_gets_historys_live_cells_and_refuses_other_states() {
    let marked = opened(MARKED).document;
    let plain = opened("x = 7, y = 2, rule = B36/S23\n2bobobo!").document;
    for format in [Format::Datafile, Format::Plaintext, Format::Life106] {
        let (bytes, notices) = encoded(&marked, format);
        assert_eq!(bytes, encoded(&plain, format).0);
        assert!(notices[0].contains("live cells were saved as a world of B36/S23"), "{notices:?}");
        for rule in ["345/2/4", "LifeInvestigator", "JvN29"] {
            let other = Document::new(World::new(rule.parse().unwrap(), Edges::Plane).unwrap());
            let early = check_rule_fits(&other.world, format).unwrap_err().to_string();
            assert!(early.contains(".rle, .mc and .lichen"), "{early}");
            assert_eq!(other.write(format, Vec::new()).unwrap_err().to_string(), early);
        }
    }
}

#[test]
fn history_under_birth_0_is_saved_as_cells_that_run_the_same() {
    let file = |layer| format!("x = 3, y = 3, rule = B0123478/S01234678{layer}:T9,8\nbo$2bo$3o!");
    let datafile = text_of(&opened(file("History")).document, Format::Datafile);
    assert_eq!(world(datafile), world(file("")));
}

#[test]
fn a_rule_that_will_be_replaced_need_not_be_known_for_its_states_to_be_kept() {
    let options = ReadOptions { rule_will_change: true, ..ReadOptions::default() };
    for text in ["x = 2, y = 1, rule = Nonesuch\nC.pA!", "[M2]\n#R Nonesuch\n1 3 25 0 0"] {
        let counts = try_open(text, &options).unwrap().document.world.state_counts();
        assert_eq!((counts[2], counts[24], counts.iter().sum()), (1, 1, 2), "{text}");
    }
}

#[test]
fn larger_than_life_raises_its_sides_as_golly_does() {
    let suffix = |text: &str| text.parse::<RuleSpec>().unwrap().edges.map(Edges::suffix);
    for (given, raised) in [("T4,30", ":T10,30"), ("P0,12", ":P10,12"), ("T0,0", ":T10,10")] {
        let text = format!("R5,C0,M1,S34..58,B34..45,NM:{given}");
        assert_eq!(suffix(&text).unwrap(), raised);
    }
    assert_eq!(suffix("R2,C0,S3,B4,NL:T6,6").unwrap(), ":T8,8");
}

#[test]
fn a_macrocell_file_has_leaves_only_where_golly_reads_them() {
    let written = |rle| text_of(&opened(rle).document, Format::Macrocell);
    assert_eq!(
        written("#CXRLE Pos=0,1 Gen=7\nbo$2bo$3o!"),
        "[M2] (lichen)\n#R B3/S23\n#G 7\n.*$..*$***$\n4 0 0 0 1\n"
    );
    assert_eq!(
        written("#CXRLE Pos=-2,0\nx = 2, y = 1, rule = /2/3\nAB!"),
        "[M2] (lichen)\n#R /2/3\n1 0 0 1 2\n2 0 0 0 1\n3 0 0 0 2\n4 3 0 0 0\n"
    );
    assert!(written("x = 1, y = 1, rule = 23/3/2\no!").contains("\n1 0 0 1 0\n"));
}

#[test]
fn a_macrocell_file_holds_equal_squares_once() {
    let mut world = World::new("/2/3".parse().unwrap(), Edges::Plane).unwrap();
    (1..=256).for_each(|y| world.set_state_run(0, y, 256, 2, 1).unwrap());
    let text = text_of(&Document::new(world.clone()), Format::Macrocell);
    assert_eq!(text.lines().count(), 2 + 9, "{text}");
    assert_eq!(self::world(text), world);
}

#[test]
fn a_vast_macrocell_file_of_states_opens_and_is_written_again() {
    let levels = (2..=40).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 1));
    let text = format!("[M2]\n#R /2/3\n1 0 2 0 0\n{}", levels.collect::<String>());
    let document = opened(&text).document;
    assert_eq!(document.world.state_counts(), [0, 1 << 78]);
    assert_eq!(text_of(&document, Format::Macrocell), text.replace("[M2]", "[M2] (lichen)"));
}

#[test]
fn mcell_centres_its_cells_on_its_board() {
    let text =
        "#MCell 4.20\n#RULE 345/2/30\n#RULE 23/3\n#BOARD 10x7\n#WRAP 1\n#L A1\n#L .a\n#L B$$2C";
    let read = world(text);
    assert_eq!(read.rule().to_string(), "345/2/30");
    assert_eq!(read.edges(), Edges::Torus { rows: 7, cols: 10 });
    assert_eq!(states(&read), [(4, 2, 1), (6, 2, 26), (4, 4, 3), (5, 4, 3)]);

    let lenient = opened("#MCell 4.20\n#L .A2C");
    let read = &lenient.document.world;
    assert_eq!((read.rule(), read.edges()), (Rule::LIFE, Edges::Plane));
    assert_eq!(states(read), [(1, 0, 1), (2, 0, 1), (3, 0, 1)]);
    assert!(lenient.notices[0].contains("2 cells"), "{:?}", lenient.notices);
}

#[test]
fn mcells_tables_for_life_and_its_history_are_known() {
    let read = |table: &str| world(format!("#MCell 4.20\n#RULE {table}\n#L ABCEH"));
    assert_eq!(read("1,0,0,0,0,0,1,0,0,0,0,0,0,0,0,1,1").rule(), Rule::LIFE);
    let history = "1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2";
    for (table, row) in [(history, "ABCEA!"), (&format!("{history},0,4"), "ABECD!")] {
        assert_eq!(read(table), world(format!("x = 5, y = 1, rule = LifeHistory\n{row}")));
    }
}

#[test]
fn a_lichen_file_with_a_state_that_its_rule_lacks_is_damaged() {
    let file = encoded(&opened("x = 1, y = 1, rule = /2/5\nD!").document, Format::Lichen).0;
    let mut plain = unpack_sections(&file);
    let states = plain.windows(4).position(|bytes| bytes == b"/2/5").unwrap() + 3;
    plain[states] = b'4';
    assert_refused(pack_sections(&plain), &["damaged", "a state that its rule lacks"]);
}

#[test]
fn only_what_release_1_0_runs_is_saved_as_version_1() {
    for (rule, version) in [("B36/S23", 1), ("23/3/2", 2), ("LifeHistory", 2), ("R1,C0,S2-3,B3", 2)]
    {
        let world = World::new(rule.parse().unwrap(), Edges::Plane).unwrap();
        assert_eq!(encoded(&Document::new(world), Format::Lichen).0[8], version, "{rule}");
    }
}

fn any_world() -> impl Strategy<Value = World> {
    let specs = select(vec![
        "345/2/4",
        "23/3/2:T50,20",
        "/2/200:K33*,21",
        "B36/S23History",
        "B0123478/S01234678History:T30,20",
        "LifeSuper:P40,0",
        "LifeInvestigator:S20",
        "Nobili32",
        "R2,C5,S4-7,B4-6:P30,30",
    ]);
    let cells = proptest::collection::vec((-20..50i64, -10..20i64, any::<u8>(), 1..99u64), 0..400);
    (specs, cells, 0..6u64).prop_map(|(spec, cells, steps)| {
        let RuleSpec { rule, edges } = spec.parse().unwrap();
        let mut world = World::new(rule, edges.unwrap_or(Edges::Plane)).unwrap();
        for (x, y, state, age) in cells {
            world.set_state(x, y, (u16::from(state) % rule.states()) as u8, age).unwrap();
        }
        world.step(steps).unwrap();
        world
    })
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn states_survive_every_format_that_takes_them(world in any_world()) {
        let document = Document::new(world);
        for format in Format::WRITABLE { check_round_trip(&document, format); }
        prop_assert_eq!(opened(encoded(&document, Format::Lichen).0).document, document);
    }
}
