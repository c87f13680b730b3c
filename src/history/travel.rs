//! Moving along the timeline: back to a snapshot, and forward by running.

use super::{Change, History, Plot};
use crate::progress::Progress;
use crate::world::WorldError;

/// A snapshot costs a little for each patch, and more for each byte that it cannot share. A seek
/// replays at most the work between two, so these set history's cost against the time of a seek.
const WORK_PER_PATCH: u64 = 16;
const BYTES_PER_WORK: u64 = 18;
/// Counting the population costs about a tenth of a visit a patch.
const WORK_BETWEEN_SAMPLES: u64 = 12;
/// A world of fewer patches than this is counted whenever the plot wants it.
const SMALL_WORLD: u64 = 256;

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

    /// Makes the world anew from the marks, when it can no longer be trusted.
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
        let reached = self.line.partition_point(|&id| self.marks[id].generation <= target);
        for applied in (here.map_or(1, |here| here.0)..=reached).rev() {
            let next_mark = self.line.get(applied).map(|&id| self.marks[id].generation);
            let limit = next_mark.map_or(target, |next| next.min(target));
            if let Some((generation, snapshot)) = self.cache.latest(self.line[applied - 1], limit) {
                // Restoring costs about what a few generations do.
                if here.is_none_or(|here| generation.saturating_sub(here.1) > 16) {
                    world.restore(snapshot);
                    (self.applied, self.since_snapshot) = (applied, (0, generation));
                }
                return Ok(());
            }
        }
        if here.is_none() {
            (self.applied, self.since_snapshot) = (0, (0, self.span().0));
            self.apply_next_mark()?;
        }
        Ok(())
    }

    fn apply_next_mark(&mut self) -> Result<(), WorldError> {
        let world = &mut self.document.world;
        match &self.marks[self.line[self.applied]].change {
            Change::Origin(snapshot) => world.restore(snapshot),
            Change::Edit(edit) => {
                // The edit fitted the budget once; spare tiles lying about must not undo that.
                let budget = world.memory_budget();
                world.set_memory_budget(u64::MAX);
                let result = edit.apply(world, &Progress::default());
                world.set_memory_budget(budget);
                result?;
                self.since_snapshot.0 += edit.work(world);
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
        let mut going = true;
        loop {
            let now = self.generation();
            let next_mark = self.line.get(self.applied).map(|&id| self.marks[id].generation);
            if next_mark == Some(now) {
                self.apply_next_mark()?;
                continue;
            }
            if now == target || !going {
                return Ok(now == target);
            }
            let mut generations = next_mark.map_or(target, |next| next.min(target)) - now;
            if now >= self.end {
                // New ground is taken in strides, so that the plot has something to show.
                let stride = Plot::stride(now - self.span().0).max(4);
                generations = generations.min(self.world().aligned(stride));
            }
            let due = self.work_between_snapshots().saturating_sub(self.since_snapshot.0);
            let world = &mut self.document.world;
            let (work_before, generations) = (world.work(), world.headroom(generations).max(1));
            let result = world.step_metered(generations, &mut |_, work| {
                going = keep_going();
                going && work < due
            });
            let work = world.work() - work_before;
            going = going && keep_going();
            self.since_snapshot.0 += work;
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
        let patches = self.world().scan_work();
        if stopping
            || patches < SMALL_WORLD
            || self.work_since_sample >= WORK_BETWEEN_SAMPLES * patches
        {
            self.sample();
        }
    }

    fn work_between_snapshots(&self) -> u64 {
        let patches = self.world().scan_work();
        self.least_work
            .max(WORK_PER_PATCH * patches + self.cache.fresh_bytes(patches) / BYTES_PER_WORK)
    }

    pub(super) fn snapshot_if_due(&mut self) {
        let (work, last) = self.since_snapshot;
        if work < self.work_between_snapshots() {
            return;
        }
        // Ground that is being run again has its snapshots already.
        match self.cache.latest(self.current_mark(), self.generation()) {
            Some((passed, _)) if passed > last => self.since_snapshot = (0, self.generation()),
            _ => self.snapshot(),
        }
    }

    fn snapshot(&mut self) {
        self.cache.keep(self.current_mark(), &mut self.document.world, &self.line);
        self.since_snapshot = (0, self.generation());
    }
}
