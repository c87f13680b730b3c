//! What a window that is killed leaves for the next.

use std::rc::Rc;

use eframe::egui::{Event, Key};

use super::{BLINKER, CTRL, Window, launch_with};

/// Drops the window without closing it, and opens another.
fn after_killing(mut window: Window) -> Window {
    window.wait_for_recovery();
    let folder = Rc::clone(&window.folder);
    drop(window);
    Window::open(launch_with(&[]), &folder)
}

#[test]
fn unsaved_work_outlives_its_window_and_is_not_offered_before() {
    let mut first = Window::with(&BLINKER);
    first.click_cell((20, 10));
    let work = first.world();
    first.wait_for_recovery();
    assert!(!Window::open(launch_with(&[]), &first.folder).shows("Recover it"));

    let mut next = after_killing(first);
    next.click("Recover it");
    assert_eq!(next.world(), work);
    assert!(next.app().document.has_unsaved_edits());
}

#[test]
fn an_edit_later_than_the_generation_on_show_is_recovered_and_can_be_undone() {
    let mut first = Window::with(&BLINKER);
    first.enter("Go to generation", "3");
    let before = first.world();
    first.click_cell((20, 10));
    let drawn = first.world();
    first.key(Key::R);

    let mut next = after_killing(first);
    next.click("Recover it");
    assert_eq!(next.world().generation(), 0);
    next.key(Key::End);
    assert_eq!(next.world(), drawn);
    next.press(CTRL, Key::Z);
    assert_eq!(next.world(), before);
}

#[test]
fn a_damaged_recovery_file_does_not_hide_an_older_good_one() {
    let mut first = Window::with(&[]);
    first.click_cell((20, 10));
    first.wait_for_recovery();
    let damaged = first.path("recovery/window-damaged");
    std::fs::create_dir(&damaged).unwrap();
    let file = std::fs::File::create(damaged.join("unsaved.lichen")).unwrap();
    std::io::Write::write_all(&mut &file, b"\x89Lichen\n").unwrap();
    file.set_modified(std::time::SystemTime::now() + std::time::Duration::from_hours(1)).unwrap();
    drop(file);

    let mut next = after_killing(first);
    next.click("Recover it");
    assert_eq!(next.cells(), [(20, 10)]);
    assert!(next.shows("truncated") && damaged.exists());
    next.click("Delete that file");
    assert!(!damaged.exists());
}

#[test]
fn work_that_opens_only_in_part_is_kept_for_a_start_with_more_memory() {
    let mut first = Window::with(&[]);
    first.turn_to("World");
    first.click("Plane");
    first.key(Key::M);
    // Each takes a megabyte or two, and they all lie on one another. No two rows are alike, or a
    // tree would hold them in next to nothing.
    let row = |row: u64| {
        format!("o{:020b}o", row * 2_654_435_761 % (1 << 20)).replace('0', "b").replace('1', "o")
    };
    let rows = (0..2000).map(row).collect::<Vec<_>>().join("30$");
    for length in 1..=12 {
        first.harness.event(Event::Paste(format!("{length}o30${rows}!")));
        first.settle();
        first.app_mut().document.viewport.cursor = Some((0, 0));
        first.key(Key::D);
    }
    first.wait_for_recovery();
    let (folder, mut small) = (Rc::clone(&first.folder), launch_with(&[]));
    drop(first);
    small.document.world.set_memory_budget(4 << 20);
    let mut second = Window::open(small, &folder);
    second.click("Recover it");
    second.expect("stays on disk");
    second.press(CTRL, Key::Q);
    second.click("Discard");
    drop(second);

    let mut third = Window::open(launch_with(&[]), &folder);
    third.click("Recover it");
    third.press(CTRL, Key::Z);
    assert_eq!(third.world().population(), rows.matches('o').count() as u64 + 11);
}
