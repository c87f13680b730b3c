//! Work on other threads, which ends by sending the window a command.

use std::sync::mpsc::Sender;
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use eframe::egui::Context;

use super::command::Command;
use super::worker::Busy;
use crate::progress::Progress;

/// Work that ends sooner than this is never shown.
const UNNOTICED: Duration = Duration::from_millis(150);

/// How another thread reaches the window.
#[derive(Clone)]
pub struct Mailbox {
    pub sender: Sender<Command>,
    pub ctx: Context,
}

impl Mailbox {
    pub fn send(&self, command: impl Into<Command>) {
        if self.sender.send(command.into()).is_ok() {
            self.ctx.request_repaint();
        }
    }
}

pub type Outcome = Result<Command, Box<dyn std::error::Error>>;

pub struct Jobs {
    pub mailbox: Mailbox,
    running: Vec<(Busy, Instant, JoinHandle<()>)>,
    worker: Option<(Busy, Instant)>,
}

impl Jobs {
    pub fn new(mailbox: Mailbox) -> Self {
        Self { mailbox, running: Vec::new(), worker: None }
    }

    /// Starts `work`. An error is shown, unless it comes of cancelling.
    pub fn spawn(&mut self, label: &str, work: impl FnOnce(&Progress) -> Outcome + Send + 'static) {
        let busy = Busy { label: label.to_owned(), progress: Progress::default() };
        let (progress, mailbox) = (busy.progress.clone(), self.mailbox.clone());
        let thread = std::thread::spawn(move || {
            let outcome = work(&progress);
            mailbox.send(match outcome {
                Err(_) if progress.check().is_err() => Command::Nothing,
                Err(error) => Command::Report(super::worker::Report::Failed(error.to_string())),
                Ok(command) => command,
            });
        });
        self.running.push((busy, Instant::now(), thread));
    }

    pub fn cancel(&self, label: &str) {
        self.all()
            .filter(|(busy, _)| busy.label == label)
            .for_each(|(busy, _)| busy.progress.cancel());
    }

    pub fn cancel_all(&self) {
        self.all().for_each(|(busy, _)| busy.progress.cancel());
    }

    pub fn set_worker_busy(&mut self, busy: Option<Busy>) {
        self.worker = busy.map(|busy| (busy, Instant::now()));
    }

    /// Forgets what has ended, and reports any that ended in a panic.
    pub fn tidy(&mut self) {
        for (busy, _, thread) in self.running.extract_if(.., |job| job.2.is_finished()) {
            if thread.join().is_err() {
                self.mailbox
                    .send(Command::failure(format!("{} met a fault of Lichen's own", busy.label)));
            }
        }
    }

    fn all(&self) -> impl Iterator<Item = (&Busy, Instant)> {
        let jobs = self.running.iter().map(|(busy, since, _)| (busy, *since));
        self.worker.iter().map(|(busy, since)| (busy, *since)).chain(jobs)
    }

    pub fn is_idle(&self) -> bool {
        self.all().next().is_none()
    }

    pub fn noticeable(&self) -> impl Iterator<Item = &Busy> {
        self.all().filter(|(_, since)| since.elapsed() > UNNOTICED).map(|(busy, _)| busy)
    }
}

impl Drop for Jobs {
    fn drop(&mut self) {
        self.cancel_all();
    }
}
