//! All that a HashLife store holds, and its memory.

use std::sync::Arc;

use super::ages::{Reading, Shades, StoredAges};
use super::era::{Era, EraRecord, Event};
use super::forest::{Census, Forest, Planting, Root};
use super::meter::Meter;
use crate::engine::grid::States;
use crate::rule::Rule;

/// Cells that have been written, and are not yet in the tree.
pub struct Unsettled {
    pub cells: Planting,
    /// A mask of them all, those given state 0 too.
    pub touched: Planting,
}

/// How long the next leap may be.
#[derive(Clone, Copy)]
pub struct Gait {
    pub power: usize,
    /// The memory in use after the last leap, or after a collection since.
    pub bytes_before: u64,
    /// Whether there has been a collection since the last leap.
    pub has_collected: bool,
}

pub struct State {
    /// Oldest first, and at least one.
    pub eras: Vec<Era>,
    pub unsettled: Option<Unsettled>,
    pub shades: Shades,
    pub reading: Reading,
    /// That of the present cells, with the live ones counted.
    pub census: Option<Census>,
    pub gait: Gait,
    /// No cell is older.
    pub age_bound: u64,
    pub budget: u64,
    /// That of the stored ages, which are too many to add up each time.
    pub age_bytes: u64,
}

impl State {
    pub fn empty(rule: Rule) -> Self {
        let events = vec![Event::Edit { kept: Root::EMPTY, ages: Arc::default() }];
        let forest = Forest::for_rule(rule);
        Self::of(vec![Era::new(EraRecord { rule, forest, root: Root::EMPTY, events })], 1)
    }

    pub fn of(eras: Vec<Era>, age_bound: u64) -> Self {
        let mut state = Self {
            eras,
            unsettled: None,
            shades: Shades::default(),
            reading: Reading::default(),
            census: None,
            gait: Gait { power: 6, bytes_before: 0, has_collected: false },
            age_bound,
            budget: u64::MAX,
            age_bytes: 0,
        };
        state.age_bytes = state.stored_ages().map(|ages| ages.bytes()).sum();
        state
    }

    pub fn stored_ages(&self) -> impl Iterator<Item = &Arc<StoredAges>> {
        self.eras.iter().flat_map(|era| &era.events).filter_map(|event| match event {
            Event::Edit { ages, .. } => Some(ages),
            Event::Run { .. } => None,
        })
    }

    pub fn present(&self) -> &Era {
        &self.eras[self.eras.len() - 1]
    }

    pub fn present_mut(&mut self) -> &mut Era {
        self.eras.last_mut().expect("there is always an era")
    }

    pub fn rule(&self) -> Rule {
        self.present().stepper.rule
    }

    pub fn live(&self) -> States {
        States::live_under(self.rule())
    }

    /// The present cells, and their forest.
    pub fn tree(&mut self) -> (&mut Forest, Root) {
        let era = self.present_mut();
        (&mut era.stepper.forest, era.root)
    }

    pub fn set_root(&mut self, root: Root) {
        self.present_mut().root = root;
        (self.census, self.reading) = (None, Reading::default());
    }

    pub fn census(&mut self) -> Census {
        let (era, live) = (self.present(), self.live());
        let census = self.census.unwrap_or_else(|| era.stepper.forest.census(era.root, live));
        *self.census.insert(census)
    }

    pub fn bytes(&self) -> u64 {
        let forests = self.eras.iter().map(|era| era.stepper.bytes());
        forests.fold(self.shades.bytes() + self.age_bytes, u64::saturating_add)
    }

    /// What it may hold. The rest of the budget is for a collection or a census.
    pub fn limit(&self) -> u64 {
        (self.budget - self.budget / 8).min(1 << 59)
    }

    /// Lets the forest of one era grow until the whole holds `limit`.
    pub fn allow(&self, era: usize, limit: u64, meter: &mut Meter) {
        meter.room = limit.saturating_sub(self.bytes() - self.eras[era].stepper.bytes());
    }

    /// Frees all but the trees of the present and the past.
    pub fn collect(&mut self) {
        self.shades.collect();
        self.eras.iter_mut().for_each(Era::collect);
        (self.gait.bytes_before, self.gait.has_collected) = (self.bytes(), true);
    }
}
