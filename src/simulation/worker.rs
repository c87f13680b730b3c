//! The owner of the world's history. It takes messages, and sends reports.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

use super::frame::Frame;
use super::motion::Motion;
use super::playback::Playback;
use super::protocol::{Busy, Look, Message, News, Report, Reporter, Request, Task};
use super::publisher::Publisher;
use super::watch::Watch;
use crate::channel::{Receiver, Sender, channel};
use crate::history::{Bookmark, Edit, Gesture, History};
use crate::rule::Rule;
use crate::text::panic_reason;
use crate::world::{Edges, World};

pub struct Worker {
    history: History,
    inbox: Receiver<Message>,
    pub address: Sender<Message>,
    reporter: Reporter,
    queue: VecDeque<Request>,
    glances: Vec<Look>,
    motion: Motion,
    watch: Watch,
    publisher: Publisher,
}

impl Worker {
    /// The worker, and the first frame.
    pub fn new(history: History, playback: Playback, reporter: Reporter) -> (Self, Frame) {
        let (address, inbox) = channel();
        let (publisher, first) = Publisher::new(&history);
        let worker = Self {
            motion: Motion::new(playback, history.generation(), reporter.clone()),
            history,
            inbox,
            address,
            reporter,
            queue: VecDeque::new(),
            glances: Vec::new(),
            watch: Watch::default(),
            publisher,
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
    pub(super) fn patience(&self) -> Option<Duration> {
        if self.motion.has_goal() || !self.queue.is_empty() || self.seeks_ages() {
            return Some(Duration::ZERO);
        }
        match self.motion.next_move(self.publisher.is_behind()) {
            Some(due) => Some(due.saturating_duration_since(Instant::now())),
            None => self.publisher.is_due().then_some(Duration::ZERO),
        }
    }

    fn seeks_ages(&self) -> bool {
        !self.motion.is_hurrying() && self.publisher.seeks_ages()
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
            Message::Halt => self.halt(),
            Message::Glance(look) => self.glances.push(look),
            Message::Show(options) => self.publisher.show(options),
            Message::Hide => self.publisher.hide(),
            Message::Hover(cell) => self.publisher.hover(cell),
            Message::Shown => self.publisher.frame_in_flight = false,
            Message::Repeats { run, period } => {
                self.watch_for_fate(|worker| worker.watch.confirm(run, period));
            }
            Message::Quit => return false,
        }
        true
    }

    fn halt(&mut self) {
        self.motion.halt();
        for request in &mut self.queue {
            // They are kept in the queue to be counted.
            if matches!(
                request,
                Request::Seek(_) | Request::Follow(..) | Request::Step(_) | Request::Play(_)
            ) {
                *request = Request::Play(None);
            }
        }
    }

    fn work(&mut self) {
        while let Some(look) = self.glances.pop() {
            look(&self.history);
        }
        let is_urgent = |request: &Request| !matches!(request, Request::Task(Task::Look(_)));
        if self.queue.iter().any(is_urgent) {
            self.motion.cut_long_step_short();
        }
        while let Some(request) = self.queue.pop_front_if(|next| !must_wait(next, &self.motion)) {
            self.handle(request);
        }
        let before = (self.history.current_node(), self.history.generation());
        if self.motion.advance(&mut self.history, self.publisher.is_behind()) {
            // A slice of a jump may gain no generation, and then there is nothing new to draw.
            let after = (self.history.current_node(), self.history.generation());
            self.publisher.scene_is_stale |= after != before || !self.motion.has_goal();
            self.publisher.has_changes = true;
        } else if self.seeks_ages() {
            self.publisher.seek_ages(self.history.world(), &self.motion);
        }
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
        self.publisher.give_up_drawing();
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
            Request::Engine(engine) => {
                self.history.set_engine(engine);
                self.publisher.scene_is_stale = true;
            }
            Request::Play(direction) => {
                self.motion.play(direction, &self.history);
                self.publisher.scene_is_stale = true;
            }
            Request::Seek(generation) => self.motion.seek(generation),
            Request::Follow(generation, cells) => {
                self.publisher.compare_with(cells);
                self.motion.seek(generation);
            }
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
            Task::ResizeHarmlessly(edges) => self.resize_harmlessly(edges, None),
            Task::Adopt(rule, edges, gesture) => self.adopt(rule, edges, Some(gesture)),
            Task::Bookmark(generation, name) => {
                if !self.history.bookmark(generation, name.as_deref()) {
                    let reason = format!("A timeline has at most {} bookmarks.", Bookmark::MOST);
                    self.reporter.tell(News::Failed(reason));
                }
            }
            Task::Describe(info, gesture) => self.history.describe(info, gesture),
            Task::Undo => self.change_timeline(History::undo),
            Task::Redo => self.change_timeline(History::redo),
            Task::Look(look) => look(&self.history),
        }
    }

    fn resize_harmlessly(&mut self, edges: Edges, gesture: Option<Gesture>) {
        match self.history.world().cut_off_by(edges) {
            0 => self.edit(Edit::Edges(edges), gesture),
            cells => self.reporter.tell(News::WouldCutOff { edges, cells }),
        }
    }

    /// The two change in whichever order leaves a world that can exist between.
    fn adopt(&mut self, rule: Rule, edges: Edges, gesture: Option<Gesture>) {
        let world = self.history.world();
        let (is_new_rule, is_rule_first) = (world.rule() != rule, world.edges().supports(rule));
        if is_new_rule && is_rule_first {
            self.edit(Edit::Rule(rule), gesture);
        }
        if self.history.world().edges() != edges {
            self.resize_harmlessly(edges, gesture);
        }
        if is_new_rule && !is_rule_first {
            self.edit(Edit::Rule(rule), gesture);
        }
    }

    fn edit(&mut self, edit: Edit, gesture: Option<Gesture>) {
        let fills = matches!(edit, Edit::Restart { .. } | Edit::Fill(..));
        let busy = Busy::new(if fills { "Filling" } else { "Editing" });
        if matches!(edit, Edit::Restart { .. }) {
            self.motion.forget_stop();
        }
        self.reporter.send(Report::Busy(Some(busy.clone())));
        self.publisher.scene_is_stale = true;
        let loses_ages = loses_ages(&edit, self.history.world());
        let news = match self.history.edit(edit, gesture, &busy.progress) {
            Ok(()) => loses_ages.then_some(News::MovedAsNewborn),
            Err(error) => busy.progress.check().is_ok().then(|| News::Failed(error.to_string())),
        };
        if let Some(news) = news {
            self.reporter.tell(news);
        }
        self.reporter.send(Report::Busy(None));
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

/// Whether an edit moves too many cells to keep their ages.
fn loses_ages(edit: &Edit, world: &World) -> bool {
    matches!(*edit, Edit::Move { from, .. } if !world.keeps_ages_of(from))
}

/// A task waits for any goal. Any request waits for a run's step, and so cuts it short.
fn must_wait(request: &Request, motion: &Motion) -> bool {
    motion.has_goal() && (motion.runs_forwards() || matches!(request, Request::Task(_)))
}
