mod guns;
mod hexagons;
mod states;
mod surfaces;
mod why;

use std::fs::{self, File};
use std::io::BufReader;
use std::time::Duration;

use super::*;
use crate::analysis::{Identity, identify};
use crate::catalog;
use crate::progress::Progress;
use crate::render::{Palette, Rgb, Shading};
use crate::rule::Rule;
use crate::world::{Edges, Rect, World};

const TORUS: Edges = Edges::Torus { rows: 8, cols: 10 };

/// A frame as read back from a file.
#[derive(Debug, PartialEq)]
struct Image {
    width: usize,
    pixels: Vec<Rgb>,
}

impl Image {
    fn new(width: usize, palette: &[u8], indices: &[u8]) -> Self {
        let colours = palette.as_chunks::<3>().0;
        Self { width, pixels: indices.iter().map(|&i| colours[usize::from(i)]).collect() }
    }

    /// Rows of `.` for white, `+` for a grid line and `#` for any other colour.
    fn sketch(&self) -> String {
        let mark = |pixel: &Rgb| match *pixel {
            [255, 255, 255] => '.',
            colour if colour == Shading::default().grid_for(Rule::LIFE) => '+',
            _ => '#',
        };
        let rows = self.pixels.chunks(self.width).map(|row| row.iter().map(mark).collect());
        rows.collect::<Vec<String>>().join(" ")
    }
}

fn world_with(name: &str, edges: Edges, x: i64, y: i64) -> World {
    let entry = catalog::find(name).unwrap();
    let mut world = World::new(entry.rule, edges).unwrap();
    world.place(&entry.pattern, x, y).unwrap();
    world
}

fn identity_of(name: &str) -> Identity {
    identify(&world_with(name, Edges::Plane, 0, 0), 1000, &Progress::default()).unwrap()
}

fn small(area: Rect) -> Export {
    Export { scale: 1, ..Export::of(area) }
}

fn saved(world: &World, export: &Export, kind: PictureKind) -> tempfile::TempPath {
    let path = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    save(&mut world.clone(), export, kind, &path, &Progress::default()).unwrap();
    path
}

fn png(world: &World, export: &Export) -> Image {
    let path = saved(world, export, PictureKind::Png);
    let decoder = png::Decoder::new(BufReader::new(File::open(&path).unwrap()));
    let mut reader = decoder.read_info().unwrap();
    let mut indices = vec![0; reader.output_buffer_size().unwrap()];
    let size = reader.next_frame(&mut indices).map(|frame| (frame.width, frame.height)).unwrap();
    assert_eq!(size, export.check(PictureKind::Png).unwrap());
    Image::new(size.0 as usize, reader.info().palette.as_ref().unwrap(), &indices)
}

/// The frames, and the delay in hundredths of a second.
fn gif(world: &World, export: &Export) -> (Vec<Image>, u16) {
    let path = saved(world, export, PictureKind::Gif);
    let mut decoder = gif::Decoder::new(File::open(&path).unwrap()).unwrap();
    let palette = decoder.global_palette().unwrap().to_vec();
    let (mut images, mut delay) = (Vec::new(), 0);
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        let palette = frame.palette.as_ref().unwrap_or(&palette);
        images.push(Image::new(frame.width.into(), palette, &frame.buffer));
        delay = frame.delay;
    }
    assert_eq!(decoder.repeat(), gif::Repeat::Infinite);
    (images, delay)
}

#[test]
fn a_cell_is_a_square_of_pixels() {
    let world = world_with("glider", Edges::Plane, -2, -1);
    let export = Export { scale: 2, ..Export::of(world.bounds().unwrap()) };
    assert_eq!(png(&world, &export).sketch(), "..##.. ..##.. ....## ....## ###### ######");
}

