//! The store's face. Even a question adds to what the nodes remember, so they lie behind a lock.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::era::{Era, EraRecord, Event};
use super::forest::Planting;
use super::meter::Meter;
use super::state::State;
use crate::engine::extent::Extent;
use crate::engine::memory::{Charge, Limit, MemoryCounter, OverBudget};
use crate::engine::summary::KnownAge;
use crate::engine::tuning::Tuning;
use crate::engine::turnover::Turnover;
use crate::rule::Rule;
use crate::topology::Topology;

/// Why HashLife cannot run a rule on a surface, if it cannot.
pub fn obstacle(rule: Rule, topology: Topology) -> Option<&'static str> {
    if topology != Topology::PLANE {
        Some("HashLife runs only on the plane, and this world has edges")
    } else if rule.range() > 1 {
        Some("HashLife runs only rules that read the 3 x 3 block, and this one reads further")
    } else if rule.changes_emptiness() && !rule.background(1) {
        Some("HashLife runs only rules that leave empty space empty")
    } else {
        None
    }
}

pub struct HashLife {
    state: Mutex<State>,
    rule: Rule,
    pub budget: u64,
    pub tuning: Tuning,
    visits: u64,
}

pub struct FrozenHashLife {
    pub rule: Rule,
    eras: Vec<Era>,
    age_bound: u64,
    _charge: Charge,
}

/// It copies the trees, and not what they remember.
impl Clone for HashLife {
    fn clone(&self) -> Self {
        let state = self.lock();
        let eras = state.eras.iter().map(Era::compacted).collect();
        Self { state: Mutex::new(State::of(eras, state.age_bound)), ..*self }
    }
}

impl HashLife {
    /// That of the smallest leaf.
    pub const SIDE: usize = 16;

    pub fn new(rule: Rule, budget: u64, tuning: Tuning) -> Self {
        Self { state: Mutex::new(State::empty(rule)), rule, budget, tuning, visits: 0 }
    }

    /// `None` if there is no era, or the past is longer than can be counted.
    pub fn from_record(eras: Vec<EraRecord>, budget: u64, tuning: Tuning) -> Option<Self> {
        let (rule, mut events) = (eras.last()?.rule, eras.iter().flat_map(|era| &era.events));
        // A stored age may be that of a cell that has died since.
        let (age_bound, _) = events.try_fold((1u64, 1u64), |(bound, time), event| match event {
            Event::Run { generations, .. } => {
                Some((bound.saturating_add(*generations), time.checked_add(*generations)?))
            }
            Event::Edit { ages, .. } => Some((bound.max(ages.bound()), time)),
        })?;
        let eras = eras.into_iter().map(|era| Era::new(era).compacted()).collect();
        Some(Self {
            state: Mutex::new(State::of(eras, age_bound)),
            rule,
            budget,
            tuning,
            visits: 0,
        })
    }

    pub fn record(&self) -> Vec<EraRecord> {
        self.lock().eras.iter().map(|era| era.compacted().into_record()).collect()
    }

