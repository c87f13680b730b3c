//! The grid: its chunks, its rule, and who is awake.
//!
//! A chunk may sleep while it and its halo are as they were two generations ago, since a visit would
//! write what its other sheet holds already. An absent chunk is an empty sleeper.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::change::Change;
use super::chunks::Chunks;
use super::kernel::AnyKernel;
use super::sheet::{Position, Sheet, States};
use crate::engine::atlas::ABSENT;
use crate::engine::memory::OverBudget;
use crate::engine::schedule::Schedule;
use crate::engine::tuning::Tuning;
use crate::rule::Rule;
use crate::topology::Topology;

#[derive(Clone)]
pub struct Grid {
    pub(super) rule: Rule,
    /// The states that the rule calls live. Only those have ages.
    pub live: States,
    pub(super) chunks: Chunks,
    pub(super) schedule: Schedule,
    /// Absent chunks that a change has reached, and that the next round must make.
    pub(super) wanted: Vec<Position>,
    /// Edits since the last round. Neither sheet of an edited chunk need follow from the other, so
    /// whoever can see an edit is visited twice.
    pub(super) edits: FxHashMap<Position, Change>,
    /// Whether the next round must run every row of the chunks that it visits.
    pub(super) visits_whole: bool,
    /// Generations run. Stamps count by this, so a world's generation can be relabelled freely.
    pub(super) clock: u64,
    /// What the sleepers fell asleep under, at an even clock and an odd one; `None` if none may
    /// sleep on.
    pub(super) kernels: Option<Arc<Kernels>>,
    /// No cell is older than this.
    pub(super) age_bound: u64,
    /// The memory of the stamps' offsets, at the last sweep.
    pub(super) age_bytes: u64,
    /// Visits made, as a measure of work that does not depend on the machine.
    pub(super) visits: u64,
    /// When to look for empty chunks next.
    pub(super) next_sweep: SweepDue,
    pub budget: u64,
    pub tuning: Tuning,
}

pub struct Kernels {
    pub by_clock: [AnyKernel; 2],
    /// Whether an even clock meant an odd generation.
    pub is_out_of_step: bool,
}

/// At this many chunks, or this many visits.
#[derive(Clone, Copy, Default)]
pub struct SweepDue {
    pub chunks: usize,
    pub visits: u64,
}

impl Grid {
    pub fn new(rule: Rule, topology: Topology, budget: u64, tuning: Tuning) -> Self {
        let mut schedule = Schedule::default();
        schedule.cover(1);
        Self {
            rule,
            live: States::live_under(rule),
            chunks: Chunks::new(topology),
            schedule,
            wanted: Vec::new(),
            edits: FxHashMap::default(),
            visits_whole: false,
            clock: 0,
            kernels: None,
            age_bound: 0,
            age_bytes: 0,
            visits: 0,
            next_sweep: SweepDue::default(),
            budget,
            tuning,
        }
    }

    pub fn rule(&self) -> Rule {
        self.rule
    }

    pub fn set_rule(&mut self, rule: Rule) {
        if rule != self.rule {
            (self.rule, self.live) = (rule, States::live_under(rule));
            self.kernels = None;
        }
    }

    /// Changes the edges. No cell may lie outside the new ones, now or a generation ago.
    pub fn set_topology(&mut self, topology: Topology) {
        // Who is awake is decided afresh, so every empty chunk can go, and all outside are empty.
        self.forget_who_is_awake();
        self.sweep();
        self.chunks.atlas.set_shape(topology);
    }

    pub(super) fn forget_who_is_awake(&mut self) {
        self.edits.clear();
        self.wanted.clear();
        self.visits_whole = true;
        self.schedule = Schedule::default();
        self.schedule.cover(self.chunks.atlas.span());
        self.kernels = None;
    }

    pub fn visits(&self) -> u64 {
        self.visits
    }

    pub fn chunk_count(&self) -> u64 {
        self.chunks.atlas.count() as u64
    }

    /// Which of [`Chunks::cells`] is the present.
    #[inline]
    pub(super) fn phase(&self) -> usize {
        (self.clock % 2) as usize
    }

    /// A chunk's states.
    #[inline]
    pub(super) fn present(&self, slot: usize) -> &Sheet {
        &self.chunks.cells[self.phase()][slot]
    }

    /// Its states a generation ago.
    #[inline]
    pub(super) fn past(&self, slot: usize) -> &Sheet {
        &self.chunks.cells[1 - self.phase()][slot]
    }

    /// The chunk at `position`, made if it is absent.
    pub(super) fn obtain(&mut self, position: Position) -> Result<usize, OverBudget> {
        let mut slot = self.chunks.atlas.find(position) as usize;
        if slot == ABSENT as usize {
            self.check_chunks(u128::from(self.chunk_count()) + 1)?;
            slot = self.chunks.insert(position, self.clock);
            self.schedule.cover(self.chunks.atlas.span());
        }
        Ok(slot)
    }

    /// Frees the empty sleepers. Done seldom, as a chunk just left is often needed again.
    pub(super) fn sweep(&mut self) {
        let is_idle = |&slot: &usize| !self.schedule.is_awake(slot) && self.chunks.is_unused(slot);
        for slot in self.chunks.atlas.slots().filter(is_idle).collect::<Vec<_>>() {
            self.chunks.remove(slot);
        }
        self.count_age_bytes();
        let chunks = self.chunks.atlas.count();
        self.next_sweep = SweepDue {
            chunks: chunks + chunks / 4 + 64,
            visits: self.visits + 256 * (chunks as u64 + 64),
        };
    }
}
