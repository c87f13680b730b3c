//! Two futures side by side.

use eframe::egui::{Key, Modifiers};

use super::{BLINKER, CTRL, Window};
use crate::app::command::{DocumentCommand, Source};
use crate::app::state::OpenDocument;
use crate::rule::Rule;
use crate::world::Rect;

/// Six neighbours round (10, 10), which is born under `HighLife` alone.
const SIX: [(i64, i64); 6] = [(9, 9), (10, 9), (11, 9), (9, 11), (10, 11), (11, 11)];

fn partner(window: &Window) -> &OpenDocument {
    window.app().tabs.partner(window.app().document.id).unwrap()
}

/// The count of differing cells, once both sides show `generation`.
#[track_caller]
fn differing_at(window: &mut Window, generation: u64) -> u128 {
    window.wait_for("both sides", |window| {
        let other = partner(window);
        [window.frame().generation, other.frame().generation] == [generation; 2]
            && !other.simulation.is_behind()
            && other.frame().contrast.is_some()
    });
    partner(window).frame().contrast.clone().unwrap().unwrap().count
}

fn highlife() -> Rule {
    "B36/S23".parse().unwrap()
}

/// Life is on the left. Also gives the count at each generation, found cell by cell.
fn life_beside_highlife() -> (Window, Vec<u128>) {
    let mut window = Window::with(&SIX);
    let (mut life, mut other) = (window.world(), window.world());
    other.set_rule(highlife()).unwrap();
    let count = |_| {
        let places = Rect::new(0, 0, 30, 20).places();
        let count = places.filter(|&(x, y)| life.state(x, y) != other.state(x, y)).count();
        life.step(1).and(other.step(1)).unwrap();
        count as u128
    };
    let counts = (0..=40).map(count).collect();
    window.click("Compare");
    window.expect("No cells differ");
    window.app_mut().apply(DocumentCommand::SetRule(highlife(), None).into());
    window.settle();
    (window, counts)
}

#[test]
fn both_sides_step_seek_and_go_back_together_and_the_plot_has_every_generation() {
    let (mut window, counts) = life_beside_highlife();
    window.key(Key::Space);
    assert_eq!((differing_at(&mut window, 1), counts[1]), (1, 1));
    window.expect("1 cell differs");
    window.enter("Go to generation", "40");
    assert_eq!(differing_at(&mut window, 40), counts[40]);
    let plot = |window: &Window| {
        let tab = &window.app().tabs.all()[0];
        tab.comparison.as_ref().unwrap().samples()
    };
    window.wait_for("the plot", |window| plot(window).len() == 41);
    assert_eq!(plot(&window), (0..).zip(counts.clone()).collect::<Vec<_>>());
    window.click("The left world");
    assert_eq!(window.frame().rule, Rule::LIFE);
    window.key(Key::B);
    assert_eq!(differing_at(&mut window, 39), counts[39]);
}

#[test]
fn a_run_never_shows_the_sides_apart_and_they_share_a_camera() {
    let (mut window, _) = life_beside_highlife();
    window.harness.key_press(Key::Enter);
    window.wait_for("a run", |window| {
        let other = partner(window).frame();
        assert!(other.goal.is_some() || window.frame().generation == other.generation);
        other.generation > 30
    });
    window.key(Key::Enter);
    let before = window.app().document.viewport.camera;
    window.key(Key::ArrowLeft);
    assert_ne!(window.app().document.viewport.camera, before);
    assert_eq!(partner(&window).viewport.camera, window.app().document.viewport.camera);
}

#[test]
fn one_cell_changes_one_side_and_closing_that_asks_about_it() {
    let mut window = Window::with(&BLINKER);
    window.press(CTRL, Key::D);
    window.click_cell((20, 10));
    assert_eq!(differing_at(&mut window, 0), 1);
    assert_eq!(partner(&window).frame().scene.population, 3);
    window.press(CTRL, Key::D);
    window.expect("The world on the right has edits");
    window.click("Discard");
    assert!(window.cells() == BLINKER && !window.shows("differ"));
}

#[test]
fn a_vast_world_is_compared_exactly() {
    let mut window = Window::with(&[]);
    window.turn_to("World");
    window.click("Plane");
    let gun = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$\
               10bo5bo7bo$11bo3bo$12b2o!";
    window.app_mut().read(Source::Paste(gun.to_owned()));
    window.settle();
    window.click_cell((15, 10));
    window.press(CTRL, Key::D);
    window.press(CTRL, Key::Z);
    window.enter("Go to generation", "1e12");
    let count = differing_at(&mut window, 1_000_000_000_000);
    assert!(count > 100_000_000_000);
    assert_eq!(count, partner(&window).frame().scene.population);
}

#[test]
fn a_gif_holds_both() {
    let (mut window, counts) = life_beside_highlife();
    window.press(CTRL, Key::E);
    window.click("Looping GIF");
    window.click("Export…");
    window.enter_path(&window.path("both.gif"));
    window.expect("Exported both.gif");
    let mut gif = gif::Decoder::new(std::fs::File::open(window.path("both.gif")).unwrap()).unwrap();
    let (tint, _) = crate::render::difference_tint(true);
    let shared = gif.global_palette().unwrap().to_vec();
    for (generation, count) in counts.into_iter().enumerate() {
        let frame = gif.read_next_frame().unwrap().unwrap();
        let colours = frame.palette.as_ref().unwrap_or(&shared).as_chunks::<3>().0;
        let tinted =
            frame.buffer.iter().enumerate().filter(|pixel| colours[usize::from(*pixel.1)] == tint);
        let columns: Vec<_> = tinted.map(|(at, _)| at % usize::from(frame.width)).collect();
        assert_eq!(columns.len() as u128, count * 16 * 16);
        let has_words = |x: usize| {
            let mut rows = frame.buffer.chunks(frame.width.into()).skip(20 * 16);
            rows.any(|row| row[x..x + 100].iter().any(|&index| index != 0))
        };
        assert!(has_words(0) && has_words(usize::from(frame.width) / 2 + 3));
        assert!(generation != 1 || columns.iter().all(|&x| x > usize::from(frame.width) / 2));
    }
}

#[test]
fn restarting_gives_each_side_its_own_settings() {
    let mut window = Window::with(&SIX);
    window.enter("Go to generation", "9");
    window.press(CTRL, Key::D);
    window.app_mut().apply(DocumentCommand::SetRule(highlife(), None).into());
    window.click("The left world");
    window.press(CTRL | Modifiers::SHIFT, Key::R);
    assert_eq!(differing_at(&mut window, 0), 0);
    assert_eq!([window.frame().rule, partner(&window).frame().rule], [Rule::LIFE, highlife()]);
}
