//! The thread that owns the world. It takes requests and sends reports, and knows nothing of egui.

mod frame;
mod motion;
mod protocol;
mod tasks;
mod watch;

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};

pub use protocol::{Busy, Direction, Fate, Frame, Playback, Report, Request, Scene, Task, View};

use crate::history::History;
use crate::world::World;
use motion::{Goal, Speedometer};
use watch::Watch;

/// Flat out, frames come no oftener than this, and take no more than this share of the time.
const FLAT_OUT_FRAME: Duration = Duration::from_millis(33);
const RUNNING_PER_DRAWING: u32 = 20;

/// The window's end of the worker, which stops when this is dropped.
pub struct Handle {
    requests: Sender<Request>,
    /// The requests that [`Frame::handled`] counts.
    pub sent: u64,
}

impl Handle {
    /// Starts the worker, and gives the first frame.
    pub fn start(
        history: History,
        playback: Playback,
        report: impl Fn(Report) + Send + 'static,
    ) -> (Self, Frame) {
        let (requests, inbox) = channel();
        let scene = Arc::new(Scene::of(history.world(), &View::default(), false));
        let first = Frame::of(&history, Arc::clone(&scene), None);
        let worker = Worker {
            stop_at: playback.stop_after.map(|more| history.generation().saturating_add(more)),
            speed: Speedometer::new(history.generation()),
            history,
            inbox,
            own_address: requests.clone(),
            report: Box::new(report),
            queue: VecDeque::new(),
            handled: 0,
            playback,
            running: None,
            goal: None,
            next_step: Instant::now(),
            watch: Watch::default(),
            view: View::default(),
            hover: None,
            scene,
            scene_is_stale: false,
            has_news: false,
            frame_in_flight: false,
            next_frame: Instant::now(),
        };
        std::thread::spawn(move || worker.serve());
        (Self { requests, sent: 0 }, first)
    }

    pub fn send(&mut self, request: Request) {
        self.sent += u64::from(!matches!(request, Request::Shown));
        // The worker outlives its panics, so it is there to receive for as long as this is.
        self.requests.send(request).ok();
    }

    /// Something of the world, worked out by the worker when it comes to it.
    pub fn look<T: Send + 'static>(
        &mut self,
        look: impl FnOnce(&History) -> T + Send + 'static,
    ) -> Receiver<T> {
        let (answer, receiver) = channel();
        self.send(Request::Task(Task::Look(Box::new(move |history| {
            drop(answer.send(look(history)));
        }))));
        receiver
    }

    pub fn copy_world(&mut self) -> Receiver<World> {
        self.look(|history| history.world().clone())
    }
}

impl Drop for Handle {
    fn drop(&mut self) {
        self.send(Request::Quit);
    }
}

struct Worker {
    history: History,
    inbox: Receiver<Request>,
    own_address: Sender<Request>,
    report: Box<dyn Fn(Report) + Send>,
    /// Requests that must be done in order.
    queue: VecDeque<Request>,
    handled: u64,
    playback: Playback,
    running: Option<Direction>,
    goal: Option<Goal>,
    stop_at: Option<u64>,
    next_step: Instant,
    speed: Speedometer,
    watch: Watch,
    view: View,
    hover: Option<(i64, i64)>,
    scene: Arc<Scene>,
    scene_is_stale: bool,
    /// Whether a request has been handled since the last frame.
    has_news: bool,
    frame_in_flight: bool,
    next_frame: Instant,
}

impl Worker {
    fn serve(mut self) {
        loop {
            let generation = self.history.generation();
            match catch_unwind(AssertUnwindSafe(|| self.turn())) {
                Ok(true) => {}
                Ok(false) => return,
                Err(panic) => {
                    let text = panic.downcast_ref::<String>().map(String::as_str);
                    self.survive(
                        text.or(panic.downcast_ref().copied()).unwrap_or("no reason given"),
                        generation,
                    );
                }
            }
        }
    }

    /// After a panic the world may be half stepped, but its history is sound.
    fn survive(&mut self, reason: &str, generation: u64) {
        (self.running, self.goal, self.has_news) = (None, None, true);
        for generation in [generation, 0] {
            if catch_unwind(AssertUnwindSafe(|| self.history.rebuild(generation))).is_ok() {
                break;
            }
        }
        // Drawing may be what failed, so it is not tried again until something changes.
        self.scene_is_stale = false;
        (self.report)(Report::Busy(None));
        let generation = self.history.generation();
        (self.report)(Report::Failed(format!(
            "Lichen met a fault of its own ({reason}). The world was rebuilt at generation {generation} and can be saved."
        )));
    }

