use std::collections::HashSet;

use super::{printed, rule};
use crate::rule::block::{E, FULL, N, NE, NW, S, SE, SW, W};
use crate::rule::definition::Definition;
use crate::rule::interned::Limits;
use crate::rule::{Arrangement, CENTRE, Family, Half, NAMED, Neighbourhood, Problem, Rule};

#[test]
fn every_spelling_of_life_is_life() {
    let spellings = "B3/S23|S23/B3|b3s23|s23b3|B3/23|23/B3|B3 / S23|Life|23/3|LIFE|S23/3|3/S23|\
                     B3_S23|23B3|3S23|B3 S23|\tB33/S32 ";
    for text in spellings.split('|') {
        assert_eq!(printed(text), "B3/S23", "{text}");
    }
}

#[test]
fn either_set_may_be_empty() {
    for text in ["B2/S", "B2", "/2", "B2/", "b2s", "S/B2"] {
        assert_eq!(printed(text), "B2/S", "{text}");
    }
    assert_eq!(printed("S23"), "B/S23");
    assert_eq!(printed("23/"), "B/S23");
    assert_eq!(printed("B/S"), "B/S");
    assert_eq!(printed("2/03"), "B03/S2");
}

#[test]
fn every_rule_reads_back_as_printed() {
    for masks in 0..1u32 << 18 {
        let rule = Rule::from_masks(masks as u16, (masks >> 9) as u16);
        assert_eq!(rule.to_string().parse(), Ok(rule));
    }
}

#[test]
fn a_refusal_names_the_cause() {
    for (text, cause) in [
        ("Banks-I", "no rule has this name"),
        ("B3/S23:T30,20", "edges"),
        ("B39/S23", "0 to 8"),
        ("B3/B6", "twice"),
        ("B3/S2j", "S2 has no letter 'j'; its letters are aceikn"),
        ("B0c/S", "B0 takes no letters"),
        ("B2a2-c", "B2 is given twice"),
        ("B2-a2", "B2 is given twice"),
        ("B27/S34H", "0 to 6, not 7"),
        ("B1/S5V", "0 to 4, not 5"),
        ("B2a/S34H", "hexagonal rules take no letters"),
        ("MAPAAAA/wAAAP8", "not 11"),
        ("MAPAwM?Pw", "'?'"),
        ("W31", "even"),
        ("W256", "W254"),
        ("B3 23", "' '"),
        ("B3,6/S23", "','"),
        ("B3/S23/", "'/'"),
        ("23", "such as B3/S23"),
        ("", "such as B3/S23"),
    ] {
        let message = text.parse::<Rule>().unwrap_err().to_string();
        assert!(message.contains(cause), "{text}: {message}");
    }
}

#[test]
fn a_message_is_short_and_holds_no_escape() {
    let text = format!("B3/\x1b[2J{}", "1".repeat(10_000));
    let message = text.parse::<Rule>().unwrap_err().to_string();
    assert!(message.len() < 200 && !message.contains('\x1b'), "{message}");
}

#[test]
fn counts_make_a_rule() {
    assert_eq!(Rule::new(&[3], &[3, 2, 3]), Ok(Rule::LIFE));
    assert!(Rule::new(&[3], &[200]).is_err());
}

#[test]
fn each_family_is_printed_as_golly_prints_it() {
    for (text, expected, family) in [
        ("B2ceikn", "B2-a/S", Family::Isotropic),
        ("B4-qrtwzj", "B4aceikny/S", Family::Isotropic),
        ("B2cei/S2ceik", "B2cei/S2-an", Family::Isotropic),
        ("S2K2C_B2A", "B2a/S2ck", Family::Isotropic),
        ("B2aceikn3-aceijknqry", "B2/S", Family::Totalistic),
        ("43/2h", "B2/S34H", Family::Hexagonal),
        ("b31s210v", "B13/S012V", Family::VonNeumann),
        ("mapAwM/P/==", "MAPAwM/Pw", Family::Map),
        ("MAPAwM//4", "MAPAwM//w", Family::Map),
        ("w030", "W30", Family::Wolfram),
    ] {
        assert_eq!((printed(text).as_str(), rule(text).family()), (expected, family));
        assert_eq!(rule(text), rule(expected));
    }
    assert_eq!(rule("B3aceijknqry/S23"), Rule::LIFE);
}

