use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use eframe::egui::{DroppedFile, Key, Modifiers, vec2};

use super::{BLINKER, CTRL, SAMPLE, Window, launch_with};
use crate::app::command::Answer;
use crate::launch::{Launch, WindowError};
use crate::render::Palette;
use crate::world::Edges;

#[test]
fn replacing_asks_once_and_no_leaves_the_file_untouched() {
    let mut window = Window::with(&BLINKER);
    let path = window.path("old.ca");
    fs::write(&path, SAMPLE).unwrap();
    for answer in ["No", "Yes"] {
        assert_eq!(fs::read_to_string(&path).unwrap(), SAMPLE);
        window.press(CTRL | Modifiers::SHIFT, Key::S);
        window.enter_path(&path);
        window.expect("Replace old.ca?");
        window.click(answer);
    }
    assert_eq!(window.saved("old.ca"), window.world());

    window.click_cell((15, 15));
    assert_eq!(window.app().title, "old.ca * - Lichen");
    window.press(CTRL, Key::S);
    assert_eq!(window.saved("old.ca").population(), 4);
    assert_eq!(window.app().title, "old.ca - Lichen");
}

#[test]
fn a_bad_file_shows_its_line_and_leaves_the_world_until_it_is_mended() {
    let mut window = Window::with(&BLINKER);
    fs::write(window.path("bad.rle"), "x = 3, y = 1\n3?!").unwrap();
    window.press(CTRL, Key::O);
    window.enter_path(&window.path("bad.rle"));
    window.expect("bad.rle");
    window.expect("line 2");
    assert_eq!(window.cells(), BLINKER);

    fs::write(window.path("bad.rle"), "x = 2, y = 1\n2o!").unwrap();
    window.click("Try again");
    assert_eq!(window.cells(), [(0, 0), (1, 0)]);
    assert!(!window.shows("line 2"));
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        fs::read(&self.0).map_err(|error| error.to_string())
    }
}

#[test]
fn a_dropped_file_opens() {
    let mut window = Window::with(&[]);
    let path = window.path("sample.ca");
    fs::write(&path, SAMPLE).unwrap();
    window.harness.input_mut().dropped_files.push(Arc::new(Dropped(path)));
    window.expect("generation 20");
    let folder = Dropped(window.path(""));
    window.harness.input_mut().dropped_files.push(Arc::new(folder));
    window.expect("Stamp sample.ca");
}

#[test]
fn unsaved_edits_are_asked_about_and_can_be_saved_first() {
    let mut window = Window::with(&[]);
    fs::write(window.path("sample.ca"), SAMPLE).unwrap();
    window.click_cell((1, 1));
    window.press(CTRL, Key::N);
    window.click("Cancel");
    assert_eq!(window.cells(), [(1, 1)]);

    window.press(CTRL, Key::O);
    window.enter_path(&window.path("sample.ca"));
    window.click("Save first");
    window.enter_path(&window.path("mine"));
    assert_eq!(window.saved("mine.lichen").population(), 1);
    assert_eq!(window.world(), window.saved("sample.ca"));
}

#[test]
fn the_command_line_can_ask_for_a_run_a_save_and_an_exit() {
    let folder = Rc::new(tempfile::tempdir().unwrap());
    let path = folder.path().join("out.ca");
    let scripted = |iterations| Launch {
        paused: false,
        iterations: Some(iterations),
        output: Some(path.clone()),
        quit: true,
        ..launch_with(&BLINKER)
    };
    for iterations in [0, 5] {
        fs::remove_file(&path).ok();
        let mut window = Window::open(scripted(iterations), &folder);
        window.wait_for("the exit", |window| window.app().exit == Some(Ok(())));
        assert_eq!(window.saved("out.ca").age(5, 5), iterations + 1);
    }
    let mut window = Window::open(scripted(1), &folder);
    window.expect("Replace out.ca?");
    window.settle();
    window.click("No");
    assert_eq!(window.app().exit, Some(Err(WindowError::Declined(path))));
    assert_eq!(window.saved("out.ca").generation(), 5);
}

