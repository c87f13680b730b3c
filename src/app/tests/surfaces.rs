//! Choosing a surface, and working across its seams.

use eframe::egui::{Event, Key};

use super::{BLINKER, CTRL, Window, launch_with};

impl Window {
    fn suffix(&mut self) -> String {
        self.world().edges().suffix()
    }

    fn choose_surface(&mut self, name: &str) {
        self.click("More surfaces");
        self.click(name);
    }
}

#[test]
fn each_surface_is_chosen_from_its_diagram_and_keeps_the_cells() {
    let mut window = Window::with(&BLINKER);
    window.turn_to("World");
    for (name, suffix, option, then) in [
        ("Tube", ":T0,20", "Down", ":T30,0"),
        ("Strip", ":P0,20", "Down", ":P30,0"),
        ("Shifted", ":T30+1,20", "Sides", ":T30,20+1"),
        ("Klein bottle", ":K30,20*", "Shifted by a cell", ":K30,20*+1"),
        ("Cross-surface", ":C30,20", "Bounded", ":P30,20"),
        ("Sphere", ":S30", "Plane", ""),
    ] {
        window.choose_surface(name);
        assert_eq!(window.suffix(), suffix);
        window.click(option);
        assert_eq!((window.suffix(), window.cells()), (then.to_owned(), BLINKER.into()));
    }
}

#[test]
fn a_stroke_and_a_stamp_come_back_mirrored_across_a_twisted_seam() {
    let mut window = Window::with(&[]);
    window.enter("Rule text", "Life:K30*,20");
    window.drag((3, 1), (3, -2));
    assert_eq!(window.cells(), [(3, 0), (3, 1), (26, 18), (26, 19)]);
    window.press(CTRL, Key::Z);

    window.harness.event(Event::Paste("2o$o$o!".to_owned()));
    window.expect("Click to place");
    window.click_cell((5, 0));
    assert_eq!(window.cells(), [(4, 0), (4, 1), (24, 19), (25, 19)]);
}

#[test]
fn a_timeline_through_rules_and_surfaces_is_recovered() {
    let mut first = Window::with(&[]);
    first.turn_to("World");
    first.click("Random");
    first.turn_to("Rule");
    for (rule, generation) in [("tlife:S30", "9"), ("B2/S34H:T0,30", "20"), ("Life:T30,30", "31")] {
        first.enter("Rule text", rule);
        if first.shows("Cut them off") {
            first.click("Cut them off");
        }
        first.enter("Go to generation", generation);
    }
    let last = first.world();
    first.enter("Go to generation", "12");
    first.wait_for_recovery();
    let folder = first.folder.clone();
    drop(first);
    let mut next = Window::open(launch_with(&[]), &folder);
    next.click("Recover it");
    next.key(Key::R);
    next.key(Key::End);
    assert_eq!(next.world(), last);
}
