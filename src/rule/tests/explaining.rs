//! A cell's fate in words, under each family of rules.

use crate::rule::{Arrangement, Rule, describe, explain};

/// A block drawn in rows of `o` and `.`.
fn block(rows: &str) -> u16 {
    rows.replace(' ', "").chars().fold(0, |bits, cell| bits << 1 | u16::from(cell == 'o'))
}

/// A cell may also be a capital, for its state as in RLE.
fn check(rule: Rule, cases: &[(&str, &str)]) {
    for (rows, words) in cases {
        let cells = rows.replace(' ', "").into_bytes();
        let state_at = |dx: i64, dy: i64| match cells[(3 * dy + dx + 4) as usize] {
            b'.' => 0,
            b'o' => 1,
            letter => letter - b'A' + 1,
        };
        assert_eq!(explain(rule, (0, 0), &state_at), *words);
    }
}

fn rule(text: &str) -> Rule {
    text.parse().unwrap()
}

#[test]
fn counting_rules_count_their_own_neighbours() {
    for (text, rows, words) in [
        ("B3/S23", "ooo oo. ...", "4 neighbours: dies of overcrowding, survival needs 2 or 3"),
        ("B3/S23", "o.. .o. ...", "1 neighbour: dies of loneliness, survival needs 2 or 3"),
        ("B3/S24", "ooo .o. ...", "3 neighbours: dies, survival needs 2 or 4"),
        ("B3/S23", "o.. .o. ..o", "2 neighbours: survives"),
        ("B3/S23", "ooo ... ...", "3 neighbours: is born"),
        ("B3/S23", "... ... o..", "1 neighbour: stays dead, birth needs 3"),
        ("B368/S", "... ... ...", "0 neighbours: stays dead, birth needs 3, 6 or 8"),
        ("B2/S", "oo. .o. ...", "2 neighbours: dies, nothing survives under this rule"),
        ("B/S2", "oo. ... ...", "2 neighbours: stays dead, nothing is born under this rule"),
        ("B2/S34H", "ooo ... o..", "2 neighbours: is born"),
        ("B2/S34H", "ooo ooo ooo", "6 neighbours: dies of overcrowding, survival needs 3 or 4"),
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
            (
                "o.o ooo ooo",
                "7 neighbours, all but north (7e): dies of overcrowding, survival needs 1 or 2",
            ),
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

#[test]
fn with_more_states_the_cell_is_named_and_so_is_what_it_becomes() {
    for (text, rows, words) in [
        ("345/2/4", "ABA ... ...", "dead, with 2 live neighbours: becomes alive"),
        (
            "345/2/4",
            "ACC .A. ...",
            "alive, with 1 live neighbour: becomes dying 1 through loneliness, \
             as survival needs 3, 4 or 5",
        ),
        ("345/2/4", "AA. .C. ...", "dying 2: becomes dead, whatever its neighbours"),
        (
            "LifeHistory",
            "ACE BD. ...",
            "marked and dead, with 3 live neighbours: becomes marked and alive",
        ),
        ("LifeHistory", "A.. .B. ...", "trail, with 1 live neighbour: stays, as birth needs 3"),
        ("LifeHistory", "AA. .A. ..F", "alive: becomes trail, as a neighbour is wall"),
        ("LifeHistory", "AAA .F. ...", "wall: stays, whatever its neighbours"),
        ("LifeInvestigator", "... ..I ...", "dead: becomes alive, as a neighbour is source (off)"),
        ("JvN29", "... MI. ...", "ordinary arrow east: becomes excited ordinary arrow east"),
    ] {
        check(rule(text), &[(rows, words)]);
    }
}

#[test]
fn larger_than_life_gives_its_count() {
    let dies = "a count of 2, itself included: dies of loneliness, survival needs 3 to 4";
    check(rule("1,3,3,3,4"), &[("o.. .o. ...", dies), ("ooo ... ...", "a count of 3: is born")]);
    let barren = "dead, with a count of 1: stays, as birth needs 2 or 4 to 6";
    check(rule("R1,C3,S,B2,4-6"), &[("AB. ... ...", barren)]);
}
