//! The worker, a turn at a time, so that what overlaps is chosen and not left to chance.

use std::sync::Arc;

use super::worker::Worker;
use super::{
    Clock, Direction, Frame, News, Playback, Probe, Request, Scene, SceneOptions, Simulation, Task,
};
use crate::formats::Document;
use crate::history::{Edit, History};
use crate::progress::Progress;
use crate::rule::Rule;
use crate::world::{Edges, Engine, KnownAge, Rect, Soup, Symmetry, Tuning, World, WorldError};

const ENDLESS: u64 = 1 << 60;

fn glider(playback: Playback) -> (Simulation, Worker) {
    let mut world = World::new(Rule::LIFE, Edges::Torus { rows: 20, cols: 30 }).unwrap();
    for (x, y) in [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)] {
        world.set_age(x, y, 1).unwrap();
    }
    Simulation::with_worker(History::new(Document::new(world), 1 << 20), playback, Arc::new(|| ()))
}

fn soup(engine: Engine, generation: u64) -> World {
    let (mut world, soup) =
        (World::plane(), Soup { density: 0.4, seed: 7, symmetry: Symmetry::None });
    world.set_tuning(Tuning { engine, ..world.tuning() });
    world.fill_soup(Rect::new(-64, -64, 128, 128), soup, &Progress::default()).unwrap();
    world.step(generation).unwrap();
    world
}

fn paused(world: World) -> (Simulation, Worker) {
    let history = History::new(Document::new(world), 1 << 24);
    Simulation::with_worker(history, Playback::default(), Arc::new(|| ()))
}

/// Until the worker has nothing left to do.
fn come_to_rest(simulation: &mut Simulation, worker: &mut Worker) {
    for _ in 0..100_000 {
        assert!(worker.turn());
        let mut is_quiet = worker.patience().is_none();
        simulation.collect(|_, _| is_quiet = false);
        if is_quiet {
            return;
        }
    }
    panic!("the worker never came to rest");
}

fn draw() -> Request {
    Request::Task(Task::Edit(Edit::Paint { cells: vec![(20, 10)], state: 1 }, None))
}

fn catch_up(simulation: &mut Simulation, worker: &mut Worker) -> Vec<News> {
    let mut news = Vec::new();
    for _ in 0..10_000 {
        assert!(worker.turn());
        news.extend(simulation.collect(|_, _| ()));
        if !simulation.is_behind() {
            return news;
        }
    }
    panic!("the worker never caught up");
}

#[test]
fn an_edit_that_waits_behind_a_seek_is_not_counted_when_a_view_overtakes_it() {
    let (mut simulation, mut worker) = glider(Playback::default());
    simulation.request(Request::Seek(ENDLESS));
    simulation.request(draw());
    simulation.show(SceneOptions::default());
    simulation.hover(Some((0, 0)));
    while simulation.frame().handled.views < 2 {
        worker.turn();
        simulation.collect(|_, _| ());
    }
    assert_eq!(simulation.unshown_edit(), Some(2));

    simulation.busy().unwrap().progress.cancel();
    catch_up(&mut simulation, &mut worker);
    assert_eq!((simulation.unshown_edit(), simulation.frame().edits.len()), (None, 1));
}

#[test]
fn neither_a_pause_nor_an_edit_waits_for_an_endless_step() {
    for request in [Request::Play(None), draw()] {
        let playback = Playback { generations_per_frame: ENDLESS, ..Playback::default() };
        let (mut simulation, mut worker) =
            glider(Playback { delay: std::time::Duration::ZERO, ..playback });
        simulation.request(Request::Play(Some(Direction::Forwards)));
        catch_up(&mut simulation, &mut worker);
        // The step begins once the frame that says "running" has been shown.
        worker.turn();
        simulation.request(request);
        catch_up(&mut simulation, &mut worker);
        assert!((1..ENDLESS).contains(&simulation.frame().generation));
    }
}

#[test]
fn a_refused_edit_is_a_failure_and_does_not_halt_the_run() {
    let (mut simulation, mut worker) = glider(Playback::default());
    simulation.request(Request::Play(Some(Direction::Forwards)));
    let no_room = Edit::Edges(Edges::Torus { rows: 0, cols: 0 });
    simulation.request(Request::Task(Task::Edit(no_room, None)));
    assert!(matches!(catch_up(&mut simulation, &mut worker)[..], [News::Failed(_)]));
    assert_eq!(simulation.frame().running, Some(Direction::Forwards));
}

