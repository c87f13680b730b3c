//! Cells in bulk and in no order, for pictures, at a cost that goes by the pixels.

use std::num::NonZeroU8;

use super::ages::{Shades, UNIT_LEVEL};
use super::forest::{Id, Packing, eighths};
use super::meter::Meter;
use super::state::State;
use super::stepper::Stepper;
use crate::engine::bits::{low_bits, ones};
use crate::engine::extent::Extent;
use crate::engine::grid::States;
use crate::engine::summary::BlockSummary;

struct Painter<'a, F> {
    stepper: &'a mut Stepper,
    shades: &'a mut Shades,
    live: States,
    extent: Extent,
    /// The level of a block.
    grain: usize,
    block: F,
}

impl State {
    /// Gives the occupied squares of this side that touch `extent`, and perhaps a few more.
    pub fn blocks(&mut self, extent: Extent, side: u64, cap: u64, block: impl FnMut(BlockSummary)) {
        Meter::unlimited(|meter| self.find_shades(extent, cap, meter));
        let (live, last, grain) = (self.live(), self.eras.len() - 1, side.ilog2() as usize);
        let (era, shades) = (&mut self.eras[last], &mut self.shades);
        let level = era.root.level.max(shades.root.level);
        let cells = era.stepper.forest.raised(era.root, level);
        let ids = [cells.id, shades.forest.raised(shades.root, level).id];
        // A root lies across the origin, where four pixels meet.
        let grain = grain.min(level - 1);
        let mut painter = Painter { stepper: &mut era.stepper, shades, live, extent, grain, block };
        painter.node(level, ids, cells.corner(), cells.corner());
    }
}

/// The state that stands for two. See [`BlockSummary::state`].
fn leading(live: States, a: u8, b: u8) -> u8 {
    let rank = |state: u8| if live.contains(state) { 512 - u16::from(state) } else { state.into() };
    if rank(a) >= rank(b) { a } else { b }
}

