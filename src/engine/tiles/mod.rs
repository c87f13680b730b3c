//! The store for S/B rules on the plane, on a torus and within walls.
//!
//! Cells live in a sparse set of 24 x 24 tiles. A *visit* runs one tile with a halo of its
//! neighbours' cells, and a *round* visits every tile that is awake. A long visit runs four
//! generations, from a clock that is a multiple of four; a short one runs one.

mod bits;
mod blocks;
mod budget;
mod disturbance;
mod kernel;
mod logic;
mod read;
mod round;
mod seam;
mod set;
mod shape;
mod snapshot;
mod stamps;
mod step;
mod turnover;
mod write;

use rustc_hash::FxHashMap;

pub use bits::SIDE;
pub use logic::{AnyRule, Circuit, Life, Logic, Sums};
pub use shape::Enclosure;
pub use snapshot::FrozenTiles;

use super::atlas::{ABSENT, Slot};
use super::memory::OverBudget;
use super::schedule::Schedule;
use super::tuning::Tuning;
use crate::rule::Rule;
use disturbance::Disturbance;
use set::TileSet;
use shape::Position;

#[derive(Clone)]
pub struct TileStore {
    rule: Rule,
    tiles: TileSet,
    schedule: Schedule,
    /// Absent tiles that a change has reached, and that the next round must make.
    wanted: Vec<Position>,
    /// Edits since the last round, which have yet to wake anybody.
    edits: FxHashMap<Slot, Disturbance>,
    /// Generations run. Stamps count by this, so a world's generation can be relabelled freely.
    clock: u64,
    /// Whether the sleepers fell asleep under long visits; `None` if none may sleep on.
    long_visits: Option<bool>,
    /// No cell is older than this.
    age_bound: u64,
    /// The memory of the stamps' high planes, at the last sweep.
    age_bytes: u64,
    /// Visits made, as a measure of work that does not depend on the machine.
    visits: u64,
    /// When to look for empty tiles next: at this many tiles, or this many visits.
    next_sweep: (usize, u64),
    /// When to sort the tiles next: at this many slots.
    next_sort: usize,
    pub budget: u64,
    pub tuning: Tuning,
}

impl TileStore {
    pub fn new(rule: Rule, enclosure: Option<Enclosure>, budget: u64, tuning: Tuning) -> Self {
        let mut schedule = Schedule::default();
        schedule.cover(1);
        Self {
            rule,
            tiles: TileSet::new(enclosure),
            schedule,
            wanted: Vec::new(),
            edits: FxHashMap::default(),
            clock: 0,
            long_visits: None,
            age_bound: 0,
            age_bytes: 0,
            visits: 0,
            next_sweep: (0, 0),
            next_sort: round::TILES_PER_THREAD,
            budget,
            tuning,
        }
    }

    pub fn rule(&self) -> Rule {
        self.rule
    }

    pub fn set_rule(&mut self, rule: Rule) {
        if rule != self.rule {
            self.rule = rule;
            self.long_visits = None;
        }
    }

    /// Changes the edges. No live cell may lie outside the new ones.
    pub fn set_enclosure(&mut self, enclosure: Option<Enclosure>) {
        // Who is awake is decided afresh, so every empty tile can go, and all outside are empty.
        self.edits.clear();
        self.wanted.clear();
        self.schedule = Schedule::default();
        self.schedule.cover(self.tiles.atlas.span());
        self.long_visits = None;
        self.sweep();
        self.tiles.atlas.set_shape(enclosure);
    }

    pub fn visits(&self) -> u64 {
        self.visits
    }

    pub fn tile_count(&self) -> u64 {
        self.tiles.atlas.count() as u64
    }

    /// The tile at `position`, made if it is absent.
    fn obtain(&mut self, position: Position) -> Result<usize, OverBudget> {
        let mut slot = self.tiles.atlas.find(position);
        if slot == ABSENT {
            self.check_tiles(self.tiles.atlas.count() as u128 + 1)?;
            slot = self.tiles.insert(position, self.clock);
            self.schedule.cover(self.tiles.atlas.span());
        }
        Ok(slot as usize)
    }

    /// New tiles lie at the end, and threads that share their neighbours would wait for each other.
    fn sort_if_grown(&mut self) {
        let TileSet { atlas, cells, next, stamps, frozen } = &mut self.tiles;
        if self.tuning.threads == 1 || atlas.span() < self.next_sort {
            return;
        }
        self.next_sort = atlas.span() + atlas.span() / 8;
        atlas.sort(|a, b| {
            cells.swap(a, b);
            next.swap(a, b);
            stamps.swap(a, b);
            frozen.swap(a, b);
            self.schedule.swap(a, b);
        });
    }

    /// Frees the empty sleepers. Done seldom, as a tile just left is often needed again.
    fn sweep(&mut self) {
        let idle =
            |&slot: &usize| !self.schedule.is_awake(slot) && self.tiles.cells[slot].is_empty();
        for slot in self.tiles.atlas.slots().filter(idle).collect::<Vec<_>>() {
            self.tiles.next[slot] = bits::Window::default();
            self.tiles.remove(slot);
        }
        self.count_age_bytes();
        let tiles = self.tiles.atlas.count();
        self.next_sweep = (tiles + tiles / 4 + 64, self.visits + 256 * (tiles as u64 + 64));
    }
}
