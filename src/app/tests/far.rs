//! Long steps, far generations and large numbers.

use std::rc::Rc;

use eframe::egui::{Event, Key, Modifiers, vec2};

use super::{BLINKER, CTRL, Window, launch_with};
use crate::app::settings::Settings;
use crate::formats::Document;
use crate::launch::Launch;
use crate::simulation::Request;
use crate::world::{Engine, MAX_COORDINATE, World};

const BLOCK: [(i64, i64); 4] = [(4, 4), (5, 4), (4, 5), (5, 5)];
const GLIDER: [(i64, i64); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];

fn window_on(world: World) -> Window {
    let launch = Launch { document: Document::new(world), ..launch_with(&[]) };
    Window::open(launch, &Rc::new(tempfile::tempdir().unwrap()))
}

/// A glider on a torus never sleeps, and only the direct engine runs it.
fn window_on_an_endless_jump() -> Window {
    let mut window = Window::with(&GLIDER);
    window.control("Go to generation").focus();
    window.settle();
    window.harness.event(Event::Text("2^60".to_owned()));
    window.harness.key_press(Key::Enter);
    window.wait_for("the jump", |window| window.app().document.simulation.is_jumping());
    window
}

#[test]
fn keys_take_the_step_through_the_powers() {
    let mut window = Window::with(&BLINKER);
    for key in [Key::PageUp, Key::PageUp, Key::PageUp, Key::Space] {
        window.key(key);
    }
    window.expect("generation 8");
    window.press(Modifiers::SHIFT, Key::T);
    for key in ["}", "}", "}", "{"] {
        window.harness.event(Event::Text(key.to_owned()));
    }
    window.key(Key::Space);
    window.expect("generation 108");
}

#[test]
fn a_typed_step_is_exact_and_a_bad_one_is_refused() {
    let mut window = Window::with(&BLOCK);
    window.enter("Generations per frame", "3^34");
    window.enter("Generations per frame", "many");
    window.expect("\"many\" is not a whole number");
    window.click("Step");
    assert_eq!(window.world().generation(), 3_u64.pow(34));
}

#[test]
fn a_growing_step_doubles_every_eight_frames() {
    let mut window = Window::with(&BLINKER);
    window.press(Modifiers::SHIFT, Key::G);
    for _ in 0..16 + 3 * 8 {
        window.key(Key::Space);
    }
    window.expect("generation 128");
    window.key(Key::PageDown);
    window.key(Key::Space);
    window.key(Key::Space);
    window.expect("generation 144");
}

#[test]
fn go_to_is_exact_both_ways_and_the_status_line_gives_all_the_figures() {
    let mut window = Window::with(&BLOCK);
    window.enter("Go to generation", "2^60");
    window.expect("generation 2^60");
    window.enter("Go to generation", "9,007,199,254,740,993");
    window.click("generation ≈9.007e15");
    window.expect("generation 9,007,199,254,740,993");
    window.hover((4, 4));
    window.expect("age 9,007,199,254,740,994");
}

#[test]
fn go_to_says_in_place_what_is_wrong_and_keeps_the_text() {
    let mut window = Window::with(&BLINKER);
    window.enter("Go to generation", "2^64");
    window.expect("\"2^64\" is more than 2^64 - 1");
    window.key(Key::Backspace);
    assert!(!window.shows("is more than"));
    window.key(Key::Enter);
    window.expect("generation 64");
}

#[test]
fn escape_ends_a_jump_even_before_its_progress_shows() {
    let mut window = window_on_an_endless_jump();
    window.key(Key::Escape);
    assert_eq!(window.world().population(), 5);
}

#[test]
fn a_jump_shows_its_target_and_can_be_paused_though_a_look_waits_for_it() {
    let mut window = window_on_an_endless_jump();
    window.app_mut().document.simulation.visit(|_| ());
    window.expect("Going to 2^60");
    window.click("Pause");
    assert!(window.world().generation() < 1 << 60);
}

#[test]
fn the_recovery_file_does_not_hold_up_a_change_of_target() {
    let mut window = Window::with(&GLIDER[..4]);
    window.click_cell(GLIDER[4]);
    window.request(Request::Seek(1 << 60));
    window.expect("Going to 2^60");
    window.app_mut().document.recovery.as_mut().unwrap().clear();
    window.wait_for("a recovery file", |window| !window.recovery_files().is_empty());
    window.request(Request::Seek(8));
    assert_eq!(window.world().generation(), 8);
}

#[test]
fn a_long_timeline_offers_a_logarithmic_scale_and_reaches_its_very_end() {
    let (mut window, end) = (Window::with(&BLOCK), 10_u64.pow(18) + 1);
    assert!(!window.shows("Log scale"));
    window.enter("Go to generation", &end.to_string());
    let timeline = window.control("Timeline").rect();
    for middle in [end / 2, 10_u64.pow(9)] {
        window.drag_through(&[timeline.center()]);
        assert!(window.world().generation().abs_diff(middle) <= 1);
        window.drag_through(&[timeline.right_center() - vec2(2.0, 0.0)]);
        assert_eq!(window.world().generation(), end);
        window.click("Log scale");
    }
}

#[test]
fn the_chosen_engine_is_kept_for_later_worlds_unless_the_command_line_names_one() {
    let mut window = window_on(World::plane());
    window.click("Engine at work: Direct");
    window.click("HashLife");
    assert_eq!(window.world().tuning().engine, Engine::HashLife);
    window.press(CTRL, Key::N);
    assert_eq!(window.world().tuning().engine, Engine::HashLife);
    for engine in [None, Some(Engine::Auto), Some(Engine::Direct)] {
        let (launch, used) =
            (Launch { engine, ..launch_with(&BLINKER) }, engine.unwrap_or(Engine::HashLife));
        let mut next = Window::open(launch, &window.folder);
        assert_eq!(next.world().tuning().engine, used);
        assert_eq!(Settings::load(&next.path("settings.json")).engine, Engine::HashLife);
    }
}

#[test]
fn a_drag_selects_whole_pixels_of_a_pattern_as_wide_as_the_plane() {
    let (mut world, far) = (World::plane(), MAX_COORDINATE - 9);
    for (x, y) in BLOCK.into_iter().flat_map(|(x, y)| [(x - far, y - far), (x + far, y + far)]) {
        world.set_age(x, y, 1).unwrap();
    }
    let mut window = window_on(world);
    window.click("Select");
    window.drag((0, 0), (far, far));
    window.expect("e18 selected");
    window.click("Erase");
    assert_eq!(window.cells(), BLOCK.map(|(x, y)| (x - far, y - far)));
}
