//! The owner's end of a worker: it sends requests, and holds the last frame.

use std::sync::Arc;

use super::frame::{Frame, Tally};
use super::playback::Playback;
use super::protocol::{Busy, Look, Message, News, Report, Reporter, Request, Task, Wake};
use super::scene::SceneOptions;
use super::worker::Worker;
use crate::channel::{Receiver, Sender, channel};
use crate::cores;
use crate::history::{Edit, History};

/// A world and its history, on a thread that ends when this is dropped.
pub struct Simulation {
    worker: Sender<Message>,
    reports: Receiver<Report>,
    sent: Tally,
    /// The number of the last request that could change the history.
    last_edit: u64,
    /// The number of the last request that could send the world far.
    last_jump: u64,
    frame: Frame,
    /// What has been received, and not yet collected.
    coming: Option<Box<Frame>>,
    news: Vec<News>,
    playback: Playback,
    busy: Option<Busy>,
}

impl Simulation {
    pub fn start(history: History, playback: Playback, wake: Wake) -> Self {
        let (simulation, worker) = Self::with_worker(history, playback, wake);
        cores::spawn(move || worker.serve());
        simulation
    }

    /// A simulation in which nothing happens until its worker is given a turn.
    pub(super) fn with_worker(history: History, playback: Playback, wake: Wake) -> (Self, Worker) {
        let (sender, reports) = channel();
        let (worker, frame) = Worker::new(history, playback, Reporter { sender, wake });
        let simulation = Self {
            worker: worker.address.clone(),
            reports,
            sent: Tally::default(),
            last_edit: 0,
            last_jump: 0,
            frame,
            coming: None,
            news: Vec::new(),
            playback,
            busy: None,
        };
        (simulation, worker)
    }

    /// The last frame, with the controls as they have been set since.
    pub fn frame(&self) -> &Frame {
        &self.frame
    }

    /// The frame that [`Self::collect`] would leave. The worker makes no other until then.
    pub(super) fn newest_frame(&mut self) -> &Frame {
        self.receive();
        self.coming.as_deref().unwrap_or(&self.frame)
    }

    /// The number of the last request that could change the history.
    pub fn last_edit(&self) -> u64 {
        self.last_edit
    }

    pub fn playback(&self) -> Playback {
        self.playback
    }

    pub fn busy(&self) -> Option<&Busy> {
        self.busy.as_ref()
    }

    pub fn sent(&self) -> Tally {
        self.sent
    }

    /// Whether there are requests that the frame does not show yet.
    pub fn is_behind(&self) -> bool {
        self.frame.handled.requests < self.sent.requests
    }

    /// The number of the last request that could change the history, while no frame shows it.
    pub fn unshown_edit(&self) -> Option<u64> {
        Some(self.last_edit).filter(|&last| last > self.frame.handled.requests)
    }

    /// Whether the world is on its way to a generation, even if no frame shows that yet.
    pub fn is_jumping(&self) -> bool {
        self.frame.goal.is_some() || self.last_jump > self.frame.handled.requests
    }

    /// Ends any run or jump at once, ahead of the requests that wait for it.
    pub fn halt(&mut self) {
        self.send(Message::Halt);
        self.request(Request::Play(None));
        (self.last_jump, self.frame.goal) = (0, None);
    }

    /// A short step is allowed to end, so that a run stops on one of its steps.
    pub fn pause(&mut self) {
        if self.frame.goal.is_some() { self.halt() } else { self.request(Request::Play(None)) }
    }

    pub fn request(&mut self, request: Request) {
        self.sent.requests += 1;
        match &request {
            Request::Playback(playback) => self.playback = *playback,
            Request::Play(direction) => self.frame.running = *direction,
            Request::Seek(_) | Request::Follow(..) | Request::Step(_) => {
                self.last_jump = self.sent.requests;
            }
            Request::Engine(_) | Request::Task(Task::Look(_)) => {}
            Request::Task(task) => {
                self.last_edit = self.sent.requests;
                if matches!(task, Task::Undo | Task::Redo) {
                    self.last_jump = self.sent.requests;
                } else if let Task::Edit(Edit::Rule(rule), _) = task {
                    self.frame.rule = *rule;
                } else if let Task::Describe(info, _) = task {
                    self.frame.info = Arc::new(info.clone());
                }
            }
        }
        self.send(Message::Request(request));
    }

    /// Has the worker call `look`, once it has done all that was asked before.
    pub fn visit(&mut self, look: impl FnOnce(&History) + Send + 'static) {
        self.request(Request::Task(Task::Look(Box::new(look))));
    }

    /// As [`Self::visit`], with an answer for another thread to wait for.
    pub fn look<T: Send + 'static>(
        &mut self,
        look: impl FnOnce(&History) -> T + Send + 'static,
    ) -> Receiver<T> {
        let (look, answer) = answering(look);
        self.request(Request::Task(Task::Look(look)));
        answer
    }

    /// As [`Self::look`], but wherever the world has got to. It waits for no jump, so nothing that
    /// the person asks for later has to wait behind it.
    pub fn glance<T: Send + 'static>(
        &self,
        look: impl FnOnce(&History) -> T + Send + 'static,
    ) -> Receiver<T> {
        let (look, answer) = answering(look);
        self.send(Message::Glance(look));
        answer
    }

    pub fn show(&mut self, options: SceneOptions) {
        self.sent.views += 1;
        self.send(Message::Show(options));
    }

    /// Frames go on coming, but with no new picture until the next [`Self::show`].
    pub fn hide(&mut self) {
        self.sent.views += 1;
        self.send(Message::Hide);
    }

    pub fn hover(&mut self, cell: Option<(i64, i64)>) {
        self.sent.views += 1;
        self.send(Message::Hover(cell));
    }

    fn send(&self, message: Message) {
        // The worker outlives its panics, so it is there to receive for as long as this is.
        self.worker.send(message).ok();
    }

    fn receive(&mut self) {
        for report in self.reports.try_iter() {
            match report {
                Report::Frame(frame) => self.coming = Some(frame),
                Report::Busy(busy) => self.busy = busy,
                Report::News(item) => self.news.push(item),
            }
        }
    }

    /// Whether a frame or news is known to wait for [`Self::collect`].
    pub(super) fn has_received(&self) -> bool {
        self.coming.is_some() || !self.news.is_empty()
    }

    /// Collects what the worker has sent. If there is a new frame, `compare` is given the old
    /// one and the new, and the worker may make the next.
    pub fn collect(&mut self, compare: impl FnOnce(&Frame, &Frame)) -> Vec<News> {
        self.receive();
        if let Some(mut frame) = self.coming.take().map(|frame| *frame) {
            // A control must not jump back to what it was before the worker has caught up.
            if frame.handled.requests < self.sent.requests {
                (frame.rule, frame.running) = (self.frame.rule, self.frame.running);
                frame.info = Arc::clone(&self.frame.info);
            }
            compare(&self.frame, &frame);
            self.frame = frame;
            self.send(Message::Shown);
        }
        std::mem::take(&mut self.news)
    }
}

fn answering<T: Send + 'static>(
    look: impl FnOnce(&History) -> T + Send + 'static,
) -> (Look, Receiver<T>) {
    let (answer, receiver) = channel();
    (Box::new(move |history| answer.send(look(history)).unwrap_or(())), receiver)
}

impl Drop for Simulation {
    fn drop(&mut self) {
        if let Some(busy) = &self.busy {
            busy.progress.cancel();
        }
        self.send(Message::Quit);
    }
}
