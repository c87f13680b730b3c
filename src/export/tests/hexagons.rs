//! Hexagonal rules.

use super::*;

fn hexagonal_world(edges: Edges, cells: &[(i64, i64)]) -> World {
    let mut world = World::new("B2/S34H".parse().unwrap(), edges).unwrap();
    for &(x, y) in cells {
        world.set_age(x, y, 1).unwrap();
    }
    world
}

fn whole(world: &World) -> Export {
    Export::whole(world, PictureKind::Png, 1, &Progress::default()).unwrap()
}

fn hexagons(area: Rect, scale: u32) -> Export {
    Export { hexagonal: true, scale, ..Export::of(area) }
}

fn inked(image: &Image) -> Vec<(usize, usize)> {
    let marks = image.sketch().replace(' ', "");
    marks.match_indices('#').map(|(at, _)| (at % image.width, at / image.width)).collect()
}

#[test]
fn a_cell_is_a_hexagon_with_its_point_up() {
    let world = hexagonal_world(Edges::Plane, &[(0, 0)]);
    let export = hexagons(Rect::new(0, 0, 1, 1), 8);
    let plain = "...##... .######. ######## ######## ######## ######## ######## .######. ...##...";
    assert_eq!(png(&world, &export).sketch(), plain);
    let lined = "....+.... ..++#++.. ++#####++ +#######+ +#######+ +#######+ +#######+ \
                 +#######+ .++###++. ...+++...";
    assert_eq!(png(&world, &Export { grid: true, ..export }).sketch(), lined);
}

#[test]
fn each_cell_is_centred_in_its_place_at_every_scale() {
    let area = Rect::new(-3, -4, 4, 9);
    for scale in [1, 2, 3, 4, 5, 8, 13, 16] {
        for (col, row) in (0..4).flat_map(|col| (0..9).map(move |row| (col, row))) {
            let world = hexagonal_world(Edges::Plane, &[(area.x + col, area.y + row)]);
            let pixels = inked(&png(&world, &hexagons(area, scale)));
            let count = pixels.len() as f64;
            let x = pixels.iter().map(|&(x, _)| x as f64 + 0.5).sum::<f64>() / count;
            let y = pixels.iter().map(|&(_, y)| y as f64 + 0.5).sum::<f64>() / count;
            let (side, root_3) = (f64::from(scale), 3f64.sqrt());
            let expected_x = (col as f64 - row as f64 / 2.0 + 4.5) * side;
            let expected_y = (row as f64 * root_3 / 2.0 + 1.0 / root_3) * side;
            let case = format!("({col}, {row}) at {scale} is at ({x}, {y})");
            assert!((x - expected_x).abs() <= 0.5 && (y - expected_y).abs() < 1.5, "{case}");
        }
    }
}

#[test]
fn a_cell_touches_its_six_neighbours_and_no_others() {
    let export = hexagons(Rect::new(-1, -1, 3, 3), 12);
    let pixels_of = |cell| inked(&png(&hexagonal_world(Edges::Plane, &[cell]), &export));
    let middle = pixels_of((0, 0));
    let around = [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];
    for cell in around {
        let touches =
            |a: &(usize, usize)| middle.iter().any(|b| a.0.abs_diff(b.0) + a.1.abs_diff(b.1) == 1);
        assert_eq!(pixels_of(cell).iter().any(touches), cell.0 != -cell.1, "{cell:?}");
    }
}

#[test]
fn a_finite_world_is_a_parallelogram() {
    let mut world = hexagonal_world(Edges::Torus { rows: 3, cols: 2 }, &[]);
    world.fill_random(Rect::new(0, 0, 2, 3), 1.0, 1).unwrap();
    let export = Export { scale: 2, ..whole(&world) };
    assert_eq!(png(&world, &export).sketch(), "..#### .####. .####. ####.. ####.. ####..");
}

#[test]
fn a_pattern_on_the_plane_has_a_margin_of_one_cell_on_each_side() {
    let upright_line: Vec<_> = (0..20).map(|step| (step - 7, 2 * step)).collect();
    let mut snowflake = world_with("snowflake", Edges::Plane, -5, 9);
    snowflake.step(11).unwrap();
    for (world, across) in [(hexagonal_world(Edges::Plane, &upright_line), 1), (snowflake, 23)] {
        let export = Export { scale: 10, ..whole(&world) };
        let image = png(&world, &export);
        let columns = || inked(&image).into_iter().map(|(x, _)| x);
        assert_eq!(image.width, 10 * (across + 2));
        assert_eq!((columns().min(), columns().max()), (Some(10), Some(image.width - 11)));
        let untrimmed = png(&world, &hexagons(export.area, 10));
        assert_eq!(inked(&image).len(), inked(&untrimmed).len());
    }
}

#[test]
fn a_loop_is_of_hexagons_too() {
    for edges in [Edges::Plane, Edges::Torus { rows: 20, cols: 20 }] {
        let world = world_with("hex-p12", edges, 18, 18);
        assert!(checked_loop(&world, &identity_of("hex-p12"), "hex-p12").hexagonal);
    }
}

#[test]
fn the_limits_allow_for_the_slant() {
    let check = |width, height, scale| {
        hexagons(Rect::new(-5, -5, width, height), scale).check(PictureKind::Png)
    };
    assert_eq!(check(100, 101, 10).unwrap(), (1500, 877));
    assert_eq!(check(65_534, 3, 1).unwrap(), (65_535, 3));
    assert!(matches!(check(65_535, 3, 1), Err(ExportError::TooLarge { .. })));
    assert!(matches!(check(1, 60_000, 1), Err(ExportError::TooLarge { .. })));
    assert!(matches!(check(u64::MAX, u64::MAX, u32::MAX), Err(ExportError::TooLarge { .. })));

    let far_apart = hexagonal_world(Edges::Plane, &[(0, 0), (30_000, 60_000)]);
    assert!(matches!(whole(&far_apart).check(PictureKind::Png), Err(ExportError::TooLarge { .. })));
}
