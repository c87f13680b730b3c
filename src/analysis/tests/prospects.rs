//! Why's marks, under each family of rules.

use crate::analysis::prospects;
use crate::rule::Mark::{self, *};
use crate::rule::Reasons;
use crate::rule::Rule;
use crate::world::{Edges, Rect, World};

fn rule(text: &str) -> Rule {
    if text.starts_with('@') { Rule::from_file(text).unwrap() } else { text.parse().unwrap() }
}

const TABLE: &str =
    "@RULE Fade\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:rotate4\n100000\n010001";

#[test]
fn a_death_is_put_down_to_what_is_true_of_it() {
    for (text, rows, mark, seen) in [
        ("B3/S23", "A.. .A. ...", Some(Loneliness), "1"),
        ("B3/S23", "AAA AA. ...", Some(Overcrowding), "4"),
        ("B3/S23", "AAA .A. ...", None, "3"),
        ("B3/S23", "AAA ... ...", Some(Birth), "3"),
        ("B3678/S34678", "AAA AAA ...", Some(WrongCount), "5"),
        ("B2/S", "A.. .A. ...", Some(NoSurvival), "1"),
        ("B2/S34H", "AAA .A. A..", Some(Loneliness), "2"),
        ("B3/S2-i34q", "... AAA ...", Some(WrongArrangement), "2i"),
        ("W30", "..A ... ...", Some(Birth), "001"),
        ("345/2/4", "ACC .A. ...", Some(Loneliness), "1"),
        ("345/2/4", "AA. .B. ...", Some(Change), ""),
        ("LifeHistory", "ACE AA. ...", Some(Overcrowding), "4"),
        ("LifeHistory", "AA. .A. ..F", Some(Change), ""),
        ("1,3,3,3,4", "AAA AA. ...", Some(Overcrowding), "5"),
        (TABLE, "... .A. ...", Some(ByTable), ""),
        ("JvN29", "... MI. ...", Some(Change), ""),
    ] {
        let cells = rows.replace(' ', "").replace('.', "@").into_bytes();
        let state_at = |dx: i64, dy: i64| cells[(3 * dy + dx + 4) as usize] - b'@';
        let prospect = Reasons::of(rule(text)).prospect((0, 0), &state_at);
        let written = prospect.seen.map_or(String::new(), |seen| seen.to_string());
        assert_eq!((prospect.mark, written.as_str()), (mark, seen), "{text} {rows}");
    }
}

#[test]
fn the_legend_has_only_what_the_rule_can_do() {
    let legend = |text| Reasons::of(rule(text)).legend().marks().collect::<Vec<Mark>>();
    assert_eq!(legend("B3/S23"), [Birth, Loneliness, Overcrowding]);
    assert_eq!(legend("B3678/S34678"), [Birth, Loneliness, WrongCount]);
    assert_eq!(legend("B3/S012345678"), [Birth]);
    assert_eq!(legend("/2/3"), [Birth, NoSurvival, Change]);
    assert_eq!(legend("R5,C0,M1,S34..58,B34..45,NM"), [Birth, Loneliness, Overcrowding]);
    assert_eq!(legend("JvN29"), [Change]);
}

#[test]
fn just_the_cells_that_change_are_marked_and_each_mark_is_in_the_legend() {
    let rules = "Life B3678/S34678 B2/S34H B13/S012V B3/S2-i34q B0123478/S34678 W110 345/2/4 \
                 LifeHistory LifeSuper LifeInvestigator R2,C3,S5-7,10,B6-8 JvN29";
    for rule in rules.split(' ').chain([TABLE]).map(rule) {
        let (edges, area) = (Edges::Torus { rows: 24, cols: 24 }, Rect::new(0, 0, 24, 24));
        let (mut world, reasons) = (World::new(rule, edges).unwrap(), Reasons::of(rule));
        world.fill_random(area, 0.4, 5).unwrap();
        for _ in 0..4 {
            let (before, prospects) = (world.clone(), prospects(&reasons, &world, area));
            world.step(1).unwrap();
            let changed = area.places().filter(|&(x, y)| before.state(x, y) != world.state(x, y));
            let marked = prospects.iter().filter(|(_, prospect)| prospect.mark.is_some());
            assert!(marked.map(|(cell, _)| *cell).eq(changed), "{rule}");
            for ((x, y), prospect) in prospects {
                assert_eq!(prospect.next, world.state(x, y));
                let is_listed = |mark| reasons.legend().marks().any(|listed| listed == mark);
                assert!(prospect.mark.is_none_or(is_listed), "{rule} {prospect:?}");
            }
        }
    }
}
