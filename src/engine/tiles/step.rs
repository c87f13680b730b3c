//! Running generations: choosing the length of each round, and waking and making its tiles.

use super::TileStore;
use super::bits::HALO;
use super::disturbance::{self, Disturbance};
use super::kernel::load_window;
use super::logic::{AnyRule, Life, Logic};
use super::round::{Round, Share};
use super::turnover;
use crate::engine::atlas::Slot;
use crate::engine::memory::OverBudget;
use crate::engine::schedule::VISITS_PER_QUESTION;
use crate::engine::turnover::TurnoverCounter;
use crate::engine::vector::{Simd, dispatch};
use crate::rule::Rule;

const LONG: u64 = HALO as u64;

impl TileStore {
    /// The most generations that can be run before the clock or an age would overflow.
    pub fn headroom(&mut self, wanted: u64) -> u64 {
        if self.age_bound.checked_add(wanted).is_none() {
            self.age_bound = self.oldest();
        }
        u64::MAX - self.age_bound.max(self.clock)
    }

    /// `generations`, rounded up to end where a long visit can begin.
    pub fn aligned(&self, generations: u64) -> u64 {
        generations + self.clock.wrapping_add(generations).wrapping_neg() % LONG
    }

    /// Runs up to `generations`, which must be within [`Self::headroom`], and returns how many.
    ///
    /// `keep_going` is given the generations and the visits so far, and is only asked at multiples
    /// of four, so that a run taken up again need not wake its sleepers.
    pub fn step(
        &mut self,
        generations: u64,
        keep_going: &mut dyn FnMut(u64, u64) -> bool,
    ) -> (u64, Result<(), OverBudget>) {
        let start = self.clock;
        let (end, level) = (start + generations, self.tuning.vector.level);
        let result = if self.rule == Rule::LIFE {
            dispatch!(level, simd => self.run_until(simd, &Life, end, keep_going))
        } else {
            let logic = AnyRule::new(self.rule);
            dispatch!(level, simd => self.run_until(simd, &logic, end, keep_going))
        };
        (self.clock - start, result)
    }

    #[inline(always)]
    fn run_until<S: Simd, L: Logic>(
        &mut self,
        simd: S,
        logic: &L,
        end: u64,
        keep_going: &mut dyn FnMut(u64, u64) -> bool,
    ) -> Result<(), OverBudget> {
        let (start, first_visit, mut asked_at) = (self.clock, self.visits, self.visits);
        let mut slots = Vec::new();
        self.spread_edits(simd);
        while self.clock < end {
            let left = end - self.clock;
            let long = self.can_go_long(left);
            self.begin_round(simd, long, &mut slots)?;
            self.finish_round(simd, logic, long, &slots, left);
            if self.visits - asked_at >= VISITS_PER_QUESTION && self.clock.is_multiple_of(LONG) {
                asked_at = self.visits;
                if !keep_going(self.clock - start, self.visits - first_visit) {
                    break;
                }
            }
        }
        Ok(())
    }

    /// Runs one round, of at most `left` generations, whose turnover `counter` then holds, and
    /// returns how many it ran. `left` must be at least 1, and within [`Self::headroom`].
    pub fn step_counting(
        &mut self,
        counter: &mut TurnoverCounter,
        left: u64,
    ) -> Result<u64, OverBudget> {
        let (start, level) = (self.clock, self.tuning.vector.level);
        if self.rule == Rule::LIFE {
            dispatch!(level, simd => self.counted_round(simd, &Life, counter, left))?;
        } else {
            let logic = AnyRule::new(self.rule);
            dispatch!(level, simd => self.counted_round(simd, &logic, counter, left))?;
        }
        Ok(self.clock - start)
    }

    #[inline(always)]
    fn counted_round<S: Simd, L: Logic>(
        &mut self,
        simd: S,
        logic: &L,
        counter: &mut TurnoverCounter,
        left: u64,
    ) -> Result<(), OverBudget> {
        let (long, mut slots) = (self.can_go_long(left), Vec::new());
        if self.long_visits != Some(long) || counter.clock != Some(self.clock) {
            // The counter has not seen what the sleepers do, so they must all show it.
            (*counter, self.long_visits) = (TurnoverCounter::default(), None);
        }
        self.spread_edits(simd);
        self.begin_round(simd, long, &mut slots)?;
        turnover::count(counter, simd, logic, &self.tiles, &slots, if long { HALO } else { 1 });
        self.finish_round(simd, logic, long, &slots, left);
        counter.clock = Some(self.clock);
        Ok(())
    }