#[test]
fn settings_are_remembered_and_damaged_ones_are_passed_over() {
    let mut first = Window::with(&[]);
    first.turn_to("Colours");
    first.click("Plain");
    let palette = || Window::open(launch_with(&[]), &first.folder).app().settings.shading.palette;
    assert_eq!(palette(), Palette::Plain);
    for damage in
        ["", "{\"shading\": {\"pal", "{\"window\": [1e99, -1], \"shading\": {\"cap\": 0}}"]
    {
        fs::write(first.path("settings.json"), damage).unwrap();
        assert_eq!(palette(), Palette::Age);
    }
}

#[test]
fn zooming_the_interface_does_not_shrink_the_remembered_window() {
    let mut window = Window::with(&[]);
    window.app_mut().settings.interface_size = 200;
    window.settle();
    window.harness.set_size(vec2(640.0, 750.0));
    window.settle();
    assert_eq!(window.app().settings.window.map(|side| side as u32), [1280, 1500]);
}

#[test]
fn a_save_from_before_an_edit_says_so_and_save_first_goes_to_the_edit() {
    let mut window = Window::with(&[]);
    window.enter("Go to generation", "3");
    window.click_cell((1, 1));
    window.key(Key::R);
    window.press(CTRL, Key::S);
    window.enter_path(&window.path("early"));
    window.expect("edits at later generations are not in it");
    window.press(CTRL, Key::Q);
    window.expect("The last is at generation 3");
    window.click("Save first");
    assert_eq!(window.app().exit, Some(Ok(())));
    assert_eq!(window.saved("early.lichen").age(1, 1), 1);
}

#[test]
fn a_batch_run_whose_save_fails_keeps_its_world_beside_the_output() {
    let folder = Rc::new(tempfile::tempdir().unwrap());
    let output = Some(folder.path().join("wide.cells"));
    let mut launch =
        Launch { paused: false, iterations: Some(1), output, quit: true, ..launch_with(&BLINKER) };
    let world = &mut launch.document.world;
    world.set_edges(Edges::Plane).unwrap();
    (0..3).for_each(|x| world.set_age(100_000 + x, 100_000, 1).unwrap());
    let mut window = Window::open(launch, &folder);
    window.wait_for("the exit", |window| window.app().exit.is_some());
    let Some(Err(WindowError::Failed(error))) = &window.app().exit else { panic!() };
    assert!(error.contains("wide-generation-1.lichen"), "{error}");
    assert_eq!(window.saved("wide-generation-1.lichen").population(), 6);
}

#[test]
fn a_dialog_that_fails_gives_way_to_a_typed_path_only_once() {
    let mut window = Window::with(&BLINKER);
    window.use_dialogs();
    window.press(CTRL | Modifiers::SHIFT, Key::S);
    window.answer_dialog(Answer::DialogFailed("That name is not UTF-8."));
    window.expect("That name is not UTF-8.");
    window.enter_path(&window.path("typed.rle"));
    assert_eq!(window.saved("typed.rle").population(), 3);

    window.press(CTRL | Modifiers::SHIFT, Key::S);
    window.answer_dialog(Answer::Cancel);
    window.expect("nothing was saved");
}

#[test]
fn the_window_takes_no_edits_while_a_dialog_is_open() {
    let mut window = Window::with(&BLINKER);
    window.use_dialogs();
    window.press(CTRL, Key::S);
    window.click_cell((1, 1));
    window.press(CTRL, Key::K);
    window.click("Birth 6");
    window.key(Key::Escape);
    window.answer_dialog(Answer::Path(window.path("still.lichen")));
    assert_eq!(window.saved("still.lichen"), launch_with(&BLINKER).document.world);
    assert!(window.frame().undo.is_none());
}