#[test]
fn each_family_reads_its_own_neighbours() {
    for (text, alive, dead) in [
        ("B2a/S", W | SW, W | E),
        ("B/S6i", FULL & !(W | E), FULL & !(W | N)),
        ("B2/SH", NW | SE | NE, NE | SW),
        ("B/S1V", CENTRE | S | SE, CENTRE | SE),
        ("Toom's Rule", N | E, S | W | CENTRE),
        ("Traffic", W, CENTRE | W),
        ("MAPAAAAAAAAAACAAAAAAAAAAA", S | NE, NW),
        ("W2", NE | S, NW),
        ("W0", CENTRE, N),
    ] {
        assert!(rule(text).next(alive) && !rule(text).next(dead), "{text}");
        let table = rule(text).table();
        let in_table = |block: u16| table[usize::from(block / 64)] >> (block % 64) & 1 == 1;
        assert!((0..=FULL).all(|block| in_table(block) == rule(text).next(block)));
    }
}

#[test]
fn the_arrangements_share_out_every_block() {
    let all: Vec<_> = (0..=8).flat_map(Arrangement::all).collect();
    assert_eq!(all.len(), 51);
    assert!(all.iter().all(|&arrangement| Arrangement::of(arrangement.block()) == arrangement));
    for block in 0..=FULL {
        assert!(Arrangement::of(block).blocks().any(|each| each == block & !CENTRE));
    }
    assert_eq!(Arrangement::of(S | SW | CENTRE).to_string(), "2a");
}

#[test]
fn a_count_holds_only_if_it_does_in_every_arrangement() {
    let tlife = rule("tlife");
    assert!(tlife.is_born(3) && tlife.survives(3) && !tlife.survives(2) && !tlife.survives(4));
    assert!(rule("B/S6H").survives(6) && !rule("B/S6H").survives(7));
}

#[test]
fn the_background_stays_alive_or_flashes_under_birth_0() {
    let background = |text| [0, 1, 2].map(|generation| rule(text).background(generation));
    for text in ["B0/S8", "B0/S6H", "B0/S4V", "MAPgAAAAQ"] {
        assert_eq!(background(text), [true; 3], "{text}");
    }
    for text in ["B0/S6", "B0/S4H", "MAPgAAAAA"] {
        assert_eq!(background(text), [false, true, false], "{text}");
    }
    assert_eq!(background("B3/S8"), [false; 3]);
}

#[test]
fn an_edit_changes_only_what_it_names() {
    let counts = |text, half, mask| rule(text).with_counts(half, mask).unwrap().to_string();
    assert_eq!(counts("tlife", Half::Survival, 0b1100), "B3/S234q");
    assert_eq!(counts("B2/S34H", Half::Birth, 0b1_0000_0110), "B12/S34H");
    let arrangement = Arrangement::of(N | S);
    let without = Rule::LIFE.with_arrangement(Half::Survival, arrangement, false).unwrap();
    assert_eq!(without.to_string(), "B3/S2-i3");
    assert_eq!(without.with_arrangement(Half::Survival, arrangement, true), Ok(Rule::LIFE));
    for named in NAMED.iter().filter(|named| named.rule().definition().has_two_state_table()) {
        let map = named.rule().as_map().unwrap();
        assert_eq!((map.family(), map.table()), (Family::Map, named.rule().table()));
        assert_eq!(rule(&map.to_string()), map);
    }
}

#[test]
fn variants_are_all_different_and_read_back() {
    for (text, count, second) in [
        ("Life", 18, "also birth on 1"),
        ("B2/S34H", 14, "also birth on 1"),
        ("B13/S13V", 10, "no birth on 1"),
        ("tlife", 102, "also birth on 1c"),
        ("W30", 7, "no birth on N"),
        ("Traffic", 32, "also birth on S"),
    ] {
        let variants = rule(text).variants();
        let rules: HashSet<_> = variants.iter().map(|variant| variant.rule).collect();
        assert_eq!((rules.len(), variants[1].change.as_str()), (count, second));
        assert!(!rules.contains(&rule(text)));
        assert!(rules.iter().all(|&variant| rule(&variant.to_string()) == variant));
    }
}

#[test]
fn every_name_gives_its_rule_however_it_is_typed() {
    for named in NAMED {
        for text in [named.name, &named.name.to_uppercase().replace(' ', "-")] {
            assert_eq!(printed(text), named.spelling, "{text}");
        }
    }
    for text in ["day and night", "DayAndNight", "day&night", "Day_Night"] {
        assert_eq!(printed(text), "B3678/S34678");
    }
}

#[test]
fn at_the_limit_only_a_new_rule_is_refused() {
    let new = Definition::map(Neighbourhood::Moore, |block| block % 97 == 3);
    let full = [Limits { rules: 0, ..Limits::NONE }, Limits { bytes: 10, ..Limits::NONE }];
    for limits in full {
        assert!(matches!(Rule::defined_within(&new, limits), Err(Problem::TooMany(_))));
    }
    let interned = Rule::defined(&new).unwrap();
    assert_eq!(full.map(|limits| Rule::defined_within(&new, limits)), [Ok(interned), Ok(interned)]);
}
