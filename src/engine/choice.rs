//! Finding out whether a direct store or the tree is faster, at little cost if it is the one in use.
//!
//! All work is in visits.

use super::hashlife::{Census, HashLife};
use super::kind::Kind;

/// In steps of fewer generations the tree seldom wins, and loses by far.
pub const SHORTEST_RACE: u64 = 256;
/// A few milliseconds' work, which is not worth a change of store.
const LEAST_STAKE: u64 = 1 << 17;
/// About two seconds' work.
const LARGEST_BET: u64 = 1 << 26;
const LEAST_BETWEEN_LOOKS: u64 = 4096;

/// What has been learnt since the last edit.
#[derive(Default)]
pub struct Choice {
    pub race: Race,
    pub regret: Regret,
    pub transfer: Option<Box<Transfer>>,
}

/// A copy in the other kind of store, as far as it has been made.
pub struct Transfer {
    pub target: Kind,
    pub next_row: i64,
}

/// A copy of a direct store, running as a tree.
pub struct Trial {
    pub tree: HashLife,
    pub generation: u64,
    /// The direct store's work when it began.
    begun_at: u64,
    /// Its own on the leap that it is making.
    leap_work: u64,
}

impl Trial {
    /// Notes some work that gained these generations, and gives all that their leap took.
    pub fn note(&mut self, work: u64, generations: u64) -> u64 {
        let all = self.leap_work + work;
        self.leap_work = if generations == 0 { all } else { 0 };
        all
    }
}

/// While a direct store runs, a trial is given a small share of the work, and wins by getting ahead.
#[derive(Default)]
pub struct Race {
    pub trial: Option<Box<Trial>>,
    direct_work: u64,
    /// The direct store's work and generations since the last look.
    lately: (u64, u64),
    /// Its work for one generation.
    rate: f64,
    /// What trials have taken.
    trial_work: u64,
    /// They may take this beyond their share, since a long way is left.
    bet: u64,
    /// And this: half of what their generations would have cost directly.
    earned: u64,
    /// The direct work before which no trial begins.
    barred_until: u64,
}

impl Race {
    pub fn note_direct(&mut self, work: u64, generations: u64) {
        self.direct_work += work;
        self.lately = (self.lately.0 + work, self.lately.1.saturating_add(generations));
    }

    pub fn note_trial(&mut self, work: u64) {
        self.trial_work += work;
    }

    /// The direct work that is left until the trial's turn.
    pub fn until_turn(&self) -> u64 {
        (self.direct_work / 4).max(LEAST_BETWEEN_LOOKS).saturating_sub(self.lately.0)
    }

    /// Readies the trial's turn, on the way from the generation `now` to `goal`.
    pub fn begin_turn(&mut self, now: u64, goal: u64) {
        self.rate = self.lately.0 as f64 / self.lately.1.max(1) as f64;
        let projected = (self.rate * (goal - now) as f64) as u64;
        if projected >= LEAST_STAKE {
            self.bet = self.bet.max((projected / 64).min(12 * self.direct_work).min(LARGEST_BET));
        }
        // One that lags may be stuck in a chaos that the world has long left behind.
        let is_stale =
            |trial: &Trial| trial.generation < now && self.direct_work / 8 > trial.begun_at;
        self.trial.take_if(|trial| trial.generation > goal || is_stale(trial));
    }

    pub fn end_turn(&mut self) {
        self.lately = (0, 0);
    }

    /// The work that a trial may still take.
    pub fn allowance(&self) -> u64 {
        let share = if self.direct_work < LEAST_STAKE { 0 } else { self.direct_work / 32 };
        (share + self.bet).saturating_add(self.earned).saturating_sub(self.trial_work)
    }

    /// Whether to make a trial, when that takes this much work.
    pub fn wants_trial(&self, cost: u64) -> bool {
        self.direct_work >= self.barred_until && self.allowance() / 2 > cost
    }

    pub fn begin_trial(&mut self, tree: HashLife, generation: u64) {
        self.trial =
            Some(Box::new(Trial { tree, generation, begun_at: self.direct_work, leap_work: 0 }));
    }

    /// After one that did not fit.
    pub fn bar_trials(&mut self) {
        (self.trial, self.barred_until) = (None, 4 * self.direct_work);
    }

    /// Notes the generations that a trial has gained, and gives what they would have cost directly.
    pub fn reward(&mut self, generations: u64) -> u64 {
        let worth = (self.rate * generations as f64) as u64;
        self.earned = self.earned.saturating_add(worth / 2);
        worth
    }
}

/// While the tree runs, the work that it has taken beyond what a direct store would have.
#[derive(Default)]
pub struct Regret {
    excess: u64,
    /// The work and the generations since the last review.
    lately: (u64, u64),
    /// The nodes at the last review, by which the cost of the next goes.
    nodes: u64,
    pub wants_direct: bool,
}

impl Regret {
    /// Notes a leap, and says whether a review is due.
    pub fn note(&mut self, work: u64, generations: u64) -> bool {
        self.lately = (self.lately.0 + work, self.lately.1.saturating_add(generations));
        generations > 0 && self.lately.0 >= LEAST_BETWEEN_LOOKS + 32 * self.nodes
    }

    /// Going back needs every age, which may cost as much again as all that the tree has done.
    pub fn review(&mut self, census: Census, all_work: u64) {
        let (work, generations) = std::mem::take(&mut self.lately);
        let direct = (census.leaves / 2 + 1).saturating_mul(generations.into());
        self.excess = u128::from(self.excess + work).saturating_sub(direct) as u64;
        self.nodes = census.nodes;
        let cost =
            census.cells.saturating_mul(8).saturating_add((LEAST_STAKE + all_work / 2).into());
        self.wants_direct = u128::from(self.excess) > cost;
    }
}