    /// Listens, does a little work and shows it. False once it is time to quit.
    fn turn(&mut self) -> bool {
        let mut heard = if self.goal.is_some() || !self.queue.is_empty() {
            self.inbox.try_recv().ok()
        } else if let Some(due) = self.next_move() {
            self.inbox.recv_timeout(due.saturating_duration_since(Instant::now())).ok()
        } else if (self.has_news || self.scene_is_stale) && !self.frame_in_flight {
            self.inbox.try_recv().ok()
        } else {
            self.inbox.recv().ok()
        };
        while let Some(request) = heard {
            match request {
                Request::Quit => return false,
                Request::Shown => self.frame_in_flight = false,
                Request::Repeats { run, period } => {
                    self.watch_for_fate(|worker| worker.watch.confirm(run, period));
                }
                // These never wait behind a seek.
                Request::View(_) | Request::Hover(_) => self.handle(request),
                _ => self.queue.push_back(request),
            }
            heard = self.inbox.try_recv().ok();
        }
        let is_urgent = |request: &Request| !matches!(request, Request::Task(Task::Look(_)));
        if self.queue.iter().any(is_urgent) {
            self.cut_long_step_short();
        }
        while self.queue.front().is_some_and(|request| !self.must_wait(request))
            && let Some(request) = self.queue.pop_front()
        {
            self.handle(request);
        }
        if self.goal.is_none() {
            self.keep_running();
        }
        if self.goal.is_some() {
            self.approach_goal();
        }
        if self.goal.is_none() {
            self.watch_for_fate(|worker| {
                worker.watch.observe(&worker.history, &worker.own_address);
            });
        }
        self.publish();
        true
    }

    /// A task waits for any goal. Any request waits for a run's step, and so cuts it short.
    fn must_wait(&self, request: &Request) -> bool {
        self.goal.is_some() && (self.runs_forwards() || matches!(request, Request::Task(_)))
    }

    fn handle(&mut self, request: Request) {
        self.handled += 1;
        self.has_news = true;
        match request {
            Request::View(view) => {
                (self.view, self.scene_is_stale, self.next_frame) = (view, true, Instant::now());
            }
            Request::Hover(cell) => self.hover = cell,
            Request::Playback(playback) => self.set_playback(playback),
            Request::Play(direction) => self.play(direction),
            Request::Seek(generation) => {
                self.running = None;
                self.set_goal(generation);
            }
            Request::Step(direction) => {
                self.running = None;
                self.step(direction, self.playback.generations_per_frame);
            }
            Request::Task(task) => {
                self.next_frame = Instant::now();
                self.perform(task);
            }
            Request::Shown | Request::Repeats { .. } | Request::Quit => {}
        }
    }

    fn watch_for_fate(&mut self, look: impl FnOnce(&mut Self)) {
        let before = self.watch.fate;
        look(self);
        self.has_news |= before != self.watch.fate;
        let is_new = before.is_none() && self.watch.fate.is_some();
        if is_new && self.playback.pause_on_repeat && self.runs_forwards() {
            self.play(None);
        }
    }

    fn publish(&mut self) {
        let started = Instant::now();
        let hurrying = self.is_flat_out() || self.goal.is_some();
        let held_back = self.goal.as_ref().is_some_and(|goal| !goal.is_shown())
            || (hurrying && started < self.next_frame);
        if self.frame_in_flight || held_back || !(self.has_news || self.scene_is_stale) {
            return;
        }
        if self.scene_is_stale {
            self.scene =
                Arc::new(Scene::of(self.history.world(), &self.view, self.running.is_some()));
            self.view.camera = self.scene.camera;
        }
        (self.report)(Report::Frame(Box::new(Frame {
            handled: self.handled,
            running: self.running,
            generations_per_second: self.running.and(self.speed.reading),
            fate: self.watch.fate,
            ..Frame::of(&self.history, Arc::clone(&self.scene), self.hover)
        })));
        (self.frame_in_flight, self.has_news, self.scene_is_stale) = (true, false, false);
        self.next_frame = started + FLAT_OUT_FRAME.max(started.elapsed() * RUNNING_PER_DRAWING);
    }
}
