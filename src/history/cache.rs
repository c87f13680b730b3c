//! Snapshots along the timelines. They only save recomputing, so any of them can go.

use std::collections::BTreeMap;

use super::edit_tree::{EditTree, NodeId};
use crate::world::{MemoryCounter, Snapshot, World};

/// A generation that follows a node, with no later node applied.
pub type Moment = (NodeId, u64);

/// Small worlds would fit millions of snapshots in the budget, and gain nothing by it.
const MOST_SNAPSHOTS: usize = 512;

/// A snapshot, and how far along a timeline it lies.
pub struct Shortcut<'a> {
    pub applied: usize,
    pub generation: u64,
    pub snapshot: &'a Snapshot,
}

pub struct Cache {
    snapshots: BTreeMap<Moment, Snapshot>,
    pub counter: MemoryCounter,
    pub budget: u64,
    /// The world as a file gave it. It is never dropped for room, as it may be hours from any other.
    opened: Option<(Moment, Snapshot)>,
    /// What the last snapshot added, as a share of one that shares nothing.
    fresh_share: f64,
}

impl Cache {
    pub fn new(budget: u64) -> Self {
        Self {
            snapshots: BTreeMap::new(),
            counter: MemoryCounter::default(),
            budget,
            opened: None,
            fresh_share: 1.0,
        }
    }

    /// What the next snapshot is likely to add.
    pub fn fresh_bytes(&self, world: &World) -> u64 {
        (world.snapshot_bytes() as f64 * self.fresh_share) as u64
    }

    /// The last snapshot after `node` that is not past `generation`.
    pub fn latest(&self, node: NodeId, generation: u64) -> Option<(u64, &Snapshot)> {
        let range = (node, 0)..=(node, generation);
        let opened = self.opened.iter().map(|(moment, snapshot)| (moment, snapshot));
        let opened = opened.filter(|(moment, _)| range.contains(moment));
        let kept = self.snapshots.range(range.clone()).next_back();
        let (moment, snapshot) = opened.chain(kept).max_by_key(|(moment, _)| moment.1)?;
        Some((moment.1, snapshot))
    }

    pub fn keep_opened(&mut self, node: NodeId, world: &mut World) {
        self.opened = Some(((node, world.generation()), world.snapshot(&self.counter)));
    }

    /// Drops the snapshots that follow any other nodes than these.
    pub fn retain(&mut self, is_kept: impl Fn(NodeId) -> bool) {
        self.snapshots.retain(|&(node, _), _| is_kept(node));
        self.opened.take_if(|((node, _), _)| !is_kept(*node));
    }

    /// The last snapshot on `line` that is not past `target`, with at least `earliest` nodes applied.
    pub fn latest_on(
        &self,
        line: &[NodeId],
        nodes: &EditTree,
        earliest: usize,
        target: u64,
    ) -> Option<Shortcut<'_>> {
        let reached = line.partition_point(|&id| nodes[id].generation <= target);
        (earliest..=reached).rev().find_map(|applied| {
            let limit =
                line.get(applied).map_or(target, |&next| nodes[next].generation.min(target));
            let (generation, snapshot) = self.latest(line[applied - 1], limit)?;
            Some(Shortcut { applied, generation, snapshot })
        })
    }

    /// Takes a snapshot, and drops others to fit the budget. `line` is the present timeline.
    pub fn keep(&mut self, node: NodeId, world: &mut World, line: &[NodeId]) {
        if world.snapshot_bytes() > self.budget {
            return;
        }
        let (now, before) = ((node, world.generation()), self.counter.bytes());
        self.snapshots.insert(now, world.snapshot(&self.counter));
        let fresh = self.counter.bytes().saturating_sub(before);
        self.fresh_share = fresh as f64 / world.snapshot_bytes().max(1) as f64;
        while self.counter.bytes() > self.budget || self.snapshots.len() > MOST_SNAPSHOTS {
            let victim = self.least_missed(now, line).unwrap_or(now);
            if self.snapshots.remove(&victim).is_none() {
                break;
            }
        }
    }

    /// One from an undone future if there is any. Otherwise the one that leaves the smallest gap
    /// for its distance from the present, so that snapshots thin out as they age.
    fn least_missed(&self, now: Moment, line: &[NodeId]) -> Option<Moment> {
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
