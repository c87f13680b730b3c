//! Rules of many states, and the files that bring them.

use std::fs;
use std::path::Path;

use eframe::egui::{Event, Key, Modifiers};

use super::{BLINKER, CTRL, Window};

const SWAP: &str = "@RULE Swap\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n\
                    1,0,0,0,0,2\n2,0,0,0,0,1\n@NAMES\n1 left\n2 right\n@ICONS\ncircles\n";

#[test]
fn the_palette_appears_with_more_states_and_draws_and_picks_any() {
    let mut window = Window::with(&[]);
    assert!(!window.shows("State 1"));
    window.enter("Rule text", "WireWorld");
    window.click("State 3");
    window.drag((2, 3), (9, 3));
    window.click("State 1");
    window.click_cell((2, 3));
    window.key(Key::Space);
    let world = window.world();
    assert_eq!([2, 3, 4].map(|x| (world.state(x, 3), world.age(x, 3))), [(2, 1), (1, 1), (3, 2)]);

    window.click("Pick");
    window.click_cell((2, 3));
    window.click_cell((20, 10));
    assert_eq!(window.world().state(20, 10), 2);
    window.click_cell((20, 10));
    assert_eq!(window.world().state(20, 10), 0);
}

#[test]
fn generations_and_larger_than_life_have_their_sliders() {
    let mut window = Window::with(&BLINKER);
    window.enter("Rule text", "Star Wars");
    window.enter("Number of states, as a number", "7");
    window.click("Birth 3");
    assert_eq!(window.rule(), "345/23/7");

    window.enter("Rule text", "R2,C0,M1,S5..10,B5..8,NM");
    window.enter("Birth highest, as a number", "9");
    assert_eq!(window.rule(), "R2,C0,M1,S5..10,B5..9,NM");
    window.enter("Range, as a number", "3");
    assert_eq!(window.rule(), "R3,C0,M1,S10..20,B10..18,NM");
    window.enter("Range, as a number", "12");
    assert_eq!(window.world().edges().suffix(), ":T30,24");
}

#[test]
fn random_suits_the_rule_and_the_density_comes_back() {
    let mut window = Window::with(&[]);
    let own = window.app().document.recipe;
    window.enter("Rule text", "Bosco");
    assert_eq!(window.rule(), "R5,C0,M1,S34..58,B34..45,NM");
    let suggested = window.world().rule().soup_density();
    assert_eq!(Some(window.app().document.recipe.soup.density), suggested);
    window.choose_family("Life-like");
    assert!(window.app().document.recipe == own);
}

#[test]
fn one_switch_shows_where_a_reaction_has_been() {
    let mut window = Window::with(&BLINKER);
    window.press(Modifiers::SHIFT, Key::H);
    window.key(Key::Space);
    assert_eq!((window.rule(), window.world().state(4, 5)), ("LifeHistory".to_owned(), 2));
    window.press(Modifiers::SHIFT, Key::H);
    let world = window.world();
    assert_eq!((window.rule(), world.state(4, 5), world.age(5, 5)), ("B3/S23".to_owned(), 0, 2));
}

#[test]
fn a_missing_rule_file_is_found_once_and_its_line_explains_a_cell() {
    let mut window = Window::with(&[]);
    fs::create_dir(window.path("elsewhere")).unwrap();
    fs::write(window.path("elsewhere/Swap.rule"), SWAP).unwrap();
    fs::write(window.path("swap.rle"), "x = 1, y = 1, rule = Swap\nB!").unwrap();
    window.press(CTRL, Key::O);
    window.enter_path(&window.path("swap.rle"));
    window.click("Find the rule file…");
    window.enter_path(&window.path("elsewhere/Swap.rule"));
    assert_eq!((window.rule(), window.world().state(0, 0)), ("Swap".to_owned(), 2));
    window.hover((0, 0));
    window.expect("age 1, right: becomes left");
    window.expect("line 7");

    fs::remove_dir_all(window.path("elsewhere")).unwrap();
    window.press(CTRL, Key::N);
    window.enter("Rule text", "Swap");
    assert_eq!(window.rule(), "Swap");
}

#[test]
fn a_stamp_of_many_states_offers_its_rule_and_is_recovered_with_it() {
    let mut window = Window::with(&[]);
    window.harness.event(Event::Paste(format!("x = 3, y = 1, rule = Swap\nA.B!\n{SWAP}")));
    window.expect("is made for Swap");
    window.settle();
    window.click("Switch to Swap");
    window.click_cell((9, 9));
    window.key(Key::Space);
    assert_eq!(window.world().state_counts(), [1, 1]);
    window.wait_for_recovery();
}

#[test]
fn a_zip_of_several_patterns_lists_them() {
    let mut window = Window::with(&[]);
    window.press(CTRL, Key::O);
    window.enter_path(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/two-patterns.zip"));
    window.expect("It holds 2 patterns");
    window.settle();
    window.click("blinker.rle");
    assert_eq!(window.world().population(), 3);
    window.press(CTRL, Key::S);
    assert!(window.control("Path").value().unwrap().ends_with("two-patterns.lichen"));
}

#[test]
fn a_smaller_world_asks_before_cutting_off_a_mark() {
    let mut window = Window::with(&[]);
    window.click("History");
    window.click("State 4");
    window.click_cell((25, 5));
    window.turn_to("World");
    window.enter("Columns", "6");
    window.expect("Cut off 1 of the cells?");
}
