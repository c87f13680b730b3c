use eframe::egui::Key;

use super::{BLINKER, CTRL, Window};

fn rule_text(window: &Window) -> String {
    window.control("Rule text").value().unwrap()
}

#[test]
fn a_slider_changes_the_rule_and_its_drag_is_one_step_of_undo() {
    let mut window = Window::with(&BLINKER);
    let slider = window.control("Survival highest").rect();
    window.drag_through(&[slider.center(), slider.lerp_inside([0.75, 0.5]), slider.right_center()]);
    assert_eq!(window.world().rule().to_string(), "B3/S2345678");
    assert_eq!(rule_text(&window), "B3/S2345678");
    window.press(CTRL, Key::Z);
    assert_eq!(rule_text(&window), "B3/S23");
}

#[test]
fn text_toggles_and_presets_stay_in_step() {
    let mut window = Window::with(&BLINKER);
    window.enter("Rule text", "s23/b36");
    assert_eq!(window.control("Named rules").value().unwrap(), "HighLife");
    window.click("Birth 6");
    window.click("Survival 0");
    assert_eq!(rule_text(&window), "B3/S023");
    assert_eq!(window.cells(), BLINKER);
}

#[test]
fn a_wrong_rule_says_why_and_changes_nothing() {
    let mut window = Window::with(&BLINKER);
    window.enter("Rule text", "B9/S23");
    window.expect(&"B9/S23".parse::<crate::Rule>().unwrap_err().to_string());
    assert_eq!(rule_text(&window), "B9/S23");
    assert_eq!(window.world().rule(), crate::Rule::LIFE);
    assert!(!window.app().document.has_unsaved_edits());
}

#[test]
fn the_explorer_hands_over_a_rule() {
    let mut window = Window::with(&BLINKER);
    window.click("Explore rules");
    window.expect("no survival on 2");
    window.settle();
    window.click("no survival on 2");
    assert_eq!(rule_text(&window), "B3/S3");
}
