//! A world of over 10^9 cells. Whatever listed them would never end, or run out of memory.

use std::rc::Rc;

use eframe::egui::{Event, Key, Modifiers, OutputCommand};
use egui_kittest::kittest::Queryable;

use super::{CTRL, Window, launch_with};
use crate::catalog;
use crate::formats::Document;
use crate::launch::Launch;
use crate::rule::Rule;
use crate::world::World;

/// A Gosper gun has 36 cells, and makes 5 more every 30 generations.
const GENERATION: u64 = 30_000_000_000;
const POPULATION: u128 = 36 + 5 * (GENERATION as u128 / 30);
/// A cell of the gun's left block that nothing ever touches.
const CORNER: (i64, i64) = (0, 4);

fn window_on_a_far_gun() -> Window {
    let gun = catalog::entries().iter().find(|entry| entry.name == "gosper").unwrap();
    let document = Document::new(gun.pattern.to_world(Rule::LIFE).unwrap());
    let launch = Launch { document, history_budget: 1 << 26, ..launch_with(&[]) };
    let mut window = Window::open(launch, &Rc::new(tempfile::tempdir().unwrap()));
    window.enter("Go to generation", "3e10");
    window.expect("population 5,000,000,036");
    window
}

fn population(window: &Window) -> u128 {
    window.frame().scene.population
}

fn oldest_corner(world: &World) -> u64 {
    world.age(CORNER.0, CORNER.1)
}

#[test]
fn it_is_followed_shaded_and_has_exact_ages() {
    let mut window = window_on_a_far_gun();
    window.expect("Engine at work: HashLife");
    window.wait_for("its shades", |window| !window.frame().scene.lacks_ages);
    let scene = &window.frame().scene;
    assert!(scene.camera.visible().encloses(scene.bounds.unwrap()));
    window.key(Key::O);
    window.hover(CORNER);
    window.expect("age 30,000,000,001");
}

#[test]
fn it_is_drawn_in_stamped_and_taken_back() {
    let mut window = window_on_a_far_gun();
    window.key(Key::O);
    window.drag((-10, -10), (-8, -10));
    window.click("block");
    window.click_cell((-10, 20));
    assert_eq!(population(&window), POPULATION + 3 + 4);
    window.enter("Go to generation", "6e10");
    assert_eq!(population(&window), 2 * POPULATION - 36 + 3 + 4);
    window.press(CTRL, Key::Z);
    window.press(CTRL, Key::Z);
    assert_eq!((population(&window), oldest_corner(&window.world())), (POPULATION, GENERATION + 1));
}

#[test]
fn all_of_it_is_moved_and_turned_as_newborn_cells_and_a_part_with_its_ages() {
    let mut window = window_on_a_far_gun();
    let bounds = window.frame().scene.bounds.unwrap();
    window.key(Key::O);
    window.press(CTRL, Key::A);
    window.drag((10, 10), (13, 5));
    window.expect("moved as newborn cells");
    assert_eq!(window.frame().scene.bounds, Some(bounds.moved(3, -5)));
    assert_eq!(window.world().age(CORNER.0 + 3, CORNER.1 - 5), 1);
    window.click("Rotate");
    let turned = window.frame().scene.bounds.unwrap();
    assert_eq!((turned.height, population(&window)), (bounds.width, POPULATION));
    window.press(CTRL, Key::Z);
    window.press(CTRL, Key::Z);
    window.click("Deselect");
    window.drag((-2, 2), (3, 7));
    window.drag((0, 4), (-10, 4));
    assert_eq!(window.world().age(CORNER.0 - 10, CORNER.1), GENERATION + 1);
}

#[test]
fn all_of_it_is_cut_and_pasted() {
    let mut window = window_on_a_far_gun();
    window.press(CTRL, Key::A);
    window.harness.event(Event::Cut);
    let copied = |window: &Window| {
        window.harness.output().platform_output.commands.iter().find_map(|command| match command {
            OutputCommand::CopyText(text) => Some(text.clone()),
            _ => None,
        })
    };
    window.wait_for("a copy", |window| copied(window).is_some());
    let text = copied(&window).unwrap();
    assert!(text.starts_with("[M2]") && text.len() < 100_000);
    window.expect("pasted as newborn cells");
    window.expect("population 0");
    window.harness.event(Event::Paste(text));
    window.expect("Click to place");
    window.key(Key::O);
    window.click("Flip");
    window.click_cell((0, 0));
    assert_eq!(population(&window), POPULATION);
}

#[test]
fn its_unsaved_work_is_kept_and_recovered_with_its_ages() {
    let mut window = window_on_a_far_gun();
    window.key(Key::O);
    window.click_cell((-10, -10));
    let holds_the_edit =
        |file| Document::open(file).is_ok_and(|opened| opened.document.world.state(-10, -10) == 1);
    window.wait_for("a file", |window| window.recovery_files().into_iter().any(holds_the_edit));
    let folder = Rc::clone(&window.folder);
    drop(window);
    let mut window = Window::open(launch_with(&[]), &folder);
    window.click("Recover it");
    assert_eq!(population(&window), POPULATION + 1);
    window.press(CTRL, Key::Z);
    assert_eq!((population(&window), oldest_corner(&window.world())), (POPULATION, GENERATION + 1));
}

#[test]
fn a_saved_selection_keeps_its_ages_unless_it_is_vast() {
    let mut window = window_on_a_far_gun();
    let save_selection = |window: &mut Window, name| {
        window.press(CTRL | Modifiers::SHIFT, Key::E);
        window.enter_path(&window.path(name));
        window.saved(name)
    };
    window.key(Key::O);
    window.click("Select");
    window.drag((-2, 2), (3, 7));
    assert_eq!(save_selection(&mut window, "block.lichen").oldest(), GENERATION + 1);
    window.press(CTRL, Key::A);
    assert_eq!(save_selection(&mut window, "all.lichen").wide_population(), POPULATION);
    window.expect("saved as newborn cells");
}

#[test]
fn its_file_is_stamped_as_newborn_cells() {
    let mut window = window_on_a_far_gun();
    window.press(CTRL, Key::S);
    window.enter_path(&window.path("gun.lichen"));
    window.press(CTRL, Key::K);
    window.press(CTRL, Key::I);
    window.enter_path(&window.path("gun.lichen"));
    window.expect("gun.lichen, as newborn cells");
    window.click_cell((0, 0));
    assert_eq!((population(&window), window.world().oldest()), (POPULATION, 1));
}

#[test]
fn a_part_of_it_is_explored_explained_and_identified() {
    let mut window = window_on_a_far_gun();
    window.key(Key::O);
    window.key(Key::E);
    window.wait_for("previews", |window| {
        window.app().document.explorer.as_ref().is_some_and(|found| !found.previews.is_empty())
    });
    window.key(Key::Escape);
    window.key(Key::I);
    window.expect("too vast to analyse");
    window.click("Dismiss");
    window.click("Select");
    window.drag((-2, 2), (3, 7));
    window.key(Key::I);
    window.expect("1 x block");
    window.hover(CORNER);
    window.key(Key::W);
    window.expect("dies of loneliness; dies of overcrowding");
}

#[test]
fn a_forced_hashlife_says_why_it_cannot_run_a_torus() {
    let mut window = Window::with(&[]);
    assert!(!window.shows("Engine at work"));
    window.harness.get_all_by_label("Run").next().unwrap().click();
    window.settle();
    window.harness.get_by_label_contains("Engine").click();
    window.settle();
    window.click("HashLife");
    window.expect("runs only on the plane");
    window.expect("Engine at work: Direct");
}
