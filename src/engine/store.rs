//! The one face of the stores, and the choice between them.

use std::sync::OnceLock;

use super::extent::Extent;
use super::footprint::Footprint;
use super::grid::{self, FrozenGrid, Grid};
use super::memory::{MemoryCounter, OverBudget};
use super::tiles::{self, Enclosure, FrozenTiles, TileStore};
use super::tuning::Tuning;
use super::turnover::TurnoverCounter;
use crate::rule::Rule;
use crate::topology::{Join, Topology};

#[derive(Clone)]
pub(super) enum Kind {
    Tiles(TileStore),
    Grid(Grid),
}

/// Evaluates `$work` with `$store` bound to whichever store `$kind` holds.
macro_rules! either {
    ($kind:expr, $store:ident => $work:expr) => {
        match $kind {
            Kind::Tiles($store) => $work,
            Kind::Grid($store) => $work,
        }
    };
}
pub(super) use either;

/// What takes a look at every square, kept until a cell changes.
#[derive(Clone, Default)]
pub(super) struct Totals {
    pub population: OnceLock<u64>,
    pub bounds: OnceLock<Option<Extent>>,
}

/// A world's cells and ages, in the fastest store that can run its rule on its surface.
#[derive(Clone)]
pub struct Store {
    pub(super) kind: Kind,
    pub(super) totals: Totals,
    /// The visits made by the stores that came before this one.
    earlier_visits: u64,
}

/// All of a store's state at one moment.
pub enum Frozen {
    Tiles(FrozenTiles),
    Grid(FrozenGrid),
}

/// Whether the tiles can run this. They run four generations at once, which a twisted seam or an
/// alternating background would not allow.
fn suits_tiles(rule: Rule, topology: Topology) -> bool {
    let is_plain = matches!(topology.join, Join::Walls | Join::Torus { shift: None });
    rule.is_totalistic()
        && (topology.is_finite() && is_plain || topology == Topology::PLANE && !rule.is_born(0))
}

fn enclosure(topology: Topology) -> Option<Enclosure> {
    let (width, height) = (topology.cols?.into(), topology.rows?.into());
    Some(Enclosure { width, height, wraps: topology.join != Join::Walls })
}

impl Store {
    pub fn new(rule: Rule, topology: Topology, budget: u64, tuning: Tuning) -> Self {
        let kind = if suits_tiles(rule, topology) {
            Kind::Tiles(TileStore::new(rule, enclosure(topology), budget, tuning))
        } else {
            Kind::Grid(Grid::new(rule, topology, budget, tuning))
        };
        Self { kind, totals: Totals::default(), earlier_visits: 0 }
    }

    /// An empty store to take this one's place, with its budget, its tuning and its count of work.
    pub fn successor(&self, rule: Rule, topology: Topology) -> Self {
        let empty = Self::new(rule, topology, self.budget(), self.tuning());
        Self { earlier_visits: self.visits(), ..empty }
    }

    /// Whether the cells can stay here. If not, they must be copied to a [`Self::successor`].
    pub fn suits(&self, rule: Rule, topology: Topology) -> bool {
        suits_tiles(rule, topology) == matches!(self.kind, Kind::Tiles(_))
    }

    /// The store, for whatever may change its cells.
    #[inline]
    fn changing(&mut self) -> &mut Kind {
        self.totals = Totals::default();
        &mut self.kind
    }

    pub fn rule(&self) -> Rule {
        either!(&self.kind, store => store.rule())
    }

    /// The rule must be one that it [suits](Self::suits), and must have each state of the old
    /// one, live or not as it was.
    pub fn set_rule(&mut self, rule: Rule) {
        either!(&mut self.kind, store => store.set_rule(rule));
    }

    /// The surface must be one that it [suits](Self::suits), with no cell outside.
    pub fn set_topology(&mut self, topology: Topology) {
        match &mut self.kind {
            Kind::Tiles(tiles) => tiles.set_enclosure(enclosure(topology)),
            Kind::Grid(grid) => grid.set_topology(topology),
        }
    }

    pub fn budget(&self) -> u64 {
        either!(&self.kind, store => store.budget)
    }

    pub fn set_budget(&mut self, bytes: u64) {
        either!(&mut self.kind, store => store.budget = bytes);
    }

    pub fn tuning(&self) -> Tuning {
        either!(&self.kind, store => store.tuning)
    }

    pub fn set_tuning(&mut self, tuning: Tuning) {
        either!(&mut self.kind, store => store.tuning = tuning);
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
        match self.changing() {
            Kind::Tiles(tiles) => tiles.write(x, y, bits, if state == 0 { 0 } else { age.max(1) }),
            Kind::Grid(grid) => grid.write(x, y, bits, state, age),
        }
    }