#[test]
fn ages_that_a_frame_could_not_wait_for_come_by_themselves() {
    // A copy remembers nothing, so its ages must be found by running it again.
    let (direct, tree) = (soup(Engine::Direct, 4096), soup(Engine::HashLife, 4096));
    let cell = direct.cells().max_by_key(|cell| cell.age).unwrap();
    let hurried = Probe::of(&tree.clone(), (cell.x, cell.y), &mut || false).unwrap();
    assert!(matches!(hurried.age, KnownAge::AtLeast(age) if age <= cell.age));

    let (mut simulation, mut worker) = paused(tree.clone());
    assert!(simulation.frame().scene.lacks_ages);
    simulation.hover(Some((cell.x, cell.y)));
    come_to_rest(&mut simulation, &mut worker);
    let Frame { scene, probe, .. } = simulation.frame();
    assert_eq!(probe.as_ref().unwrap().age, KnownAge::Exactly(cell.age));
    let shaded = Scene::of(&direct, &SceneOptions::default(), false, &mut || true);
    assert!(!scene.lacks_ages && scene.picture == shaded.picture);
}

#[test]
fn a_change_of_engine_on_the_way_of_a_jump_changes_no_result() {
    let (mut simulation, mut worker) = paused(soup(Engine::Direct, 0));
    simulation.request(Request::Seek(3000));
    for engine in [Engine::HashLife, Engine::Direct, Engine::HashLife] {
        worker.turn();
        simulation.request(Request::Engine(engine));
    }
    let arrived = simulation.look(|history| history.world().clone());
    come_to_rest(&mut simulation, &mut worker);
    assert_eq!(arrived.recv().unwrap(), soup(Engine::Direct, 3000));
    assert_eq!(simulation.frame().engine, Engine::HashLife);
}

#[test]
fn an_edit_that_must_find_every_age_can_be_cancelled_and_changes_nothing() {
    let block = Rect::new(-200, -200, 400, 400);
    for edit in [
        Edit::Edges(Edges::Torus { rows: 9000, cols: 9000 }),
        Edit::Rule("R2,C0,S6-9,B7-8".parse().unwrap()),
        Edit::Move { from: block, turn: None, x: 0, y: 0, blend: <_>::default() },
    ] {
        let mut history = History::new(Document::new(soup(Engine::HashLife, 4096).clone()), 0);
        let progress = Progress::default();
        progress.cancel();
        assert_eq!(history.edit(edit, None, &progress), Err(WorldError::Cancelled));
        assert_eq!(*history.world(), soup(Engine::Direct, 4096));
    }
}

#[test]
fn a_hidden_world_moves_and_is_not_drawn_until_it_is_shown() {
    let (mut simulation, mut worker) = glider(Playback::default());
    let scene = Arc::clone(&simulation.frame().scene);
    simulation.hide();
    simulation.request(Request::Seek(9));
    simulation.request(draw());
    come_to_rest(&mut simulation, &mut worker);
    assert!(simulation.frame().generation == 9 && Arc::ptr_eq(&scene, &simulation.frame().scene));
    simulation.show(SceneOptions::default());
    come_to_rest(&mut simulation, &mut worker);
    assert_eq!(simulation.frame().scene.population, 6);
}

#[test]
fn a_leader_waits_for_its_follower_and_goes_back_to_one_that_was_stopped() {
    let (mut leader, mut leading) = glider(Playback::default());
    let (mut follower, mut following) = glider(Playback::default());
    let mut clock = Clock::default();
    leader.request(Request::Seek(5));
    while leader.newest_frame().generation != 5 {
        assert!(leading.turn());
    }
    assert!(!clock.tick(&mut leader, &mut follower));
    follower.halt();
    come_to_rest(&mut follower, &mut following);
    assert!(clock.tick(&mut leader, &mut follower));
    come_to_rest(&mut leader, &mut leading);
    assert_eq!([leader.frame().generation, follower.frame().generation], [0, 0]);
}
