//! The past, as far as ages need it.

use std::sync::Arc;

use super::ages::StoredAges;
use super::forest::{Forest, Import, Root};
use super::kernel::Span;
use super::stepper::{Recollections, Stepper};
use crate::rule::Rule;

/// One thing that happened to a world.
#[derive(Clone)]
pub enum Event {
    /// It ran. `is_odd` if it began at an odd generation, under a rule that alternates.
    Run { start: Root, generations: u64, is_odd: bool },
    /// Cells were set, and all are newborn but those that have `ages`, and those of the mask `kept`,
    /// which keep their past.
    Edit { kept: Root, ages: Arc<StoredAges> },
}

impl Event {
    pub fn root(&self) -> Root {
        match *self {
            Self::Run { start: root, .. } | Self::Edit { kept: root, .. } => root,
        }
    }

    pub fn with_root(&self, root: Root) -> Self {
        let mut event = self.clone();
        let (Self::Run { start: own, .. } | Self::Edit { kept: own, .. }) = &mut event;
        *own = root;
        event
    }

    /// 0 for an edit.
    pub fn generations(&self) -> u64 {
        match *self {
            Self::Run { generations, .. } => generations,
            Self::Edit { .. } => 0,
        }
    }

    /// For a run that a node can go through at once.
    pub fn span(&self) -> Option<Span> {
        let Self::Run { generations, is_odd, .. } = *self else { return None };
        let span = Span { power: generations.ilog2() as usize, is_odd };
        let is_whole = generations.is_power_of_two() && span.power <= Span::HIGHEST_POWER;
        (is_whole && (!is_odd || generations == 1)).then_some(span)
    }
}

/// An era as a file holds it.
pub struct EraRecord {
    pub rule: Rule,
    pub forest: Forest,
    /// The present cells in the last era, and none in any other.
    pub root: Root,
    pub events: Vec<Event>,
}

/// A time under one rule. Each has a forest of its own, since a node remembers only one future.
#[derive(Clone)]
pub struct Era {
    pub stepper: Stepper,
    /// The present cells in the last era, and none in any other.
    pub root: Root,
    /// Oldest first.
    pub events: Vec<Event>,
    /// A tree that a question needs to outlive a collection.
    pub held: Root,
}

impl Era {
    pub fn new(EraRecord { rule, forest, root, events }: EraRecord) -> Self {
        Self { stepper: Stepper::new(rule, forest), root, events, held: Root::EMPTY }
    }

    pub fn into_record(self) -> EraRecord {
        let Self { stepper: Stepper { rule, forest, .. }, root, events, .. } = self;
        EraRecord { rule, forest, root, events }
    }

    /// A copy whose trees are in the forest of `stepper`, which must have the same rule.
    pub fn copied_to(&self, mut stepper: Stepper) -> Self {
        let mut import = Import::new(&self.stepper.forest);
        let mut copy = |root| import.root(&mut stepper.forest, root);
        let events = self.events.iter().map(|event| event.with_root(copy(event.root()))).collect();
        let (root, held) = (copy(self.root), copy(self.held));
        Self { stepper, root, events, held }
    }

    /// A copy of its trees alone, with nothing that they remember.
    pub fn compacted(&self) -> Self {
        self.copied_to(self.stepper.emptied())
    }

    pub fn collect(&mut self) {
        self.stepper.recollections = Recollections::default();
        self.stepper.forest.drop_tables();
        *self = self.compacted();
    }

    /// Joins runs that are short beside the time since them, which leaves a few for each doubling
    /// of that time. Equal ones are joined soonest, as a node can go through the two at once.
    pub fn thin(&mut self) {
        self.join_runs(|older, newer, since| {
            let length = older + newer;
            older == newer && length <= since || since > 256 && length <= since / 4
        });
    }

    /// Joins two runs wherever `should`, which is given their lengths and the time since.
    pub fn join_runs(&mut self, should: impl Fn(u64, u64, u64) -> bool) {
        let mut since = 0u64;
        for index in (1..self.events.len()).rev() {
            let newer = self.events[index].generations();
            match &mut self.events[index - 1] {
                Event::Run { generations, .. }
                    if newer > 0 && should(*generations, newer, since) =>
                {
                    *generations += newer;
                    self.events.remove(index);
                }
                _ => since += newer,
            }
        }
    }
}
