//! Rules of two states. The kernels of other rules run these on the cells that they count.

use super::contract::BlockRule;
use crate::engine::vector::{Simd, Vector};
use crate::rule::CENTRE;

/// Any two-state rule: a byte for each six cells above and level, and in it a bit for those below.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ByBlock([u8; 64]);

impl ByBlock {
    pub fn new(next: impl Fn(u16) -> bool) -> Self {
        let byte = |six: u16| {
            (0..8).fold(0, |byte, below| byte | u8::from(next(six << 3 | below)) << below)
        };
        Self(std::array::from_fn(|six| byte(six as u16)))
    }

    #[inline]
    pub fn gives_life(&self, block: u16) -> bool {
        self.0[usize::from(block >> 3)] >> (block & 7) & 1 == 1
    }
}

impl BlockRule for ByBlock {
    #[inline(always)]
    fn summarize<S: Simd>(&self, [west, own, east]: [Vector<S>; 3]) -> Vector<S> {
        let pair = west.plus(west).plus(own);
        pair.plus(pair).plus(east)
    }

    #[inline(always)]
    fn next<S: Simd>(&self, [above, level, below]: [Vector<S>; 3], own: Vector<S>) -> Vector<S> {
        const BITS: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0];
        let outcomes = (above << 3 | level).index_64(&self.0);
        (outcomes & below.index_16(&BITS)).min_bytes(own.simd.splat_byte(1))
    }
}

/// A two-state rule that only counts: for each population of the block, a bit for birth and then
/// one for survival.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ByCount([u8; 16]);

impl ByCount {
    /// `None` if the rule does more than count.
    pub fn new(next: impl Fn(u16) -> bool) -> Option<Self> {
        let place = |block: u16| (block.count_ones() as usize, 1 << u8::from(block & CENTRE != 0));
        let (mut table, mut dying) = ([0; 16], [0; 16]);
        for block in 0..512 {
            let (population, bit) = place(block);
            (if next(block) { &mut table } else { &mut dying })[population] |= bit;
        }
        (u128::from_ne_bytes(table) & u128::from_ne_bytes(dying) == 0).then_some(Self(table))
    }
}

impl BlockRule for ByCount {
    #[inline(always)]
    fn summarize<S: Simd>(&self, [west, own, east]: [Vector<S>; 3]) -> Vector<S> {
        west.plus(own).plus(east)
    }

    #[inline(always)]
    fn next<S: Simd>(&self, [above, level, below]: [Vector<S>; 3], own: Vector<S>) -> Vector<S> {
        let (outcomes, one) =
            (above.plus(level).plus(below).index_16(&self.0), own.simd.splat_byte(1));
        (outcomes & own.plus(one)).min_bytes(one)
    }
}
