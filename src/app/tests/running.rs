use std::rc::Rc;

use eframe::egui::{Key, vec2};

use super::{BLINKER, CTRL, Window, launch_with};
use crate::app::action::Action;
use crate::launch::{Launch, Pace};

const R_PENTOMINO: [(i64, i64); 5] = [(11, 9), (12, 9), (10, 10), (11, 10), (11, 11)];

#[test]
fn stepping_and_going_back_give_the_same_ages() {
    let mut window = Window::with(&R_PENTOMINO);
    let start = window.world();
    window.click("Step");
    let first = window.world();
    window.key(Key::Space);
    window.expect("generation 2");
    window.key(Key::B);
    assert_eq!(window.world(), first);
    window.click("Back to the start");
    assert_eq!(window.world(), start);
}

#[test]
fn an_edit_in_the_past_starts_a_future_that_undo_takes_back() {
    let mut window = Window::with(&R_PENTOMINO);
    window.enter("Go to generation", "100");
    let future = window.world();
    let timeline = window.control("Timeline").rect();
    window.drag_through(&[timeline.right_center() - vec2(9.0, 0.0), timeline.center()]);
    window.expect("generation 50");
    let cell = window.cells()[0];
    window.click_cell(cell);
    assert_eq!(window.app().frame.span, (0, 50));
    window.press(CTRL, Key::Z);
    window.key(Key::End);
    assert_eq!(window.world(), future);
}

#[test]
fn stop_after_holds_at_any_speed() {
    for (flat_out, per_frame) in [(false, 1), (false, 7), (true, 1)] {
        let mut window = Window::with(&R_PENTOMINO);
        window.app_mut().playback.generations_per_frame = per_frame;
        window.app_mut().playback.flat_out = flat_out;
        window.click("Stop after");
        for stop in [100, 200] {
            window.click("Play");
            window.wait_for("the stop", |window| window.app().frame.running.is_none());
            assert_eq!(window.world().generation(), stop);
        }
    }
}

#[test]
fn a_delay_of_nothing_still_shows_every_generation() {
    let mut window = Window::with(&R_PENTOMINO);
    window.app_mut().queue.push_back(Action::Run.into());
    for generation in 1..50 {
        window.wait_for("a frame", |window| window.app().frame.generation >= generation);
        assert_eq!(window.app().frame.generation, generation);
    }
}

#[test]
fn a_negative_delay_waits_for_any_key() {
    let launch = Launch { pace: Pace::OnKey, paused: false, ..launch_with(&BLINKER) };
    let mut window = Window::open(launch, &Rc::new(tempfile::tempdir().unwrap()));
    for key in [Key::Space, Key::Enter, Key::J] {
        window.key(key);
    }
    assert_eq!(window.world().generation(), 3);
}

#[test]
fn a_world_that_repeats_says_so_and_can_pause() {
    let mut window = Window::with(&BLINKER);
    window.click("Pause when it repeats");
    window.click("Play");
    window.expect("repeats every 2 generations");
    window.expect("Play");
}

#[test]
fn a_long_seek_can_be_cancelled() {
    let mut window = Window::with(&[(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]);
    let far = crate::app::worker::Request::Seek(1 << 60);
    window.app_mut().request(far);
    window.expect("Cancel Going to the generation");
    window.click("Cancel Going to the generation");
    assert_eq!(window.world().population(), 5);
}

#[test]
fn a_paused_window_asks_for_no_more_frames() {
    let mut window = Window::with(&BLINKER);
    window.key(Key::Space);
    window.harness.run_steps(60);
    assert_eq!(window.harness.run(), 1);
}
