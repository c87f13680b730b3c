use eframe::egui::{Event, Key, Modifiers};

use super::{CTRL, Window};
use crate::analysis::identify;
use crate::app::command::DocumentCommand;
use crate::progress::Progress;
use crate::world::Edges;

const GLIDER: [(i64, i64); 5] = [(5, 4), (6, 5), (4, 6), (5, 6), (6, 6)];

fn holding(name: &str, cells: &[(i64, i64)]) -> Window {
    let mut window = Window::with(cells);
    window.enter("Search patterns", name);
    window.click(name);
    window
}

#[test]
fn a_stamp_says_what_it_would_make_and_changes_nothing() {
    let mut window = holding("block", &[(10, 10)]);
    window.hover((20, 5));
    window.wait_for("a forecast", |window| window.shows("Placed here: makes a block"));
    let forecast = window.app().document.workbench.forecast().unwrap();
    assert_eq!((forecast.remains.1.x, forecast.remains.1.y), (19, 4));
    window.hover((10, 10));
    window.wait_for("another", |window| window.shows("Placed here: stays a block"));
    assert_eq!(window.cells(), [(10, 10)]);
    window.key(Key::Escape);
    window.wait_for("none", |window| !window.shows("Placed here"));
}

#[test]
fn keys_change_a_stamps_phase_and_nudge_it_and_a_place_can_be_typed() {
    let mut window = holding("blinker", &[]);
    window.hover((5, 5));
    for key in [Key::A, Key::ArrowRight, Key::ArrowDown, Key::D] {
        window.key(key);
    }
    assert_eq!(window.cells(), [(6, 5), (6, 6), (6, 7)]);
    window.press(CTRL, Key::Z);
    window.press(Modifiers::SHIFT, Key::A);
    window.harness.event(Event::Text("@".into()));
    window.settle();
    window.enter("The stamp's place", "12");
    window.expect("Give two whole numbers");
    window.enter("The stamp's place", "(12, 3)");
    assert_eq!(window.cells(), [(12, 3), (13, 3), (14, 3)]);
}

#[test]
fn a_pond_is_made_from_two_gliders_in_one_edit() {
    let mut window = holding("glider", &GLIDER);
    window.app_mut().apply(DocumentCommand::SetEdges(Edges::Plane).into());
    window.click("Placements");
    window.wait_for("the search", |window| {
        window
            .app()
            .document
            .workbench
            .placements
            .as_ref()
            .is_some_and(|search| search.ending.is_some())
    });
    window.enter("Search outcomes", "makes pond");
    window.click("makes a pond");
    window.click_cell((12, 12));
    let identity = identify(&window.world(), 1000, &Progress::default()).unwrap();
    assert_eq!((identity.phrase().as_str(), window.cells().len()), ("makes a pond", 10));
    assert!(!window.shows("Search outcomes"));
    window.press(CTRL, Key::Z);
    assert_eq!(window.cells(), GLIDER);
}

#[test]
fn placements_are_dropped_once_the_world_has_moved_on() {
    let mut window = holding("block", &GLIDER);
    window.key(Key::Q);
    window.wait_for("an outcome", |window| window.shows("nothing is left"));
    window.key(Key::Space);
    window.wait_for("it to close", |window| window.app().document.workbench.placements.is_none());
}
