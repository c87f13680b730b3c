//! Running generations, in whichever store is wanted or is found to be faster.

use super::choice::{Choice, Regret, SHORTEST_RACE};
use super::kind::{Kind, whichever};
use super::memory::{Limit, OverBudget};
use super::store::Store;
use super::tuning::Engine;
use super::turnover::TurnoverCounter;

/// A tree's strides are so many times as long as those asked for, since its short ones cost most.
const STRIDES_IN_A_LEAP: u64 = 32;

/// One call to [`Store::step`].
struct Trip<'a> {
    from: u64,
    now: u64,
    goal: u64,
    stride: u64,
    work: u64,
    is_stopped: bool,
    keep_going: &'a mut dyn FnMut(u64, u64) -> bool,
}

impl Trip<'_> {
    fn left(&self) -> u64 {
        self.goal - self.now
    }

    fn left_of_stride(&self, is_tree: bool) -> u64 {
        let stride = self.stride.saturating_mul(if is_tree { STRIDES_IN_A_LEAP } else { 1 });
        stride.saturating_sub(self.now - self.from).min(self.left())
    }

    /// Asks, with these generations and this work that have not yet been counted.
    fn goes_on(&mut self, generations: u64, work: u64) -> bool {
        self.is_stopped |= !(self.keep_going)(self.now - self.from + generations, self.work + work);
        !self.is_stopped
    }
}

impl Store {
    /// Runs towards a goal that is `left` on from the generation `from`, and returns how far it got.
    /// It pauses after about `stride`, unless it has found a quick way further. `left` must be within
    /// [`Self::headroom`]. `keep_going` is given the generations and the visits so far.
    pub fn step(
        &mut self,
        from: u64,
        (left, stride): (u64, u64),
        keep_going: &mut dyn FnMut(u64, u64) -> bool,
    ) -> (u64, Result<(), Limit>) {
        let goal = from + left;
        let mut trip =
            Trip { from, now: from, goal, stride, work: 0, is_stopped: false, keep_going };
        let (mut choice, mut outcome) = (self.choice.take().unwrap_or_default(), Ok(()));
        while outcome.is_ok() && !trip.is_stopped && trip.left_of_stride(self.is_tree()) > 0 {
            outcome = self.go_on(&mut choice, &mut trip);
        }
        self.keep(choice);
        (trip.now - from, outcome)
    }

    fn keep(&mut self, choice: Box<Choice>) {
        let has_use = self.engine_wanted() == Engine::Auto || choice.transfer.is_some();
        self.choice = has_use.then_some(choice);
    }

    fn go_on(&mut self, choice: &mut Choice, trip: &mut Trip) -> Result<(), Limit> {
        if self.change_store(choice, &mut || trip.goes_on(0, 0))? {
            return Ok(());
        }
        let is_free = self.engine_wanted() == Engine::Auto;
        let is_racing = is_free && !self.is_tree() && trip.left() >= SHORTEST_RACE;
        if is_racing && choice.race.until_turn() == 0 {
            self.give_trial_a_turn(choice, trip);
            return Ok(());
        }
        choice.transfer = None;
        let (now, left, most) = (trip.now, trip.left(), trip.left_of_stride(self.is_tree()));
        let (before, until_turn) =
            (self.visits(), if is_racing { choice.race.until_turn() } else { u64::MAX });
        let mut keep_going = |done, work| trip.goes_on(done, work) && work < until_turn;
        let (done, outcome) = match self.changing() {
            Kind::Tiles(tiles) => limited(tiles.step(most, &mut keep_going)),
            Kind::Grid(grid) => limited(grid.step(now, most, &mut keep_going)),
            Kind::Tree(tree) => match tree.leap(now, left, most, &mut |work| keep_going(0, work)) {
                Ok(done) => (done, Ok(())),
                Err(limit) => (0, Err(limit)),
            },
        };
        let work = self.visits() - before;
        (trip.now, trip.work) = (now + done, trip.work + work);
        if self.is_tree() {
            self.note_leap(&mut choice.regret, work, done);
            if done > 0 && done < most {
                trip.goes_on(0, 0);
            }
        } else if is_racing {
            choice.race.note_direct(work, done);
        }
        outcome
    }

