//! The vectors of 64-bit Arm.
#![allow(unsafe_code)]
#![allow(
    clippy::missing_transmute_annotations,
    clippy::useless_transmute,
    reason = "each intrinsic names the type of its lanes, and may name bytes"
)]

#[allow(clippy::wildcard_imports, reason = "the intrinsics' names are their own namespace")]
use std::arch::aarch64::*;
use std::arch::{asm, is_aarch64_feature_detected};
use std::mem::transmute;

use super::each::each;
use super::gates::{Gates, methods, safely};
use super::portable::Portable;
use super::simd::Simd;
use super::wide::Narrow;

/// NEON, whose registers hold half a vector each.
#[derive(Clone, Copy, Debug)]
pub struct Neon(());

impl Neon {
    /// The only way to make one.
    pub fn detect() -> Option<Self> {
        (cfg!(target_endian = "little") && is_aarch64_feature_detected!("neon")).then_some(Self(()))
    }
}

type Halves = [uint8x16_t; 2];

/// Starts bringing a line into the cache.
#[inline(always)]
pub fn prefetch<T>(address: *const T) {
    // SAFETY: every 64-bit Arm processor has it, and it reads nothing and cannot fault.
    unsafe {
        asm!("prfm pldl1keep, [{}]", in(reg) address, options(nostack, preserves_flags, readonly));
    }
}

macro_rules! detected {
    ($body:expr) => {{
        // SAFETY: these methods take a `Neon`, which exists only if the processor has it. The
        // transmutes are between types of one size that allow any bit pattern.
        unsafe { $body }
    }};
}

/// Calls an intrinsic on each half of some vectors, whatever it takes their lanes to be.
macro_rules! halves {
    ($intrinsic:ident($($vector:expr),* $(; $same:expr)?)) => {
        each!(2, |half| transmute::<_, uint8x16_t>($intrinsic($(transmute($vector[half])),* $(, $same)?)))
    };
}

impl Gates for Neon {
    type Raw = Halves;

    methods! { detected:
        fn fill(lane: u32) -> Halves = transmute([lane; 8]);
        fn and(a: Halves, b: Halves) -> Halves = halves!(vandq_u8(a, b));
        fn or(a: Halves, b: Halves) -> Halves = halves!(vorrq_u8(a, b));
        fn xor(a: Halves, b: Halves) -> Halves = halves!(veorq_u8(a, b));
        fn shift_left(a: Halves, bits: u32) -> Halves =
            halves!(vshlq_u32(a; vdupq_n_s32(bits as i32)));
        fn shift_right(a: Halves, bits: u32) -> Halves =
            halves!(vshlq_u32(a; vdupq_n_s32(-(bits as i32))));
        fn shift_pairs_left(a: Halves, bits: u32) -> Halves =
            halves!(vshlq_u64(a; vdupq_n_s64(bits.into())));
        fn shift_pairs_right(a: Halves, bits: u32) -> Halves =
            halves!(vshlq_u64(a; vdupq_n_s64(-i64::from(bits))));
        // It is the third wherever the first two differ.
        fn majority(of: [Halves; 3]) -> Halves = {
            let differ = halves!(veorq_u8(of[0], of[1]));
            halves!(vbslq_u8(differ, of[2], of[0]))
        };
    }
}

impl Narrow for Neon {}

impl Simd for Neon {
    // Every build for 64-bit Arm may already use NEON anywhere.
    methods! { safely:
        fn vectorize[T](work: impl FnOnce() -> T) -> T = work();
        fn extract_bits(word: u64, mask: u64) -> u64 = Portable.extract_bits(word, mask);
        fn deposit_bits(bits: u64, mask: u64) -> u64 = Portable.deposit_bits(bits, mask);
        fn prefetch_line(address: *const u8) -> () = prefetch(address);
    }

