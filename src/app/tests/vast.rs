//! A world of over 10^9 cells. Whatever listed them would never end, or run out of memory.

use std::rc::Rc;

use eframe::egui::{Event, Key, Modifiers, OutputCommand};
use egui_kittest::kittest::Queryable;

use super::{CTRL, Window, launch_with};
use crate::catalog;
use crate::formats::Document;
use crate::launch::Launch;
use crate::rule::Rule;
use crate::world::{Rect, World};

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

fn look_at_the_gun(window: &mut Window) {
    let viewport = &mut window.app_mut().document.viewport;
    viewport.pan(<_>::default());
    viewport.camera.fit(Rect::new(-20, -20, 70, 50), 16);
    window.settle();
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
    look_at_the_gun(&mut window);
    window.hover(CORNER);
    window.expect("age 30,000,000,001");
}

#[test]
fn it_is_drawn_in_stamped_and_taken_back() {
    let mut window = window_on_a_far_gun();
    look_at_the_gun(&mut window);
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
    look_at_the_gun(&mut window);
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
fn all_of_it_is_cut_and_pasted_within_the_window() {
    let mut window = window_on_a_far_gun();
    window.press(CTRL, Key::A);
    window.harness.event(Event::Cut);
    let copied = |window: &Window| {
        window.harness.output().platform_output.commands.iter().find_map(|command| match command {
            OutputCommand::CopyText(text) => Some(text.clone()),
            _ => None,
        })
    };
    window.wait_for("the note", |window| copied(window).is_some());
    let note = copied(&window).unwrap();
    window.expect("copied as newborn cells");
    window.expect("population 0");
    window.harness.event(Event::Paste(note));
    window.expect("Click to place");
    look_at_the_gun(&mut window);
    window.click("Flip");
    window.click_cell((0, 0));
    assert_eq!(population(&window), POPULATION);
}

#[test]
fn a_part_of_it_is_explored_explained_and_identified() {
    let mut window = window_on_a_far_gun();
    look_at_the_gun(&mut window);
    window.key(Key::E);
    window.wait_for("previews", |window| {
        window.app().document.explorer.as_ref().is_some_and(|found| !found.previews.is_empty())
    });
    window.key(Key::Escape);
    window.click("Select");
    window.drag((-2, 2), (3, 7));
    window.key(Key::I);
    window.expect("1 x block");
    window.hover(CORNER);
    window.press(Modifiers::NONE, Key::W);
    assert!(!window.frame().scene.prospects.is_empty());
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
