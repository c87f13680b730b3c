use std::rc::Rc;
use std::time::Duration;

use eframe::egui::{Event, Key, Modifiers, vec2};

use super::{BLINKER, CTRL, Window, launch_with};
use crate::app::command::PointerCommand;
use crate::launch::{Launch, Pace};
use crate::simulation::{Direction, Request};

const GLIDER: [(i64, i64); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];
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
    assert_eq!(window.frame().end, 50);
    window.press(CTRL, Key::Z);
    window.key(Key::End);
    assert_eq!(window.world(), future);
}

#[test]
fn stop_after_holds_at_any_speed() {
    for (flat_out, per_frame) in [(false, 1), (false, 7), (true, 1)] {
        let mut window = Window::with(&R_PENTOMINO);
        window
            .set_playback(|now| (now.generations_per_frame, now.flat_out) = (per_frame, flat_out));
        window.turn_to("World");
        window.click("Stop after");
        for stop in [100, 200] {
            window.click("Play");
            window.wait_for("the stop", |window| window.frame().running.is_none());
            assert_eq!(window.world().generation(), stop);
        }
    }
}

#[test]
fn going_flat_out_does_not_wait_out_the_delay() {
    let mut window = Window::with(&R_PENTOMINO);
    window.set_playback(|playback| playback.delay = Duration::from_mins(10));
    window.turn_to("World");
    window.click("Stop after");
    window.click("Play");
    window.expect("generation 1");
    window.click("As fast as possible");
    window.expect("generation 100");
}

#[test]
fn a_delay_of_nothing_still_shows_every_generation() {
    let mut window = Window::with(&R_PENTOMINO);
    window.request(Request::Play(Some(Direction::Forwards)));
    for generation in 1..50 {
        window.wait_for("a frame", |window| window.frame().generation >= generation);
        assert_eq!(window.frame().generation, generation);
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
    window.turn_to("World");
    window.click("Pause when it repeats");
    window.click("Play");
    window.expect("repeats every 2 generations");
    window.expect("Play");
}

#[test]
fn a_long_seek_can_be_cancelled() {
    let mut window = Window::with(&GLIDER);
    window.request(Request::Seek(1 << 60));
    window.expect("Cancel Going to the generation");
    window.click("Cancel Going to the generation");
    assert_eq!(window.world().population(), 5);
}

#[test]
fn a_generation_typed_at_once_after_its_key_is_not_lost() {
    let mut window = Window::with(&BLINKER);
    let modifiers = Modifiers::NONE;
    let key = |key| Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers };
    let typed = [key(Key::G), Event::Text("g".into()), key(Key::Num7), Event::Text("7".into())];
    window.harness.input_mut().events.extend(typed);
    window.key(Key::Enter);
    assert_eq!(window.world().generation(), 7);
}

#[test]
fn drawing_and_pausing_do_not_wait_for_an_endless_step() {
    let mut window = Window::with(&GLIDER);
    window.set_playback(|playback| playback.generations_per_frame = 1 << 60);
    window.request(Request::Play(Some(Direction::Forwards)));
    window.wait_for("the step", |window| window.app().document.simulation.busy().is_some());
    let point = window.point_of((20, 3));
    window
        .app_mut()
        .apply_all(vec![PointerCommand::Press(point).into(), PointerCommand::Release.into()]);
    window.click("Pause");
    assert_eq!(window.frame().edits.len(), 1);
}

#[test]
fn the_panels_keep_their_widths() {
    let mut window = Window::with(&[]);
    let canvas = window.app().document.viewport.rect;
    window.harness.run_steps(20);
    assert_eq!(window.app().document.viewport.rect, canvas);
}

#[test]
fn a_paused_window_asks_for_no_more_frames() {
    let mut window = Window::with(&BLINKER);
    window.key(Key::Space);
    window.harness.run_steps(60);
    assert_eq!(window.harness.run(), 1);
}
