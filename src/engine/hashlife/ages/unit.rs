//! The cells of one unit, and their ages.

use crate::engine::bits::{low_bits, ones};
use crate::engine::grid::{Mask, States};
use crate::engine::hashlife::forest::{Forest, Root};

pub const UNIT_LEVEL: usize = 4;

/// A unit's column and row.
pub type Place = (i64, i64);

/// The unit of a cell, and the cell's number in it, in reading order.
pub fn locate(x: i64, y: i64) -> (Place, usize) {
    ((x >> UNIT_LEVEL, y >> UNIT_LEVEL), (y as usize % 16) * 16 + x as usize % 16)
}

/// Some of a unit's cells, a bit for each number.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Cells(pub [u64; 4]);

impl Cells {
    pub const ALL: Self = Self([u64::MAX; 4]);

    pub fn only(cell: usize) -> Self {
        Self(std::array::from_fn(|word| u64::from(word == cell / 64) << (cell % 64)))
    }

    fn of_rows(row: impl Fn(usize) -> u32) -> Self {
        let word =
            |first| (first..first + 4).rfold(0, |word, y| word << 16 | u64::from(row(y) as u16));
        Self([0, 4, 8, 12].map(word))
    }

    /// Those of the unit in this column and row of a mask.
    pub fn of_mask(mask: &Mask, (x, y): (usize, usize)) -> Self {
        Self::of_rows(|row| mask[16 * y + row] >> (16 * x))
    }

    /// Those of a unit of a leaf that are in one of `states`.
    pub fn of_leaf(forest: &Forest, leaf: &[u8], (x, y): Place, states: States) -> Self {
        let [left, top] = [x, y].map(|unit| (unit << UNIT_LEVEL) as usize % forest.packing.side());
        Self::of_rows(|row| forest.packing.row(leaf, top + row, states) >> left)
    }

    pub fn of_tree(forest: &Forest, root: Root, (x, y): Place, states: States) -> Self {
        let leaf = forest.leaf_at(root, x << UNIT_LEVEL, y << UNIT_LEVEL);
        Self::of_leaf(forest, leaf, (x, y), states)
    }

    pub fn is_empty(self) -> bool {
        self.0 == [0; 4]
    }

    pub fn has(self, cell: usize) -> bool {
        self.0[cell / 64] >> (cell % 64) & 1 == 1
    }

    pub fn within(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }

    pub fn without(self, other: Self) -> Self {
        self.within(Self(other.0.map(|word| !word)))
    }

    pub fn numbers(self) -> impl Iterator<Item = usize> {
        (0..4).flat_map(move |word| ones(self.0[word]).map(move |bit| 64 * word + bit))
    }

    fn count_before(self, cell: usize) -> usize {
        let before = |word: usize| self.0[word] & low_bits(cell.saturating_sub(64 * word) as u32);
        (0..4).map(|word| before(word).count_ones() as usize).sum()
    }
}

/// The ages of those of a unit's cells that are not newborn.
#[derive(Clone, Default)]
pub struct UnitAges {
    pub cells: Cells,
    /// In the order of the cells.
    ages: Vec<u64>,
}

impl UnitAges {
    pub fn get(&self, cell: usize) -> u64 {
        if self.cells.has(cell) { self.ages[self.cells.count_before(cell)] } else { 1 }
    }

    pub fn set(&mut self, cell: usize, age: u64) {
        let index = self.cells.count_before(cell);
        match (self.cells.has(cell), age > 1) {
            (true, true) => return self.ages[index] = age,
            (false, false) => return,
            (true, false) => drop(self.ages.remove(index)),
            (false, true) => self.ages.insert(index, age),
        }
        self.cells.0[cell / 64] ^= 1 << (cell % 64);
    }

    /// Each cell's number and age.
    pub fn iter(&self) -> impl Iterator<Item = (usize, u64)> {
        self.cells.numbers().zip(self.ages.iter().copied())
    }

    pub fn bytes(&self) -> u64 {
        (2 * size_of::<(Place, Self)>() + self.ages.capacity() * size_of::<u64>()) as u64
    }
}