#[test]
fn age_gives_the_colour_in_each_palette() {
    let mut world = World::plane();
    world.set_age(0, 0, 1).unwrap();
    world.set_age(2, 0, 5000).unwrap();
    for palette in [Palette::Age, Palette::Plain, Palette::Dark] {
        let mut export = small(Rect::new(0, 0, 3, 1));
        export.shading.palette = palette;
        let expected = [palette.colour(0.0), palette.background(), palette.colour(1.0)];
        assert_eq!(png(&world, &export).pixels, expected);
    }
}

#[test]
fn grid_lines_close_round_the_cells_unless_they_would_hide_them() {
    let world = world_with("block", TORUS, 1, 0);
    let export = Export { scale: 3, grid: true, ..Export::of(Rect::new(0, 0, 2, 1)) };
    assert_eq!(png(&world, &export).sketch(), "+++++++ +..+##+ +..+##+ +++++++");
    assert_eq!(png(&world, &Export { scale: 2, ..export }).sketch(), "..## ..##");
}

#[test]
fn an_area_may_lie_across_a_seam_or_a_lap_away() {
    let glider = ".#. ..# ###";
    assert_eq!(
        png(&world_with("glider", TORUS, 9, 6), &small(Rect::new(-1, -2, 3, 3))).sketch(),
        glider
    );
    assert_eq!(
        png(&world_with("glider", TORUS, 2, 2), &small(Rect::new(12, -6, 3, 3))).sketch(),
        glider
    );
}

#[test]
fn a_shrunk_picture_keeps_a_lone_pattern_visible() {
    let world = world_with("block", Edges::Plane, 40, -10);
    let export = Export { shrink: 4, ..small(Rect::new(-1, -20, 64, 20)) };
    assert_eq!(png(&world, &export).sketch(), "..... ...#.");
}

#[test]
fn a_gif_has_a_frame_for_each_generation() {
    let mut world = world_with("glider", TORUS, 7, 5);
    let delay = Duration::from_millis(250);
    let export = Export { frames: 9, delay, scale: 3, ..Export::of(TORUS.area().unwrap()) };
    let (frames, hundredths) = gif(&world, &export);
    assert_eq!((frames.len(), hundredths), (9, 25));
    for frame in frames {
        assert_eq!(frame, png(&world, &export));
        world.step(1).unwrap();
    }
    assert_eq!(gif(&world, &Export { delay: Duration::ZERO, ..export }).1, 2);
}

#[test]
fn birth_0_does_not_flash_by_default() {
    let world = World::new("B0/S".parse().unwrap(), Edges::Torus { rows: 1, cols: 3 }).unwrap();
    let whole = |kind| Export::whole(&world, kind, 2, &Progress::default()).unwrap();
    let export = Export { scale: 1, ..whole(PictureKind::Gif) };
    let sketches = |export| gif(&world, &export).0.iter().map(Image::sketch).collect::<Vec<_>>();
    assert_eq!(sketches(export), ["...", "..."]);
    assert_eq!(sketches(Export { calm: false, ..export }), ["...", "###"]);
    assert!(!whole(PictureKind::Png).calm);
}

#[test]
fn the_area_is_a_finite_world_or_all_that_lives_on_the_plane() {
    let area = |edges, n: u64| {
        let world = world_with("glider", edges, 0, 0);
        Export::whole(&world, PictureKind::Gif, n + 1, &Progress::default()).map(|all| all.area)
    };
    assert_eq!(area(TORUS, 40).unwrap(), Rect::new(0, 0, 10, 8));
    assert_eq!(area(Edges::Plane, 0).unwrap(), Rect::new(-1, -1, 5, 5));
    assert_eq!(area(Edges::Plane, 40).unwrap(), Rect::new(-1, -1, 15, 15));
}

