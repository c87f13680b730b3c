use eframe::egui::{Event, Key, Modifiers, PointerButton, pos2};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::{BLINKER, CTRL, Window};
use crate::app::command::{Action, Answer, Command, DocumentCommand, Source, Stamp};
use crate::formats::Document;
use crate::rule::{NAMED, Rule};
use crate::simulation::Request;
use crate::world::SurfaceKind;
use crate::world::tests::case_count;

#[test]
fn every_action_has_a_key_of_its_own() {
    let bindings: Vec<_> = Action::ALL.iter().flat_map(|action| action.bindings()).collect();
    for (index, binding) in bindings.iter().enumerate() {
        assert!(!bindings[..index].contains(binding), "{binding:?} is bound twice");
    }
    assert!(Action::ALL.iter().all(|action| !action.bindings().is_empty()));
}

#[test]
fn help_and_the_manual_list_every_action() {
    let mut window = Window::with(&[]);
    window.key(Key::F1);
    let manual = include_str!("../../../docs/window.md");
    for action in Action::ALL {
        assert!(window.shows(action.description()), "{action:?}");
        let key = action.main_key(&window.harness.ctx).replace("Cmd", "Ctrl");
        let listed =
            |line: &str| line.contains(action.label()) && line.contains(&format!("`{key}`"));
        assert!(manual.lines().any(listed), "docs/window.md lacks {action:?} with {key}");
    }
}

#[test]
fn after_a_panic_in_the_worker_the_world_can_be_saved() {
    let mut window = Window::with(&BLINKER);
    window.enter("Go to generation", "6");
    let before = window.world();
    window.app_mut().document.simulation.look(|_| panic!("a test's fault"));
    window.expect("a test's fault");
    window.press(CTRL, Key::S);
    window.enter_path(&window.path("rescued.lichen"));
    assert_eq!(Document::open(window.path("rescued.lichen")).unwrap().document.world, before);
}

fn random_command(random: &mut Xoshiro256PlusPlus) -> Command {
    let (rows, cols) = (random.random_range(1..80), random.random_range(1..80));
    match random.random_range(0..20) {
        0 => DocumentCommand::SetRule(Rule::from_masks(random.random(), random.random()), None)
            .into(),
        1 => DocumentCommand::SetRule(NAMED.choose(random).unwrap().rule(), None).into(),
        2 => {
            let edges = SurfaceKind::ALL.map(|kind| kind.sized(rows, cols));
            Command::edit(crate::history::Edit::Edges(*edges.choose(random).unwrap()))
        }
        3 => DocumentCommand::Take(Stamp::from_catalog(
            crate::catalog::entries().choose(random).unwrap(),
        ))
        .into(),
        4 => DocumentCommand::Seek(random.random_range(0..200)).into(),
        5 => Command::Read(Source::Paste(
            ["3o!", "xq4_153", "", "\u{1b}?"].choose(random).unwrap().to_string(),
        )),
        _ => Command::Action(*Action::ALL.choose(random).unwrap()),
    }
}

#[test]
fn random_commands_cause_no_panic() {
    let (mut window, mut random) = (Window::with(&BLINKER), Xoshiro256PlusPlus::seed_from_u64(7));
    for round in 0..case_count(1000) {
        let app = window.app_mut();
        while let Some((id, _)) = app.questions.first() {
            app.apply(Command::Answer(id, Answer::Cancel));
        }
        app.apply_all((0..4).map(|_| random_command(&mut random)).collect());
        if round % 100 != 0 {
            // Every new size draws its fonts anew, which would take most of the time.
            app.settings.interface_size = 100;
        }
        let canvas = app.document.viewport.rect;
        let pos =
            pos2(random.random_range(canvas.x_range().min..=canvas.right()), canvas.center().y);
        let pressed = round % 3 != 0;
        let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
        let events = &mut window.harness.input_mut().events;
        events.extend([
            Event::PointerMoved(pos),
            Event::PointerButton { pos, button, pressed, modifiers },
        ]);
        window.harness.step();
        // Unchecked, an explosive rule or a long job would take all the time.
        window.request(Request::Play(None));
        window.wait_for("the worker", |window| {
            let simulation = &window.app().document.simulation;
            let busy = window.app().jobs.running().chain(simulation.busy());
            busy.for_each(|busy| busy.progress.cancel());
            !simulation.is_behind()
        });
        assert!(!window.shows("a fault of"), "in round {round}");
    }
}