impl<F: FnMut(BlockSummary)> Painter<'_, F> {
    /// The ids are of the cells and of their shades.
    fn node(&mut self, level: usize, [cells, shades]: [Id; 2], x: i64, y: i64) {
        let (last, view) = ((1 << level) - 1, self.extent);
        if x > view.right || y > view.bottom || x + last < view.left || y + last < view.top {
            return;
        }
        if level == self.grain {
            let ((population, state), shade) =
                (self.glance(level, cells), self.shades.highest(level, shades));
            self.give((x, y), population, state, shade);
        } else if level > self.stepper.forest.leaf_level() {
            let cells = self.stepper.forest.quarters(level, cells);
            let (shades, half) = (self.shades.forest.quarters(level, shades), 1 << (level - 1));
            for index in (0..4).filter(|&index| cells[index] != 0) {
                let (x, y) = (x + index as i64 % 2 * half, y + index as i64 / 2 * half);
                self.node(level - 1, [cells[index], shades[index]], x, y);
            }
        } else if self.stepper.forest.packing == Packing::Bytes {
            self.unit(cells, shades, (0, 0), (x, y));
        } else if self.grain >= 3 {
            self.coarse_bits(cells, shades, (x, y));
        } else {
            for (index, shades) in
                self.shades.forest.quarters(level, shades).into_iter().enumerate()
            {
                self.unit(cells, shades, (index % 2 * 16, index / 2 * 16), (x, y));
            }
        }
    }

    #[inline]
    fn give(&mut self, (x, y): (i64, i64), population: u32, state: u8, shade: u8) {
        if population > 0 {
            let oldest = if self.live.contains(state) { self.shades.age(shade) } else { 0 };
            (self.block)(BlockSummary { x, y, population, oldest, state });
        }
    }

    /// A leaf of bits in blocks of 8 or 16 cells, each with the highest shade in its unit.
    fn coarse_bits(&mut self, leaf: Id, shades: Id, (x, y): (i64, i64)) {
        let counts = eighths(self.stepper.forest.leaf(leaf));
        for (unit, shades) in
            self.shades.forest.quarters(UNIT_LEVEL + 1, shades).into_iter().enumerate()
        {
            let (column, row) = (unit % 2 * 2, unit / 2 * 2);
            let blocks = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(dx, dy)| (column + dx, row + dy));
            let corner =
                |(column, row): (usize, usize)| (x + 8 * column as i64, y + 8 * row as i64);
            let populations = blocks.map(|(column, row)| u32::from(counts[row][column]));
            let shade = self.shades.highest(UNIT_LEVEL, shades);
            if self.grain == UNIT_LEVEL {
                self.give(corner(blocks[0]), populations.iter().sum(), 1, shade);
            } else {
                (0..4).for_each(|i| self.give(corner(blocks[i]), populations[i], 1, shade));
            }
        }
    }

    /// The 16 x 16 cells at (`left`, `top`) in the leaf at (`x`, `y`), with the leaf of their shades.
    fn unit(&mut self, leaf: Id, shades: Id, (left, top): (usize, usize), (x, y): (i64, i64)) {
        let (packing, side) = (self.stepper.forest.packing, 1 << self.grain);
        let cells = self.stepper.forest.leaf(leaf);
        let rows: [u16; 16] = std::array::from_fn(|row| {
            (packing.row(cells, top + row, States::OCCUPIED) >> left) as u16
        });
        for (band, rows) in rows.chunks_exact(side).enumerate() {
            let mut columns = u64::from(rows.iter().fold(0, |any, row| any | row));
            if columns == 0 {
                continue;
            }
            let mut highest = [0; 16];
            for row in &self.shades.forest.leaf(shades).as_chunks::<16>().0[band * side..][..side] {
                highest = std::array::from_fn(|column| row[column].max(highest[column]));
            }
            while columns != 0 {
                let first = columns.trailing_zeros() as usize & !(side - 1);
                let wanted = low_bits(side as u32) << first;
                columns &= !wanted;
                let population = rows.iter().map(|&row| (row & wanted as u16).count_ones()).sum();
                let mut state = u8::from(packing == Packing::Bits);
                if packing == Packing::Bytes {
                    let cells = self.stepper.forest.leaf(leaf);
                    for (row, &bits) in (band * side..).zip(rows) {
                        let states =
                            ones(u64::from(bits) & wanted).map(|column| cells[16 * row + column]);
                        state = states.fold(state, |a, b| leading(self.live, a, b));
                    }
                }
                let shade = highest[first..][..side].iter().copied().fold(0, u8::max);
                self.give(
                    (x + (left + first) as i64, y + (top + band * side) as i64),
                    population,
                    state,
                    shade,
                );
            }
        }
    }

    /// A node's population, which saturates, and its leading state.
    fn glance(&mut self, level: usize, id: Id) -> (u32, u8) {
        if let Some((population, state)) = self.stepper.recollections.glances.get(level, id) {
            return (population, state.get());
        }
        let (forest, live) = (&self.stepper.forest, self.live);
        let add = |all: (u32, u8), more: (u32, u8)| {
            (all.0.saturating_add(more.0), leading(live, all.1, more.1))
        };
        let (population, state) = if level == forest.leaf_level() && forest.packing == Packing::Bits
        {
            (forest.packing.count(forest.leaf(id), live), u8::from(id != 0))
        } else if level == forest.leaf_level() {
            forest.packing.cells(forest.leaf(id)).map(|(_, _, state)| (1, state)).fold((0, 0), add)
        } else {
            let quarters = forest.quarters(level, id).into_iter().filter(|&id| id != 0);
            quarters.map(|id| self.glance(level - 1, id)).fold((0, 0), add)
        };
        if let Some(state) = NonZeroU8::new(state) {
            self.stepper.recollections.glances.set(level, id, (population, state));
        }
        (population, state)
    }
}
