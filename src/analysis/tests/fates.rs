//! What becomes of patterns on the plane.

use super::{alone, drawn, identified, scene, tally};
use crate::analysis::{AnalysisError, Kind, identify};
use crate::catalog;
use crate::progress::Progress;
use crate::world::Edges;

#[test]
fn every_built_in_pattern_is_identified_as_what_it_claims() {
    // A seed that grows with no period claims only a population.
    for entry in catalog::entries().iter().filter(|e| !e.behaviour.starts_with("grows to")) {
        let identity = identified(&alone(entry.name));
        let period = identity.period.unwrap_or_default();
        let end = identity.settles_at.unwrap_or_default();
        let found = match identity.kind {
            Kind::StillLife => "still life".to_owned(),
            Kind::Oscillator => format!("period {period}"),
            Kind::Spaceship if entry.behaviour.contains("period") => {
                format!("{}, period {period}", identity.speed().unwrap())
            }
            Kind::Spaceship => identity.speed().unwrap(),
            Kind::Dies => format!("dies at generation {end}"),
            Kind::Settles => format!("settles at generation {end}"),
            Kind::Grows => format!("grows with period {period}"),
            Kind::Unknown => identity.to_string(),
        };
        assert_eq!(found, entry.behaviour, "{}", entry.name);
    }
}

#[test]
fn the_r_pentomino_leaves_its_published_ash() {
    let identity = identified(&alone("r-pentomino"));
    assert_eq!(tally(&identity), "8 block, 6 glider, 4 blinker, 4 beehive, 1 boat, 1 ship, 1 loaf");
    assert_eq!((identity.period, identity.dx, &identity.apgcode), (None, None, &None));
    assert_eq!(identity.to_string(), "Settles at generation 1103 into 25 separate objects.");
}

#[test]
fn the_acorn_leaves_139_objects_of_633_cells() {
    let identity = identified(&alone("acorn"));
    assert_eq!(identity.settles_at, Some(5206));
    let census = identity.census.unwrap();
    assert_eq!(census.objects(), 139);
    let cells = census.rows.iter().map(|row| row.count * row.pattern.population());
    assert_eq!(cells.sum::<u64>(), 633);
}

#[test]
fn each_kind_has_its_sentence() {
    for (name, sentence) in [
        ("block", "A still life (block)."),
        ("pulsar", "An oscillator with period 3 (pulsar)."),
        ("glider", "A c/4 diagonal spaceship with period 4, heading down and right (glider)."),
        ("diehard", "Dies at generation 130."),
    ] {
        assert_eq!(identified(&alone(name)).to_string(), sentence);
    }
    let gun = identified(&alone("gosper")).to_string();
    assert!(gun.starts_with("Appears to grow for ever with period 30: "), "{gun}");
    assert!(gun.ends_with("it was gaining 5 cells every 30 generations."), "{gun}");
    let empty = identified(&scene(Edges::Plane, &[]));
    assert_eq!((empty.kind, empty.settles_at), (Kind::Dies, Some(0)));
    assert_eq!(empty.to_string(), "Dead: there are no live cells.");
}

#[test]
fn generations_are_the_worlds_own() {
    let mut world = alone("diehard");
    world.step(30).unwrap();
    assert_eq!(identified(&world).settles_at, Some(130));
    world.set_generation(1 << 60);
    assert_eq!(identified(&world).settles_at, Some((1 << 60) + 100));
}

#[test]
fn the_limit_is_exact() {
    for (name, end, kind) in [("diehard", 130, Kind::Dies), ("r-pentomino", 1103, Kind::Settles)] {
        let within = |limit| identify(&alone(name), limit, &Progress::default()).unwrap().kind;
        assert_eq!([within(0), within(end - 1), within(end)], [Kind::Unknown, Kind::Unknown, kind]);
    }
}

