//! The one face of the stores.

use std::sync::OnceLock;

use super::choice::Choice;
use super::extent::Extent;
use super::footprint::Footprint;
use super::grid::{self, FrozenGrid};
use super::hashlife::{FrozenHashLife, HashLife, StateMap, obstacle};
use super::kind::{Kind, enclosure, suits_tiles, whichever};
use super::memory::{MemoryCounter, OverBudget};
use super::tiles::{self, FrozenTiles};
use super::tuning::{Engine, Tuning};
use crate::rule::Rule;
use crate::topology::Topology;

/// What takes a look at every square, kept until a cell changes.
#[derive(Clone, Default)]
pub(super) struct Totals {
    pub population: OnceLock<u128>,
    pub bounds: OnceLock<Option<Extent>>,
}

/// A world's cells and ages, in the fastest store that can run its rule on its surface.
pub struct Store {
    pub(super) kind: Kind,
    pub(super) totals: Totals,
    topology: Topology,
    /// The visits made by the stores that came before this one.
    earlier_visits: u64,
    pub(super) choice: Option<Box<Choice>>,
}

impl Clone for Store {
    fn clone(&self) -> Self {
        Self { kind: self.kind.clone(), totals: self.totals.clone(), choice: None, ..*self }
    }
}

/// All of a store's state at one moment.
pub enum Frozen {
    Tiles(FrozenTiles),
    Grid(FrozenGrid),
    Tree(FrozenHashLife),
}

impl Store {
    /// It begins as a direct store, which is quickest to write in.
    pub fn new(rule: Rule, topology: Topology, budget: u64, tuning: Tuning) -> Self {
        let kind = Kind::direct(rule, topology, budget, tuning);
        Self { kind, totals: Totals::default(), topology, earlier_visits: 0, choice: None }
    }

    /// An empty store to take this one's place, with its budget, its tuning and its count of work.
    pub fn successor(&self, rule: Rule, topology: Topology) -> Self {
        let empty = Self::new(rule, topology, self.budget(), self.tuning());
        Self { earlier_visits: self.visits(), ..empty }
    }

    /// Whether the cells can stay here. If not, they must be copied to a [`Self::successor`].
    pub fn suits(&self, rule: Rule, topology: Topology) -> bool {
        match self.kind {
            Kind::Tiles(_) => suits_tiles(rule, topology),
            Kind::Grid(_) => !suits_tiles(rule, topology),
            Kind::Tree(_) => obstacle(rule, topology).is_none(),
        }
    }

    /// Puts another store in this one's place, with its budget, its tuning and its count of work.
    pub(super) fn adopt(&mut self, kind: Kind) {
        let (budget, tuning, visits) = (self.budget(), self.tuning(), self.visits());
        *self.changing() = kind;
        self.earlier_visits = visits;
        self.set_budget(budget);
        self.set_tuning(tuning);
    }

    /// The store, for whatever may change its cells.
    #[inline]
    pub(super) fn changing(&mut self) -> &mut Kind {
        (self.totals, self.choice) = (Totals::default(), None);
        &mut self.kind
    }

    pub fn is_tree(&self) -> bool {
        matches!(self.kind, Kind::Tree(_))
    }

