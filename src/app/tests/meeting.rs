//! Random actions where features meet: families, surfaces, stores, tabs and vast worlds, with
//! little memory. Whatever they lead to must come back from the timeline, a file and a recovery.

use std::rc::Rc;
use std::time::{Duration, Instant};

use eframe::egui::Key;
use rand::rngs::Xoshiro256PlusPlus as Random;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::{CTRL, Window, launch_with};
use crate::app::command::{
    Action, Answer, Command, DocumentCommand, EditAction, FileAction, RunAction, SettingsCommand,
    ViewAction, WorldAction,
};
use crate::catalog;
use crate::formats::RuleSpec;
use crate::history::Edit;
use crate::rule::NAMED;
use crate::world::tests::case_count;
use crate::world::{Blend, Edges, Engine, Rect, SurfaceKind, World};

const MEMORY: u64 = 8 << 20;
/// After this, work is cancelled, as a person would cancel it.
const PATIENCE: Duration = Duration::from_millis(250);

fn random_commands(random: &mut Random, window: &mut Window) -> Vec<Command> {
    let (x, y) = (random.random_range(-5..30), random.random_range(-5..30));
    let (rows, cols) = (random.random_range(1..70), random.random_range(1..70));
    let place = |entry: &catalog::Entry| {
        Command::edit(Edit::Place { pattern: entry.pattern.clone(), x, y, blend: Blend::Replace })
    };
    let spec = |rule, edges| Command::from(DocumentCommand::SetRuleSpec(RuleSpec { rule, edges }));
    let seek = |generation| Command::from(DocumentCommand::Seek(generation));
    let actions: [Action; _] = [
        EditAction::Undo.into(),
        EditAction::Undo.into(),
        EditAction::Redo.into(),
        EditAction::RotateRight.into(),
        EditAction::Cut.into(),
        EditAction::Invert.into(),
        EditAction::AdvanceInside.into(),
        FileAction::NewTab.into(),
        RunAction::StepBack.into(),
        RunAction::Restart.into(),
        ViewAction::NextWorld.into(),
        ViewAction::Why.into(),
        ViewAction::AgeNumbers.into(),
        WorldAction::Compare.into(),
        WorldAction::History.into(),
        WorldAction::Random.into(),
    ];
    vec![match random.random_range(0..24) {
        0 | 1 => DocumentCommand::SetRule(NAMED.choose(random).unwrap().rule(), None).into(),
        2 => Command::edit(Edit::Edges(SurfaceKind::ALL.choose(random).unwrap().sized(rows, cols))),
        3 => DocumentCommand::SetEdges(Edges::Plane).into(),
        4 | 5 => place(catalog::entries().choose(random).unwrap()),
        6 | 7 => {
            let has_states = |entry: &&catalog::Entry| entry.rule.states() > 2;
            let entries: Vec<_> = catalog::entries().iter().filter(has_states).collect();
            place(entries.choose(random).unwrap())
        }
        8..=11 => seek(random.random_range(0..300)),
        12 => {
            let engines = [Engine::Auto, Engine::Direct, Engine::HashLife];
            SettingsCommand::Engine(*engines.choose(random).unwrap()).into()
        }
        13 => {
            let gun = catalog::find("gosper").unwrap();
            let (clear, plane) = (Command::action(WorldAction::Clear), Some(Edges::Plane));
            return vec![clear, spec(gun.rule, plane), place(gun), seek(1 << 34)];
        }
        14 | 15 => {
            let selection = Rect::new(x, y, cols.into(), rows.into());
            let region = window.frame().edges.region();
            window.app_mut().document.editor.selection = selection.intersection(region);
            Command::Nothing
        }
        _ => Command::Action(*actions.choose(random).unwrap()),
    }]
}

fn apply(window: &mut Window, command: Command, answer: &Answer) {
    window.app_mut().apply(command);
    let began = Instant::now();
    window.wait_for("the worker", |window| {
        let (app, simulation) = (window.app(), &window.app().document.simulation);
        let mut busy = app.jobs.running().chain(simulation.busy()).peekable();
        let is_idle = busy.peek().is_none() && !simulation.is_behind();
        busy.filter(|_| began.elapsed() > PATIENCE).for_each(|busy| busy.progress.cancel());
        is_idle
    });
    if let Some((id, _)) = window.app().questions.first() {
        apply(window, Command::Answer(id, answer.clone()), &Answer::Cancel);
    }
    assert!(!window.shows("a fault of"));
}

/// What is compared: all of a small world, and the outline of a vast one.
fn gist(world: &World) -> String {
    let cells = world.occupied_cells_in(Rect::EVERYWHERE);
    let cells: Vec<_> =
        cells.take(if world.occupied_count() < 20_000 { 20_000 } else { 0 }).collect();
    let (rule, edges, generation) = (world.rule(), world.edges(), world.generation());
    format!("{rule} {edges} {generation} {} {cells:?}", world.occupied_count())
}

/// Those of the worlds with unsaved edits.
fn unsaved_gists(window: &mut Window) -> Vec<String> {
    let app = window.app_mut();
    let edited = app.tabs.documents_mut(&mut app.document).filter(|it| it.has_unsaved_edits());
    let looks = edited.map(|it| it.simulation.look(|history| gist(history.world())));
    let mut gists: Vec<_> = looks.map(|gist| gist.recv().unwrap()).collect();
    tiny_sort::stable::sort(&mut gists);
    gists
}

fn with_little_memory(folder: &Rc<tempfile::TempDir>) -> Window {
    let mut launch = launch_with(&[]);
    launch.document.world.set_memory_budget(MEMORY);
    let mut window = Window::open(launch, folder);
    // Panels and pixels take most of the time, and are tried at random elsewhere.
    window.harness.set_size([720.0, 480.0].into());
    window.settle();
    window
}

fn act_at_random(seed: u64) {
    let (folder, mut random) = (Rc::new(tempfile::tempdir().unwrap()), Random::seed_from_u64(seed));
    let mut window = with_little_memory(&folder);
    for _ in 0..40 {
        for command in random_commands(&mut random, &mut window) {
            let is_closing = window.app().tabs.partner(window.app().document.id).is_some();
            apply(&mut window, command, if is_closing { &Answer::Cancel } else { &Answer::Yes });
        }
    }
    let last = window.world();
    if last.generation() < 1000 {
        window.key(Key::R);
        window.app_mut().apply(DocumentCommand::Seek(last.generation()).into());
        window.settle();
        assert_eq!(gist(&window.world()), gist(&last), "after a rewind");
    }

    let unsaved = unsaved_gists(&mut window);
    window.app_mut().end();
    drop(window);
    let mut next = with_little_memory(&folder);
    if !unsaved.is_empty() {
        next.click("Recover it");
    }
    assert_eq!(unsaved_gists(&mut next), unsaved, "after a recovery");

    let last = next.world();
    next.press(CTRL, Key::S);
    next.enter_path(&next.path("saved.lichen"));
    assert_eq!(gist(&next.saved("saved.lichen")), gist(&last), "after a save");
}

/// `LICHEN_SEED` gives other runs.
#[test]
fn whatever_is_done_comes_back_from_the_timeline_a_recovery_and_a_file() {
    let first: u64 = std::env::var("LICHEN_SEED").map_or(0, |seed| seed.parse().unwrap());
    for seed in first..first + u64::from(case_count(5)) {
        println!("seed {seed}");
        act_at_random(seed);
    }
}
