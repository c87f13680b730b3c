use super::{png, small};
use crate::export::{Export, PictureKind};
use crate::progress::Progress;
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
