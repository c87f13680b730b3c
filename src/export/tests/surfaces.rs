//! Tubes, strips and twisted seams.

use super::*;

fn edges(suffix: &str) -> Edges {
    suffix.parse().unwrap()
}

#[test]
fn a_tube_or_a_strip_is_whole_across_and_as_long_as_what_lives() {
    for (suffix, expected) in [
        ("T0,30", Rect::new(4, 0, 7, 30)),
        ("P0,30", Rect::new(4, 0, 7, 30)),
        ("T30,0", Rect::new(0, 5, 30, 7)),
        ("P30,0", Rect::new(0, 5, 30, 7)),
    ] {
        let world = world_with("glider", edges(suffix), 5, 6);
        let export = Export::whole(&world, PictureKind::Gif, 9, &Progress::default()).unwrap();
        assert_eq!(export.area, expected, "{suffix}");
        let (frames, _) = gif(&world, &Export { scale: 1, ..export });
        assert!(frames.iter().all(|frame| frame.sketch().matches('#').count() == 5), "{suffix}");
    }
}

#[test]
fn an_area_across_any_seam_shows_what_was_laid_there() {
    for suffix in ["T0,12", "T12+5,12", "K12*,12", "K12*+1,12", "K12,12*", "C12,12", "S12"] {
        for (x, y) in [(4, -1), (11, 5), (4, 22)] {
            let world = world_with("glider", edges(suffix), x, y);
            let image = png(&world, &small(Rect::new(x, y, 3, 3)));
            assert_eq!(image.sketch(), ".#. ..# ###", "{suffix} at ({x}, {y})");
        }
    }
}

#[test]
fn a_looped_ship_is_framed_alike_wherever_it_meets_a_seam() {
    let identity = identity_of("glider");
    for suffix in ["T30,30", "T0,30", "T30+7,30", "K30*,30", "K30,30*+1", "C30,30", "S30"] {
        for start in 22..32 {
            for (x, y) in [(start, 10), (10, start)] {
                let case = format!("{suffix} at ({x}, {y})");
                let world = world_with("glider", edges(suffix), x, y);
                let area = checked_loop(&world, &identity, &case).area;
                assert_eq!((area.width, area.height), (6, 6), "{case}");
            }
        }
    }
}

#[test]
fn a_loop_is_never_longer_than_a_side_of_its_world() {
    let identity = identity_of("blinker");
    for suffix in ["P0,3", "P9,3"] {
        let world = world_with("blinker", edges(suffix), 3, 1);
        assert_eq!(checked_loop(&world, &identity, suffix).area, Rect::new(2, 0, 5, 3));
    }
}

#[test]
fn birth_0_is_calmed_only_in_a_finite_world() {
    for (suffix, calm) in [("", false), ("T0,9", false), ("P9,0", false), ("K9*,9", true)] {
        let world = world_with("strobe-ship", edges(suffix), 3, 3);
        let export = Export::whole(&world, PictureKind::Gif, 2, &Progress::default()).unwrap();
        assert_eq!(export.calm, calm, "{suffix}");
    }
    // Most of this picture is alive, so calm would show its negative.
    let mut world = World::new("AntiLife".parse().unwrap(), Edges::Plane).unwrap();
    world.place(&catalog::find("block").unwrap().pattern, 0, 0).unwrap();
    let export = Export::whole(&world, PictureKind::Gif, 2, &Progress::default()).unwrap();
    let (frames, _) = gif(&world, &Export { area: Rect::new(0, 0, 3, 2), scale: 1, ..export });
    assert_eq!(frames.iter().map(Image::sketch).collect::<Vec<_>>(), ["##. ##."; 2]);
}