#[test]
fn one_period_loops_with_its_shades_and_loses_no_cell() {
    let torus = Edges::Torus { rows: 20, cols: 20 };
    let cases = [
        ("blinker", Edges::Plane, 2),
        ("pulsar", Edges::Plane, 3),
        ("queen-bee-shuttle", Edges::Plane, 30),
        ("glider", Edges::Plane, 4),
        ("hwss", Edges::Plane, 4),
        ("copperhead", Edges::Plane, 10),
        ("beacon", torus, 2),
        ("glider", torus, 4),
    ];
    for (name, edges, period) in cases {
        let start = world_with(name, edges, 17, 18);
        let identity = identify(&start, 1000, &Progress::default()).unwrap();
        assert_eq!(checked_loop(&start, &identity, name).frames, period, "{name}");
    }
}

/// The loop of one period, which must repeat exactly and show every live cell.
fn checked_loop(start: &World, identity: &Identity, case: &str) -> Export {
    let (mut world, export) = one_period(start, identity, &Progress::default()).unwrap();
    let (period, drift) = (export.frames, (3 * export.drift.0, 3 * export.drift.1));
    // Two pixels across is the least at which every hexagon has a pixel of its own.
    let scale = if export.hexagonal { 2 } else { 1 };
    let (frames, _) = gif(&world, &Export { frames: 3 * period, drift, scale, ..export });
    assert!(frames[..2 * period as usize] == frames[period as usize..], "{case}");
    for frame in frames {
        let sketch = frame.sketch();
        let mut rows: Vec<&str> = sketch.split(' ').collect();
        if export.hexagonal {
            rows.dedup();
        }
        let pixels = rows.concat().matches('#').count() as u64;
        assert_eq!(pixels, world.population() * u64::from(scale), "{case}");
        world.step(1).unwrap();
    }
    export
}

#[test]
fn what_dies_lies_still_or_leaves_debris_has_no_loop() {
    for name in ["diehard", "block", "r-pentomino", "max"] {
        let result = find_loop(&world_with(name, Edges::Plane, 0, 0), &Progress::default());
        assert!(matches!(result, Err(ExportError::NoLoop(_))), "{name}");
    }
}

#[test]
fn a_sketch_of_a_vast_picture_is_small_and_keeps_a_lone_pattern() {
    let worlds = [world_with("block", Edges::Plane, 9000, 50)];
    let sketch = small(Rect::new(0, 0, 15_000, 15_000)).sketched_for([300, 200]);
    let (size, pixels) =
        sketch.compose(&worlds, 0, &Progress::default()).unwrap().reduced([300, 200]);
    assert!((200..400).contains(&size[1]) && pixels.iter().any(|pixel| pixel[0] < 128));
}

#[test]
fn absurd_sizes_are_refused() {
    let check = |width, height, scale, frames| {
        let export = Export { scale, frames, ..Export::of(Rect::new(-5, -5, width, height)) };
        export.check(PictureKind::Gif)
    };
    assert_eq!(check(65_535, 1, 1, 1).unwrap(), (65_535, 1));
    assert!(matches!(check(65_536, 1, 1, 1), Err(ExportError::TooLarge { .. })));
    assert!(matches!(check(20_000, 20_000, 1, 1), Err(ExportError::TooLarge { .. })));
    assert!(matches!(check(u64::MAX, u64::MAX, u32::MAX, 1), Err(ExportError::TooLarge { .. })));
    assert!(matches!(check(1, 1, 1, u64::MAX), Err(ExportError::TooManyFrames(_))));
    assert!(matches!(check(1000, 1000, 1, 30_000), Err(ExportError::TooLong { .. })));
    assert!(matches!(check(0, 1, 1, 1), Err(ExportError::Empty)));
}

#[test]
fn a_cancelled_export_leaves_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    let (path, progress) = (folder.path().join("old"), Progress::default());
    fs::write(&path, "old").unwrap();
    progress.cancel();
    let export = Export { frames: 5, ..Export::of(Rect::new(0, 0, 4, 4)) };
    for kind in [PictureKind::Png, PictureKind::Gif] {
        let result = save(&mut World::plane(), &export, kind, &path, &progress);
        assert!(matches!(result, Err(ExportError::Cancelled(_))));
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }
}
