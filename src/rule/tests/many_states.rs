//! Generations, Larger than Life, and History and its kin.

use std::collections::HashSet;

use super::{printed, rule};
use crate::rule::{Family, FarRule, FarShape, Half, Kind, NAMED, Neighbourhood, Problem, Rule};

const BOSCO: &str = "R5,C0,M1,S34..58,B34..45,NM";

fn far(text: &str) -> &'static FarRule {
    let Kind::Far(far) = rule(text).kind() else { panic!("{text} is not Larger than Life") };
    far
}

/// The next state of a cell whose first neighbours, in reading order, are these.
fn next(text: &str, cell: u8, neighbours: &[u8]) -> u8 {
    rule(text).next_state((0, 0), &|dx, dy| {
        let place = Neighbourhood::Moore.offsets().iter().position(|&offset| offset == (dx, dy));
        place.map_or(cell, |place| neighbours.get(place).copied().unwrap_or(0))
    })
}

#[test]
fn each_spelling_is_printed_as_golly_prints_it() {
    for (spellings, expected, states) in [
        ("B2/S345/4 S345/B2/4 B2/345/4 B2/S345/C4 b2/s345/g4 g4b2s345", "345/2/4", 4),
        ("B2/S/3", "/2/3", 3),
        ("B/S/256", "//256", 256),
        ("B3/S23/2", "23/3/2", 2),
        ("2a_3_4", "2a/3/4", 4),
        ("32ceikn/2ec/6", "2-a3/2ce/6", 6),
        ("12/2/5v B2/S12V/5 g5b2s12v", "12/2/5V", 5),
        ("MAPAwM/Pw==/5", "MAPAwM/Pw/5", 5),
        ("5,34,45,34,58 r5,c2,m1,s34..58,b34..45,nm", BOSCO, 2),
        ("R2,C1,M0,S3..3,B4..4,N2", "R2,C0,M0,S3..3,B4..4,N2", 2),
        ("R2,C2,S7,2,3,4,B3,NM R2,C0,S3-4,2-3,7,B3-3", "R2,C0,S2-4,7,B3", 2),
        ("r3,c9,s,b,nb", "R3,C9,S,B,NB", 9),
        ("R1,C2,S1,B2,N@a5h", "R1,C0,S1,B2,N@A5H", 2),
        (
            "R1,C3,S1,B2,NW1293012a1,01fl R1,C3,S1,B2,NW1293012A1L,01F",
            "R1,C3,S1,B2,NW1293012A1,01FL",
            3,
        ),
        ("r1,c0,s1,b2,nw7f8501010001010101", "R1,C0,S1,B2,NW7F8501010001010101", 2),
        ("B3/S23History lifehistory 23/3HISTORY", "LifeHistory", 7),
        ("HighLifeHistory", "B36/S23History", 7),
        ("b2s34hsuper", "B2/S34HSuper", 26),
        ("MAPAwM/Pw==investigator", "MAPAwM/PwInvestigator", 21),
        ("MAPASuper", "MAPASupeg", 2),
        ("jvn29 JvN-29", "JvN29", 29),
        ("JvN-32", "Nobili32", 32),
        ("modJvN-32", "Hutton32", 32),
    ] {
        assert_eq!((printed(expected).as_str(), rule(expected).states()), (expected, states));
        for text in spellings.split(' ') {
            assert_eq!(rule(text), rule(expected), "{text}");
        }
    }
}

