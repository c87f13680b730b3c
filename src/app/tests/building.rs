use eframe::egui::{Key, Modifiers};

use super::{BLINKER, CTRL, Window};
use crate::app::command::{Command, Source};
use crate::app::state::{copy, cut_out};
use crate::progress::Progress;
use crate::world::{Edges, Rect};

const SHIFT: Modifiers = Modifiers::SHIFT;
const TWO_BLINKERS: [(i64, i64); 6] = [(4, 5), (5, 5), (6, 5), (14, 5), (15, 5), (16, 5)];

fn selecting(cells: &[(i64, i64)], from: (i64, i64), to: (i64, i64)) -> Window {
    let mut window = Window::with(cells);
    window.click("Select");
    window.drag(from, to);
    window
}

fn read(window: &mut Window, source: Source) {
    window.app_mut().apply(Command::Read(source));
    window.settle();
}

#[test]
fn only_the_selection_advances_or_all_but_it() {
    let mut window = selecting(&TWO_BLINKERS, (3, 3), (7, 7));
    window.press(SHIFT, Key::Space);
    assert_eq!(window.cells(), [(5, 4), (5, 5), (14, 5), (15, 5), (16, 5), (5, 6)]);
    window.press(CTRL, Key::Space);
    assert_eq!(window.cells(), [(5, 4), (15, 4), (5, 5), (15, 5), (5, 6), (15, 6)]);
    let world = window.world();
    assert_eq!((world.generation(), world.age(5, 5), world.age(15, 5)), (0, 2, 2));

    window.key(Key::S);
    assert_eq!(window.app().document.editor.selection, Some(Rect::new(5, 4, 1, 3)));
    window.press(SHIFT, Key::Space);
    window.expect("would leave the selection");
    assert_eq!(window.world(), world);
}

#[test]
fn a_move_or_a_nudge_erases_nothing_with_its_margin() {
    let mut window = selecting(&TWO_BLINKERS, (2, 3), (12, 7));
    window.key(Key::ArrowDown);
    window.drag((5, 6), (8, 6));
    assert_eq!(window.cells(), [(14, 5), (15, 5), (16, 5), (7, 6), (8, 6), (9, 6)]);
}

#[test]
fn lines_and_rectangles_are_each_one_edit() {
    let mut window = Window::with(&[]);
    window.press(SHIFT, Key::L);
    window.drag((1, 1), (4, 4));
    let line = [(1, 1), (2, 2), (3, 3), (4, 4)];
    assert_eq!(window.cells(), line);
    window.press(SHIFT, Key::B);
    window.drag((20, 12), (10, 8));
    assert_eq!(window.cells().len(), 4 + 2 * 11 + 2 * 3);
    window.press(CTRL, Key::Z);
    assert_eq!(window.cells(), line);
}

#[test]
fn a_copy_keeps_its_margin_through_the_clipboard() {
    let (mut window, selection) = (Window::with(&BLINKER), Rect::new(2, 4, 7, 5));
    let cells = cut_out(&window.world(), selection).unwrap();
    let Ok(Command::CopyText(text, _)) = copy(&cells, selection, None, &Progress::default()) else {
        panic!("nothing was copied");
    };
    assert_eq!(text, "x = 7, y = 5, rule = B3/S23\n$2b3o!\n");
    read(&mut window, Source::Paste(text));
    let stamp = &window.app().document.editor.stamp.as_ref().unwrap().pattern;
    assert_eq!(
        (stamp.width(), stamp.height(), stamp.world().bounds()),
        (7, 5, Some(Rect::new(2, 1, 3, 1)))
    );
}

#[test]
fn the_clipboard_opens_as_a_world_whose_edges_new_then_keeps() {
    let mut window = Window::with(&[]);
    read(
        &mut window,
        Source::PasteAsWorld("#C A remark\nx = 3, y = 1, rule = B36/S23\n3o!".into()),
    );
    let frame = window.frame();
    assert_eq!((frame.rule.to_string().as_str(), frame.edges), ("B36/S23", Edges::Plane));
    assert_eq!(frame.info.comments, ["A remark"]);
    window.press(CTRL, Key::N);
    assert_eq!((window.frame().edges, window.cells().len()), (Edges::Plane, 0));
}

#[test]
fn identify_on_a_torus_offers_the_plane_where_what_lay_across_a_seam_is_whole() {
    let mut window = Window::with(&[(29, 5), (0, 5), (29, 6), (28, 6), (29, 7)]);
    window.key(Key::I);
    window.click("Try the plane");
    window.expect("Settles at generation 1103");
    assert_ne!(window.frame().edges, Edges::Plane);
}
