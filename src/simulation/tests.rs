//! The worker, a turn at a time, so that what overlaps is chosen and not left to chance.

use std::sync::Arc;

use super::worker::Worker;
use super::{Direction, News, Playback, Request, SceneOptions, Simulation, Task};
use crate::formats::Document;
use crate::history::{Edit, History};
use crate::rule::Rule;
use crate::world::{Edges, World};

const ENDLESS: u64 = 1 << 60;

fn glider(playback: Playback) -> (Simulation, Worker) {
    let mut world = World::new(Rule::LIFE, Edges::Torus { rows: 20, cols: 30 }).unwrap();
    for (x, y) in [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)] {
        world.set_age(x, y, 1).unwrap();
    }
    Simulation::with_worker(History::new(Document::new(world), 1 << 20), playback, Arc::new(|| ()))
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