    #[inline(always)]
    fn can_go_long(&self, left: u64) -> bool {
        left >= LONG && self.clock.is_multiple_of(LONG)
    }

    /// Fills `slots` with the tiles to visit.
    #[inline(always)]
    fn begin_round<S: Simd>(
        &mut self,
        simd: S,
        long: bool,
        slots: &mut Vec<Slot>,
    ) -> Result<(), OverBudget> {
        if self.long_visits != Some(long) {
            self.wake_all(simd)?;
            self.long_visits = Some(long);
        }
        self.make_wanted_tiles()?;
        self.sort_if_grown();
        self.schedule.drain_into(simd, slots);
        Ok(())
    }

    /// Visits `slots` and moves the clock on: if all sleep, by as much of `left` as it can.
    #[inline(always)]
    fn finish_round<S: Simd, L: Logic>(
        &mut self,
        simd: S,
        logic: &L,
        long: bool,
        slots: &[Slot],
        left: u64,
    ) {
        let generations = match (slots.is_empty(), long) {
            (true, true) => left - left % LONG,
            (true, false) => left,
            (false, true) => LONG,
            (false, false) => 1,
        };
        self.round(simd, logic, long, slots);
        self.clock += generations;
        self.age_bound += generations;
    }

    #[inline(always)]
    fn round<S: Simd, L: Logic>(&mut self, simd: S, logic: &L, long: bool, slots: &[Slot]) {
        let (tiles, schedule, threads) = (&mut self.tiles, &self.schedule, self.tuning.threads);
        let round =
            Round { logic, atlas: &tiles.atlas, cells: &tiles.cells, schedule, now: self.clock };
        let all = Share { slots, first: 0, next: &mut tiles.next, stamps: &mut tiles.stamps };
        if long {
            round.run::<S, true>(simd, all, threads, &mut self.wanted);
        } else {
            round.run::<S, false>(simd, all, threads, &mut self.wanted);
        }
        std::mem::swap(&mut tiles.cells, &mut tiles.next);
        self.visits += slots.len() as u64;
    }

    #[inline(always)]
    pub(super) fn spread_edits<S: Simd>(&mut self, simd: S) {
        for (slot, change) in std::mem::take(&mut self.edits) {
            disturbance::spread(
                simd,
                &self.schedule,
                &self.tiles.atlas,
                &[slot],
                &mut [change],
                &mut self.wanted,
            );
        }
    }

    /// Wakes every tile within reach of a live cell; under Birth 0, every tile of the world.
    #[inline(always)]
    fn wake_all<S: Simd>(&mut self, simd: S) -> Result<(), OverBudget> {
        if let (true, Some(enclosure)) = (self.rule.is_born(0), self.tiles.atlas.shape.clone()) {
            self.check_tiles(enclosure.tile_count().into())?;
            for position in enclosure.tiles() {
                let slot = self.obtain(position)?;
                self.schedule.wake(slot);
            }
            return Ok(());
        }
        for slot in self.tiles.atlas.slots() {
            let live = Disturbance::of(simd, load_window(simd, &self.tiles.cells[slot]));
            disturbance::spread(
                simd,
                &self.schedule,
                &self.tiles.atlas,
                &[slot as Slot],
                &mut [live],
                &mut self.wanted,
            );
        }
        Ok(())
    }

    /// On failure the tiles not yet made are still wanted, so the world is whole.
    fn make_wanted_tiles(&mut self) -> Result<(), OverBudget> {
        let mut swept =
            self.tiles.atlas.count() >= self.next_sweep.0 || self.visits >= self.next_sweep.1;
        if swept {
            self.sweep();
            // Stamps widen as cells age, so a world can outgrow its budget with no new tile.
            self.check_tiles(self.tiles.atlas.count() as u128)?;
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
