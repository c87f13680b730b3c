use std::rc::Rc;

use eframe::egui::Key;

use super::{BLINKER, CTRL, Window, launch_with};
use crate::launch::Launch;
use crate::world::Rect;

#[test]
fn hovering_says_why() {
    let mut window = Window::with(&BLINKER);
    window.enter("Go to generation", "4");
    window.click("Why");
    window.hover((5, 5));
    window.expect("(5, 5) age 5, 2 neighbours: survives");
    window.hover((4, 5));
    window.expect("1 neighbour: dies, survival needs 2 or 3");
    let scene = &window.frame().scene;
    assert_eq!(scene.prospects[scene.picture.index_of(5, 4).unwrap()].block, 0b111);
}

#[test]
fn a_row_of_the_census_marks_its_objects() {
    let block = [(20, 10), (21, 10), (20, 11), (21, 11)];
    let mut window = Window::with(&[&BLINKER[..], &block].concat());
    let before = window.world();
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
    window.enter_path(&window.path("loop"));
    assert_eq!(frame_count(&window.path("loop.gif")), 2);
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
    let mut window =
        Window::open(Launch { iterations: Some(500), output, ..launch_with(&BLINKER) }, &folder);
    window.click("As fast as possible");
    window.click("Play");
    window.expect("Exported a.gif");
    assert_eq!(window.world().generation(), 500);
    assert_eq!(frame_count(&window.path("a.gif")), 501);
}
