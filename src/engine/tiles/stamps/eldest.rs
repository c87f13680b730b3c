//! A tile's memory of its oldest cell.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use crate::engine::tiles::bits::{Plane, Window};
use crate::engine::tiles::kernel::Packed;
use crate::engine::vector::{Simd, each};

/// The oldest cell, as it was last found. No other can pass it while it lives, so a picture of a
/// large world reads none of the planes.
///
/// From the lowest: 5 bits for its bit in a [`Plane`]'s word, 5 for the word, and 22 for its stamp
/// less the origin's. It is never a recent cell, so one that a visit makes recent has died.
#[derive(Default)]
pub struct Eldest(AtomicU32);

impl Clone for Eldest {
    fn clone(&self) -> Self {
        Self(self.0.load(Relaxed).into())
    }
}

impl Eldest {
    /// Its word, its bit and its stamp. If it is not known, that bit is in the halo, and so is dead.
    #[inline(always)]
    fn get(&self) -> (usize, usize, i64) {
        let bits = self.0.load(Relaxed);
        (bits as usize >> 5 & 31, bits as usize & 31, (bits as i32 >> 10).into())
    }

    /// Its stamp, unless it is dead.
    #[inline(always)]
    pub fn among(&self, cells: &Window) -> Option<i64> {
        let (word, bit, stamp) = self.get();
        (Plane::word_from(cells, word) >> bit & 1 == 1).then_some(stamp)
    }

    #[inline(always)]
    pub fn is_known(&mut self) -> bool {
        *self.0.get_mut() != 0
    }

    /// Takes one of `cells`, unless their stamp is too far from the origin to be held.
    #[inline(always)]
    pub fn set<S: Simd>(&self, cells: Packed<S>, stamp: i64) {
        let empty = each!(3, |v| cells[v].zero_lanes() << (8 * v));
        let word = (empty[0] | empty[1] | empty[2]).trailing_ones() as usize;
        let bit = each!(3, |v| cells[v].lanes()).as_flattened()[word].trailing_zeros();
        if let Ok(stamp) = i32::try_from(stamp.saturating_mul(1 << 10)) {
            self.0.store(stamp as u32 | (word as u32) << 5 | bit, Relaxed);
        }
    }

    #[inline(always)]
    pub fn forget_if_among(&mut self, recent: &Plane) {
        let (word, bit, _) = self.get();
        *self.0.get_mut() &= (recent.0[word] >> bit & 1).wrapping_sub(1);
    }
}
