//! Snapshots along the timelines. They only save recomputing, so any of them can go.

use std::collections::BTreeMap;

use super::MarkId;
use crate::world::{MemoryCounter, Snapshot, World};

/// A generation that follows a mark, with no later mark applied.
pub type Moment = (MarkId, u64);

/// Small worlds would fit millions of snapshots in the budget, and gain nothing by it.
const MOST_SNAPSHOTS: usize = 512;
const TYPICAL_BYTES_PER_PATCH: u64 = 300;

pub struct Cache {
    snapshots: BTreeMap<Moment, Snapshot>,
    pub counter: MemoryCounter,
    pub budget: u64,
    /// What the last snapshot added, for each patch of its world.
    fresh_bytes_per_patch: u64,
}

impl Cache {
    pub fn new(budget: u64) -> Self {
        Self {
            snapshots: BTreeMap::new(),
            counter: MemoryCounter::default(),
            budget,
            fresh_bytes_per_patch: TYPICAL_BYTES_PER_PATCH,
        }
    }

    /// What the next snapshot is likely to add.
    pub fn fresh_bytes(&self, patches: u64) -> u64 {
        patches * self.fresh_bytes_per_patch
    }

    /// The last snapshot after `mark` that is not past `generation`.
    pub fn latest(&self, mark: MarkId, generation: u64) -> Option<(u64, &Snapshot)> {
        let (moment, snapshot) =
            self.snapshots.range((mark, 0)..=(mark, generation)).next_back()?;
        Some((moment.1, snapshot))
    }

    /// Takes a snapshot, and drops others to fit the budget. `line` is the present timeline.
    pub fn keep(&mut self, mark: MarkId, world: &mut World, line: &[MarkId]) {
        if world.scan_work() * TYPICAL_BYTES_PER_PATCH > self.budget {
            return;
        }
        let (now, before) = ((mark, world.generation()), self.counter.bytes());
        self.snapshots.insert(now, world.snapshot(&self.counter));
        let fresh = self.counter.bytes().saturating_sub(before) / world.scan_work().max(1);
        self.fresh_bytes_per_patch = fresh;
        while self.counter.bytes() > self.budget || self.snapshots.len() > MOST_SNAPSHOTS {
            let victim = self.least_missed(now, line).unwrap_or(now);
            if self.snapshots.remove(&victim).is_none() {
                break;
            }
        }
    }

    /// One from an undone future if there is any. Otherwise the one that leaves the smallest gap
    /// for its distance from the present, so that snapshots thin out as they age.
    fn least_missed(&self, now: Moment, line: &[MarkId]) -> Option<Moment> {
        let moments: Vec<Moment> = self.snapshots.keys().copied().collect();
        if let Some(&undone) = moments.iter().find(|moment| line.binary_search(&moment.0).is_err())
        {
            return Some(undone);
        }
        if let Some(pair) = moments.windows(2).find(|pair| pair[0].1 > pair[1].1) {
            return Some(pair[0]);
        }
        let loss = |three: &[Moment]| {
            (three[2].1 - three[0].1) as f64 / (three[1].1.abs_diff(now.1) as f64 + 1.0)
        };
        let inner = moments.windows(3).filter(|three| three[1] != now);
        let least = inner.min_by(|a, b| loss(a).total_cmp(&loss(b))).map(|three| three[1]);
        least.or_else(|| moments.iter().copied().find(|&moment| moment != now))
    }
}
