//! The settings and the recovery folder that the window of 1.0 left. Never edited to pass.

use std::path::PathBuf;
use std::rc::Rc;

use super::{Window, launch_with};
use crate::render::{Palette, Shading};

fn window_in_the_recorded_home() -> Window {
    let folder = Rc::new(tempfile::tempdir().unwrap());
    let recorded = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/release_1_0/home");
    std::fs::create_dir_all(folder.path().join("recovery/window-recorded")).unwrap();
    for file in ["settings.json", "recovery/window-recorded/unsaved.lichen"] {
        std::fs::copy(recorded.join(file), folder.path().join(file)).unwrap();
    }
    Window::open(launch_with(&[]), &folder)
}

#[test]
fn its_settings_are_all_kept() {
    let window = window_in_the_recorded_home();
    let settings = crate::app::settings::Settings::load(&window.path("settings.json"));
    let Shading { palette, cap, logarithmic, .. } = settings.shading;
    assert_eq!((palette, cap, logarithmic), (Palette::Dark, 250, false));
    assert!(settings.dark && !settings.grid && !settings.left_panel && !settings.right_panel);
    let sizes = [settings.left_width, settings.right_width, settings.window[0], settings.window[1]];
    assert_eq!(sizes.map(|size| size as u32), [259, 311, 1340, 900]);
    assert_eq!(settings.folded, ["Run", "World"]);
    let recent = ["/home/student/patterns/homework.rle", "/home/student/blinker.ca"];
    assert_eq!(settings.recent, recent.map(PathBuf::from));
    assert_eq!(settings.folder, Some("/home/student/patterns".into()));
}

#[test]
fn its_unsaved_work_is_offered_and_recovered() {
    let mut window = window_in_the_recorded_home();
    window.click("Recover it");
    let world = window.world();
    assert_eq!((world.generation(), world.population(), world.age(15, 12)), (4, 9, 4));
    assert_eq!(
        (world.rule().to_string(), &*window.frame().info.name),
        ("B36/S23".into(), "Homework")
    );
}
