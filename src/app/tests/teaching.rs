use eframe::egui::Key;

use super::{BLINKER, CTRL, Window};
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
    let scene = &window.app().frame.scene;
    assert_eq!(scene.counts[scene.picture.index_of(5, 4).unwrap()], 3);
}

#[test]
fn a_row_of_the_census_marks_its_objects() {
    let block = [(20, 10), (21, 10), (20, 11), (21, 11)];
    let mut window = Window::with(&[&BLINKER[..], &block].concat());
    let before = window.world();
    window.click("Identify the world");
    window.harness.run_steps(60);
    window.click("1 x block");
    assert_eq!(window.app().highlights(), [Rect::new(20, 10, 2, 2)]);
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
