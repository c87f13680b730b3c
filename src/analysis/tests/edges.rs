//! Tori, walls and Birth 0.

use super::{drawn, identified, scene, tally};
use crate::analysis::{Kind, identify};
use crate::progress::Progress;
use crate::world::{Edges, Rect};

const TORUS: Edges = Edges::Torus { rows: 80, cols: 120 };
const WALLS: Edges = Edges::Bounded { rows: 20, cols: 20 };

#[test]
fn a_glider_on_a_torus_is_a_spaceship_wherever_it_is() {
    for edges in [TORUS, Edges::Torus { rows: 6, cols: 7 }, Edges::Torus { rows: 999, cols: 1000 }]
    {
        for corner in [-2, -1, 0, 3] {
            let identity = identified(&scene(edges, &[("glider", corner, corner)]));
            assert_eq!(identity.kind, Kind::Spaceship);
            assert_eq!((identity.period, identity.dx, identity.dy), (Some(4), Some(1), Some(1)));
            assert_eq!(identity.apgcode.unwrap(), "xq4_153");
        }
    }
}

#[test]
fn objects_across_a_seam_are_whole() {
    let identity = identified(&scene(TORUS, &[("pulsar", -6, -6), ("beehive", 118, 40)]));
    assert_eq!((identity.kind, identity.period), (Kind::Oscillator, Some(3)));
    assert_eq!(tally(&identity), "1 pulsar, 1 beehive");
    assert_eq!(identity.census.unwrap().rows[0].places, [Rect::new(114, 74, 13, 13)]);
}

#[test]
fn a_glider_that_misses_a_block_on_every_lap_has_settled() {
    let identity = identified(&scene(TORUS, &[("glider", 0, 0), ("block", 20, 0)]));
    assert_eq!((identity.kind, identity.settles_at), (Kind::Settles, Some(0)));
    assert_eq!(identity.period, Some(960));
    assert_eq!(tally(&identity), "1 glider, 1 block");
}

#[test]
fn a_glider_that_hits_on_a_later_lap_has_not() {
    let identity = identified(&scene(TORUS, &[("glider", 0, 0), ("eater", 100, 20)]));
    assert!(identity.settles_at.unwrap() > 380);
    assert_eq!(tally(&identity), "1 eater");
}

#[test]
fn nothing_grows_for_ever_in_a_finite_world() {
    let gun = scene(Edges::Torus { rows: 2000, cols: 2000 }, &[("gosper", 0, 0)]);
    assert_eq!(identify(&gun, 2000, &Progress::default()).unwrap().kind, Kind::Unknown);
}

#[test]
fn a_glider_ends_as_a_block_at_a_wall() {
    let identity = identified(&scene(WALLS, &[("glider", 5, 5)]));
    assert_eq!(identity.kind, Kind::Settles);
    assert_eq!(tally(&identity), "1 block");
}

#[test]
fn a_blinker_may_touch_a_wall_but_dies_lying_along_it() {
    assert_eq!(tally(&identified(&scene(WALLS, &[("blinker", 0, 5)]))), "1 blinker");
    let along = identified(&scene(WALLS, &[("blinker", 5, 0)]));
    assert_eq!((along.kind, along.settles_at), (Kind::Dies, Some(2)));
}

#[test]
fn an_object_that_needs_the_edges_says_so() {
    let table = identified(&drawn("B3/S23", WALLS, "..oooo ..o..o"));
    assert_eq!(table.to_string(), "A still life (held by a wall).");
    let stripes = identified(&drawn("B3/S23", Edges::Torus { rows: 4, cols: 4 }, "oooo . oooo"));
    assert_eq!(stripes.to_string(), "A still life (wraps round the torus).");
}

#[test]
fn under_birth_0_an_empty_world_is_not_dead() {
    let flashing = identified(&drawn("B0/S", TORUS, ""));
    assert_eq!((flashing.kind, flashing.period), (Kind::Oscillator, Some(2)));
    assert!(flashing.census.is_none());
    let filling = identified(&drawn("B0/S8", TORUS, ""));
    assert_eq!(
        filling.to_string(),
        "Settles at generation 1 into a still life. There is no census: \
         empty space comes to life under this rule, so nothing in a finite world is separate."
    );
}
