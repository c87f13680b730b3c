//! Several worlds in tabs.

use std::path::PathBuf;
use std::rc::Rc;

use eframe::egui::{Event, Key, Modifiers};

use super::{BLINKER, CTRL, SAMPLE, Window, launch_with};
use crate::app::command::{Command, DocumentCommand};
use crate::formats::Document;
use crate::history::Edit;

/// A cell is drawn in each, and the second is in front.
fn two_tabs() -> Window {
    let mut window = Window::with(&[]);
    window.click_cell((1, 1));
    assert!(!window.shows("Untitled"));
    window.press(CTRL, Key::T);
    window.click_cell((2, 2));
    window
}

#[test]
fn each_tab_has_its_own_cells_undo_and_file() {
    let mut window = two_tabs();
    window.press(CTRL, Key::S);
    window.enter_path(&window.path("second.lichen"));
    window.click("Untitled *");
    assert_eq!(window.cells(), [(1, 1)]);
    window.press(CTRL, Key::Z);
    assert_eq!(window.cells(), []);
    window.press(CTRL, Key::PageDown);
    assert_eq!((window.cells(), &*window.app().title), (vec![(2, 2)], "second.lichen - Lichen"));
    window.click("Close second.lichen");
    assert!(window.cells().is_empty() && !window.shows("Untitled"));
}

#[test]
fn quitting_asks_about_each_and_a_cancelled_quit_gives_up_nothing() {
    let mut window = two_tabs();
    window.wait_for("both recovery files", |window| window.recovery_files().len() == 2);
    window.press(CTRL, Key::Q);
    window.expect("Untitled 2 has edits");
    window.click("Discard");
    window.expect("Untitled has edits");
    window.key(Key::Escape);
    assert!(window.app().exit.is_none() && window.recovery_files().len() == 2);

    window.press(CTRL, Key::Q);
    window.click("Save first");
    window.enter_path(&window.path("first.lichen"));
    window.expect("Untitled 2 has edits");
    window.click("Discard");
    assert_eq!(window.app().exit, Some(Ok(())));
    assert_eq!(window.saved("first.lichen").age(1, 1), 1);
    assert!(window.recovery_files().is_empty());
}

#[test]
fn edits_made_after_they_were_given_up_are_asked_about_again() {
    let mut window = two_tabs();
    let second = window.app().document.id;
    window.press(CTRL, Key::Q);
    window.click("Discard");
    let edit = DocumentCommand::Edit(Edit::Paint { cells: vec![(9, 9)], state: 1 }, None);
    window.app_mut().apply(Command::For(second, edit));
    window.click("Discard");
    window.expect("Untitled 2 has edits");
    assert_eq!((window.app().exit.clone(), window.cells()), (None, vec![(2, 2), (9, 9)]));
}

#[test]
fn closing_a_tab_that_is_behind_asks_about_its_own_edits() {
    let mut window = two_tabs();
    window.click("Close Untitled");
    window.click("Save first");
    window.enter_path(&window.path("closed.lichen"));
    assert_eq!(window.saved("closed.lichen").age(1, 1), 1);
    assert!(!window.app().tabs.has_several() && window.cells() == [(2, 2)]);
}

#[test]
fn every_tab_comes_back_after_a_crash() {
    let mut window = two_tabs();
    let has_cell = |file: &PathBuf| {
        Document::open(file).is_ok_and(|opened| opened.document.world.population() == 1)
    };
    window.wait_for("both recovery files", |window| {
        window.recovery_files().into_iter().filter(has_cell).count() == 2
    });
    let folder = Rc::clone(&window.folder);
    drop(window);
    let mut next = Window::open(launch_with(&[]), &folder);
    next.expect("in 2 worlds");
    next.click("Recover it");
    let mut found = next.cells();
    next.press(CTRL, Key::PageDown);
    found.extend(next.cells());
    tiny_sort::stable::sort(&mut found);
    assert_eq!((found, next.app().tabs.all().len()), (vec![(1, 1), (2, 2)], 2));
    assert_eq!(next.recovery_files().len(), 2);
}

#[test]
fn a_save_and_a_cut_that_end_behind_reach_their_own_world() {
    let mut window = Window::with(&BLINKER);
    window.click_cell((1, 1));
    window.press(CTRL, Key::A);
    window.hold();
    window.press(CTRL, Key::S);
    window.enter_path(&window.path("first.lichen"));
    window.harness.event(Event::Cut);
    window.press(CTRL, Key::T);
    window.click_cell((5, 5));
    window.release();
    assert_eq!(window.cells(), [(5, 5)]);
    window.click("first.lichen *");
    assert_eq!((window.cells().len(), window.saved("first.lichen").population()), (0, 4));
}

#[test]
fn a_file_opens_in_a_new_tab_and_the_run_behind_it_pauses() {
    let mut window = Window::with(&BLINKER);
    std::fs::write(window.path("sample.ca"), SAMPLE).unwrap();
    window.set_playback(|playback| playback.delay = std::time::Duration::from_hours(1));
    window.click("Play");
    window.press(CTRL | Modifiers::SHIFT, Key::T);
    window.enter_path(&window.path("sample.ca"));
    assert_eq!(window.world(), window.saved("sample.ca"));
    window.click("Untitled");
    assert_eq!((window.frame().running, window.cells().len()), (None, 3));
}
