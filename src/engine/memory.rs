//! Counting memory, and running out of it.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// The cells that some work needs would not fit the memory budget.
#[derive(Clone, Copy, Debug)]
pub struct OverBudget;

/// What a run came up against.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Memory,
    /// The pattern would leave [`Extent::REACH`](super::Extent::REACH).
    Space,
}

impl From<OverBudget> for Limit {
    fn from(_: OverBudget) -> Self {
        Self::Memory
    }
}

/// Counts the memory of the snapshots taken with it, what they share once.
#[derive(Clone, Default)]
pub struct MemoryCounter(Arc<AtomicU64>);

impl MemoryCounter {
    pub fn bytes(&self) -> u64 {
        self.0.load(Relaxed)
    }

    pub(super) fn charge(&self, bytes: usize) -> Charge {
        self.0.fetch_add(bytes as u64, Relaxed);
        Charge(self.clone(), bytes as u64)
    }
}

pub struct Charge(MemoryCounter, u64);

impl Drop for Charge {
    fn drop(&mut self) {
        self.0.0.fetch_sub(self.1, Relaxed);
    }
}