#[test]
fn a_refusal_names_the_cause() {
    for (text, cause) in [
        ("23/3/1", "2 to 256 states"),
        ("23/3/99999999999", "2 to 256 states"),
        ("R1,C257,S1,B1", "2 to 256 states"),
        ("23/03/4", "birth on 0"),
        ("B03/S23History", "birth on 0"),
        ("W30History", "Wolfram"),
        ("345/2/4Super", "two-state"),
        ("R0,C0,S1,B1", "1 to 500"),
        ("R99999999999,C0,S1,B1,NW1", "1 to 500"),
        ("R251,C0,S1,B1,NL", "1 to 250"),
        ("R51,C0,S1,B1,NG", "1 to 50 "),
        ("R1,C0,S9,B1", "survival counts run from 0 to 8"),
        ("R1,C0,M1,S0..3,B3..3,NM", "survival counts run from 1 to 9"),
        ("R1,C0,S1,B5,NN", "birth counts run from 0 to 4"),
        ("R1,C0,S4-2,B1", "backwards"),
        ("R1,C0,M1,S2..3,B0..3,NM", "M1"),
        ("R1,C3,S2,B0", "more than two states"),
        ("R1,C0,S2,B0,NW111101119", "negative weight"),
        ("R1,C0,M1,S2..3,B3..3", "expected a rule such as"),
        ("R1,C0,S2..3,B3", "expected a rule such as"),
        ("5,34,45,34", "expected a rule such as"),
        ("R1,C0,S2,B3,NQ", "N is followed by"),
        ("R2,C0,S2,B3,N@ff", "6 hex digits"),
        ("R1,C0,S2,B3,N@fz", "'z'"),
        ("R1,C0,S2,B3,NW1111", "9 weights"),
        ("R1,C3,S2,B3,NW111101111,01", "3 hex digits"),
    ] {
        let message = text.parse::<Rule>().unwrap_err().to_string();
        assert!(message.contains(cause), "{text}: {message}");
    }
}

#[test]
fn a_name_is_told_from_a_wrong_notation() {
    for text in ["WireWorld", "StarWars", "Banks-I", "Rule30", "FooHistory", "Super"] {
        assert_eq!(Rule::from_notation(text), Err(Problem::Named), "{text}");
    }
    assert_eq!(Rule::from_notation("23/3/0"), Err(Problem::States));
    assert_eq!(Rule::from_name("StarWars"), Some(rule("345/2/4")));
}

#[test]
fn named_rules_are_grouped_by_family() {
    let mut families: Vec<_> = NAMED.iter().map(|named| named.rule().family()).collect();
    families.dedup();
    assert_eq!(families.len(), families.iter().collect::<HashSet<_>>().len());
}

#[test]
fn each_neighbourhood_has_its_size() {
    let most = |shape: &FarShape| far(&format!("R3,C0,S,B,N{}", shape.letter())).most();
    let sizes: Vec<u32> = FarShape::NAMED.iter().map(most).collect();
    assert_eq!(sizes, [48, 24, 36, 28, 12, 12, 24, 24, 24, 24, 36, 18, 9, 72, 256]);
    assert_eq!((far(BOSCO).most(), far("R1,C3,S,B,NW1293012A1,013").most()), (121, 30));
}

#[test]
fn weights_lie_in_reading_order_and_an_odd_triangle_reads_them_upside_down() {
    let weights = |text, is_odd| -> Vec<i32> {
        far(text).offsets().map(|(dx, dy)| far(text).weight(dx, dy, is_odd)).collect()
    };
    assert_eq!(weights("R1,C0,S,B,N@c9", true), [1, 1, 0, 0, 0, 1, 0, 0, 1]);
    assert_eq!(weights("R1,C0,S,B,NW1293012A1L", true), [2, -2, 1, 3, 0, 1, 1, 2, -1]);
    assert_eq!(weights("R1,C0,S,B,N3", false), [0, 1, 0, 1, 0, 0, 0, 0, 1]);
    assert_eq!(weights("R1,C0,S,B,NL", false), [1, 1, 1, 1, 1, 1, 1, 0, 1, 1, 0, 1, 1, 1, 0]);
    assert_eq!(rule("R3,C0,S,B,NL").range(), 6);
}

#[test]
fn life_is_life_in_every_family() {
    for text in ["23/3/2", "1,3,3,3,4", "R1,C0,S2-3,B3", "R1,C0,S2-3,B3,N@ff", "LifeInvestigator"] {
        for block in 0..512u16 {
            let state_at = |dx: i64, dy: i64| (block >> (4 - 3 * dy - dx) & 1) as u8;
            assert_eq!(rule(text).next_state((0, 0), &state_at), u8::from(Rule::LIFE.next(block)));
        }
    }
}

