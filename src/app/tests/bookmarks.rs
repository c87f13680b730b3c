//! Ways back along the timeline: restarting, edits and bookmarks.

use eframe::egui::{Event, Key};

use super::{BLINKER, CTRL, Window, launch_with};
use crate::app::command::DocumentCommand;
use crate::formats::Document;
use crate::launch::Launch;
use crate::rule::Rule;
use crate::world::Edges;

#[test]
fn going_to_the_start_says_that_the_settings_changed_and_offers_to_restart() {
    let (mut window, highlife) = (Window::with(&BLINKER), "B36/S23".parse().unwrap());
    window.enter("Go to generation", "5");
    window.app_mut().apply(DocumentCommand::SetRule(highlife, None).into());
    window.turn_to("World");
    window.click("Plane");
    window.key(Key::R);
    window.expect("At the start the rule is B3/S23 and the edges are");
    window.click(&format!("Restart with B36/S23, {}", Edges::Plane));
    let world = window.world();
    assert_eq!((world.rule(), world.edges(), world.generation()), (highlife, Edges::Plane, 0));
    assert_eq!(window.cells(), BLINKER);
    window.press(CTRL, Key::Z);
    assert!(window.frame().rule == Rule::LIFE && window.frame().edges != Edges::Plane);
    assert_eq!(window.frame().end, 5);
}

#[test]
fn back_to_the_last_edit_goes_through_them_in_turn() {
    let mut window = Window::with(&BLINKER);
    for generation in ["3", "7"] {
        window.enter("Go to generation", generation);
        window.click_cell((20, 10));
    }
    window.enter("Go to generation", "20");
    for generation in [7, 3, 3] {
        window.press(CTRL, Key::L);
        assert_eq!(window.frame().generation, generation);
    }
}

#[test]
fn a_bookmark_is_an_edit_and_comes_back_from_a_file_with_the_timeline() {
    let mut window = Window::with(&BLINKER);
    window.enter("Go to generation", "4");
    assert!(!window.shows("Bookmarks"));
    window.press(CTRL, Key::B);
    window.harness.event(Event::Text("the turn".to_owned()));
    window.key(Key::Enter);
    assert!(window.app().document.has_unsaved_edits() && window.frame().running.is_none());
    window.enter("Go to generation", "9");
    window.click_cell((20, 10));
    window.key(Key::R);
    window.press(CTRL, Key::S);
    window.enter_path(&window.path("lesson.lichen"));
    assert!(!window.app().document.has_unsaved_edits());

    let opened = Document::open(window.path("lesson.lichen")).unwrap();
    let launch =
        Launch { document: opened.document, timeline: opened.timeline, ..launch_with(&[]) };
    let mut next = Window::open(launch, &window.folder);
    next.click("Bookmarks");
    next.click("Go to the turn");
    assert_eq!(next.frame().generation, 4);
    next.key(Key::End);
    assert_eq!((next.frame().generation, next.cells().len()), (9, 4));
    next.press(CTRL, Key::ArrowLeft);
    assert_eq!(next.frame().generation, 4);
    next.click("Bookmarks");
    next.click("Remove the turn");
    assert!(next.frame().revision.bookmarks().is_empty());
}
