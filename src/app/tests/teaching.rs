use std::rc::Rc;

use eframe::egui::{Key, Modifiers};

use super::{BLINKER, CTRL, Window, launch_with};
use crate::app::state::Viewport;
use crate::catalog;
use crate::formats::Document;
use crate::launch::Launch;
use crate::simulation::Notes;
use crate::world::{Rect, World};

#[test]
fn hovering_says_why() {
    let mut window = Window::with(&BLINKER);
    window.enter("Go to generation", "4");
    window.click("Why");
    window.hover((5, 5));
    window.expect("(5, 5) age 5, 2 neighbours: survives");
    window.hover((4, 5));
    window.expect("1 neighbour: dies of loneliness, survival needs 2 or 3");
    window.expect("is born; dies of loneliness; dies of overcrowding");
}

/// A paused plane with these cells.
fn on_the_plane(cells: impl IntoIterator<Item = (i64, i64)>) -> Window {
    let mut world = World::plane();
    cells.into_iter().for_each(|(x, y)| world.set_age(x, y, 1).unwrap());
    let launch = Launch { document: Document::new(world), ..launch_with(&[]) };
    Window::open(launch, &Rc::new(tempfile::tempdir().unwrap()))
}

fn far_apart() -> Window {
    on_the_plane(BLINKER.into_iter().chain(BLINKER.map(|(x, y)| (x + 900, y + 900))))
}

fn viewport(window: &Window) -> &Viewport {
    &window.app().document.viewport
}

#[test]
fn why_gives_back_the_zoom_that_it_took_unless_the_view_has_been_moved() {
    let mut window = far_apart();
    let before = (viewport(&window).camera, viewport(&window).follow);
    window.key(Key::W);
    assert!(matches!(&window.frame().scene.notes, Notes::Why(_, cells) if !cells.is_empty()));
    window.press(Modifiers::SHIFT, Key::W);
    window.press(Modifiers::SHIFT, Key::W);
    assert_eq!((viewport(&window).camera, viewport(&window).follow), before);

    window.key(Key::W);
    window.key(Key::ArrowLeft);
    let moved = viewport(&window).camera;
    window.key(Key::W);
    assert_eq!(viewport(&window).camera, moved);
}

#[test]
fn ages_are_written_in_the_cells_however_great() {
    let mut window = on_the_plane(BLINKER);
    window.enter("Go to generation", "1e12");
    window.press(Modifiers::SHIFT, Key::W);
    window.expect("Numbers are ages");
    let Notes::Ages(cells) = &window.frame().scene.notes else { panic!("no ages") };
    assert_eq!(cells.iter().map(|cell| cell.age).collect::<Vec<_>>(), [1, 1_000_000_000_001, 1]);
}

#[test]
fn a_world_that_is_opened_fills_the_view() {
    for side in [30, 200, 420, 800, 1700, 70_000] {
        let window = on_the_plane([(0, 0), (side, side)]);
        let viewport = viewport(&window);
        let [first, _, last, _] = viewport.corners_of(window.frame().scene.bounds.unwrap());
        let share = ((last - first) / viewport.rect.size()).max_elem();
        assert!((0.62..=1.0).contains(&share), "{side} cells fill {share}");
    }
}

#[test]
fn a_row_of_the_census_marks_its_objects() {
    let block = [(20, 10), (21, 10), (20, 11), (21, 11)];
    let mut window = Window::with(&[&BLINKER[..], &block].concat());
    let before = window.world();
    window.turn_to("Identify");
    window.click("Identify the world");
    window.harness.run_steps(60);
    window.click("1 x block");
    assert_eq!(window.app().document.marked_row().unwrap().places, [Rect::new(20, 10, 2, 2)]);
    assert_eq!(window.world(), before);
}

fn frame_count(path: &std::path::Path) -> usize {
    gif::Decoder::new(std::fs::File::open(path).unwrap()).unwrap().into_iter().count()
}

#[test]
fn an_oscillator_loops_as_a_gif_of_one_period() {
    let mut window = Window::with(&BLINKER);
    window.key(Key::I);
    window.harness.run_steps(60);
    window.click("Loop as a GIF…");
    window.expect("80 x 80 pixels, 2 frames");
    window.click("Export…");
    window.enter_path(&window.path("loop"));
    assert_eq!(frame_count(&window.path("loop.gif")), 2);
}

#[test]
fn the_form_finds_the_loop_of_a_gun() {
    let gun = catalog::find("gosper").unwrap().pattern.world();
    let mut window = on_the_plane(gun.cells().map(|cell| (cell.x, cell.y)));
    window.press(CTRL, Key::E);
    window.click("Looping GIF");
    window.click("One period");
    window.expect("pixels, 30 frames");
    window.click("Export…");
    window.enter_path(&window.path("gun.gif"));
    assert_eq!(frame_count(&window.path("gun.gif")), 30);
}

#[test]
fn the_preview_gives_the_size_of_the_file_or_says_why_there_is_none() {
    let mut window = on_the_plane([(0, 0)]);
    window.press(CTRL, Key::E);
    window.expect("48 x 48 pixels, 1 frame");
    window.expect("Preview");
    window.click("Looping GIF");
    window.click("One period");
    window.expect("Dies at generation 1");
    assert!(!window.shows("Preview"));

    window.click("PNG");
    window.click("Why, with its key");
    window.enter("Scale", "100");
    window.expect("300 x 3");
    window.click("Export…");
    window.enter_path(&window.path("why.png"));
    let file = std::fs::read(window.path("why.png")).unwrap();
    let info = png::Decoder::new(std::io::Cursor::new(file)).read_header_info().unwrap().size();
    assert!(info.0 == 300 && info.1 > 330, "{info:?}");
}

#[test]
fn exporting_leaves_the_world_where_it_was() {
    let mut window = Window::with(&BLINKER);
    window.enter("Go to generation", "9");
    window.press(CTRL, Key::E);
    window.click("Looping GIF");
    window.enter("First generation", "2");
    window.enter("Last generation", "6");
    window.click("Export…");
    window.enter_path(&window.path("film.gif"));
    assert_eq!(frame_count(&window.path("film.gif")), 5);
    assert_eq!(window.world().generation(), 9);
}

#[test]
fn a_film_of_the_past_has_the_edits_made_on_the_way() {
    let mut window = Window::with(&[]);
    window.enter("Go to generation", "3");
    window.drag((4, 5), (6, 5));
    window.enter("Go to generation", "9");
    let mut picture_at = |generation: &str| {
        window.press(CTRL, Key::E);
        window.enter("First generation", generation);
        window.click("Export…");
        window.enter_path(&window.path(&format!("{generation}.png")));
        std::fs::read(window.path(&format!("{generation}.png"))).unwrap()
    };
    let [before, also_before, drawn] = ["1", "2", "3"].map(&mut picture_at);
    assert!(before == also_before && before != drawn);
}

#[test]
fn a_batch_run_flat_out_stays_at_its_last_generation_while_it_exports() {
    let folder = Rc::new(tempfile::tempdir().unwrap());
    let output = Some(folder.path().join("a.gif"));
    let launch = Launch { iterations: Some(500), output, scale: Some(2), ..launch_with(&BLINKER) };
    let mut window = Window::open(launch, &folder);
    window.click("As fast as possible");
    window.click("Play");
    window.expect("Exported a.gif");
    assert_eq!(window.world().generation(), 500);
    assert_eq!(frame_count(&window.path("a.gif")), 501);
}