#[test]
fn each_state_goes_its_own_way() {
    for (text, cell, neighbours, expected) in [
        ("345/2/4", 0, &[1, 1, 2, 3][..], 1),
        ("345/2/4", 1, &[1, 1], 2),
        ("345/2/4", 3, &[1, 1], 0),
        ("//256", 255, &[], 0),
        ("R1,C3,S0,B1,NW910000000,011", 1, &[2, 1], 1),
        ("R1,C3,S0,B1,NW910000000,011", 1, &[2], 2),
        ("LifeHistory", 5, &[], 4),
        ("LifeHistory", 3, &[1, 1, 6], 4),
        ("LifeHistory", 2, &[1, 3, 5, 6], 1),
        ("LifeSuper", 0, &[9, 9, 7], 9),
        ("LifeSuper", 0, &[3, 15, 15], 15),
        ("LifeSuper", 0, &[15, 17, 7], 13),
        ("LifeSuper", 0, &[9, 11, 11], 1),
        ("LifeSuper", 8, &[6], 0),
        ("LifeSuper", 24, &[14], 18),
        ("LifeSuper", 22, &[20], 20),
        ("LifeInvestigator", 0, &[15, 15, 4], 0),
        ("LifeInvestigator", 0, &[15, 17, 1, 18], 1),
        ("LifeInvestigator", 1, &[1, 1, 3], 0),
        ("LifeInvestigator", 20, &[], 19),
        ("B0123478/S01234678History", 0, &[1, 1, 1], 1),
        ("B0123478/S01234678History", 0, &[], 0),
    ] {
        assert_eq!(next(text, cell, neighbours), expected, "{text}: {cell} among {neighbours:?}");
    }
}

#[test]
fn a_hexagonal_map_is_read_in_another_order_when_it_has_states() {
    let north_west_alone = "MAPAAAAAAAAAACAAAAAAAAAAA";
    let born = ["", "/3", "History"].map(|end| next(&format!("{north_west_alone}{end}"), 0, &[1]));
    assert_eq!(born, [0, 1, 1]);
    let plain = rule(north_west_alone);
    assert_eq!(rule(&plain.with_history().unwrap().to_string()).base(), Some(plain));
}

#[test]
fn only_two_states_have_a_background() {
    let background = |text| [0, 1].map(|generation| rule(text).background(generation));
    assert_eq!(background("R2,C0,S24,B0"), [true, true]);
    assert_eq!(background("R2,C0,S8,B0"), [false, true]);
    assert_eq!(background("B0/S8History"), [false, false]);
    assert!(rule("R2,C0,S8,B0").changes_emptiness() && !rule(BOSCO).changes_emptiness());
    assert!(rule("R1,C0,S,B8,NW111101111,12").changes_emptiness());
}

#[test]
fn edits_work_through_the_base() {
    let print = |rule: Result<Rule, _>| rule.map(|rule| rule.to_string()).ok();
    let is = |text: &str| Some(text.to_owned());
    assert_eq!(print(rule("345/2/4").with_counts(Half::Birth, 0b1100)), is("345/23/4"));
    assert_eq!(print(rule("345/2/4").with_counts(Half::Birth, 1)), None);
    assert_eq!(print(rule("LifeSuper").with_base(rule("B2/S34H"))), is("B2/S34HSuper"));
    assert_eq!(print(rule("LifeHistory").with_states(5)), is("23/3/5"));
    assert_eq!(print(rule("345/2/4").layered(Family::Super)), is("B2/S345Super"));
    assert_eq!(print(rule(BOSCO).with_states(3)), is("R5,C3,M1,S34..58,B34..45,NM"));
    assert_eq!(print(rule("JvN29").as_map()), None);
    assert_eq!(Rule::LIFE.with_history().and_then(Rule::base), Some(Rule::LIFE));
    assert_eq!(["W30", "AntiLife", BOSCO].map(|text| rule(text).with_history()), [None; 3]);

    let listed = FarRule { survival: vec![40..=58, 34..=36], ..far(BOSCO).clone() };
    assert_eq!(print(Rule::far(listed)), is("R5,C0,S33-35,39-57,B34-45"));
}

#[test]
fn variants_are_all_different_and_read_back() {
    for (text, count) in
        [("345/2/4", 19), ("LifeHistory", 17), (BOSCO, 9), ("R1,C3,S,B2,4", 7), ("JvN29", 0)]
    {
        let rules: Vec<_> = rule(text).variants().iter().map(|variant| variant.rule).collect();
        assert_eq!((rules.len(), rules.iter().collect::<HashSet<_>>().len()), (count, count));
        assert!(!rules.contains(&rule(text)));
        assert!(rules.iter().all(|&variant| rule(&variant.to_string()) == variant));
    }
}
