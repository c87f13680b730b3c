use super::{Image, TORUS, gif, png, world_with};
use crate::export::{Export, ExportError, PictureKind, find_loop};
use crate::progress::Progress;
use crate::rule::Mark;
use crate::rule::Rule;
use crate::world::{Edges, Rect, World};

const SCALE: usize = 40;

fn explained(world: &World, area: Rect) -> Export {
    Export { scale: SCALE as u32, ..Export::of(area).with_why([world.rule()]) }
}

/// Whether some rows and columns have much of a mark's own colour.
fn has_mark(image: &Image, mark: Mark, [left, top, width, height]: [usize; 4]) -> bool {
    let badge = mark.badge([0; 3], false);
    let own = badge.fill.unwrap_or(badge.line);
    let rows = image.pixels.chunks(image.width).skip(top).take(height);
    let pixels = rows.flat_map(|row| &row[left..left + width]);
    pixels.filter(|pixel| (0..3).all(|c| pixel[c].abs_diff(own[c]) < 25)).count() > 12
}

#[test]
fn each_cell_has_its_mark_even_across_a_seam_and_the_key_has_them_all() {
    let marks = [(Mark::Birth, 'b'), (Mark::Loneliness, 'l'), (Mark::Overcrowding, 'o')];
    for edges in [Edges::Plane, TORUS] {
        let mut world = World::new(Rule::LIFE, edges).unwrap();
        for (x, y) in [(0, -1), (-1, 0), (0, 0), (1, 0), (0, 1), (4, 0)] {
            world.set_age(x, y, 1).unwrap();
        }
        let image = png(&world, &explained(&world, Rect::new(-1, -1, 6, 3)));
        let letter = |(x, y): (i64, i64)| {
            let cell = [x as usize * SCALE, y as usize * SCALE, SCALE, SCALE];
            marks
                .iter()
                .find(|(mark, _)| has_mark(&image, *mark, cell))
                .map_or('.', |found| found.1)
        };
        assert_eq!(
            Rect::new(0, 0, 6, 3).places().map(letter).collect::<String>(),
            "b.b....o...lb.b..."
        );
        assert!(marks.iter().all(|(mark, _)| has_mark(
            &image,
            *mark,
            [0, 3 * SCALE, image.width, 999]
        )));
    }
}

#[test]
fn a_loop_with_why_has_no_seam() {
    for name in ["glider", "hex-p12", "brain-glider"] {
        let start = world_with(name, Edges::Plane, 0, 0);
        let (world, export) = find_loop(&start, &Progress::default()).unwrap();
        let (period, drift) = (export.frames as usize, (2 * export.drift.0, 2 * export.drift.1));
        let twice = Export {
            frames: 2 * export.frames,
            drift,
            scale: 14,
            ..export.with_why([world.rule()])
        };
        let (frames, _) = gif(&world, &twice);
        assert!(frames[..period] == frames[period..], "{name}");
    }
}

#[test]
fn a_picture_widens_for_its_key_and_is_refused_if_its_cells_are_too_small() {
    let export = explained(&World::plane(), Rect::new(0, 0, 1, 1));
    assert!(png(&World::plane(), &export).width > 3 * SCALE);
    for small in [Export { scale: 13, ..export }, Export { shrink: 1, ..export }] {
        assert!(matches!(small.check(PictureKind::Png), Err(ExportError::TooSmallForWhy(14))));
    }
}
