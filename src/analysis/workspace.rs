//! What one analysis may use: the memory that its world leaves of the budget, and time until it is
//! cancelled.

use std::cell::Cell;
use std::rc::Rc;

use super::error::{AnalysisError, Result};
use crate::progress::Progress;
use crate::world::{World, WorldError};

/// A handle to the accounts of one analysis.
#[derive(Clone)]
pub struct Workspace(Rc<Accounts>);

struct Accounts {
    budget: u64,
    used: Cell<u64>,
    work: Cell<u64>,
    progress: Progress,
}

impl Workspace {
    /// The world itself is the first charge on its budget.
    pub fn new(world: &World, progress: &Progress) -> Self {
        Self(Rc::new(Accounts {
            budget: world.memory_budget(),
            used: Cell::new(world.memory_used()),
            work: Cell::new(0),
            progress: progress.clone(),
        }))
    }

    pub fn progress(&self) -> &Progress {
        &self.0.progress
    }

    pub fn budget(&self) -> u64 {
        self.0.budget
    }

    pub fn free(&self) -> u64 {
        self.0.budget.saturating_sub(self.0.used.get())
    }

    pub fn out_of_memory(&self) -> AnalysisError {
        WorldError::Memory { budget: self.0.budget }.into()
    }

    /// A claim on no memory yet.
    pub fn claim(&self) -> Claim {
        Claim { workspace: self.clone(), bytes: 0 }
    }

    /// Counts cells, blocks or objects that were looked at, and fails if the work should stop.
    pub fn spend(&self, work: u64) -> Result<()> {
        self.0.work.set(self.work() + work);
        Ok(self.0.progress.check()?)
    }

    /// A measure of the time taken that does not depend on the machine.
    pub fn work(&self) -> u64 {
        self.0.work.get()
    }
}

/// A share of the budget, taken before the memory is and given back when dropped.
pub struct Claim {
    workspace: Workspace,
    bytes: u64,
}

impl Claim {
    pub fn workspace(&self) -> &Workspace {
        &self.workspace
    }

    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    pub fn resize(&mut self, bytes: u64) -> Result<()> {
        if bytes.saturating_sub(self.bytes) > self.workspace.free() {
            return Err(self.workspace.out_of_memory());
        }
        self.workspace.0.used.update(|used| used - self.bytes + bytes);
        self.bytes = bytes;
        Ok(())
    }

    pub fn add(&mut self, bytes: u64) -> Result<()> {
        self.resize(self.bytes + bytes)
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        self.workspace.0.used.update(|used| used - self.bytes);
    }
}