    methods! { detected:
        fn raw(lanes: [u32; 8]) -> Halves = transmute(lanes);
        fn lanes(raw: Halves) -> [u32; 8] = transmute(raw);
        fn sum(a: Halves, b: Halves) -> Halves = halves!(vaddq_u32(a, b));
        fn rotate[const BY: usize](a: Halves) -> Halves = each!(2, |half| {
            let (near, far) = (a[(half + BY / 4) % 2], a[(half + BY / 4 + 1) % 2]);
            match BY % 4 {
                0 => near,
                1 => vextq_u8::<4>(near, far),
                2 => vextq_u8::<8>(near, far),
                _ => vextq_u8::<12>(near, far),
            }
        });
        fn rotate_by(a: Halves, by: usize) -> Halves = {
            let places: Halves = transmute(each!(8, |lane| {
                0x0302_0100 + 0x0404_0404 * ((lane + by) % 8) as u32
            }));
            each!(2, |half| vqtbl2q_u8(transmute(a), places[half]))
        };
        fn blend[const LANES: i32](a: Halves, b: Halves) -> Halves = {
            let taken: Halves = transmute(each!(8, |lane| -(LANES >> lane & 1)));
            halves!(vbslq_u8(taken, b, a))
        };
        fn zero_mask(a: Halves) -> Halves = halves!(vceqzq_u32(a));
        fn is_zero(a: Halves) -> bool = vmaxvq_u32(transmute(vorrq_u8(a[0], a[1]))) == 0;
        // No instruction gathers signs, so each is made its own bit, and they are added up.
        fn signs(a: Halves) -> u32 = {
            let negative = vcltzq_s16(vuzp2q_s16(transmute(a[0]), transmute(a[1])));
            vaddvq_u16(vandq_u16(negative, transmute(each!(8, |lane| 1_u16 << lane)))).into()
        };
        fn byte_signs(bytes: &[u8; 32]) -> u32 = {
            let negative = halves!(vcltzq_s8(transmute::<[u8; 32], Halves>(*bytes)));
            let bits = halves!(vandq_u8(negative; transmute([0x8040_2010_0804_0201_u64; 2])));
            let twos = vpaddq_u8(bits[0], bits[1]);
            let fours = vpaddq_u8(twos, twos);
            vgetq_lane_u32::<0>(transmute(vpaddq_u8(fours, fours)))
        };
        fn raw_bytes(bytes: &[u8; 32]) -> Halves = transmute(*bytes);
        fn bytes(raw: Halves) -> [u8; 32] = transmute(raw);
        fn equal_bytes(a: Halves, b: Halves) -> Halves = halves!(vceqq_u8(a, b));
        fn min_bytes(a: Halves, b: Halves) -> Halves = halves!(vminq_u8(a, b));
        fn slide_in_last(a: Halves, b: Halves) -> Halves =
            [vextq_u8::<15>(a[1], b[0]), vextq_u8::<15>(b[0], b[1])];
        fn slide_in_first(a: Halves, b: Halves) -> Halves =
            [vextq_u8::<1>(a[0], a[1]), vextq_u8::<1>(a[1], b[0])];
        fn look_up_16(table: &[u8; 16], indices: Halves) -> Halves =
            each!(2, |half| vqtbl1q_u8(transmute(*table), indices[half]));
        fn look_up_64(table: &[u8; 64], indices: Halves) -> Halves =
            each!(2, |half| vqtbl4q_u8(transmute(*table), indices[half]));
        fn add_words[const BYTES: usize](a: Halves, b: Halves) -> Halves = match BYTES {
            1 => halves!(vaddq_u8(a, b)),
            2 => halves!(vaddq_u16(a, b)),
            _ => halves!(vaddq_u32(a, b)),
        };
        fn subtract_words[const BYTES: usize](a: Halves, b: Halves) -> Halves = match BYTES {
            1 => halves!(vsubq_u8(a, b)),
            2 => halves!(vsubq_u16(a, b)),
            _ => halves!(vsubq_u32(a, b)),
        };
        fn multiply_words[const BYTES: usize](a: Halves, by: i32) -> Halves = match BYTES {
            2 => halves!(vmulq_n_s16(a; by as i16)),
            _ => halves!(vmulq_n_s32(a; by)),
        };
        fn greater_words[const BYTES: usize](a: Halves, b: Halves) -> Halves = match BYTES {
            1 => halves!(vcgtq_s8(a, b)),
            2 => halves!(vcgtq_s16(a, b)),
            _ => halves!(vcgtq_s32(a, b)),
        };
        fn widen(a: Halves) -> [Halves; 2] = each!(2, |half| {
            [vzip1q_u8(a[half], vdupq_n_u8(0)), vzip2q_u8(a[half], vdupq_n_u8(0))]
        });
        fn narrow(a: Halves, b: Halves) -> Halves = [vuzp1q_u8(a[0], a[1]), vuzp1q_u8(b[0], b[1])];
    }
}
