//! What differs from one system to the next.

use std::rc::Rc;
use std::thread::sleep;
use std::time::Duration;

use eframe::egui::os::OperatingSystem;
use eframe::egui::{Key, Modifiers};

use super::{BLINKER, CTRL, Window, launch_with};
use crate::app::command::{Action, Answer, Command, RunAction};
use crate::history::Edit;
use crate::world::Rect;

#[test]
fn backspace_erases_a_selection_on_a_mac_and_steps_back_elsewhere() {
    for (system, generation, population, step_back) in
        [(OperatingSystem::Mac, 1, 0, "B"), (OperatingSystem::Windows, 0, 3, "B, Backspace")]
    {
        let mut window = Window::with(&BLINKER);
        window.harness.ctx.set_os(system);
        window.key(Key::Space);
        window.press(CTRL, Key::A);
        window.key(Key::Backspace);
        let world = window.world();
        assert_eq!((world.generation(), world.population()), (generation, population));
        assert_eq!(Action::Run(RunAction::StepBack).keys(&window.harness.ctx), step_back);
    }
}

#[test]
fn when_the_system_ends_the_program_the_latest_edit_of_every_world_is_recoverable() {
    let mut window = Window::with(&[]);
    window.click_cell((1, 1));
    window.wait_for_recovery();
    window.click_cell((2, 2));
    window.press(CTRL, Key::T);
    window.click_cell((3, 3));
    // This edit is still waiting for the worker when the end comes.
    window.app_mut().document.simulation.visit(|_| sleep(Duration::from_millis(200)));
    let cell = Rect { x: 4, y: 4, width: 1, height: 1 };
    window.app_mut().apply(Command::edit(Edit::Invert(cell)));
    window.app_mut().end();
    let folder = Rc::clone(&window.folder);
    drop(window);

    let mut next = Window::open(launch_with(&[]), &folder);
    next.click("Recover it");
    let front = next.cells();
    next.press(CTRL, Key::PageDown);
    let mut worlds = [front, next.cells()];
    tiny_sort::stable::sort(&mut worlds);
    assert_eq!(worlds, [vec![(1, 1), (2, 2)], vec![(3, 3), (4, 4)]]);
}

#[test]
fn edits_that_were_given_up_are_not_kept_at_the_end() {
    let mut window = Window::with(&[]);
    window.click_cell((1, 1));
    window.press(CTRL, Key::Q);
    window.click("Discard");
    window.app_mut().end();
    assert!(window.recovery_files().is_empty());
}

#[test]
fn lichen_asks_before_replacing_if_the_dialog_may_not_have() {
    let mut window = Window::with(&BLINKER);
    let path = window.path("theirs.rle");
    std::fs::write(&path, "o!").unwrap();
    window.use_dialogs();
    window.press(CTRL | Modifiers::SHIFT, Key::S);
    window.answer_dialog(Answer::UnconfirmedPath(path));
    assert_eq!(window.saved("theirs.rle").population(), 1);
    window.click("Yes");
    assert_eq!(window.saved("theirs.rle").population(), 3);
}
