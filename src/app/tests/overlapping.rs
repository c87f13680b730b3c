//! Jobs that overlap. Holding the worker keeps one open while another begins or ends.

use std::rc::Rc;

use eframe::egui::{Event, Key};

use super::{BLINKER, CTRL, SAMPLE, Window, launch_with};
use crate::app::command::Answer;
use crate::launch::Launch;

/// A window with a cell drawn, and an export that cannot end until it is released.
fn exporting() -> Window {
    let mut window = Window::with(&BLINKER);
    window.use_dialogs();
    window.click_cell((20, 10));
    window.wait_for_recovery();
    window.press(CTRL, Key::E);
    window.click("Looping GIF");
    window.click("Export…");
    window.hold();
    window.answer_dialog(Answer::Path(window.path("film.gif")));
    assert!(window.app().jobs.is_writing());
    window
}

#[test]
fn the_end_of_an_export_is_not_taken_for_the_save_before_quitting() {
    let mut window = exporting();
    window.press(CTRL, Key::Q);
    window.click("Save first");
    window.release();
    window.expect("Exported film.gif");
    assert_eq!(window.app().exit, None);
    assert_eq!(window.recovery_files().len(), 1);

    window.answer_dialog(Answer::Path(window.path("mine.lichen")));
    assert_eq!(window.app().exit, Some(Ok(())));
    assert_eq!(window.saved("mine.lichen").population(), 4);
    assert!(window.recovery_files().is_empty());
}

#[test]
fn quitting_waits_for_an_export() {
    let mut window = exporting();
    window.press(CTRL, Key::Q);
    window.click("Discard");
    window.expect("once its files are written");
    assert_eq!(window.app().exit, None);
    window.release();
    assert_eq!(window.app().exit, Some(Ok(())));
    assert!(window.path("film.gif").exists());
}

#[test]
fn an_export_that_fails_keeps_a_closing_window_open_to_say_so() {
    let mut window = exporting();
    std::fs::create_dir(window.path("film.gif")).unwrap();
    window.press(CTRL, Key::Q);
    window.click("Discard");
    window.release();
    window.expect("this is a folder");
    assert_eq!(window.app().exit, None);
}

#[test]
fn quit_is_not_heard_while_an_export_dialog_is_open() {
    let mut window = Window::with(&[]);
    window.use_dialogs();
    window.click_cell((20, 10));
    window.press(CTRL, Key::E);
    window.click("Export…");
    window.press(CTRL, Key::Q);
    window.answer_dialog(Answer::Path(window.path("one.png")));
    window.expect("Exported one.png");
    assert!(window.app().exit.is_none() && window.app().document.has_unsaved_edits());
}

#[test]
fn a_failed_paste_does_not_end_a_batch_run() {
    let folder = Rc::new(tempfile::tempdir().unwrap());
    let output = Some(folder.path().join("out.rle"));
    let launch = Launch { iterations: Some(30), output, quit: true, ..launch_with(&BLINKER) };
    let mut window = Window::open(launch, &folder);
    window.harness.event(Event::Paste("hello".to_owned()));
    window.expect("the clipboard");
    window.click("Play");
    window.wait_for("the exit", |window| window.app().exit.is_some());
    assert_eq!(window.app().exit, Some(Ok(())));
    assert_eq!(window.saved("out.rle").generation(), 30);
}

#[test]
fn an_edit_that_no_frame_shows_yet_is_asked_about() {
    let mut window = Window::with(&[]);
    window.hold();
    window.click_cell((1, 1));
    window.press(CTRL, Key::Q);
    assert!(window.shows("Save your edits?") && window.app().exit.is_none());
}

#[test]
fn an_edit_made_while_saving_first_is_asked_about_again() {
    let mut window = Window::with(&[]);
    std::fs::write(window.path("sample.ca"), SAMPLE).unwrap();
    window.click_cell((1, 1));
    window.press(CTRL, Key::O);
    window.enter_path(&window.path("sample.ca"));
    window.click("Save first");
    window.hold();
    window.enter_path(&window.path("mine"));
    window.click_cell((2, 2));
    window.release();
    assert_eq!(window.saved("mine.lichen").population(), 1);
    assert!(window.shows("Save your edits?"));
    assert_eq!(window.cells(), [(1, 1), (2, 2)]);
}
