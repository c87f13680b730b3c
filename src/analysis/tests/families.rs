//! Known objects under rules of each family, and Birth 0 with an endless side.

use super::{drawn, identified, tally};
use crate::analysis::lattice::{Lattice, symmetries};
use crate::analysis::{Kind, RepeatWatch, confirm_repeat, has_died};
use crate::progress::Progress;
use crate::rule::Rule;
use crate::world::{Edges, World};

const GLIDER: &str = ".o. ..o ooo";

/// Life, but for one crowded block that no small object meets, which has no symmetry.
fn lopsided_life() -> Rule {
    Rule::LIFE.with_flipped(0b111_100_110).unwrap()
}

#[test]
fn a_rules_symmetries_come_from_its_table() {
    let count = |text: &str| symmetries(text.parse().unwrap()).len();
    let rules = ["B3/S23", "B2-a/S12", "B13/S012V", "B2/S34H", "W90", "W30", "W0"];
    assert_eq!(rules.map(count), [8, 8, 8, 12, 2, 1, 8]);
    assert_eq!(symmetries(Rule::LIFE.as_map().unwrap()).len(), 8);
    assert_eq!(symmetries(lopsided_life()).len(), 1);
}

#[test]
fn the_t_of_tlife_is_a_ship() {
    let identity = identified(&drawn("B3/S2-i34q", Edges::Plane, "ooo .o."));
    assert_eq!((identity.speed().unwrap().as_str(), identity.period), ("c/5 orthogonal", Some(5)));
    assert_eq!(identity.apgcode.unwrap(), "xq5_27");
}

#[test]
fn objects_are_alike_only_under_the_rules_own_symmetries() {
    let beehives = ".oo.......o. o..o.....o.o .oo......o.o ..........o.";
    assert_eq!(tally(&identified(&drawn("B3/S23", Edges::Plane, beehives))), "2 beehive");
    let lopsided = identified(&drawn(&lopsided_life().to_string(), Edges::Plane, beehives));
    assert_eq!(tally(&lopsided), "1 beehive, 1 beehive");
    let codes: Vec<_> = lopsided.census.unwrap().rows.into_iter().map(|row| row.apgcode).collect();
    assert_eq!(codes, ["xs6_2552", "xs6_696"]);
}

#[test]
fn a_name_goes_only_with_the_phases_of_its_pattern() {
    assert_eq!(tally(&identified(&drawn("B3/S2-i34q", Edges::Plane, GLIDER))), "1 glider");
    // Both rules turn these cells into their mirror image, but not into the same one.
    let clock = |rule| identified(&drawn(rule, Edges::Plane, "..o. o.o. .o.o .o.."));
    assert_eq!(clock("B3/S23").apgcode, clock("B4/S1").apgcode);
    assert_eq!([tally(&clock("B3/S23")), tally(&clock("B4/S1"))], ["1 clock", "1 xp2_2a54"]);
    let rhombus = identified(&drawn("B/S23H", Edges::Plane, "oo oo"));
    assert_eq!(rhombus.to_string(), "A still life.");
}

#[test]
fn hexagons_touch_along_three_axes_and_are_alike_in_twelve_ways() {
    let census = |rows| tally(&identified(&drawn("B/S01H", Edges::Plane, rows)));
    assert_eq!(census("oo....o....o. ......o.....o"), "3 xs2_3");
    assert_eq!(census(".o o."), "2 xs1_1");
}

#[test]
fn speeds_on_hexagons_are_along_their_own_axes() {
    for (shift, steps) in [((1, 1), [1, 0]), ((0, -2), [2, 0]), ((1, -1), [1, 1]), ((3, 1), [2, 1])]
    {
        let turned = Lattice::Hexagonal.orientations().into_iter().map(|o| o.apply(shift.into()));
        turned.for_each(|shift| assert_eq!(Lattice::Hexagonal.steps(shift), steps));
    }
}

#[test]
fn a_wolfram_rule_grows_or_stops() {
    let line = identified(&drawn("W2", Edges::Plane, "o"));
    assert_eq!((line.kind, line.period), (Kind::Grows, Some(1)));
    let walled = identified(&drawn("W90", Edges::Bounded { rows: 9, cols: 21 }, "..........o"));
    assert_eq!((walled.kind, walled.period), (Kind::Settles, Some(1)));
}

#[test]
fn a_glider_of_dead_cells_crosses_a_live_background() {
    let identity = identified(&drawn("B0123478/S01234678", Edges::Plane, GLIDER));
    assert_eq!((identity.kind, tally(&identity).as_str()), (Kind::Spaceship, "1 glider"));
}

/// Day & Night with every generation inverted, so that its stored cells are Day & Night's.
fn strobing_block() -> World {
    drawn("B01245/S0125", Edges::Plane, "oo oo")
}

#[test]
fn against_a_strobing_background_no_period_is_odd() {
    let mut world = strobing_block();
    let mut watch = RepeatWatch::default();
    let gaps = [(); 4].map(|()| {
        world.step(1).unwrap();
        assert_eq!((world.population(), world.bounds()), (4, strobing_block().bounds()));
        watch.observe(&world)
    });
    assert_eq!(gaps, [None, None, Some(2), Some(2)]);
    let confirm = |gap| confirm_repeat(&world, gap, &Progress::default());
    assert_eq!([1, 6, u64::MAX].map(confirm), [None, Some(2), None]);
    assert_eq!(identified(&world).apgcode.unwrap(), "xp2_33");
}

#[test]
fn an_endless_world_that_is_all_background_has_died() {
    assert!(has_died(&drawn("B0/S", Edges::Plane, "")));
    assert!(!has_died(&drawn("B0/S", Edges::Torus { rows: 3, cols: 3 }, "")));
}
