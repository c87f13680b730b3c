use eframe::egui::{Event, Key, OutputCommand};

use super::{BLINKER, CTRL, Window};
use crate::world::Edges;

#[test]
fn a_pattern_is_picked_flipped_and_placed() {
    let mut window = Window::with(&[]);
    window.enter("Search patterns", "glider");
    window.click("glider");
    window.click_cell((5, 5));
    assert_eq!(window.cells(), [(5, 4), (6, 5), (4, 6), (5, 6), (6, 6)]);
    window.click("Flip");
    window.click_cell((5, 5));
    assert_eq!(window.cells(), [(5, 4), (4, 5), (4, 6), (5, 6), (6, 6)]);
    window.expect("population 5");
}

#[test]
fn a_fast_stroke_has_no_gaps_and_is_one_step_of_undo() {
    let mut window = Window::with(&[]);
    window.drag((2, 3), (25, 3));
    let line: Vec<_> = (2..=25).map(|x| (x, 3)).collect();
    assert_eq!(window.cells(), line);
    window.drag((25, 3), (4, 3));
    assert_eq!(window.cells(), line[..2]);
    window.press(CTRL, Key::Z);
    assert_eq!(window.cells(), line);
    window.press(CTRL, Key::Z);
    assert_eq!(window.cells(), []);
}

#[test]
fn a_selection_moves_over_the_seam_with_its_ages() {
    let mut window = Window::with(&BLINKER);
    window.enter("Go to generation", "10");
    window.click("Select");
    window.drag((3, 4), (7, 6));
    window.drag((5, 5), (0, 5));
    assert_eq!(window.cells(), [(0, 5), (1, 5), (29, 5)]);
    window.click("Rotate");
    assert_eq!(window.cells(), [(0, 4), (0, 5), (0, 6)]);
    assert_eq!(window.world().age(0, 5), 11);
}

#[test]
fn the_clipboard_carries_rle_both_ways() {
    let mut window = Window::with(&BLINKER);
    window.press(CTRL, Key::A);
    window.harness.event(Event::Cut);
    window.wait_for("a copy", |window| {
        let mut commands = window.harness.output().platform_output.commands.iter();
        commands
            .any(|command| matches!(command, OutputCommand::CopyText(rle) if rle.contains("3o!")))
    });
    assert_eq!(window.cells(), []);

    window.harness.event(Event::Paste("x = 2, y = 1, rule = B36/S23\n2o!".to_owned()));
    window.expect("is made for B36/S23");
    window.settle();
    window.click("Switch to B36/S23");
    window.click_cell((9, 9));
    assert_eq!(window.cells(), [(8, 9), (9, 9)]);
    assert_eq!(window.world().rule().to_string(), "B36/S23");
}

#[test]
fn the_click_that_closes_a_menu_does_not_draw() {
    let mut window = Window::with(&[]);
    window.click("File");
    window.click_cell((20, 15));
    assert_eq!(window.cells(), []);
}

#[test]
fn the_keyboard_alone_can_draw() {
    let mut window = Window::with(&[]);
    window.key(Key::D);
    window.press(eframe::egui::Modifiers::SHIFT, Key::ArrowRight);
    window.key(Key::D);
    assert_eq!(window.cells(), [(15, 10), (16, 10)]);
}

#[test]
fn a_smaller_world_asks_before_cutting_cells_off() {
    let mut window = Window::with(&BLINKER);
    window.turn_to("World");
    window.enter("Columns", "6");
    window.expect("Cut off 1 of the cells?");
    window.click("Cancel");
    assert_eq!(window.world().edges(), Edges::Torus { rows: 20, cols: 30 });
    window.enter("Columns", "6");
    window.click("Cut them off");
    assert_eq!(window.cells(), BLINKER[..2]);
    window.press(CTRL, Key::Z);
    assert_eq!(window.cells(), BLINKER);
}

#[test]
fn undo_brings_back_a_run_that_random_replaced() {
    let mut window = Window::with(&BLINKER);
    window.enter("Go to generation", "7");
    let before = window.world();
    window.turn_to("World");
    window.click("Random");
    assert!(window.world().population() > 100);
    window.press(CTRL, Key::Z);
    assert_eq!(window.world(), before);
}

#[test]
fn a_stamp_that_does_not_fit_says_what_would_be_lost_and_offers_the_plane() {
    for (edges, answer, population) in
        [("Torus", "Cancel", 0), ("Torus", "Use the plane", 100), ("Bounded", "Cut them off", 30)]
    {
        let mut window = Window::with(&[]);
        window.turn_to("World");
        window.click(edges);
        window.harness.event(Event::Paste("100o!".to_owned()));
        window.expect("Click to place");
        window.click_cell((15, 5));
        window.expect("70 of its 100 cells would be lost");
        window.click(answer);
        assert_eq!(window.world().population(), population);
        assert_eq!(window.world().edges() == Edges::Plane, answer == "Use the plane");
    }
}
