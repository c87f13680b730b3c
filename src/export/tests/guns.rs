use super::{gif, world_with};
use crate::catalog;
use crate::export::{Export, find_loop};
use crate::progress::Progress;
use crate::render::Shading;
use crate::world::{Edges, World};

/// Its picture, once it is seen to come round to the same pixels, and not before.
fn checked_loop(start: &World) -> Export {
    let (world, export) = find_loop(start, &Progress::default()).unwrap();
    let (period, shading) =
        (export.frames as usize, Shading { ages_over_states: true, ..export.shading });
    let (frames, _) =
        gif(&world, &Export { frames: 2 * export.frames + 1, scale: 1, shading, ..export });
    assert!(frames[..=period] == frames[period..]);
    assert!(!frames[1..period].contains(&frames[0]));
    export
}

#[test]
fn a_gun_loops_with_a_stretch_of_its_stream() {
    let Export { frames, area, .. } = checked_loop(&world_with("gosper", Edges::Plane, 0, 0));
    assert_eq!(frames, 30);
    // The gun is 36 x 9, and fires down and to the right.
    assert!(
        area.x == -1 && area.y == -1 && (28..40).contains(&area.height) && area.width < 60,
        "{area:?}"
    );
    for (name, period) in [("new-gun", 46), ("simkin", 120)] {
        assert_eq!(checked_loop(&world_with(name, Edges::Plane, -7, 3)).frames, period, "{name}");
    }
}

#[test]
fn a_gun_loops_on_a_torus_with_an_eater_and_with_a_trail() {
    let torus = Edges::Torus { rows: 30, cols: 50 };
    assert_eq!(checked_loop(&world_with("gosper", torus, 30, 2)).frames, 30);

    let mut eaten = world_with("gosper", Edges::Plane, 2, 2);
    eaten.place(&catalog::find("eater").unwrap().pattern, 42, 28).unwrap();
    let Export { frames, area, .. } = checked_loop(&eaten);
    assert!(frames == 30 && area.contains(45, 31));

    let mut trailing = World::new("LifeHistory".parse().unwrap(), Edges::Plane).unwrap();
    trailing.place(&catalog::find("gosper").unwrap().pattern, 0, 0).unwrap();
    assert_eq!(checked_loop(&trailing).frames, 30);
}
