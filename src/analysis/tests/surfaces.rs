//! Life's objects on tubes, strips, shifted tori and twisted surfaces.

use super::{drawn, identified, scene, tally};
use crate::analysis::{Identity, Kind, identify};
use crate::progress::Progress;
use crate::rule::Rule;
use crate::world::{Rect, World};

fn on(suffix: &str, patterns: &[(&str, i64, i64)]) -> World {
    scene(suffix.parse().unwrap(), patterns)
}

fn motion(identity: &Identity) -> (Kind, Option<u64>, Option<i64>, Option<i64>) {
    (identity.kind, identity.period, identity.dx, identity.dy)
}

#[test]
fn an_object_across_any_seam_is_whole() {
    for suffix in ["T0,60", "T60+7,60", "T60,60-7", "K60*,60", "K60,60*+1", "C60,60", "S60"] {
        for (x, y) in [(20, -6), (20, 55), (-6, 20), (55, 20)] {
            let world = on(suffix, &[("pulsar", x, y)]);
            let identity = identified(&world);
            assert_eq!(identity.to_string(), "An oscillator with period 3 (pulsar).", "{suffix}");
            let place = identity.census.unwrap().rows[0].places[0];
            let pieces = world.edges().pieces(place).into_iter();
            assert_eq!((place.width, place.height), (13, 13));
            assert_eq!(pieces.map(|piece| world.population_in(piece.rect)).sum::<u64>(), 48);
        }
    }
}

#[test]
fn a_lone_glider_is_a_spaceship_with_its_present_heading() {
    for suffix in ["T0,20", "T20,0", "T30+7,20", "K30*,20", "K999,1000*", "C40,40", "S40"] {
        let identity = identified(&on(suffix, &[("glider", 20, 2)]));
        assert_eq!(motion(&identity), (Kind::Spaceship, Some(4), Some(1), Some(1)), "{suffix}");
        assert_eq!(identity.apgcode.unwrap(), "xq4_153");
    }
    let mut mirrored = on("K30*,20", &[("glider", 20, 2)]);
    mirrored.step(4 * 20).unwrap();
    assert_eq!(motion(&identified(&mirrored)), (Kind::Spaceship, Some(4), Some(-1), Some(1)));
}

#[test]
fn a_glider_that_meets_itself_at_a_corner_is_no_spaceship() {
    for suffix in ["S200", "C200,200"] {
        let identity = identified(&on(suffix, &[("glider", 10, 10)]));
        assert!(identity.settles_at.unwrap() > 700, "{identity}");
    }
}

#[test]
fn a_glider_that_comes_back_mirrored_may_hit_what_it_would_miss_on_a_torus() {
    let patterns = [("glider", 0, 0), ("block", 29, 70)];
    assert_eq!(identified(&on("T100,100", &patterns)).settles_at, Some(0));
    assert!(identified(&on("K100*,100", &patterns)).settles_at.unwrap() > 600);
}

#[test]
fn ships_that_lap_a_twisted_surface_have_its_period_and_a_census() {
    let identity = identified(&on("K60*,60", &[("glider", 0, 0), ("block", 30, 1)]));
    assert_eq!((identity.settles_at, identity.period), (Some(0), Some(480)));
    assert_eq!(tally(&identity), "1 glider, 1 block");
}

#[test]
fn a_ship_may_not_survive_being_mirrored_under_a_lopsided_rule() {
    let mut spoilt = 0;
    for block in (0..512_u16).filter(|block| block & 16 == 0 && block.count_ones() == 3) {
        let rule = Rule::LIFE.with_flipped(block).unwrap().to_string();
        let on = |suffix: &str| drawn(&rule, suffix.parse().unwrap(), ".o. ..o ooo");
        if identified(&on("T200,200")).kind == Kind::Spaceship {
            let mut world = on("K200*,200");
            let identity = identified(&world);
            world.step(1600).unwrap();
            assert_eq!(identity.kind == Kind::Spaceship, world.same_cells(&on("K200*,200")));
            spoilt += usize::from(identity.kind != Kind::Spaceship);
        }
    }
    assert!(spoilt > 0);
}

#[test]
fn a_ship_flies_along_a_strip_but_not_across_it() {
    assert_eq!(identified(&on("P0,30", &[("lwss", 0, 10)])).kind, Kind::Spaceship);
    let across = identified(&on("P0,500", &[("glider", 0, 0)]));
    assert!(across.settles_at.unwrap() > 1900, "{across}");
}

#[test]
fn a_glider_that_winds_along_a_tube_hits_what_it_would_miss_on_the_plane() {
    let hit = identified(&on("T0,200", &[("glider", 0, 0), ("eater", 1000, 0)]));
    assert!(hit.settles_at.unwrap() > 3900);
    assert_eq!(tally(&hit), "1 eater");
    let miss = identified(&on("T0,200", &[("glider", 0, 0), ("block", 1000, 100)]));
    assert_eq!((miss.settles_at, miss.period), (Some(0), None));
    assert_eq!(miss.census.unwrap().rows[0].places, [Rect::new(0, 0, 3, 3)]);
}

#[test]
fn a_wave_that_goes_right_round_a_tube_is_a_spaceship() {
    // A cell is born only beside a line of three, so on the plane a line wears away.
    let rule = Rule::from_masks(0, 0).with_flipped(0b100_100_100).unwrap().to_string();
    let wave = |suffix: &str| identified(&drawn(&rule, suffix.parse().unwrap(), "o o o"));
    assert_eq!(
        wave("T0,3").to_string(),
        "A c orthogonal spaceship with period 1, heading right (wraps round the tube)."
    );
    assert_eq!(motion(&wave("T9,3+1")), (Kind::Spaceship, Some(1), Some(1), Some(0)));
    assert_eq!(motion(&wave("K9,3*")), (Kind::Oscillator, Some(9), None, None));
    assert_eq!(wave("P0,3").kind, Kind::Dies);
}

#[test]
fn a_gun_grows_along_a_tube_but_not_into_the_wall_of_a_strip() {
    let kind = |suffix| {
        identify(&on(suffix, &[("gosper", 0, 5)]), 4000, &Progress::default()).unwrap().kind
    };
    assert_eq!([kind("T0,100"), kind("P0,5000")], [Kind::Grows, Kind::Unknown]);
}

#[test]
fn an_object_that_is_its_own_neighbour_at_a_corner_says_so() {
    let corner = identified(&drawn("B3/S23", "S20".parse().unwrap(), "o"));
    assert_eq!(corner.to_string(), "A still life (held by a seam).");
}
