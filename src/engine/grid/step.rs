//! Running generations: waking and making the chunks of each round.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::change::Change;
use super::far::{run_far, wake_far};
use super::kernel::{AnyKernel, with_kernel};
use super::round::{Round, Share};
use super::sheet::{self, Position, SIDE, States};
use super::state::{Grid, Kernels};
use crate::engine::atlas::Slot;
use crate::engine::memory::OverBudget;
use crate::engine::schedule::VISITS_PER_QUESTION;
use crate::engine::turnover::{SquareTurnover, TurnoverCounter};
use crate::engine::vector::dispatch;

impl Grid {
    pub fn headroom(&mut self, wanted: u64) -> u64 {
        if self.age_bound.checked_add(wanted).is_none() {
            self.age_bound = self.oldest();
        }
        u64::MAX - self.age_bound.max(self.clock)
    }

    pub fn step(
        &mut self,
        from: u64,
        generations: u64,
        keep_going: &mut dyn FnMut(u64, u64) -> bool,
    ) -> (u64, Result<(), OverBudget>) {
        let start = self.clock;
        let result = self.run_until(from, start + generations, keep_going);
        (self.clock - start, result)
    }

    fn run_until(
        &mut self,
        from: u64,
        end: u64,
        keep_going: &mut dyn FnMut(u64, u64) -> bool,
    ) -> Result<(), OverBudget> {
        let (start, first_visit, mut asked_at) = (self.clock, self.visits, self.visits);
        if start == end {
            return Ok(());
        }
        let (kernels, mut slots) = (self.kernels_from(from)?, Vec::new());
        while self.clock < end {
            self.round(&kernels.by_clock, &mut slots, end - self.clock)?;
            if self.visits - asked_at >= VISITS_PER_QUESTION {
                asked_at = self.visits;
                if !keep_going(self.clock - start, self.visits - first_visit) {
                    break;
                }
            }
        }
        Ok(())
    }

    pub fn step_counting(
        &mut self,
        from: u64,
        counter: &mut TurnoverCounter,
        left: u64,
    ) -> Result<u64, OverBudget> {
        let (start, phase, mut slots) = (self.clock, self.phase(), Vec::new());
        if self.kernels.is_none() || counter.clock != Some(start) {
            // The counter has not seen what the sleepers do, so they must all show it.
            (*counter, self.kernels) = (TurnoverCounter::default(), None);
        }
        let kernels = self.kernels_from(from)?;
        self.round(&kernels.by_clock, &mut slots, left)?;
        let [even, odd] = &self.chunks.cells;
        dispatch!(self.tuning.vector.level, simd => for &slot in &slots {
            let (even, odd) = (even[slot as usize].among(simd, self.live), odd[slot as usize].among(simd, self.live));
            let both = sheet::count(&std::array::from_fn(|row| even[row] & odd[row]));
            let [gone, come] = [sheet::count(&even), sheet::count(&odd)].map(|all| (all - both) as u16);
            let turnover = SquareTurnover { births: [come, gone, 0, 0], deaths: [gone, come, 0, 0] };
            counter.replace(self.corner(slot as usize), turnover);
        });
        (counter.length, counter.phase, counter.clock) = (2, phase, Some(self.clock));
        Ok(self.clock - start)
    }

    /// The kernels for a run from the generation `from`. If they are new, nobody sleeps on.
    fn kernels_from(&mut self, from: u64) -> Result<Arc<Kernels>, OverBudget> {
        let is_out_of_step = from % 2 != self.clock % 2;
        if let Some(kernels) = &self.kernels
            && (kernels.is_out_of_step == is_out_of_step
                || kernels.by_clock[0] == kernels.by_clock[1])
        {
            return Ok(Arc::clone(kernels));
        }
        let mut by_clock = AnyKernel::pair(self.rule, !self.chunks.atlas.shape.is_finite());
        by_clock.rotate_left(is_out_of_step.into());
        self.wake_all()?;
        Ok(Arc::clone(self.kernels.insert(Arc::new(Kernels { by_clock, is_out_of_step }))))
    }