#[test]
fn a_glider_on_its_way_to_a_collision_has_not_settled() {
    let hit = scene(Edges::Plane, &[("glider", 0, 0), ("eater", 1000, 1000)]);
    let identity = identified(&hit);
    assert!(identity.settles_at.unwrap() > 3980);
    assert_eq!(tally(&identity), "1 eater");
    assert_eq!(identify(&hit, 2000, &Progress::default()).unwrap().kind, Kind::Unknown);

    let miss = identified(&scene(Edges::Plane, &[("glider", 0, 0), ("block", 1000, 1020)]));
    assert_eq!((miss.kind, miss.settles_at), (Kind::Settles, Some(0)));
}

#[test]
fn ships_that_destroy_each_other_leave_no_objects_whenever_they_meet() {
    for distance in 120..140 {
        let mut world = scene(Edges::Plane, &[("glider", 0, 0)]);
        for (x, y) in [(0, 0), (1, 0), (2, 0), (0, 1), (1, 2)] {
            world.set_age(distance + x, distance + y, 1).unwrap();
        }
        let identity = identified(&world);
        world.step(identity.settles_at.unwrap()).unwrap();
        assert_eq!(identity.kind == Kind::Dies, world.population() == 0, "{identity}");
    }
}

#[test]
fn a_fast_ship_that_will_catch_a_slow_one_has_not_settled() {
    let chase = scene(Edges::Plane, &[("schick-engine", 900, 0), ("loafer", 0, 0)]);
    assert_eq!(identify(&chase, 1000, &Progress::default()).unwrap().kind, Kind::Unknown);
}

#[test]
fn ships_flying_together_are_one_spaceship() {
    let identity = identified(&scene(Edges::Plane, &[("lwss", 0, 0), ("coe-ship", 0, 30)]));
    assert_eq!(identity.kind, Kind::Spaceship);
    assert_eq!((identity.period, identity.dx, identity.dy), (Some(16), Some(8), Some(0)));
}

#[test]
fn a_gun_whose_stream_is_eaten_far_away_does_not_grow() {
    let world = scene(Edges::Plane, &[("gosper", 0, 0), ("eater", 314, 300)]);
    let identity = identified(&world);
    assert_eq!((identity.kind, identity.period), (Kind::Settles, Some(30)));
}

#[test]
fn a_stray_glider_does_not_change_the_period_of_a_gun() {
    let identity = identified(&scene(Edges::Plane, &[("gosper", 0, 0), ("glider", -60, 40)]));
    assert_eq!((identity.kind, identity.period), (Kind::Grows, Some(30)));
}

#[test]
fn a_glider_between_two_reflectors_is_part_of_one_oscillator() {
    let mut world = scene(Edges::Plane, &[("pentadecathlon", 0, 0), ("pentadecathlon", 85, 64)]);
    for (x, y) in [(17, 1), (18, 1), (16, 2), (17, 2), (18, 3)] {
        world.set_age(x, y, 1).unwrap();
    }
    for _ in 0..3 {
        let identity = identified(&world);
        assert_eq!((identity.kind, identity.period), (Kind::Oscillator, Some(540)));
        assert_eq!(identity.census.unwrap().objects(), 1);
        world.step(100).unwrap();
    }
}

#[test]
fn oscillators_with_a_long_common_period_are_found_one_by_one() {
    let names = ["twin-bees-shuttle", "queen-bee-shuttle", "tumbler", "worker-bee", "galaxy"];
    let row: Vec<_> = names.into_iter().zip(0..).map(|(name, i)| (name, 50 * i, 0)).collect();
    let identity = identify(&scene(Edges::Plane, &row), 500, &Progress::default()).unwrap();
    assert_eq!((identity.kind, identity.period), (Kind::Oscillator, Some(57_960)));
    assert_eq!(identity.census.unwrap().objects(), 5);
}

#[test]
fn an_explosion_is_given_up_early() {
    let identity = identified(&drawn("B23/S0123", Edges::Plane, ".oo. oo.. .o.o"));
    assert_eq!(identity.kind, Kind::Unknown);
    assert!(identity.to_string().contains("it has spread to"), "{identity}");
}

#[test]
fn cancelling_stops_it() {
    let progress = Progress::default();
    progress.cancel();
    let result = identify(&alone("acorn"), u64::MAX, &progress);
    assert!(matches!(result, Err(AnalysisError::Cancelled(_))));
}
