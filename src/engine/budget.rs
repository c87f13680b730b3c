//! What the tiles cost, against the memory budget.
//!
//! A tile has a fixed price, and the planes that hold its older ages are counted as they are found
//! at each sweep. They are not foretold from the oldest age: a world at rest grows old at no cost,
//! and would then be refused when it is read back. So whatever fitted a budget can be written
//! into an empty world that has the same one.

use rustc_hash::FxHashMap;

use super::Engine;
use super::bits::SIDE;
use super::memory::OverBudget;
use super::shape::Position;
use super::stamps::Stamps;
use super::tiles::Tiles;

/// Measures the room that cells would take, in far less memory than they would.
#[derive(Default)]
pub struct Footprint {
    /// The tiles that hold a cell, a bit each, in strips of 64.
    strips: FxHashMap<Position, u64>,
    tiles: u128,
}

impl Footprint {
    /// Adds the cells of row `y` from `first_x` to `last_x`. It takes time by their number.
    pub fn add(&mut self, first_x: i64, last_x: i64, y: i64) {
        let (first, last) = (Position::of_cell(first_x, y).0, Position::of_cell(last_x, y).0);
        for strip in first.x >> 6..=last.x >> 6 {
            let low = (first.x - strip * 64).max(0);
            let high = (last.x - strip * 64).min(63);
            let touched = (u64::MAX << low) & (u64::MAX >> (63 - high));
            let known = self.strips.entry(Position { x: strip, ..first }).or_default();
            self.tiles += u128::from((touched & !*known).count_ones());
            *known |= touched;
        }
    }

    /// That of one row of this many cells, at the least.
    pub fn of_row(cells: u64) -> Self {
        Self { tiles: (cells / SIDE as u64).into(), ..Self::default() }
    }
}

impl Engine {
    /// The most that the tiles can hold. Slots that a sweep has emptied are still held.
    pub fn memory_used(&self) -> u64 {
        (self.tiles.span() as u64 - 1) * (Tiles::BYTES + Stamps::bytes(self.age_bound))
    }

    /// Roughly what freezing takes when no tile can be shared.
    pub fn frozen_bytes(&self) -> u64 {
        const TYPICAL_FROZEN_TILE: u64 = 300;
        self.tile_count() * TYPICAL_FROZEN_TILE
    }

    pub fn check_footprint(&self, footprint: &Footprint) -> Result<(), OverBudget> {
        self.check_tiles(footprint.tiles)
    }

    /// Fails unless this many tiles fit the budget, beside the ages at the last count.
    pub(super) fn check_tiles(&self, tiles: u128) -> Result<(), OverBudget> {
        let fixed = tiles.saturating_mul((Tiles::BYTES + Stamps::FIXED_BYTES).into());
        if fixed.saturating_add(self.age_bytes.into()) > self.budget.into() {
            return Err(OverBudget);
        }
        Ok(())
    }

    pub(super) fn count_age_bytes(&mut self) {
        self.age_bytes = self.tiles.slots().map(|slot| self.tiles.stamps[slot].high_bytes()).sum();
    }

    /// Fails unless tiles that cover this many cells fit the budget.
    pub fn check_area(&self, cells: u128) -> Result<(), OverBudget> {
        self.check_tiles(cells.div_ceil((SIDE * SIDE) as u128))
    }
}