    /// Takes every cell but the zeros for an edit; if those change too in a finite world, every chunk.
    fn wake_all(&mut self) -> Result<(), OverBudget> {
        let topology = self.chunks.atlas.shape;
        if let (true, Some(cols), Some(rows)) =
            (self.rule.changes_emptiness(), topology.cols, topology.rows)
        {
            let [across, down] = [cols, rows].map(|side| i64::from(side.div_ceil(SIDE as u32)));
            self.check_chunks((across * down) as u128)?;
            for position in (0..down).flat_map(|y| (0..across).map(move |x| Position { y, x })) {
                *self.edits.entry(position).or_default() |= Change::INNER;
            }
            return Ok(());
        }
        let chunks = &self.chunks;
        dispatch!(self.tuning.vector.level, simd => for slot in chunks.atlas.slots() {
            if !chunks.is_unused(slot) {
                let change = self.edits.entry(chunks.atlas.positions[slot]).or_default();
                for cells in &chunks.cells {
                    *change |= Change::of(simd, &cells[slot].among(simd, States::OCCUPIED));
                }
            }
        });
        Ok(())
    }

    /// Visits the chunks that are awake, leaving them in `slots`, and moves the clock on: if all
    /// sleep, by all that is `left`. On failure nothing has moved.
    fn round(
        &mut self,
        kernels: &[AnyKernel; 2],
        slots: &mut Vec<Slot>,
        left: u64,
    ) -> Result<(), OverBudget> {
        let edits = self.wake_for_edits()?;
        self.make_wanted_chunks()?;
        dispatch!(self.tuning.vector.level, simd => self.schedule.drain_into(simd, slots));

        let (phase, now, tuning) = (self.phase(), self.clock, self.tuning);
        self.chunks.changes.keep_cells(kernels[phase].picks_cells());
        let spare_bytes = self.budget.saturating_sub(self.memory_used());
        let [even, odd] = &mut self.chunks.cells;
        let (cells, next) = if phase == 0 { (even, odd) } else { (odd, even) };
        let round = Round {
            atlas: &self.chunks.atlas,
            cells,
            schedule: &self.schedule,
            changes: &self.chunks.changes,
            visits_whole: self.visits_whole || !edits.is_empty(),
            live: self.live,
            now,
            tuning,
        };
        let all = Share { slots, first: 0, next, stamps: &mut self.chunks.stamps };
        with_kernel!(
            &kernels[phase],
            kernel => round.run(kernel, all, &mut self.wanted),
            far => run_far(&round, far, all, spare_bytes, &mut self.wanted)
        );

        self.visits_whole = !edits.is_empty();
        if !edits.is_empty() {
            self.spread(&edits);
            self.edits = FxHashMap::default();
        }
        let generations = if slots.is_empty() { left } else { 1 };
        self.clock += generations;
        self.age_bound += generations;
        self.visits += slots.len() as u64 * kernels[phase].work();
        Ok(())
    }

    /// Wakes whoever can see an edit, and returns the edits by slot, for the second waking.
    fn wake_for_edits(&mut self) -> Result<Vec<(usize, Change)>, OverBudget> {
        if self.edits.is_empty() {
            return Ok(Vec::new());
        }
        // In reading order, so that chunks which are made here lie beside their neighbours.
        let mut edits: Vec<_> = self.edits.iter().map(|(&at, &change)| (at, change)).collect();
        edits.sort_unstable_by_key(|&(position, _)| position);
        let by_slot =
            edits.into_iter().map(|(position, change)| Ok((self.obtain(position)?, change)));
        let edits = by_slot.collect::<Result<Vec<_>, _>>()?;
        self.spread(&edits);
        Ok(edits)
    }

    fn spread(&mut self, edits: &[(usize, Change)]) {
        if let Some([AnyKernel::Far(kernel), _]) = self.kernels.as_ref().map(|all| &all.by_clock) {
            let atlas = &self.chunks.atlas;
            let rows = edits.iter().map(|&(slot, change)| (atlas.positions[slot], change.rows()));
            return wake_far(kernel, rows, &self.schedule, atlas, &mut self.wanted);
        }
        dispatch!(self.tuning.vector.level, simd => for &(slot, change) in edits {
            change.spread(simd, &self.schedule, &self.chunks.atlas, slot, &mut self.wanted);
        });
    }

    /// On failure the chunks not yet made are still wanted, so the world is whole.
    fn make_wanted_chunks(&mut self) -> Result<(), OverBudget> {
        let due = self.next_sweep;
        let mut swept = self.chunks.atlas.count() >= due.chunks || self.visits >= due.visits;
        if swept {
            self.sweep();
            // Stamps widen as cells age, so a world can outgrow its budget with no new chunk.
            self.check_chunks(self.chunk_count().into())?;
        }
        while let Some(&position) = self.wanted.last() {
            match self.obtain(position) {
                Ok(slot) => {
                    self.schedule.wake(slot);
                    self.wanted.pop();
                }
                Err(full) if swept => return Err(full),
                Err(_) => {
                    self.sweep();
                    swept = true;
                }
            }
        }
        Ok(())
    }
}
