//! How a chunk's 32 x 32 cells lie in memory.

use std::hash::{Hash, Hasher};

use crate::engine::position;
use crate::engine::vector::{Simd, Vector, each};
use crate::rule::Rule;

/// Cells along a chunk's side: a row is one vector.
pub const SIDE: usize = 32;

pub type Position = position::Position<SIDE>;
/// A bit for each cell of a chunk, by rows, lowest bit leftmost.
pub type Mask = [u32; SIDE];

/// The states that have any of some bits.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct States {
    pub bits: u8,
}

impl States {
    pub const OCCUPIED: Self = Self { bits: u8::MAX };
    const ODD: Self = Self { bits: 1 };

    pub fn live_under(rule: Rule) -> Self {
        if rule.has_marks() { Self::ODD } else { Self::OCCUPIED }
    }

    /// With the bits of a state that count when cells are compared.
    pub fn compared_under(rule: Rule) -> Self {
        if rule.keeps_history() { Self::ODD } else { Self::OCCUPIED }
    }

    #[inline(always)]
    pub fn contains(self, state: u8) -> bool {
        state & self.bits != 0
    }

    /// A row with only those bits left.
    #[inline(always)]
    pub fn pick<S: Simd>(self, row: Vector<S>) -> Vector<S> {
        row & row.simd.splat_byte(self.bits)
    }
}

/// A byte for each cell of a chunk, by rows.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(align(64))]
pub struct Sheet(pub [[u8; SIDE]; SIDE]);

/// In one piece, which is several times quicker than by rows.
impl Hash for Sheet {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write(self.0.as_flattened());
    }
}

impl Sheet {
    pub const EMPTY: Self = Self([[0; SIDE]; SIDE]);

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|row| *row == [0; SIDE])
    }

    /// The cells of a row that are in one of `states`.
    #[inline(always)]
    pub fn among_in<S: Simd>(&self, simd: S, states: States, row: usize) -> u32 {
        states.pick(simd.load_bytes(&self.0[row])).nonzero_bytes()
    }

    #[inline(always)]
    pub fn among<S: Simd>(&self, simd: S, states: States) -> Mask {
        let mut among = [0; SIDE];
        for (row, among) in among.iter_mut().enumerate() {
            *among = self.among_in(simd, states, row);
        }
        among
    }

    /// The live cells of a row that are in the same state in `other`.
    #[inline(always)]
    pub fn steady_in<S: Simd>(&self, simd: S, live: States, other: &Self, row: usize) -> u32 {
        let same = simd.load_bytes(&self.0[row]).where_equal(simd.load_bytes(&other.0[row]));
        same.top_bits() & self.among_in(simd, live, row)
    }

    #[inline(always)]
    pub fn steady<S: Simd>(&self, simd: S, live: States, other: &Self) -> Mask {
        let mut steady = [0; SIDE];
        for (row, steady) in steady.iter_mut().enumerate() {
            *steady = self.steady_in(simd, live, other, row);
        }
        steady
    }
}

/// A row of a mask as bytes, all ones for each cell that it has.
#[inline(always)]
pub fn as_bytes<S: Simd>(simd: S, cells: u32) -> Vector<S> {
    // For each cell, which byte of `cells` holds it, and which bit of that.
    let bytes = simd.load(each!(8, |lane| 0x0101_0101 * (lane as u32 / 2)));
    let places = simd.load(each!(8, |lane| 0x0804_0201 << (lane % 2 * 4)));
    (bytes.index_16(&u128::from(cells).to_le_bytes()) & places).where_equal(places)
}

#[inline(always)]
pub fn count(mask: &Mask) -> u32 {
    let mut cells = 0;
    for row in mask {
        cells += row.count_ones();
    }
    cells
}

/// The cells of a mask, numbered in reading order.
#[inline(always)]
pub fn cells_of(mask: &Mask) -> Cells<'_> {
    Cells { mask, next_row: 0, bits: 0 }
}

pub struct Cells<'a> {
    mask: &'a Mask,
    next_row: usize,
    /// Two rows at a time, as the end of each is a mispredicted branch.
    bits: u64,
}

impl Iterator for Cells<'_> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        while self.bits == 0 {
            let &[even, odd] = self.mask.as_chunks().0.get(self.next_row / 2)?;
            self.bits = u64::from(even) | u64::from(odd) << 32;
            self.next_row += 2;
        }
        let cell = (self.next_row - 2) * SIDE + self.bits.trailing_zeros() as usize;
        self.bits &= self.bits - 1;
        Some(cell)
    }
}
