//! The tile engine behind [`World`](crate::World), which alone uses it.
//!
//! Cells live in a sparse set of 24 x 24 tiles. A *visit* runs one tile with a halo of its
//! neighbours' cells, and a *round* visits every tile that is awake. A long visit runs four
//! generations, from a clock that is a multiple of four; a short one runs one.
#![expect(
    clippy::inline_always,
    reason = "code gets the vector instructions chosen at run time only where it is inlined"
)]

mod bits;
mod blocks;
mod budget;
mod extent;
mod kernel;
mod memory;
mod read;
mod round;
mod schedule;
mod seam;
mod shape;
mod snapshot;
mod stamps;
mod step;
mod tiles;
mod tuning;
mod turnover;
mod write;

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

pub use bits::{low_bits, ones};
pub use blocks::BlockSummary;
pub use budget::Footprint;
pub use extent::Extent;
pub use memory::{MemoryCounter, OverBudget};
pub use shape::Enclosure;
pub use snapshot::Frozen;
pub use tuning::{Tuning, VectorLevel};
pub use turnover::{Turnover, TurnoverCounter};

use crate::rule::Rule;
use schedule::{Disturbance, Schedule};
use shape::Position;
use tiles::{ABSENT, Slot, Tiles};

/// What takes a look at every tile, kept until a cell changes.
#[derive(Clone, Default)]
struct Totals {
    population: OnceLock<u64>,
    bounds: OnceLock<Option<Extent>>,
}

#[derive(Clone)]
pub struct Engine {
    rule: Rule,
    tiles: Tiles,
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
    totals: Totals,
    pub budget: u64,
    pub tuning: Tuning,
}

impl Engine {
    pub fn new(rule: Rule, enclosure: Option<Enclosure>, budget: u64, tuning: Tuning) -> Self {
        let mut schedule = Schedule::default();
        schedule.cover(1);
        Self {
            rule,
            tiles: Tiles::new(enclosure),
            schedule,
            wanted: Vec::new(),
            edits: FxHashMap::default(),
            clock: 0,
            long_visits: None,
            age_bound: 0,
            age_bytes: 0,
            visits: 0,
            next_sweep: (0, 0),
            totals: Totals::default(),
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
        self.schedule.cover(self.tiles.span());
        self.long_visits = None;
        self.sweep();
        let atlas = &mut self.tiles.atlas;
        atlas.enclosure = enclosure;
        for (links, &position) in atlas.links.iter_mut().zip(&atlas.positions) {
            links.at_edge = enclosure.is_some_and(|enclosure| enclosure.cuts(position));
        }
    }

    pub fn visits(&self) -> u64 {
        self.visits
    }

    pub fn tile_count(&self) -> u64 {
        self.tiles.count() as u64
    }

    /// The tile at `position`, made if it is absent.
    fn obtain(&mut self, position: Position) -> Result<usize, OverBudget> {
        let mut slot = self.tiles.atlas.find(position);
        if slot == ABSENT {
            self.check_tiles(self.tiles.count() as u128 + 1)?;
            slot = self.tiles.insert(position, self.clock);
            self.schedule.cover(self.tiles.span());
        }
        Ok(slot as usize)
    }

    /// Frees the empty sleepers. Done seldom, as a tile just left is often needed again.
    fn sweep(&mut self) {
        let idle =
            |&slot: &usize| !self.schedule.is_awake(slot) && self.tiles.cells[slot].is_empty();
        for slot in self.tiles.slots().filter(idle).collect::<Vec<_>>() {
            self.tiles.next[slot] = bits::Window::default();
            self.tiles.remove(slot);
        }
        self.count_age_bytes();
        let tiles = self.tiles.count();
        self.next_sweep = (tiles + tiles / 4 + 64, self.visits + 256 * (tiles as u64 + 64));
    }
}
