//! The panels and their tabs, presenting, the samples, and errors that go away.

use eframe::egui::{Key, Rect, vec2};
use egui_kittest::kittest::{NodeT, Queryable};

use super::{BLINKER, CTRL, Window};
use crate::rule::Rule;

fn resized(width: f32, height: f32) -> Window {
    let mut window = Window::with(&BLINKER);
    window.harness.set_size(vec2(width, height));
    window.settle();
    window
}

fn canvas(window: &Window) -> Rect {
    window.app().document.viewport.rect
}

#[test]
fn each_tab_has_its_own_controls_and_identify_turns_to_its_answer() {
    let mut window = Window::with(&BLINKER);
    assert!(window.shows("Rule text") && !window.shows("Columns"));
    window.turn_to("World");
    assert!(window.shows("Columns") && !window.shows("Rule text"));
    window.key(Key::F8);
    window.key(Key::I);
    window.expect("1 x blinker");
}

#[test]
fn a_small_window_has_one_panel_at_a_time_and_a_wide_one_gets_both_back() {
    let mut window = resized(900.0, 600.0);
    let panels = |window: &Window| ["Search patterns", "Rule tab"].map(|it| window.shows(it));
    assert_eq!(panels(&window), [false, true]);
    window.key(Key::F7);
    assert_eq!(panels(&window), [true, false]);
    assert!(canvas(&window).width() > 600.0);
    for (width, shown) in [(720.0, false), (1280.0, true)] {
        window.harness.set_size(vec2(width, 600.0));
        window.settle();
        assert_eq!(panels(&window), [shown; 2]);
    }
}

#[test]
fn in_a_small_window_no_button_lies_on_another_or_on_the_world() {
    use eframe::egui::accesskit::Role::Button;
    let mut window = resized(900.0, 600.0);
    for rule in ["Life", "tlife", "B2/S34H", "W30", "Star Wars", "LifeHistory", "Bosco's Rule"] {
        window.enter("Rule text", rule);
        assert_ne!(window.frame().rule == Rule::LIFE, rule != "Life", "{rule}");
        let buttons = window.harness.query_all_by_role(Button);
        // Those that a panel has scrolled out of sight are not drawn.
        let buttons = buttons.filter(|button| button.rect().bottom() < 570.0);
        let mut taken = vec![(None, canvas(&window))];
        for button in buttons {
            let (label, rect) = (button.accesskit_node().label(), button.rect().shrink(1.0));
            let under = taken.iter().find(|(_, other)| other.intersects(rect));
            assert!(under.is_none() && rect.right() < 900.0, "{rule}: {label:?} on {under:?}");
            taken.push((label, rect));
        }
    }
}

#[test]
fn the_explorer_leaves_the_world_in_sight() {
    let mut window = resized(900.0, 600.0);
    window.key(Key::E);
    window.expect("also birth on 1");
    assert!(!window.control("also birth on 1").rect().intersects(canvas(&window)));
    window.key(Key::Escape);
    assert!(window.shows("Rule tab"));
}

#[test]
fn presenting_shows_the_world_alone_with_its_figures_and_the_keys_still_work() {
    let mut window = Window::with(&BLINKER);
    let before = canvas(&window);
    window.key(Key::F11);
    window.key(Key::Space);
    assert!(window.shows("Generation 1") && window.shows("Population 3"));
    assert!(!window.shows("Rule tab") && canvas(&window).width() > 1260.0);
    window.key(Key::Escape);
    assert_eq!(canvas(&window), before);
}

#[test]
fn the_size_of_the_interface_is_remembered() {
    let mut window = Window::with(&[]);
    window.press(CTRL, Key::Plus);
    window.press(CTRL, Key::Plus);
    let next = Window::open(super::launch_with(&[]), &window.folder);
    assert_eq!((next.harness.ctx.zoom_factor() * 100.0).round() as u32, 125);
}

#[test]
fn the_samples_run_in_one_click_until_there_is_something_to_lose() {
    let mut window = Window::with(&BLINKER);
    for (sample, name) in [
        ("a soup", "under Life"),
        ("another rule", "under Day & Night"),
        ("another rule", "under Brian's Brain"),
        ("a gun", "Gosper"),
        ("the acorn", "Acorn"),
    ] {
        window.click(&format!("Try {sample}"));
        window.wait_for("a run", |window| window.frame().generation > 0);
        assert!(window.frame().info.name.contains(name), "{}", window.frame().info.name);
    }
    window.press(CTRL, Key::K);
    assert!(!window.shows("Try a soup"));
}

#[test]
fn an_error_goes_once_the_same_action_succeeds_and_not_before() {
    let mut window = Window::with(&BLINKER);
    window.press(CTRL, Key::S);
    window.enter_path(&window.path("absent/a.rle"));
    window.expect("a.rle");
    window.click_cell((1, 1));
    assert!(window.app().toasts.all().iter().any(|toast| toast.is_error));
    window.press(CTRL, Key::S);
    window.enter_path(&window.path("b.rle"));
    assert!(!window.app().toasts.all().iter().any(|toast| toast.is_error));
}
