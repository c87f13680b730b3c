//! The highest age in a tile, without reading each.

use super::Stamps;
use super::low::LOW_BITS;
use crate::engine::tiles::bits::{Plane, Window};
use crate::engine::tiles::kernel::{Packed, any, load_plane, load_vectors, pack};
use crate::engine::vector::{Simd, each};

impl Stamps {
    /// Starts bringing into the cache what [`Self::oldest`] is likely to read.
    #[inline(always)]
    pub fn prefetch_for_oldest<S: Simd>(&self, simd: S, cells: &Window) {
        if self.eldest.among(cells).is_none() {
            self.prefetch(simd, true);
        }
    }

    /// The highest age among `cells`, which must not be empty.
    #[inline(always)]
    pub fn oldest<S: Simd>(&self, simd: S, cells: &Window, now: u64) -> u64 {
        let Some(low) = &self.low else {
            return self.age(0, 0, now);
        };
        if let Some(stamp) = self.eldest.among(cells) {
            return self.age_of(
                self.origin + (stamp >> LOW_BITS),
                stamp & ((1 << LOW_BITS) - 1),
                now,
            );
        }
        let (alive, recent) = (pack(load_vectors(simd, cells)), load_plane(simd, &low.recent));
        let mut oldest = 0;
        let mut folded = each!(3, |v| alive[v] & !recent[v]);
        if any(folded) {
            let mut epochs = 0;
            if let Some((sign, magnitude)) = self.high.split_last() {
                let negative = narrow(&mut folded, load_plane(simd, sign));
                epochs = least(&mut folded, magnitude, -i64::from(negative));
            }
            let low_bits = least(&mut folded, &low.bits, 0);
            oldest = self.age_of(self.origin + epochs, low_bits, now);
            if self.origin + epochs < self.epoch {
                self.eldest.set(folded, epochs.saturating_mul(1 << LOW_BITS) | low_bits);
                return oldest;
            }
        }
        let mut recent = each!(3, |v| alive[v] & recent[v]);
        if any(recent) {
            oldest = oldest.max(self.age_of(self.epoch, least(&mut recent, &low.bits, 0), now));
        }
        oldest
    }
}

/// Keeps the candidates in `preferred`, if there are any, and says whether there were.
#[inline(always)]
fn narrow<S: Simd>(candidates: &mut Packed<S>, preferred: Packed<S>) -> bool {
    let found = any(each!(3, |v| candidates[v] & preferred[v]));
    let keep_all = preferred[0].simd.all(!found);
    *candidates = each!(3, |v| candidates[v] & (preferred[v] | keep_all));
    found
}

/// Appends to `value` the least number that the candidates hold in `planes`.
#[inline(always)]
fn least<S: Simd>(candidates: &mut Packed<S>, planes: &[Plane], mut value: i64) -> i64 {
    for plane in planes.iter().rev() {
        let plane = load_plane(candidates[0].simd, plane);
        value = value << 1 | i64::from(!narrow(candidates, each!(3, |v| !plane[v])));
    }
    value
}
