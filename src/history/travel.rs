//! Moving along the timeline: back to a snapshot, and forward by running.

use super::edit_tree::Change;
use super::plot::Plot;
use super::state::{History, SinceSnapshot};
use crate::progress::Progress;
use crate::world::WorldError;

/// A snapshot costs a pass over the world, and more for each byte that it cannot share. A seek
/// replays at most the work between two, so these set history's cost against the time of a seek.
const SCANS_BETWEEN_SNAPSHOTS: u64 = 16;
const BYTES_PER_WORK: u64 = 18;
/// Counting the population costs about a tenth of a pass over the world.
const SCANS_BETWEEN_SAMPLES: u64 = 12;
/// A world that takes less work than this to scan is counted whenever the plot wants it.
const CHEAP_SCAN: u64 = 256;
/// The edits of one generation are made again together, unless they are more work than this,
/// which is about a second's.
const WORK_WITHOUT_PAUSE: u64 = 20_000_000;
/// An edit fitted the budget once, and spare memory lying about must not undo that. But it may
/// have come from a file, so it is not given all that it asks.
const BUDGETS_FOR_REPLAY: u64 = 3;

impl History {
    /// Goes to a generation, past or future; to the timeline's start if that is later.
    pub fn seek(&mut self, generation: u64) -> Result<(), WorldError> {
        self.travel(generation, &mut || true).map(drop)
    }

    /// Moves towards `target` while `keep_going`, and says whether it arrived. Wherever it stops,
    /// the world is as the timeline has it there.
    pub fn travel(
        &mut self,
        target: u64,
        keep_going: &mut dyn FnMut() -> bool,
    ) -> Result<bool, WorldError> {
        let target = target.max(self.span().0);
        let stepping_back =
            self.applied > 0 && (1..=4).contains(&self.generation().wrapping_sub(target));
        self.take_shortcut(target)?;
        // A step back is likely to be followed by more, so leave them a snapshot close by.
        if stepping_back && target - self.generation() > 32 {
            if !self.run(target - 16, keep_going)? {
                return Ok(false);
            }
            self.snapshot();
        }
        self.run(target, keep_going)
    }

    /// Makes the world anew from the nodes, when it can no longer be trusted.
    pub fn rebuild(&mut self, generation: u64) -> Result<(), WorldError> {
        let world = self.world();
        self.document.world = world.blank(world.rule(), world.edges())?;
        self.applied = 0;
        self.seek(generation)
    }

    /// Restores the last snapshot before `target`, unless the world is nearer as it is.
    fn take_shortcut(&mut self, target: u64) -> Result<(), WorldError> {
        let world = &mut self.document.world;
        let here = (self.applied > 0 && world.generation() <= target)
            .then(|| (self.applied, world.generation()));
        let earliest = here.map_or(1, |here| here.0);
        if let Some(found) = self.cache.latest_on(&self.line, &self.nodes, earliest, target) {
            // Restoring costs about what a few generations do.
            if here.is_none_or(|here| found.generation.saturating_sub(here.1) > 16) {
                world.restore(found.snapshot);
                (self.applied, self.since_snapshot) =
                    (found.applied, SinceSnapshot::at(found.generation));
            }
            return Ok(());
        }
        if here.is_none() {
            (self.applied, self.since_snapshot) = (0, SinceSnapshot::at(self.span().0));
            self.apply_next_node()?;
        }
        Ok(())
    }

    fn apply_next_node(&mut self) -> Result<(), WorldError> {
        let world = &mut self.document.world;
        match &self.nodes[self.line[self.applied]].change {
            Change::Origin(snapshot) => world.restore(snapshot),
            Change::Edit(edit) => {
                let budget = world.memory_budget();
                world.set_memory_budget(budget.saturating_mul(BUDGETS_FOR_REPLAY));
                let result = edit.apply(world, &Progress::default());
                world.set_memory_budget(budget);
                result.inspect_err(|_| self.applied = 0)?;
                self.since_snapshot.work += edit.work(world);
            }
        }
        self.applied += 1;
        Ok(())
    }

    fn run(
        &mut self,
        target: u64,
        keep_going: &mut dyn FnMut() -> bool,
    ) -> Result<bool, WorldError> {
        let (mut going, mut edit_work) = (true, 0);
        loop {
            let now = self.generation();
            let next_node = self.line.get(self.applied).map(|&id| self.nodes[id].generation);
            if next_node == Some(now) {
                if edit_work > WORK_WITHOUT_PAUSE && !keep_going() {
                    return Ok(false);
                }
                let work_before = self.since_snapshot.work;
                self.apply_next_node()?;
                edit_work += self.since_snapshot.work - work_before;
                continue;
            }
            if now == target || !going {
                return Ok(now == target);
            }
            let generations = next_node.map_or(target, |next| next.min(target)) - now;
            // New ground is taken in strides, so that the plot has something to show.
            let stride = if now >= self.end {
                self.world().aligned(Plot::stride(now - self.span().0).max(4))
            } else {
                generations
            };
            let due = self.work_between_snapshots().saturating_sub(self.since_snapshot.work);
            let world = &mut self.document.world;
            let (work_before, generations) = (world.work(), world.headroom(generations).max(1));
            let result = world.step_towards(generations, stride, &mut |_, work| {
                going = keep_going();
                going && work < due
            });
            let work = world.work() - work_before;
            going = going && keep_going();
            self.since_snapshot.work += work;
            self.extend(work, self.generation() == target || !going || result.is_err());
            result?;
            self.snapshot_if_due();
        }
    }

    /// Lengthens the timeline to the present.
    fn extend(&mut self, work: u64, stopping: bool) {
        if self.generation() <= self.end {
            return;
        }
        self.end = self.generation();
        self.work_since_sample += work;
        let scan = self.world().scan_work();
        if stopping || scan < CHEAP_SCAN || self.work_since_sample >= SCANS_BETWEEN_SAMPLES * scan {
            self.sample();
        }
    }

    fn work_between_snapshots(&self) -> u64 {
        let world = self.world();
        self.least_work.max(
            SCANS_BETWEEN_SNAPSHOTS * world.scan_work()
                + self.cache.fresh_bytes(world) / BYTES_PER_WORK,
        )
    }

    pub(super) fn snapshot_if_due(&mut self) {
        let SinceSnapshot { work, generation: last } = self.since_snapshot;
        if work < self.work_between_snapshots() {
            return;
        }
        // Ground that is being run again has its snapshots already.
        match self.cache.latest(self.current_node(), self.generation()) {
            Some((passed, _)) if passed > last => {
                self.since_snapshot = SinceSnapshot::at(self.generation());
            }
            _ => self.snapshot(),
        }
    }

    fn snapshot(&mut self) {
        self.cache.keep(self.current_node(), &mut self.document.world, &self.line);
        self.since_snapshot = SinceSnapshot::at(self.generation());
    }
}
