//! Cells in bulk and in no order, for pictures, at a cost that goes by the pixels.

use std::num::NonZeroU8;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::ages::{Shades, UNIT_LEVEL};
use super::forest::{Id, Packing, eighths};
use super::meter::Meter;
use super::state::State;
use super::stepper::Stepper;
use crate::engine::bits::{low_bits, ones};
use crate::engine::extent::Extent;
use crate::engine::grid::States;
use crate::engine::summary::BlockSummary;

/// A *patch* is a node this many levels above a block, or else a leaf. Equal ones are summed once.
const PATCH_LEVELS: usize = 3;
/// Past this the patches are forgotten, or a picture with no two alike would hold all its cells.
const MOST_BLOCKS: usize = 1 << 20;

/// An occupied block, by its column and row in its patch.
#[derive(Clone, Copy)]
struct Block {
    column: u8,
    row: u8,
    state: u8,
    shade: u8,
    population: u32,
}

/// Here a node is two ids: of its cells, and of their shades.
struct Painter<'a> {
    stepper: &'a mut Stepper,
    shades: &'a mut Shades,
    live: States,
    extent: Extent,
    /// The level of a block.
    grain: usize,
    /// Where in `blocks` those of each patch lie.
    patches: FxHashMap<[Id; 2], Range<u32>>,
    blocks: Vec<Block>,
}

impl State {
    /// Gives the occupied squares of this side that touch `extent`, and perhaps a few more.
    pub fn blocks(
        &mut self,
        extent: Extent,
        side: u64,
        cap: u64,
        mut give: impl FnMut(BlockSummary),
    ) {
        Meter::unlimited(|meter| self.find_shades(extent, cap, meter));
        let (live, last, grain) = (self.live(), self.eras.len() - 1, side.ilog2() as usize);
        let (era, shades) = (&mut self.eras[last], &mut self.shades);
        let level = era.root.level.max(shades.root.level);
        let cells = era.stepper.forest.raised(era.root, level);
        let ids = [cells.id, shades.forest.raised(shades.root, level).id];
        let ages: [u64; 256] = std::array::from_fn(|shade| shades.age(shade as u8));
        // A root lies across the origin, where four pixels meet.
        let grain = grain.min(level - 1);
        let (stepper, patches, blocks) = (&mut era.stepper, FxHashMap::default(), Vec::new());
        let mut painter = Painter { stepper, shades, live, extent, grain, patches, blocks };
        painter.walk(level, ids, (cells.corner(), cells.corner()), &mut |(x, y), blocks| {
            for &Block { column, row, state, shade, population } in blocks {
                let (x, y) = (x + (i64::from(column) << grain), y + (i64::from(row) << grain));
                let oldest = if live.contains(state) { ages[usize::from(shade)] } else { 0 };
                give(BlockSummary { x, y, population, oldest, state });
            }
        });
    }
}

/// The state that stands for two. See [`BlockSummary::state`].
fn leading(live: States, a: u8, b: u8) -> u8 {
    let rank = |state: u8| if live.contains(state) { 512 - u16::from(state) } else { state.into() };
    if rank(a) >= rank(b) { a } else { b }
}

impl Painter<'_> {
    /// Gives the corner and the blocks of each patch of a node that is in view.
    fn walk(
        &mut self,
        level: usize,
        ids: [Id; 2],
        (x, y): (i64, i64),
        give: &mut impl FnMut((i64, i64), &[Block]),
    ) {
        let (last, view) = ((1 << level) - 1, self.extent);
        if x > view.right || y > view.bottom || x + last < view.left || y + last < view.top {
            return;
        }
        if level > self.stepper.forest.leaf_level().max(self.grain + PATCH_LEVELS) {
            for ((column, row), ids) in self.quarters(level, ids) {
                let [dx, dy] = [column, row].map(|half| (half as i64) << (level - 1));
                self.walk(level - 1, ids, (x + dx, y + dy), give);
            }
            return;
        }
        if self.blocks.len() > MOST_BLOCKS {
            self.patches.clear();
            self.blocks.clear();
        }
        let range = self.patches.get(&ids).cloned().unwrap_or_else(|| {
            let start = self.blocks.len() as u32;
            self.sum(level, ids, (0, 0));
            self.patches.entry(ids).or_insert(start..self.blocks.len() as u32).clone()
        });
        give((x, y), &self.blocks[range.start as usize..range.end as usize]);
    }

    /// Those that are occupied, with the column and row of each.
    fn quarters(
        &self,
        level: usize,
        [cells, shades]: [Id; 2],
    ) -> impl Iterator<Item = ((usize, usize), [Id; 2])> + use<> {
        let cells = self.stepper.forest.quarters(level, cells);
        let shades = self.shades.forest.quarters(level, shades);
        (0..4).filter(move |&i| cells[i] != 0).map(move |i| ((i % 2, i / 2), [cells[i], shades[i]]))
    }

    /// Adds the blocks of a node whose corner is so many cells into its patch.
    fn sum(&mut self, level: usize, ids @ [cells, shades]: [Id; 2], (x, y): (u64, u64)) {
        if level == self.grain {
            let ((population, state), shade) =
                (self.glance(level, cells), self.shades.highest(level, shades));
            self.add((x, y), population, state, shade);
        } else if level > self.stepper.forest.leaf_level() {
            for ((column, row), ids) in self.quarters(level, ids) {
                let [dx, dy] = [column, row].map(|half| (half as u64) << (level - 1));
                self.sum(level - 1, ids, (x + dx, y + dy));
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
    fn add(&mut self, (x, y): (u64, u64), population: u32, state: u8, shade: u8) {
        if population > 0 {
            let (column, row) = ((x >> self.grain) as u8, (y >> self.grain) as u8);
            self.blocks.push(Block { column, row, state, shade, population });
        }
    }

    /// A leaf of bits in blocks of 8 or 16 cells, each with the highest shade in its unit.
    fn coarse_bits(&mut self, leaf: Id, shades: Id, (x, y): (u64, u64)) {
        let counts = eighths(self.stepper.forest.leaf(leaf));
        for (unit, shades) in
            self.shades.forest.quarters(UNIT_LEVEL + 1, shades).into_iter().enumerate()
        {
            let (column, row) = (unit % 2 * 2, unit / 2 * 2);
            let blocks = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(dx, dy)| (column + dx, row + dy));
            let corner =
                |(column, row): (usize, usize)| (x + 8 * column as u64, y + 8 * row as u64);
            let populations = blocks.map(|(column, row)| u32::from(counts[row][column]));
            let shade = self.shades.highest(UNIT_LEVEL, shades);
            if self.grain == UNIT_LEVEL {
                self.add(corner(blocks[0]), populations.iter().sum(), 1, shade);
            } else {
                (0..4).for_each(|i| self.add(corner(blocks[i]), populations[i], 1, shade));
            }
        }
    }

    /// The 16 x 16 cells at (`left`, `top`) in the leaf at (`x`, `y`), with the leaf of their shades.
    fn unit(&mut self, leaf: Id, shades: Id, (left, top): (usize, usize), (x, y): (u64, u64)) {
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
                let corner = (x + (left + first) as u64, y + (top + band * side) as u64);
                self.add(corner, population, state, shade);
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
