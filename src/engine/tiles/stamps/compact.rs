//! Stamps at rest. Most of a plane is noise under dead cells, so only the live cells' bits are
//! kept: about a tenth of the size.

use super::{LOW_BITS, Stamps};
use crate::engine::bits::ones;
use crate::engine::tiles::bits::Plane;
use crate::engine::vector::Simd;

pub struct Compact {
    origin: i64,
    epoch: i64,
    pub clock: u64,
    /// For each pair of words that has live cells, their bits in each plane in turn. It is empty
    /// if the cells share one stamp.
    bits: Box<[u64]>,
    high_planes: u8,
    shared: u8,
    repeats: bool,
}

/// A bit for each pair of words that has live cells.
#[inline(always)]
fn occupied(cells: &Plane) -> u64 {
    (0..Plane::PAIRS).fold(0, |all, pair| all | u64::from(cells.pair(pair) != 0) << pair)
}

impl Compact {
    pub fn heap_bytes(&self) -> usize {
        size_of_val(&*self.bits)
    }

    #[inline(always)]
    pub fn prefetch<S: Simd>(&self, simd: S) {
        simd.prefetch(&*self.bits);
    }

    #[inline(always)]
    pub fn of<S: Simd>(simd: S, stamps: &Stamps, cells: &Plane) -> Self {
        let mut bits = Vec::new();
        if let Some(low) = &stamps.low {
            let population: u32 = (0..Plane::PAIRS).map(|pair| cells.pair(pair).count_ones()).sum();
            bits.reserve_exact(population as usize * (LOW_BITS + 1 + stamps.high.len()) / 64 + 1);
            let (mut pending, mut filled) = (0, 0);
            for pair in ones(occupied(cells)) {
                let (alive, count) = (cells.pair(pair), cells.pair(pair).count_ones());
                for planes in [&low.bits, std::slice::from_ref(&low.recent), &stamps.high] {
                    for plane in planes {
                        let more = simd.extract_bits(plane.pair(pair), alive);
                        pending |= more << filled;
                        filled += count;
                        if filled >= 64 {
                            bits.push(pending);
                            filled -= 64;
                            pending = more >> (count - filled);
                        }
                    }
                }
            }
            bits.push(pending);
        }
        let Stamps { origin, epoch, clock, shared, repeats, .. } = *stamps;
        let high_planes = stamps.high.len() as u8;
        Self { origin, epoch, clock, bits: bits.into(), high_planes, shared, repeats }
    }

    /// Makes `stamps` what they were, in the planes that they have already if that can be.
    #[inline(always)]
    pub fn restore<S: Simd>(&self, simd: S, stamps: &mut Stamps, cells: &Plane) {
        let Self { origin, epoch, clock, shared, repeats, .. } = *self;
        let (low, mut high) = (stamps.low.take(), std::mem::take(&mut stamps.high));
        *stamps = Stamps { origin, epoch, shared, clock, repeats, ..Stamps::default() };
        if self.bits.is_empty() {
            return;
        }
        let low = stamps.low.insert(low.unwrap_or_else(|| Stamps::unshare(0)));
        high.truncate(self.high_planes.into());
        if high.len() < self.high_planes.into() {
            Stamps::widen(&mut high, self.high_planes.into());
        }
        let mut at = 0;
        for pair in ones(occupied(cells)) {
            let (alive, count) = (cells.pair(pair), cells.pair(pair).count_ones());
            for planes in [&mut low.bits, std::slice::from_mut(&mut low.recent), &mut high] {
                for plane in planes {
                    let (first, last) = (self.bits[at / 64], self.bits[(at + count as usize) / 64]);
                    let next = ((u128::from(last) << 64 | u128::from(first)) >> (at % 64)) as u64;
                    plane.set_pair(pair, simd.deposit_bits(next, alive));
                    at += count as usize;
                }
            }
        }
        stamps.high = high;
    }
}