    /// Kills the cells inside `extent`, or those outside it.
    pub fn clear(&mut self, extent: Extent, inside: bool) {
        either!(self.changing(), store => store.clear(extent, inside));
    }

    /// Makes room for an area that is about to be filled, if it fits the budget.
    pub fn reserve(&mut self, extent: Extent) -> Result<(), OverBudget> {
        either!(&mut self.kind, store => store.reserve(extent))
    }

    /// The most generations that can be run before the clock or an age would overflow.
    pub fn headroom(&mut self, wanted: u64) -> u64 {
        either!(&mut self.kind, store => store.headroom(wanted))
    }

    /// `generations`, rounded up to end where a run can go on without waking its sleepers.
    pub fn aligned(&self, generations: u64) -> u64 {
        match &self.kind {
            Kind::Tiles(tiles) => tiles.aligned(generations),
            Kind::Grid(_) => generations,
        }
    }

    /// Runs up to `generations` from the generation `from`, and returns how many. They must be
    /// within [`Self::headroom`]. `keep_going` is given the generations and the visits so far.
    pub fn step(
        &mut self,
        from: u64,
        generations: u64,
        keep_going: &mut dyn FnMut(u64, u64) -> bool,
    ) -> (u64, Result<(), OverBudget>) {
        match self.changing() {
            Kind::Tiles(tiles) => tiles.step(generations, keep_going),
            Kind::Grid(grid) => grid.step(from, generations, keep_going),
        }
    }

    /// Runs one round, of at most `left` generations, whose turnover `counter` then holds, and
    /// returns how many it ran. `left` must be at least 1, and within [`Self::headroom`].
    pub fn step_counting(
        &mut self,
        from: u64,
        counter: &mut TurnoverCounter,
        left: u64,
    ) -> Result<u64, OverBudget> {
        match self.changing() {
            Kind::Tiles(tiles) => tiles.step_counting(counter, left),
            Kind::Grid(grid) => grid.step_counting(from, counter, left),
        }
    }

    /// The work done so far. A visit takes about as long in either store.
    pub fn visits(&self) -> u64 {
        self.earlier_visits + either!(&self.kind, store => store.visits())
    }

    /// What one pass over all the cells costs, in visits.
    pub fn scan_work(&self) -> u64 {
        match &self.kind {
            Kind::Tiles(tiles) => tiles.tile_count(),
            Kind::Grid(grid) => 2 * grid.chunk_count(),
        }
    }

    pub fn freeze(&mut self, counter: &MemoryCounter) -> Frozen {
        match &mut self.kind {
            Kind::Tiles(tiles) => Frozen::Tiles(tiles.freeze(counter)),
            Kind::Grid(grid) => Frozen::Grid(grid.freeze(counter)),
        }
    }

    /// Becomes what was frozen on `topology`, keeping the budget, the tuning and the count of work.
    pub fn thaw(&mut self, frozen: &Frozen, topology: Topology) {
        match (self.changing(), frozen) {
            (Kind::Tiles(tiles), Frozen::Tiles(frozen)) => return tiles.thaw(frozen),
            (Kind::Grid(grid), Frozen::Grid(frozen)) => return grid.thaw(frozen),
            (
                _,
                Frozen::Tiles(FrozenTiles { rule, .. }) | Frozen::Grid(FrozenGrid { rule, .. }),
            ) => {
                *self = self.successor(*rule, topology);
            }
        }
        self.thaw(frozen, topology);
    }

    /// The most that the squares can hold.
    pub fn memory_used(&self) -> u64 {
        either!(&self.kind, store => store.memory_used())
    }

    /// Roughly what freezing takes when no square can be shared.
    pub fn frozen_bytes(&self) -> u64 {
        either!(&self.kind, store => store.frozen_bytes())
    }

    /// The cells along a square's side.
    #[inline]
    pub(super) fn side(&self) -> usize {
        match self.kind {
            Kind::Tiles(_) => tiles::SIDE,
            Kind::Grid(_) => grid::SIDE,
        }
    }

    /// An empty one, to measure cells for this store.
    pub fn footprint(&self) -> Footprint {
        Footprint::new(self.side())
    }

    pub fn check_footprint(&self, footprint: &Footprint) -> Result<(), OverBudget> {
        self.check_squares(footprint.squares)
    }

    /// Fails unless squares that cover this many cells fit the budget.
    pub fn check_area(&self, cells: u128) -> Result<(), OverBudget> {
        self.check_squares(cells.div_ceil(self.side().pow(2) as u128))
    }

    fn check_squares(&self, squares: u128) -> Result<(), OverBudget> {
        match &self.kind {
            Kind::Tiles(tiles) => tiles.check_tiles(squares),
            Kind::Grid(grid) => grid.check_chunks(squares),
        }
    }
}