    /// With every written cell in the tree.
    pub fn lock(&self) -> MutexGuard<'_, State> {
        let mut state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        state.budget = self.budget;
        state.eras.iter_mut().for_each(|era| era.stepper.vector = self.tuning.vector.level);
        state.settle();
        state
    }

    pub fn rule(&self) -> Rule {
        self.rule
    }

    pub fn set_rule(&mut self, rule: Rule, states: &[u8; 256]) -> Result<(), OverBudget> {
        if rule != self.rule {
            self.lock().set_rule(rule, states)?;
            self.rule = rule;
        }
        Ok(())
    }

    pub fn write(
        &mut self,
        x: i64,
        y: i64,
        bits: u64,
        state: u8,
        age: u64,
    ) -> Result<(), OverBudget> {
        let own = self.state.get_mut().unwrap_or_else(PoisonError::into_inner);
        own.budget = self.budget;
        own.write(x, y, bits, state, age)
    }

    pub fn clear(&mut self, extent: Extent, inside: bool) {
        self.lock().clear(extent, inside);
    }

    /// Fails unless an area fits the budget even if no two of its leaves are alike.
    pub fn reserve(&mut self, extent: Extent) -> Result<(), OverBudget> {
        self.check_leaves(extent.square_count::<{ Self::SIDE }>())
    }

    pub fn check_leaves(&self, leaves: u128) -> Result<(), OverBudget> {
        let is_over = leaves.saturating_mul(Planting::LEAF_BYTES.into()) > self.budget.into();
        if is_over { Err(OverBudget) } else { Ok(()) }
    }

    pub fn headroom(&mut self, wanted: u64) -> u64 {
        if self.lock().age_bound.checked_add(wanted).is_none() {
            let oldest = self.oldest();
            self.lock().age_bound = oldest.max(2);
        }
        u64::MAX - self.lock().age_bound
    }

    /// One leap from the generation `from`, of at most `most`, on a way that is `left` long. Gives
    /// its length, which is 0 if `keep_going`, which is told its visits so far, stopped it.
    pub fn leap(
        &mut self,
        from: u64,
        left: u64,
        most: u64,
        keep_going: &mut dyn FnMut(u64) -> bool,
    ) -> Result<u64, Limit> {
        /// What a leap costs even when all of it is known.
        const LEAST_WORK: u64 = 32;
        let mut meter = Meter::new(keep_going);
        let outcome = self.lock().leap(from, left, most, &mut meter);
        self.visits += meter.work + LEAST_WORK;
        outcome
    }

    /// Runs one generation.
    pub fn step_counting(&mut self, from: u64) -> Result<Turnover, Limit> {
        let mut state = self.lock();
        state.present_mut().held = state.present().root;
        drop(state);
        let outcome = self.leap(from, 1, 1, &mut |_| true);
        let turnover = self.lock().turnover_since_held();
        outcome.map(|_| turnover)
    }

    pub fn age(&self, x: i64, y: i64) -> u64 {
        let (KnownAge::Exactly(age) | KnownAge::AtLeast(age)) = self.age_while(x, y, &mut || true);
        age
    }

    pub fn age_while(&self, x: i64, y: i64, keep_going: &mut dyn FnMut() -> bool) -> KnownAge {
        self.lock().age(x, y, &mut Meter::new(&mut |_| keep_going()))
    }

    /// That of a live cell, when those beside it will be asked for too; `None` if it was stopped.
    pub fn age_among_many(
        &self,
        x: i64,
        y: i64,
        keep_going: &mut dyn FnMut() -> bool,
    ) -> Option<u64> {
        self.lock().age_among_many(x, y, &mut Meter::new(&mut |_| keep_going())).ok()
    }

    pub fn find_ages_while(
        &self,
        extent: Extent,
        cap: u64,
        keep_going: &mut dyn FnMut() -> bool,
    ) -> bool {
        self.lock().find_shades(extent, cap, &mut Meter::new(&mut |_| keep_going())).is_ok()
    }

    pub fn oldest(&self) -> u64 {
        Meter::unlimited(|meter| self.lock().oldest(meter))
    }

    /// `None` if `keep_going` stopped the search.
    pub fn oldest_while(&self, keep_going: &mut dyn FnMut() -> bool) -> Option<u64> {
        self.lock().oldest(&mut Meter::new(&mut |_| keep_going())).ok()
    }

    /// Whether any cell is older than 1.
    pub fn has_ages(&self) -> bool {
        let mut state = self.lock();
        Meter::unlimited(|meter| state.find_shades(Extent::ALL, 2, meter));
        !state.shades.root.is_empty()
    }

    pub fn fingerprint(&self) -> u64 {
        self.lock().fingerprint()
    }

    pub fn visits(&self) -> u64 {
        self.visits
    }

    pub fn memory_used(&self) -> u64 {
        self.lock().bytes()
    }

    /// The past is taken to be a few times the present.
    pub fn frozen_bytes(&self) -> u64 {
        const TYPICAL_NODE: u64 = 100;
        8_000 + 3 * TYPICAL_NODE * self.lock().census().nodes
    }

    pub fn freeze(&self, counter: &MemoryCounter) -> FrozenHashLife {
        let state = self.lock();
        // Stored ages are shared, so the first snapshot to hold them pays.
        let unshared = state.stored_ages().filter(|ages| Arc::strong_count(ages) == 1);
        let age_bytes: u64 = unshared.map(|ages| ages.bytes()).sum();
        let mut eras: Vec<_> = state.eras.iter().map(Era::compacted).collect();
        for era in &mut eras {
            era.stepper.forest.drop_tables();
        }
        let bytes = eras.iter().map(|era| era.stepper.bytes()).sum::<u64>() + age_bytes;
        let charge = counter.charge(bytes as usize);
        FrozenHashLife { rule: self.rule, eras, age_bound: state.age_bound, _charge: charge }
    }

    /// Each era goes into a forest that has run its rule, if there is one, to use what that remembers.
    pub fn thaw(&mut self, frozen: &FrozenHashLife) {
        let mut state = self.lock();
        let mut old = std::mem::take(&mut state.eras);
        let eras = frozen.eras.iter().rev().map(|era| {
            let same = old.iter().rposition(|old| old.stepper.rule == era.stepper.rule);
            era.copied_to(same.map_or_else(|| era.stepper.emptied(), |at| old.remove(at).stepper))
        });
        let mut eras: Vec<_> = eras.collect();
        eras.reverse();
        let (shades, gait) = (std::mem::take(&mut state.shades), state.gait);
        *state = State { shades, gait, ..State::of(eras, frozen.age_bound) };
        drop(state);
        self.rule = frozen.rule;
    }
}
