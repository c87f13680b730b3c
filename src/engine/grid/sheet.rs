//! How a chunk's 32 x 32 cells lie in memory.

use crate::engine::position;
use crate::engine::vector::Simd;

/// Cells along a chunk's side: a row is one vector.
pub const SIDE: usize = 32;

pub type Position = position::Position<SIDE>;
/// A bit for each cell of a chunk, by rows, lowest bit leftmost.
pub type Mask = [u32; SIDE];

/// A byte for each cell of a chunk, by rows.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(align(64))]
pub struct Sheet(pub [[u8; SIDE]; SIDE]);

impl Sheet {
    pub const EMPTY: Self = Self([[0; SIDE]; SIDE]);

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|row| *row == [0; SIDE])
    }

    /// The cells of a row that are not in state 0.
    #[inline(always)]
    pub fn live_in<S: Simd>(&self, simd: S, row: usize) -> u32 {
        simd.load_bytes(&self.0[row]).nonzero_bytes()
    }

    #[inline(always)]
    pub fn live<S: Simd>(&self, simd: S) -> Mask {
        let mut live = [0; SIDE];
        for (row, live) in live.iter_mut().enumerate() {
            *live = self.live_in(simd, row);
        }
        live
    }

    /// The live cells of a row that are in the same state in `other`.
    #[inline(always)]
    pub fn steady_in<S: Simd>(&self, simd: S, other: &Self, row: usize) -> u32 {
        let same = simd.load_bytes(&self.0[row]).where_equal(simd.load_bytes(&other.0[row]));
        same.top_bits() & self.live_in(simd, row)
    }

    #[inline(always)]
    pub fn steady<S: Simd>(&self, simd: S, other: &Self) -> Mask {
        let mut steady = [0; SIDE];
        for (row, steady) in steady.iter_mut().enumerate() {
            *steady = self.steady_in(simd, other, row);
        }
        steady
    }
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
