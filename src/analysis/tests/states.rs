//! Known objects under rules of many states or a long range.

use super::{drawn, drawn_under, identified, tally};
use crate::analysis::lattice::symmetries;
use crate::analysis::{Identity, Kind, RepeatWatch, confirm_repeat, has_died};
use crate::progress::Progress;
use crate::rule::Rule;
use crate::world::{Edges, World};

const BOSCO: &str = "R5,C0,M1,S34..58,B34..45,NM";
const BUG: &str = "...ooooo ..ooooooo .ooooooooo .ooooooooo oooo...oooo ooo.....ooo ooo.....ooo \
                   oooo...oooo .oo.....oo ..ooooooo ...ooooo";

/// Silverman's wires under a name of their own, so that none of their objects is built in.
pub fn wires() -> Rule {
    let variables = |names: &str, states| {
        names.chars().map(|name| format!("var {name}={{{states}}}\n")).collect::<Vec<_>>().concat()
    };
    let (any, quiet) = (variables("abcdefgh", "0,1,2,3"), variables("ijklmno", "0,2,3"));
    Rule::from_file(&format!(
        "@RULE Wires\n@TABLE\nn_states:4\nneighborhood:Moore\nsymmetries:permute\n{any}{quiet}\
         1,a,b,c,d,e,f,g,h,2\n2,a,b,c,d,e,f,g,h,3\n3,1,i,j,k,l,m,n,o,1\n3,1,1,i,j,k,l,m,n,1\n"
    ))
    .unwrap()
}

fn counts(identity: &Identity) -> Vec<u64> {
    identity.census.as_ref().unwrap().rows.iter().map(|row| row.count).collect()
}

#[test]
fn a_ship_of_brians_brain_has_its_states_and_no_apgcode() {
    let identity = identified(&drawn("/2/3", Edges::Plane, "AA BB"));
    assert_eq!((identity.kind, identity.period), (Kind::Spaceship, Some(1)));
    assert_eq!((identity.dx, identity.dy, identity.apgcode), (Some(0), Some(-1), None));
    let row = &identity.census.unwrap().rows[0];
    assert_eq!(row.apgcode, "");
    assert_eq!(row.pattern.cells().map(|cell| cell.state).collect::<Vec<_>>(), [1, 1, 2, 2]);
}

#[test]
fn ships_that_fly_apart_share_a_row_and_those_that_meet_do_not_settle() {
    let apart = identified(&drawn("/2/3", Edges::Plane, "AB.......BA AB.......BA"));
    assert_eq!((apart.settles_at, counts(&apart)), (Some(0), vec![2]));
    let meeting = identified(&drawn("/2/3", Edges::Plane, "BA........AB BA........AB"));
    assert!(meeting.settles_at.unwrap() > 0, "{meeting}");
}

#[test]
fn a_clock_of_wires_repeats_by_its_states_though_its_cells_stay_put() {
    let mut world = drawn_under(wires(), Edges::Plane, ".BAC.....CC C...C .CCC");
    let identity = identified(&world);
    assert_eq!(identity.to_string(), "An oscillator with period 8, made of 2 separate objects.");
    assert_eq!(tally(&identity), "1 8-cell p8 oscillator, 1 2-cell still life");
    let mut watch = RepeatWatch::default();
    let first_gap = (0..20).find_map(|_| {
        world.step(1).unwrap();
        watch.observe(&world)
    });
    assert_eq!(first_gap, Some(8));
    let confirm = |gap| confirm_repeat(&world, gap, &Progress::default());
    assert_eq!([4, 24].map(confirm), [None, Some(8)]);
}

#[test]
fn a_signal_that_runs_off_its_wire_settles_when_its_tail_has_gone() {
    let identity = identified(&drawn_under(wires(), Edges::Plane, "BACCC"));
    assert_eq!(identity.to_string(), "Settles at generation 5 into one object.");
}

