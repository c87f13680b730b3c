//! A cell's fate in words, under each family of rules.

use crate::analysis::{describe, explain};
use crate::rule::{Arrangement, Rule};

/// A block drawn in rows of `o` and `.`.
fn block(rows: &str) -> u16 {
    rows.replace(' ', "").chars().fold(0, |bits, cell| bits << 1 | u16::from(cell == 'o'))
}

fn check(rule: Rule, cases: &[(&str, &str)]) {
    for (rows, words) in cases {
        assert_eq!(explain(rule, block(rows)), *words);
    }
}

fn rule(text: &str) -> Rule {
    text.parse().unwrap()
}

#[test]
fn counting_rules_count_their_own_neighbours() {
    for (text, rows, words) in [
        ("B3/S23", "ooo oo. ...", "4 neighbours: dies, survival needs 2 or 3"),
        ("B3/S23", "o.. .o. ..o", "2 neighbours: survives"),
        ("B3/S23", "ooo ... ...", "3 neighbours: is born"),
        ("B3/S23", "... ... o..", "1 neighbour: stays dead, birth needs 3"),
        ("B368/S", "... ... ...", "0 neighbours: stays dead, birth needs 3, 6 or 8"),
        ("B2/S", "oo. .o. ...", "2 neighbours: dies, nothing survives under this rule"),
        ("B/S2", "oo. ... ...", "2 neighbours: stays dead, nothing is born under this rule"),
        ("B2/S34H", "ooo ... o..", "2 neighbours: is born"),
        ("B2/S34H", "ooo ooo ooo", "6 neighbours: dies, survival needs 3 or 4"),
        ("B13/S012V", "ooo ... ooo", "2 neighbours: stays dead, birth needs 1 or 3"),
    ] {
        check(rule(text), &[(rows, words)]);
    }
}

#[test]
fn an_isotropic_rule_names_the_arrangement_as_it_lies() {
    let another = "2 neighbours, south and south-west (2a): stays dead, \
                   birth on 2 needs another arrangement";
    check(
        rule("B2-a/S12"),
        &[
            ("... ... oo.", another),
            ("... o.o ...", "2 neighbours, east and west (2i): is born"),
            ("o.o ooo ooo", "7 neighbours, all but north (7e): dies, survival needs 1 or 2"),
            ("... ... ...", "0 neighbours: stays dead, birth needs 2"),
        ],
    );
    assert_eq!(describe(Arrangement::of(block("oo. ... ..."))), "north and north-east");
}

#[test]
fn a_map_says_which_neighbours_are_alive() {
    let dies = "2 neighbours, north and east: dies, \
                the rule's table gives a dead cell for just these";
    check(
        Rule::LIFE.with_flipped(block(".o. .oo ...")).unwrap(),
        &[(".o. .oo ...", dies), (".o. oo. ...", "2 neighbours, north and west: survives")],
    );
    let hexagonal = rule("B2/S34H").as_map().unwrap();
    check(hexagonal, &[("ooo ... ...", "2 neighbours, north-east and north-west: is born")]);
}

#[test]
fn a_wolfram_rule_reads_the_row_above() {
    let barren = "2 neighbours above, north and north-west (110): stays dead, \
                  birth needs 001, 010, 011 or 100";
    check(
        rule("W30"),
        &[
            ("oo. ... ...", barren),
            ("..o o.o ooo", "1 neighbour above, north-east (001): is born"),
            ("ooo .o. ...", "Alive: survives, as every cell does under this rule"),
        ],
    );
}