    /// Why HashLife cannot run it, if it cannot.
    pub fn obstacle(&self) -> Option<&'static str> {
        obstacle(self.rule(), self.topology)
    }

    /// That of the tuning, as far as there is a choice.
    pub(super) fn engine_wanted(&self) -> Engine {
        if self.obstacle().is_some() { Engine::Direct } else { self.tuning().engine }
    }

    /// The one that runs the next generation: never [`Engine::Auto`].
    pub fn engine_at_work(&self) -> Engine {
        match self.engine_wanted() {
            Engine::Auto if self.is_tree() => Engine::HashLife,
            Engine::Auto => Engine::Direct,
            forced => forced,
        }
    }

    pub fn rule(&self) -> Rule {
        whichever!(&self.kind, store => store.rule())
    }

    /// Changes the rule, and each state as `states` says, if the cells can stay here; and says
    /// whether they could. If not, they must be copied to a [`Self::successor`].
    pub fn set_rule(&mut self, rule: Rule, states: &StateMap) -> Result<bool, OverBudget> {
        let old = self.rule();
        let is_kept = |state: u8| {
            states[usize::from(state)] == state && old.is_live(state) == rule.is_live(state)
        };
        let keeps_states = (0..old.states()).all(|state| is_kept(state as u8));
        if !self.suits(rule, self.topology) || !keeps_states && !self.is_tree() {
            return Ok(false);
        }
        whichever!(self.changing(), store => store.set_rule(rule), tree => tree.set_rule(rule, states)?);
        Ok(true)
    }

    /// The surface must be one that it [suits](Self::suits), with no cell outside.
    pub fn set_topology(&mut self, topology: Topology) {
        self.topology = topology;
        match self.changing() {
            Kind::Tiles(tiles) => tiles.set_enclosure(enclosure(topology)),
            Kind::Grid(grid) => grid.set_topology(topology),
            Kind::Tree(_) => {}
        }
    }

    pub fn budget(&self) -> u64 {
        whichever!(&self.kind, store => store.budget)
    }

    pub fn set_budget(&mut self, bytes: u64) {
        whichever!(&mut self.kind, store => store.budget = bytes);
    }

    pub fn tuning(&self) -> Tuning {
        whichever!(&self.kind, store => store.tuning)
    }

    pub fn set_tuning(&mut self, tuning: Tuning) {
        whichever!(&mut self.kind, store => store.tuning = tuning);
    }

    /// Gives the cells `(x + i, y)`, for each bit `i` of `bits`, a state that the rule has, and if
    /// that is live the age `age`, or at least 1. They must lie inside the world.
    pub fn write(
        &mut self,
        x: i64,
        y: i64,
        bits: u64,
        state: u8,
        age: u64,
    ) -> Result<(), OverBudget> {
        self.changing().write(x, y, bits, state, age)
    }

    /// Kills the cells inside `extent`, or those outside it.
    pub fn clear(&mut self, extent: Extent, inside: bool) {
        whichever!(self.changing(), store => store.clear(extent, inside));
    }

    /// Makes room for an area that is about to be filled, if it fits the budget.
    pub fn reserve(&mut self, extent: Extent) -> Result<(), OverBudget> {
        whichever!(&mut self.kind, store => store.reserve(extent))
    }

    /// The most generations that can be run before the clock or an age would overflow.
    pub fn headroom(&mut self, wanted: u64) -> u64 {
        whichever!(&mut self.kind, store => store.headroom(wanted))
    }

    /// `generations`, rounded up to end where a run can go on without waking its sleepers.
    pub fn aligned(&self, generations: u64) -> u64 {
        match &self.kind {
            Kind::Tiles(tiles) => tiles.aligned(generations),
            Kind::Grid(_) | Kind::Tree(_) => generations,
        }
    }

    /// The work done so far. A visit takes about as long in any store.
    pub fn visits(&self) -> u64 {
        self.earlier_visits + whichever!(&self.kind, store => store.visits())
    }

    /// What one pass over all the cells costs, in visits.
    pub fn scan_work(&self) -> u64 {
        match &self.kind {
            Kind::Tiles(tiles) => tiles.tile_count(),
            Kind::Grid(grid) => 2 * grid.chunk_count(),
            Kind::Tree(tree) => 4 * tree.lock().census().nodes,
        }
    }

    pub fn freeze(&mut self, counter: &MemoryCounter) -> Frozen {
        match &mut self.kind {
            Kind::Tiles(tiles) => Frozen::Tiles(tiles.freeze(counter)),
            Kind::Grid(grid) => Frozen::Grid(grid.freeze(counter)),
            Kind::Tree(tree) => Frozen::Tree(tree.freeze(counter)),
        }
    }

    /// Becomes what was frozen on `topology`, keeping the budget, the tuning and the count of work.
    pub fn thaw(&mut self, frozen: &Frozen, topology: Topology) {
        let (budget, tuning) = (self.budget(), self.tuning());
        self.topology = topology;
        let other = match (self.changing(), frozen) {
            (Kind::Tiles(tiles), Frozen::Tiles(frozen)) => return tiles.thaw(frozen),
            (Kind::Grid(grid), Frozen::Grid(frozen)) => return grid.thaw(frozen),
            (Kind::Tree(tree), Frozen::Tree(frozen)) => return tree.thaw(frozen),
            (
                _,
                Frozen::Tiles(FrozenTiles { rule, .. }) | Frozen::Grid(FrozenGrid { rule, .. }),
            ) => Kind::direct(*rule, topology, budget, tuning),
            (_, Frozen::Tree(frozen)) => Kind::Tree(HashLife::new(frozen.rule, budget, tuning)),
        };
        self.adopt(other);
        self.thaw(frozen, topology);
    }

    /// The most that the squares can hold.
    pub fn memory_used(&self) -> u64 {
        whichever!(&self.kind, store => store.memory_used())
    }

    /// Roughly what freezing takes when no square can be shared.
    pub fn frozen_bytes(&self) -> u64 {
        whichever!(&self.kind, store => store.frozen_bytes())
    }

    /// The cells along a square's side.
    #[inline]
    pub(super) fn side(&self) -> usize {
        match self.kind {
            Kind::Tiles(_) => tiles::SIDE,
            Kind::Grid(_) => grid::SIDE,
            Kind::Tree(_) => HashLife::SIDE,
        }
    }

    /// An empty one, to measure cells for this store.
    pub fn footprint(&self) -> Footprint {
        Footprint::new(self.side())
    }

    pub fn check_footprint(&self, footprint: &Footprint) -> Result<(), OverBudget> {
        self.kind.check_squares(footprint.squares)
    }

    /// Fails unless squares that cover this many cells fit the budget.
    pub fn check_area(&self, cells: u128) -> Result<(), OverBudget> {
        self.kind.check_squares(cells.div_ceil(self.side().pow(2) as u128))
    }
}