#[test]
fn boscos_bug_is_a_spaceship_even_across_a_seam() {
    let on_plane = identified(&drawn(BOSCO, Edges::Plane, BUG));
    assert_eq!(
        (on_plane.speed().unwrap().as_str(), on_plane.period),
        ("2c/3 orthogonal", Some(12))
    );
    let mut world = drawn(BOSCO, Edges::Torus { rows: 40, cols: 41 }, BUG);
    for _ in 0..4 {
        let identity = identified(&world);
        assert_eq!((identity.speed(), &identity.apgcode), (on_plane.speed(), &on_plane.apgcode));
        world.step(11).unwrap();
    }
}

#[test]
fn objects_are_apart_only_beyond_the_range() {
    let objects = |rows| counts(&identified(&drawn("R3,C0,M0,S0..2,B9..9,NM", Edges::Plane, rows)));
    assert_eq!([objects("o..o"), objects("o...o")], [[1], [2]]);
}

#[test]
fn a_long_range_has_the_symmetries_of_its_neighbourhood() {
    let count = |shape| symmetries(format!("R2,C0,M0,S1..2,B2..2,N{shape}").parse().unwrap()).len();
    assert_eq!(["M", "C", "H", "3", "L"].map(count), [8, 8, 12, 6, 1]);
}

#[test]
fn a_step_onto_a_triangle_that_points_the_other_way_is_half_a_period() {
    // Each cell reads only the one to its left.
    let identity = identified(&drawn("R1,C0,S,B1,N@10L", Edges::Plane, "o"));
    assert_eq!((identity.period, identity.dx, identity.apgcode), (Some(2), Some(2), None));
}

#[test]
fn marks_and_trails_change_no_answer() {
    let answer = |world: &World| {
        let identity = identified(world);
        (identity.to_string(), tally(&identity), identity.apgcode)
    };
    for (marked, plain) in [(".CA.D EA.BB .A", ".oo oo .o"), ("BAB DDC AAE", ".o. ..o ooo")] {
        for rule in ["LifeHistory", "LifeSuper"] {
            let [mut marked, mut plain] =
                [drawn(rule, Edges::Plane, marked), drawn("B3/S23", Edges::Plane, plain)];
            marked.set_generation(7);
            plain.set_generation(7);
            assert_eq!(answer(&marked), answer(&plain));
        }
    }
    let investigated = identified(&drawn("LifeInvestigator", Edges::Plane, "ooo"));
    assert_eq!(investigated.apgcode.unwrap(), "xp2_7");
}

#[test]
fn a_trail_hides_no_repeat_and_no_death() {
    for rule in ["LifeHistory", "LifeSuper"] {
        let (mut world, mut watch) = (drawn(rule, Edges::Plane, "AEA"), RepeatWatch::default());
        assert_eq!(confirm_repeat(&world, 2, &Progress::default()), Some(2));
        assert_eq!(watch.observe(&world), None);
        world.step(2).unwrap();
        assert_eq!(watch.observe(&world), Some(2));
        assert!(has_died(&drawn(rule, Edges::Plane, "BDF")));
    }
    assert!(!has_died(&drawn("/2/3", Edges::Plane, "B")));
}

#[test]
fn a_wall_far_ahead_stops_a_glider() {
    let mut world = drawn("LifeHistory", Edges::Plane, ".o. ..o ooo");
    world.set_state(300, -300, 6, 0).unwrap();
    assert_eq!(tally(&identified(&world)), "1 1-cell wall, 1 glider");
    world.set_state(300, 300, 6, 0).unwrap();
    assert!(identified(&world).settles_at.unwrap() > 1100);
}

#[test]
fn a_mark_that_a_wall_wipes_puts_off_a_birth() {
    let world = drawn("LifeSuper", Edges::Plane, "AA AH ..F");
    assert_eq!(confirm_repeat(&world, 1, &Progress::default()), None);
}
