//! Which cells count as one object, and where the objects are said to be.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::{alone, drawn, identified, scene, tally};
use crate::analysis::Kind;
use crate::catalog;
use crate::formats::{self, ReadOptions};
use crate::world::{Edges, Rect, World};

#[test]
fn objects_that_merely_lie_close_are_counted_apart() {
    for (rows, expected) in [
        ("oo.oo oo.oo", "2 block"),
        ("ooo .o.", "4 blinker"),
        ("ooooooo", "4 beehive"),
        ("oo.oo. oo.o.o ....o.", "1 block, 1 boat"),
    ] {
        assert_eq!(tally(&identified(&drawn("B3/S23", Edges::Plane, rows))), expected);
    }
    let pair = identified(&drawn("B3/S23", Edges::Plane, "oo.oo oo.oo"));
    assert_eq!(pair.to_string(), "A still life, made of 2 separate objects.");
    assert_eq!(pair.apgcode.unwrap(), "xs8_rr");
}

#[test]
fn each_built_in_object_is_one_object_in_any_phase() {
    // Each of these is two still lifes that work together only when a glider comes.
    let pairs = ["eater-3", "eater-5"];
    let objects = catalog::entries().iter().filter(|e| e.is_periodic() && !pairs.contains(&e.name));
    for entry in objects.filter(|entry| entry.circuit.is_none()) {
        let mut world = alone(entry.name);
        for _ in 0..3 {
            assert_eq!(tally(&identified(&world)), format!("1 {}", entry.name));
            world.step(1).unwrap();
        }
    }
}

#[test]
fn places_in_a_settled_world_are_where_the_objects_are_now() {
    let mut world = scene(Edges::Plane, &[("glider", 10, 10), ("blinker", -5, 3)]);
    world.step(41).unwrap();
    let census = identified(&world).census.unwrap();
    assert_eq!(census.generation, 41);
    assert_eq!(census.rows[0].places, [Rect::new(-4, 2, 1, 3)]);
    assert_eq!(census.rows[1].places, [Rect::new(20, 21, 3, 3)]);
}

#[test]
fn the_census_of_a_soup_covers_every_cell_on_any_edges() {
    let (rows, cols) = (37, 50);
    let mut random = Xoshiro256PlusPlus::seed_from_u64(6);
    for edges in [Edges::Plane, Edges::Torus { rows, cols }, Edges::Bounded { rows, cols }] {
        for rule in ["B3/S23", "B36/S125", "B368/S245", "B3678/S34678"].repeat(4) {
            let mut world = World::new(rule.parse().unwrap(), edges).unwrap();
            for y in 0..16 {
                world.set_bits(0, y, random.random::<u16>().into(), 1).unwrap();
            }
            check_census(world);
        }
    }
}

fn check_census(mut world: World) {
    let identity = identified(&world);
    world.step(identity.settles_at.unwrap()).unwrap();
    if identity.kind == Kind::Dies {
        assert_eq!(world.population(), 0);
        return;
    }
    let census = identity.census.as_ref().unwrap();
    let mut rest = world.clone();
    for place in census.rows.iter().flat_map(|row| &row.places) {
        assert!((place.x..place.right()).any(|x| world.age(x, place.y) > 0));
        for y in place.y..place.bottom() {
            rest.set_state_run(place.x, y, place.width, 0, 0).unwrap();
        }
    }
    assert_eq!(rest.population(), 0, "{identity}");
    world.step(1001).unwrap();
    assert_eq!(tally(&identified(&world)), tally(&identity));
}

#[test]
#[ignore = "needs Golly's patterns in ../shared/golly"]
fn golly_patterns_keep_a_corderships_drifting_exhaust_with_it() {
    let path = "../shared/golly/Patterns/Life/Spaceships/corderships.rle";
    let world = formats::open(path.as_ref(), &ReadOptions::default()).unwrap().document.world;
    let census = identified(&world).census.unwrap();
    assert!(census.rows.iter().any(|row| row.apgcode.starts_with("xq96_")));
    assert!(census.rows.iter().all(|row| row.apgcode.starts_with("xq")));
}
