//! The owner of the world's history. It takes messages, and sends reports.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};

use super::frame::Frame;
use super::motion::Motion;
use super::protocol::{Busy, Message, News, Playback, Report, Reporter, Request, Task};
use super::publisher::Publisher;
use super::scene::{Scene, SceneOptions};
use super::watch::Watch;
use crate::history::{Edit, Gesture, History};
use crate::text::panic_reason;

pub struct Worker {
    history: History,
    inbox: Receiver<Message>,
    pub address: Sender<Message>,
    reporter: Reporter,
    queue: VecDeque<Request>,
    motion: Motion,
    watch: Watch,
    publisher: Publisher,
}

impl Worker {
    /// The worker, and the first frame.
    pub fn new(history: History, playback: Playback, reporter: Reporter) -> (Self, Frame) {
        let (address, inbox) = channel();
        let scene = Arc::new(Scene::of(history.world(), &SceneOptions::default(), false));
        let first = Frame::of(&history, Arc::clone(&scene), None);
        let worker = Self {
            motion: Motion::new(playback, history.generation(), reporter.clone()),
            history,
            inbox,
            address,
            reporter,
            queue: VecDeque::new(),
            watch: Watch::default(),
            publisher: Publisher::new(scene),
        };
        (worker, first)
    }

    /// Takes turns, sleeping between them when there is nothing to do, until told to quit.
    pub fn serve(mut self) {
        loop {
            let heard = match self.patience() {
                Some(patience) => self.inbox.recv_timeout(patience).ok(),
                None => self.inbox.recv().ok(),
            };
            if !(heard.is_none_or(|message| self.hear(message)) && self.turn()) {
                return;
            }
        }
    }

    /// How long there is to wait for a message; `None` if nothing happens until one comes.
    fn patience(&self) -> Option<Duration> {
        if self.motion.has_goal() || !self.queue.is_empty() {
            return Some(Duration::ZERO);
        }
        match self.motion.next_move(self.publisher.is_behind()) {
            Some(due) => Some(due.saturating_duration_since(Instant::now())),
            None => self.publisher.is_due().then_some(Duration::ZERO),
        }
    }

    /// Listens without waiting, does a little work and shows it. False once it is time to quit.
    pub fn turn(&mut self) -> bool {
        while let Ok(message) = self.inbox.try_recv() {
            if !self.hear(message) {
                return false;
            }
        }
        let generation = self.history.generation();
        if let Err(panic) = catch_unwind(AssertUnwindSafe(|| self.work())) {
            self.survive(panic_reason(&*panic), generation);
        }
        true
    }

    fn hear(&mut self, message: Message) -> bool {
        match message {
            Message::Request(request) => self.queue.push_back(request),
            Message::Show(options) => self.publisher.show(options),
            Message::Hover(cell) => self.publisher.hover(cell),
            Message::Shown => self.publisher.frame_in_flight = false,
            Message::Repeats { run, period } => {
                self.watch_for_fate(|worker| worker.watch.confirm(run, period));
            }
            Message::Quit => return false,
        }
        true
    }

    fn work(&mut self) {
        let is_urgent = |request: &Request| !matches!(request, Request::Task(Task::Look(_)));
        if self.queue.iter().any(is_urgent) {
            self.motion.cut_long_step_short();
        }
        while let Some(request) = self.queue.pop_front_if(|next| !must_wait(next, &self.motion)) {
            self.handle(request);
        }
        let moved = self.motion.advance(&mut self.history, self.publisher.is_behind());
        self.publisher.scene_is_stale |= moved;
        if !self.motion.has_goal() {
            self.watch_for_fate(|worker| worker.watch.observe(&worker.history, &worker.address));
        }
        self.publisher.publish(&self.history, &self.motion, self.watch.fate, &self.reporter);
    }

    /// After a panic the world may be half stepped, but its history is sound.
    fn survive(&mut self, reason: &str, generation: u64) {
        self.motion.halt();
        for generation in [generation, 0] {
            if catch_unwind(AssertUnwindSafe(|| self.history.rebuild(generation))).is_ok() {
                break;
            }
        }
        // Drawing may be what failed, so it is not tried again until something changes.
        (self.publisher.scene_is_stale, self.publisher.has_changes) = (false, true);
        self.reporter.send(Report::Busy(None));
        let generation = self.history.generation();
        self.reporter.tell(News::Failed(format!(
            "Lichen met a fault of its own ({reason}). The world was rebuilt at generation \
             {generation} and can be saved."
        )));
    }

    fn handle(&mut self, request: Request) {
        self.publisher.handled.requests += 1;
        self.publisher.has_changes = true;
        match request {
            Request::Playback(playback) => self.motion.set_playback(playback, &self.history),
            Request::Play(direction) => {
                self.motion.play(direction, &self.history);
                self.publisher.scene_is_stale = true;
            }
            Request::Seek(generation) => self.motion.seek(generation),
            Request::Step(direction) => self.motion.step_once(direction, &self.history),
            Request::Task(task) => {
                self.publisher.hasten();
                self.perform(task);
            }
        }
    }

    fn perform(&mut self, task: Task) {
        match task {
            Task::Edit(edit, gesture) => self.edit(edit, gesture),
            Task::ResizeHarmlessly(edges) => match self.history.world().cut_off_by(edges) {
                0 => self.edit(Edit::Edges(edges), None),
                cells => self.reporter.tell(News::WouldCutOff { edges, cells }),
            },
            Task::Describe(info, gesture) => self.history.describe(info, gesture),
            Task::Undo => self.change_timeline(History::undo),
            Task::Redo => self.change_timeline(History::redo),
            Task::Look(look) => look(&self.history),
        }
    }

    fn edit(&mut self, edit: Edit, gesture: Option<Gesture>) {
        let (busy, restarts) = (Busy::new("Filling"), matches!(edit, Edit::Restart { .. }));
        let can_take_long = restarts || matches!(edit, Edit::Fill(..));
        if restarts {
            self.motion.forget_stop();
        }
        if can_take_long {
            self.reporter.send(Report::Busy(Some(busy.clone())));
        }
        self.publisher.scene_is_stale = true;
        if let Err(error) = self.history.edit(edit, gesture, &busy.progress)
            && busy.progress.check().is_ok()
        {
            self.reporter.tell(News::Failed(error.to_string()));
        }
        if can_take_long {
            self.reporter.send(Report::Busy(None));
        }
    }

    fn change_timeline(&mut self, change: fn(&mut History) -> Option<u64>) {
        if let Some(generation) = change(&mut self.history) {
            self.motion.seek(generation);
        }
    }

    fn watch_for_fate(&mut self, look: impl FnOnce(&mut Self)) {
        let before = self.watch.fate;
        look(self);
        self.publisher.has_changes |= before != self.watch.fate;
        if before.is_none() && self.watch.fate.is_some() && self.motion.pauses_on_repeat() {
            self.motion.play(None, &self.history);
            self.publisher.scene_is_stale = true;
        }
    }
}

/// A task waits for any goal. Any request waits for a run's step, and so cuts it short.
fn must_wait(request: &Request, motion: &Motion) -> bool {
    motion.has_goal() && (motion.runs_forwards() || matches!(request, Request::Task(_)))
}
