//! How long work tells another thread how far it is, and learns that it should stop.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

/// A handle shared by the work and whoever watches it.
#[derive(Clone, Debug, Default)]
pub struct Progress {
    shared: Arc<Shared>,
    /// It is for a part of the work, so its reports say nothing of the whole.
    is_part: bool,
}

#[derive(Debug, Default)]
struct Shared {
    fraction_bits: AtomicU32,
    cancelled: AtomicBool,
    hurried: AtomicBool,
}

/// The work stopped early because it was asked to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cancelled")]
pub struct Cancelled;

impl Progress {
    /// Records how far the work is, and fails if it should stop.
    pub fn report(&self, done: u64, total: u64) -> Result<(), Cancelled> {
        let fraction = (done as f32 / total.max(1) as f32).min(1.0);
        if !self.is_part {
            self.shared.fraction_bits.store(fraction.to_bits(), Relaxed);
        }
        self.check()
    }

    /// One for a part of the work: it is cancelled with this, and what it reports is not shown.
    pub fn part(&self) -> Self {
        Self { is_part: true, ..self.clone() }
    }

    /// Fails if the work should stop.
    pub fn check(&self) -> Result<(), Cancelled> {
        if self.shared.cancelled.load(Relaxed) { Err(Cancelled) } else { Ok(()) }
    }

    /// The share of the work that is done, from 0 to 1.
    pub fn fraction(&self) -> f32 {
        f32::from_bits(self.shared.fraction_bits.load(Relaxed))
    }

    /// Asks the work to stop.
    pub fn cancel(&self) {
        self.shared.cancelled.store(true, Relaxed);
        self.hurry();
    }

    /// Lets the work finish, but asks it not to wait long for another program.
    pub fn hurry(&self) {
        self.shared.hurried.store(true, Relaxed);
    }

    pub fn is_hurried(&self) -> bool {
        self.shared.hurried.load(Relaxed)
    }
}
