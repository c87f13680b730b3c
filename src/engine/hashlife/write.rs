//! Changing cells, or the rule, between generations.

use std::sync::Arc;

use super::ages::StoredAges;
use super::era::{Era, EraRecord, Event};
use super::forest::{Forest, Import, MASKED, Merge, Planting, Quadtree, Root, StateMap, mask_of};
use super::meter::{Halt, Meter};
use super::state::{State, Unsettled};
use crate::engine::bits::ones;
use crate::engine::extent::Extent;
use crate::engine::grid::States;
use crate::engine::memory::OverBudget;
use crate::rule::Rule;
use crate::topology::Chart;

/// So many bytes of written leaves are put into the tree before any more are taken.
const MOST_UNSETTLED: u64 = 16 << 20;

impl State {
    /// Ends the past with an edit that can be added to: the one that is there, unless a copy of the
    /// world shares it or a `fresh` one is wanted.
    fn begin_edit(&mut self, fresh: bool) {
        let (live, era) = (self.live(), self.present_mut());
        if let Some(Event::Edit { ages, .. }) = era.events.last()
            && (ages.is_empty() || !fresh && Arc::strong_count(ages) == 1)
        {
            return;
        }
        let kept = era.stepper.forest.only(era.root, live);
        era.events.push(Event::Edit { kept, ages: Arc::default() });
    }

    fn edit(&mut self) -> (&mut Root, &mut Arc<StoredAges>) {
        match self.present_mut().events.last_mut() {
            Some(Event::Edit { kept, ages }) => (kept, ages),
            _ => unreachable!("an edit has been begun"),
        }
    }

    pub fn write(
        &mut self,
        x: i64,
        y: i64,
        bits: u64,
        state: u8,
        age: u64,
    ) -> Result<(), OverBudget> {
        if self.unsettled.is_none() {
            self.check_room()?;
            self.begin_edit(false);
        }
        let age = if age > 1 && self.live().contains(state) { age } else { 1 };
        self.age_bound = self.age_bound.max(age);
        let (_, ages) = self.edit();
        let mut more = 0;
        if age > 1 || !ages.is_empty() {
            let (before, ages) = (ages.bytes(), Arc::make_mut(ages));
            ones(bits).for_each(|bit| ages.set(x + bit as i64, y, age));
            more = ages.bytes() - before;
        }
        self.age_bytes += more;
        let blank = Planting::new(self.tree().0);
        let most = MOST_UNSETTLED.min(self.budget / 16);
        let Unsettled { cells, touched } = self
            .unsettled
            .get_or_insert_with(|| Unsettled { cells: blank.clone(), touched: blank });
        cells.write(x, y, bits, state);
        touched.write(x, y, bits, MASKED);
        if 2 * cells.bytes() > most {
            self.settle();
        }
        Ok(())
    }

    /// Puts the cells that have been written into the tree.
    pub fn settle(&mut self) {
        if let Some(Unsettled { mut cells, mut touched }) = self.unsettled.take() {
            let forest = self.tree().0;
            let (cells, touched) = (cells.finish(forest), touched.finish(forest));
            Meter::unlimited(|meter| self.lay(cells, touched, meter));
        }
    }

    /// Replaces the cells that `touched` has with those of `cells`, as part of the last edit.
    fn lay(&mut self, cells: Root, touched: Root, meter: &mut Meter) -> Result<(), Halt> {
        let kept = *self.edit().0;
        let (forest, root) = self.tree();
        let kept = forest.merged(Merge::Without, kept, touched, meter)?;
        let root = forest.merged(Merge::Without, root, touched, meter)?;
        let root = forest.merged(Merge::Under, root, cells, meter)?;
        *self.edit().0 = kept;
        self.set_root(root);
        Ok(())
    }

    pub fn clear(&mut self, extent: Extent, inside: bool) {
        let (forest, before) = self.tree();
        let root = forest.cropped(before, extent, !inside);
        if root == before {
            return;
        }
        self.begin_edit(true);
        let kept = *self.edit().0;
        *self.edit().0 = self.tree().0.cropped(kept, extent, !inside);
        self.set_root(root);
        if root.is_empty() {
            *self = Self { budget: self.budget, ..Self::empty(self.rule()) };
        }
    }

    /// Adds a tree's cells, newborn, each where `chart` takes it. On failure none are added.
    pub fn graft(
        &mut self,
        tree: &Quadtree,
        states: Option<&StateMap>,
        chart: Chart,
    ) -> Result<(), OverBudget> {
        self.begin_edit(true);
        let attempt = |state: &mut Self| {
            let mut meter = Meter::within(0);
            state.allow(state.eras.len() - 1, state.limit(), &mut meter);
            let forest = state.tree().0;
            let source = &tree.forest;
            let mut import = states.map_or(Import::new(source), |map| Import::mapping(source, map));
            let cells = import.root(forest, tree.root);
            let cells = forest.charted(cells, chart, &mut meter)?;
            state.lay(cells, cells, &mut meter)
        };
        let outcome = attempt(self).or_else(|_| {
            self.make_room();
            attempt(self)
        });
        outcome.map_err(|_| OverBudget)
    }

    pub fn check_room(&mut self) -> Result<(), OverBudget> {
        if self.bytes() > self.limit() {
            self.make_room();
        }
        if self.bytes() > self.limit() { Err(OverBudget) } else { Ok(()) }
    }

    /// Begins an era under a rule that HashLife can run, or changes nothing.
    pub fn set_rule(&mut self, rule: Rule, states: &StateMap) -> Result<(), OverBudget> {
        let (was_live, is_live) = (self.live(), States::live_under(rule));
        let mut lasting = mask_of(was_live);
        for (mask, &state) in lasting.iter_mut().zip(states) {
            *mask *= u8::from(is_live.contains(state));
        }
        let (old, mut forest) = (self.present(), Forest::for_rule(rule));
        let root = Import::mapping(&old.stepper.forest, states).root(&mut forest, old.root);
        let kept = Import::mapping(&old.stepper.forest, &lasting).root(&mut forest, old.root);
        if forest.bytes() > self.limit() {
            return Err(OverBudget);
        }
        let mut events = vec![Event::Edit { kept, ages: Arc::default() }];
        // An era in which nothing happened can go, as a slider makes many.
        if let [Event::Edit { kept: earlier, ages }] = &old.events[..]
            && ages.is_empty()
        {
            let mask = mask_of(States::OCCUPIED);
            let earlier = Import::mapping(&old.stepper.forest, &mask).root(&mut forest, *earlier);
            let both = Meter::unlimited(|meter| forest.merged(Merge::Within, kept, earlier, meter));
            events[0] = events[0].with_root(both);
            self.eras.pop();
        } else {
            self.set_root(Root::EMPTY);
        }
        self.eras.push(Era::new(EraRecord { rule, forest, root, events }));
        self.set_root(root);
        Ok(())
    }
}
