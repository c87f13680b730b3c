//! How many cells differ between two worlds, all along their timelines.
//!
//! It replays both on a thread of its own, so the plot has the generations that a jump passed over.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::client::Simulation;
use super::protocol::Wake;
use crate::channel::{Receiver, Sender, channel};
use crate::cores;
use crate::history::{Plot, Replay, Revision};
use crate::progress::Progress;
use crate::world::{CellTree, WorldError};

/// The plot is shown no oftener than this while it grows.
const BETWEEN_WAKES: Duration = Duration::from_millis(100);

/// The work stops when this is dropped.
pub struct Divergence {
    revisions: [Revision; 2],
    plot: Arc<Mutex<Plot>>,
    /// The last generation that was asked for.
    end: Option<u64>,
    ends: Sender<u64>,
    progress: Progress,
}

fn locked(plot: &Mutex<Plot>) -> MutexGuard<'_, Plot> {
    plot.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Divergence {
    pub fn start(pair: [&Simulation; 2], wake: Wake) -> Self {
        let start = pair[0].frame().start.max(pair[1].frame().start);
        let replays = pair.map(|side| side.glance(move |history| history.replay_towards(start)));
        let ((ends, asked), progress) = (channel(), Progress::default());
        let plot = Arc::new(Mutex::new(Plot::default()));
        let tracer = Tracer { start, plot: Arc::clone(&plot), progress: progress.clone(), wake };
        cores::spawn(move || {
            if let [Ok(left), Ok(right)] = replays.map(|replay| replay.recv()) {
                // A world that cannot be run says so itself, and its plot just ends.
                tracer.trace([left, right], &asked).ok();
            }
        });
        let revisions = pair.map(|side| side.frame().revision.clone());
        Self { revisions, plot, end: None, ends, progress }
    }

    /// Whether neither has been edited since it started.
    pub fn is_of(&self, pair: [&Simulation; 2]) -> bool {
        pair.iter().zip(&self.revisions).all(|(side, old)| side.frame().revision.runs_as(old))
    }

    pub fn extend_to(&mut self, end: u64) {
        if self.end < Some(end) {
            self.end = Some(end);
            self.ends.send(end).ok();
        }
    }

    /// Generations and their counts, as far as they are known.
    pub fn samples(&self) -> Vec<(u64, u128)> {
        locked(&self.plot).samples().to_vec()
    }
}

impl Drop for Divergence {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

struct Tracer {
    start: u64,
    plot: Arc<Mutex<Plot>>,
    progress: Progress,
    wake: Wake,
}

impl Tracer {
    fn trace(&self, mut replays: [Replay; 2], ends: &Receiver<u64>) -> Result<(), WorldError> {
        let (mut done, mut end, mut woken) = (None, 0, Instant::now());
        loop {
            end = ends.try_iter().fold(end, u64::max).max(self.start);
            if done == Some(end) {
                (self.wake)();
                end = ends.recv().map_err(|_| WorldError::Cancelled)?;
                end = end.max(done.unwrap_or(0));
                continue;
            }
            let stride = Plot::stride(end - self.start);
            let after = |done: u64| (done - (done - self.start) % stride).saturating_add(stride);
            let generation = done.map_or(self.start, after).min(end);
            for Replay { world, edits } in &mut replays {
                edits.run(world, generation, &self.progress)?;
            }
            let [left, right] = replays.each_ref().map(|replay| CellTree::of(&replay.world));
            if let Ok(count) = left.difference(&right).map(|cells| cells.count()) {
                locked(&self.plot).record(generation, count);
            }
            done = Some(generation);
            if woken.elapsed() > BETWEEN_WAKES {
                woken = Instant::now();
                (self.wake)();
            }
        }
    }
}
