//! Work on other threads. Each job is given, when it begins, what to make of its end.

use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::channel::{Receiver, Sender, channel};
use crate::cores;
use crate::progress::Progress;
use crate::simulation::{Busy, Wake};
use crate::text::panic_reason;

pub type Failure = Box<dyn std::error::Error>;

#[derive(Debug)]
pub enum JobError {
    Cancelled,
    Failed(String),
}

pub type JobResult<R> = Result<R, JobError>;

/// What a job is called while it runs, and whether quitting must wait for it.
#[derive(Clone, Copy)]
pub enum JobKind {
    Reading(&'static str),
    Writing(&'static str),
}

/// A job that has begun. It ends exactly once, even if it is dropped before it is run.
pub struct Job<R> {
    busy: Busy,
    end: Option<Box<dyn FnOnce(JobResult<R>) + Send>>,
}

impl<R> Job<R> {
    /// Does the work on this thread.
    pub fn run(mut self, work: impl FnOnce(&Progress) -> Result<R, Failure>) {
        let Busy { label, progress, .. } = &self.busy;
        let result = match catch_unwind(AssertUnwindSafe(|| work(progress))) {
            Ok(Ok(value)) => Ok(value),
            Ok(Err(_)) if progress.check().is_err() => Err(JobError::Cancelled),
            Ok(Err(error)) => Err(JobError::Failed(error.to_string())),
            Err(panic) => Err(JobError::Failed(format!(
                "{label} met a fault of Lichen's own ({}).",
                panic_reason(&*panic)
            ))),
        };
        if let Some(end) = self.end.take() {
            end(result);
        }
    }
}

impl<R> Drop for Job<R> {
    fn drop(&mut self) {
        if let Some(end) = self.end.take() {
            end(Err(JobError::Failed(format!("{} was never begun.", self.busy.label))));
        }
    }
}

struct Running {
    number: u64,
    kind: JobKind,
    busy: Busy,
}

/// The jobs that are running, each of which ends as a `T`.
pub struct Jobs<T> {
    running: Vec<Running>,
    begun: u64,
    sender: Sender<(Option<u64>, T)>,
    ended: Receiver<(Option<u64>, T)>,
    wake: Wake,
}

impl<T: Send + 'static> Jobs<T> {
    pub fn new(wake: Wake) -> Self {
        let (sender, ended) = channel();
        Self { running: Vec::new(), begun: 0, sender, ended, wake }
    }

    /// A way for any thread to hand in one `T`, with no progress to show meanwhile.
    pub fn reply(&self) -> impl FnOnce(T) + Send + use<T> {
        self.reply_as(None)
    }

    fn reply_as(&self, number: Option<u64>) -> impl FnOnce(T) + Send + use<T> {
        let (sender, wake) = (self.sender.clone(), self.wake.clone());
        move |value| {
            if sender.send((number, value)).is_ok() {
                wake();
            }
        }
    }

    /// Begins a job for some other thread to run.
    pub fn begin<R>(
        &mut self,
        kind: JobKind,
        then: impl FnOnce(JobResult<R>) -> T + Send + 'static,
    ) -> Job<R> {
        let (JobKind::Reading(label) | JobKind::Writing(label)) = kind;
        self.begun += 1;
        let (busy, reply) = (Busy::new(label), self.reply_as(Some(self.begun)));
        self.running.push(Running { number: self.begun, kind, busy: busy.clone() });
        Job { busy, end: Some(Box::new(move |result| reply(then(result)))) }
    }

    /// Runs a job on a thread of its own.
    pub fn spawn<R: 'static>(
        &mut self,
        kind: JobKind,
        work: impl FnOnce(&Progress) -> Result<R, Failure> + Send + 'static,
        then: impl FnOnce(JobResult<R>) -> T + Send + 'static,
    ) {
        let job = self.begin(kind, then);
        cores::spawn(move || job.run(work));
    }

    /// The same, for work that nobody waits for. It is not among those that are running.
    pub fn spawn_unseen<R: 'static>(
        &self,
        label: &'static str,
        work: impl FnOnce() -> Result<R, Failure> + Send + 'static,
        then: impl FnOnce(JobResult<R>) -> T + Send + 'static,
    ) {
        let reply = self.reply();
        let job = Job { busy: Busy::new(label), end: Some(Box::new(|result| reply(then(result)))) };
        cores::spawn(move || job.run(|_| work()));
    }

    /// What the next job to have ended made of its end, and its label. A reply has an empty one.
    pub fn next_ended(&mut self) -> Option<(T, &'static str)> {
        self.ended.try_iter().find_map(|(number, value)| {
            let Some(number) = number else { return Some((value, "")) };
            let job = self.running.extract_if(.., |job| job.number == number).next()?;
            Some((value, job.busy.label))
        })
    }
}

impl<T> Jobs<T> {
    pub fn running(&self) -> impl Iterator<Item = &Busy> {
        self.running.iter().map(|job| &job.busy)
    }

    pub fn is_writing(&self) -> bool {
        self.running.iter().any(|job| matches!(job.kind, JobKind::Writing(_)))
    }

    pub fn cancel(&self, label: &str) {
        self.running().filter(|busy| busy.label == label).for_each(|busy| busy.progress.cancel());
    }

    /// Cancels these jobs, and drops their ends, even those that have already come.
    pub fn abandon(&mut self, label: &str) {
        self.cancel(label);
        self.running.retain(|job| job.busy.label != label);
    }
}

impl<T> Drop for Jobs<T> {
    fn drop(&mut self) {
        self.running().for_each(|busy| busy.progress.cancel());
    }
}
