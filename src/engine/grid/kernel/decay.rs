//! Generations: a two-state rule whose cells take some generations to die.

use super::contract::BlockRule;
use crate::engine::vector::{Simd, Vector, each};

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Decay<B> {
    /// Run on the cells in state 1.
    pub base: B,
    pub last_state: u8,
}

impl<B: BlockRule> BlockRule for Decay<B> {
    #[inline(always)]
    fn summarize<S: Simd>(&self, row: [Vector<S>; 3]) -> Vector<S> {
        let one = row[1].simd.splat_byte(1);
        self.base.summarize(each!(3, |x| row[x].where_equal(one) & one))
    }

    #[inline(always)]
    fn next<S: Simd>(&self, rows: [Vector<S>; 3], own: Vector<S>) -> Vector<S> {
        let one = own.simd.splat_byte(1);
        // A decaying cell is run as a live one, and the answer ignored.
        let occupied = own.min_bytes(one);
        let is_on = (self.base.next(rows, occupied) & occupied.where_equal(own)).where_equal(one);
        let goes_on = !own.where_equal(own.simd.splat_byte(self.last_state));
        is_on.choose(one, (own & goes_on).plus(occupied & goes_on))
    }
}
