use super::{gif, png, small};
use crate::analysis::identify;
use crate::catalog;
use crate::export::{Export, PictureKind, one_period};
use crate::progress::Progress;
use crate::render::Shading;
use crate::world::{Edges, Rect, World};

fn plane(rule: &str) -> World {
    World::new(rule.parse().unwrap(), Edges::Plane).unwrap()
}

#[test]
fn a_picture_is_framed_round_marks_too_and_has_their_colours() {
    let mut world = plane("LifeHistory");
    for (x, state) in [(0, 6), (2, 1), (3, 2)] {
        world.set_state(x, 0, state, 1).unwrap();
    }
    let export = Export::whole(&world, PictureKind::Png, 1, &Progress::default()).unwrap();
    assert_eq!(export.area, Rect::new(-1, -1, 6, 3));
    let expected = [0, 6, 0, 1, 2, 0].map(|state| export.shading.state_colour(world.rule(), state));
    assert_eq!(png(&world, &Export { scale: 1, ..export }).pixels[6..12], expected);
}

#[test]
fn the_last_of_256_states_is_not_taken_for_a_line() {
    let mut world = plane("/2/256");
    world.set_state(0, 0, 255, 1).unwrap();
    let (export, rule) = (small(Rect::new(0, 0, 1, 1)), world.rule());
    let own = export.shading.state_colour(rule, 255);
    assert_eq!(png(&world, &export).pixels, [own]);
    let lined = png(&world, &Export { scale: 3, grid: true, ..export }).pixels;
    assert_eq!(lined[0], export.shading.grid_for(rule));
    assert!((0..3).all(|channel| lined[5][channel].abs_diff(own[channel]) <= 2));
}

/// Three periods of the loop of `start`, which must repeat exactly.
fn checked_loop(start: &World) -> Export {
    let progress = Progress::default();
    let identity = identify(start, 1000, &progress).unwrap();
    let (world, export) = one_period(start, &identity, &progress).unwrap();
    let (period, drift) = (export.frames as usize, (3 * export.drift.0, 3 * export.drift.1));
    let shading = Shading { ages_over_states: true, ..export.shading };
    let thrice = Export { frames: 3 * export.frames, drift, scale: 1, shading, ..export };
    let (frames, _) = gif(&world, &thrice);
    assert!(frames[..2 * period] == frames[period..], "{}", start.rule());
    export
}

#[test]
fn a_loop_repeats_its_states_their_ages_and_its_trail() {
    let mut moon = plane("/2/3");
    for (x, y, state) in [(0, 0, 1), (1, 0, 1), (0, 1, 2), (1, 1, 2)] {
        moon.set_state(x, y, state, 9).unwrap();
    }
    assert_eq!(checked_loop(&moon).drift, (0, -1));

    let with_history = |name| {
        let mut world = plane("LifeHistory");
        world.place(&catalog::find(name).unwrap().pattern, 0, 0).unwrap();
        world
    };
    assert_eq!(checked_loop(&with_history("glider")).area.cell_count(), 36);
    checked_loop(&with_history("hwss"));
    let mut marked = with_history("beacon");
    marked.set_state(10, 0, 4, 1).unwrap();
    assert_eq!(checked_loop(&marked).area, Rect::new(-1, -1, 13, 6));
}
