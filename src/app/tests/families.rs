//! Each family of rule, with its own controls.

use eframe::egui::{Event, Key, vec2};

use super::{BLINKER, CTRL, Window};
use crate::rule::{Family, NAMED};

impl Window {
    pub fn rule(&mut self) -> String {
        self.world().rule().to_string()
    }

    pub fn choose_family(&mut self, family: &str) {
        self.click("Family of rule");
        self.click(family);
    }
}

#[test]
fn an_isotropic_rule_is_made_by_clicking_pictures() {
    let mut window = Window::with(&BLINKER);
    assert!(!window.shows("Birth on 3"));
    window.choose_family("Isotropic");
    assert!(!window.app().document.has_unsaved_edits());
    window.click("Survival on 2i");
    window.click("Survival 4");
    window.click("Survival on 4q");
    assert_eq!(window.rule(), "B3/S2-i34q");
    window.click("Birth 6");
    window.click("Every birth on 6");
    assert_eq!(window.rule(), "B36/S2-i34q");
    window.choose_family("Life-like");
    assert_eq!(window.rule(), "B36/S3");
    assert!(window.shows("Survival highest"));
}

#[test]
fn each_family_shows_its_own_controls() {
    let mut window = Window::with(&BLINKER);
    window.enter("Rule text", "b2/s34h");
    assert!(window.shows("Birth 6") && !window.shows("Birth 7"));
    window.click("Birth 6");
    assert_eq!(window.rule(), "B26/S34H");

    window.choose_family("Von Neumann");
    assert!(window.rule().ends_with('V') && !window.shows("Birth 5"));

    window.enter("Rule text", "W30");
    window.click("Birth under 111");
    assert_eq!(window.rule(), "W158");

    window.enter("Rule text", "Life");
    window.choose_family("MAP");
    window.click("North");
    window.click("The middle is alive next");
    assert_eq!(window.world().rule().family(), Family::Map);
    window.key(Key::Space);
    assert_eq!(window.cells(), [(5, 4), (5, 5), (5, 6)]);
    window.key(Key::Space);
    assert!(window.cells().contains(&(5, 7)));
}

#[test]
fn a_named_rule_offers_a_pattern_to_try() {
    let mut window = Window::with(&[]);
    let named = NAMED.iter().find(|named| named.rule().family() == Family::Isotropic).unwrap();
    let entry = crate::catalog::made_for(named.rule()).next().unwrap();
    window.enter("Rule text", named.name);
    window.click(&entry.title);
    window.click_cell((15, 10));
    assert_eq!(window.world().population(), entry.pattern.population());
}

#[test]
fn why_names_the_arrangement_and_the_explorer_has_a_page_for_each() {
    let mut window = Window::with(&BLINKER);
    window.enter("Rule text", "B3/S2-i34q");
    window.click("Why");
    window.hover((5, 5));
    window.expect("(2i)");
    window.click("Explore rules");
    window.expect("1 of 6");
    // Otherwise the first page's arrival could be taken for the second's.
    window.wait_for("the first page", |window| {
        !window.app().document.explorer.as_ref().unwrap().previews.is_empty()
    });
    while !window.shows("also survival on 2i") {
        let previews = window.app().document.explorer.as_ref().unwrap().previews.clone();
        window.click("Next");
        let first =
            |previews: &crate::app::state::Previews| previews.first().map(|first| first.0.rule);
        window.wait_for("the page", |window| {
            first(&window.app().document.explorer.as_ref().unwrap().previews) != first(&previews)
        });
        window.settle();
    }
    window.click("also survival on 2i");
    assert_eq!(window.rule(), "B3/S234q");
}

#[test]
fn a_click_hits_the_hexagon_under_the_pointer() {
    let mut window = Window::with(&[]);
    window.enter("Rule text", "B2/S34H");
    let (centre, side) = (window.point_of((10, 10)), window.app().document.viewport.cell_side());
    assert!((window.point_of((10, 11)).x - centre.x + side / 2.0).abs() < 0.01);
    // Just inside the top corner, and just over the side next to it.
    window.drag_through(&[centre + vec2(0.0, -0.55) * side]);
    window.drag_through(&[centre + vec2(0.4, -0.42) * side]);
    assert_eq!(window.cells(), [(10, 9), (10, 10)]);

    window.click("Select");
    window.drag((10, 10), (12, 12));
    window.key(Key::Delete);
    assert_eq!(window.cells(), [(10, 9)]);
}

#[test]
fn a_stamp_turns_by_sixths_on_hexagons() {
    let mut window = Window::with(&[]);
    window.enter("Rule text", "B2/S34H");
    window.harness.event(Event::Paste("3o!".to_owned()));
    window.expect("Click to place");
    window.click("Rotate");
    window.click_cell((10, 10));
    assert_eq!(window.cells(), [(9, 9), (10, 10), (11, 11)]);
}

#[test]
fn birth_0_runs_on_the_plane_and_through_undo() {
    let mut window = Window::with(&BLINKER);
    window.turn_to("World");
    window.click("Plane");
    window.turn_to("Rule");
    window.click("Birth 0");
    window.expect("differ from the background");
    let mut expected = window.world();
    expected.step(5).unwrap();
    window.enter("Go to generation", "5");
    assert_eq!(window.world(), expected);
    window.press(CTRL, Key::Z);
    assert_eq!((window.rule(), window.cells()), ("B3/S23".to_owned(), BLINKER.into()));
}