    /// Works at a change of store if one is due, and says whether it was.
    fn change_store(
        &mut self,
        choice: &mut Choice,
        keep_going: &mut dyn FnMut() -> bool,
    ) -> Result<bool, OverBudget> {
        let (wanted, budget) = (self.engine_wanted(), self.budget());
        let is_due = match wanted {
            Engine::Auto => choice.regret.wants_direct,
            Engine::Direct => self.is_tree(),
            Engine::HashLife => !self.is_tree(),
        };
        if !is_due {
            return Ok(false);
        }
        // The search for ages must leave room for the copy.
        whichever!(&mut self.kind, store => store.budget = budget / 2);
        let room = if wanted == Engine::Auto { budget / 2 } else { budget };
        let copy = self.copy_to_other_kind(&mut choice.transfer, room, keep_going);
        whichever!(&mut self.kind, store => store.budget = budget);
        match copy {
            Ok(Some(kind)) => {
                self.adopt(kind);
                *choice = Choice::default();
            }
            Ok(None) => {}
            Err(OverBudget) if wanted == Engine::Auto => choice.regret = Regret::default(),
            Err(OverBudget) => return Err(OverBudget),
        }
        Ok(true)
    }

    fn note_leap(&self, regret: &mut Regret, work: u64, generations: u64) {
        if let Kind::Tree(tree) = &self.kind
            && self.engine_wanted() == Engine::Auto
            && regret.note(work, generations)
        {
            regret.review(tree.lock().census(), tree.visits());
        }
    }

    fn give_trial_a_turn(&mut self, choice: &mut Choice, trip: &mut Trip) {
        choice.race.begin_turn(trip.now, trip.goal);
        if choice.race.trial.is_none() {
            self.begin_trial(choice, trip);
        }
        let race = &mut choice.race;
        while !trip.is_stopped
            && let allowance @ 1.. = race.allowance()
            && let Some(mut trial) = race.trial.take()
        {
            let (before, left) = (trial.tree.visits(), trip.goal - trial.generation);
            let mut keep_going = |work| trip.goes_on(0, work) && work < allowance;
            let leap = trial.tree.leap(trial.generation, left, left, &mut keep_going);
            let work = trial.tree.visits() - before;
            race.note_trial(work);
            trip.work += work;
            let Ok(leap) = leap else {
                race.bar_trials();
                break;
            };
            trial.generation += leap;
            let is_faster = race.reward(leap) > trial.note(work, leap);
            if trial.generation == trip.goal || trial.generation > trip.now && is_faster {
                trip.now = trial.generation;
                self.adopt(Kind::Tree(trial.tree));
                *choice = Choice::default();
                return;
            }
            race.trial = Some(trial);
        }
        if !trip.is_stopped {
            race.end_turn();
        }
    }

    fn begin_trial(&self, choice: &mut Choice, trip: &mut Trip) {
        let Choice { race, transfer, .. } = choice;
        // Counting the cells is not free either.
        let is_wanted =
            || race.wants_trial(self.scan_work()) && race.wants_trial(self.transfer_work());
        if transfer.is_none() && !is_wanted() {
            return;
        }
        let room = self.budget().saturating_sub(self.memory_used()) / 2;
        match self.copy_to_other_kind(transfer, room, &mut || trip.goes_on(0, 0)) {
            Ok(None) => return,
            Ok(Some(Kind::Tree(tree))) => race.begin_trial(tree, trip.now),
            _ => race.bar_trials(),
        }
        race.note_trial(self.transfer_work());
    }

    /// Runs one round, of at most `left` generations, whose turnover `counter` then holds, and
    /// returns how many it ran. `left` must be at least 1, and within [`Self::headroom`].
    pub fn step_counting(
        &mut self,
        from: u64,
        counter: &mut TurnoverCounter,
        left: u64,
    ) -> Result<u64, Limit> {
        let mut choice = self.choice.take().unwrap_or_default();
        if self.change_store(&mut choice, &mut || true)? {
            *counter = TurnoverCounter::default();
        }
        choice.transfer = None;
        let before = self.visits();
        let done = match self.changing() {
            Kind::Tiles(tiles) => tiles.step_counting(counter, left)?,
            Kind::Grid(grid) => grid.step_counting(from, counter, left)?,
            Kind::Tree(tree) => {
                *counter = TurnoverCounter::of_one(tree.step_counting(from)?);
                1
            }
        };
        self.note_leap(&mut choice.regret, self.visits() - before, done);
        self.keep(choice);
        Ok(done)
    }
}

fn limited((done, outcome): (u64, Result<(), OverBudget>)) -> (u64, Result<(), Limit>) {
    (done, outcome.map_err(Limit::from))
}
