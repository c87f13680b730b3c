//! The vectors of any processor.

use super::each::each;
use super::gates::{Gates, methods, safely};
use super::simd::Simd;
use super::wide::Narrow;
use crate::engine::bits::ones;

/// Plain integers, two lanes to a word, for any processor.
#[derive(Clone, Copy, Debug)]
pub struct Portable;

type Words = [u64; 4];

#[inline(always)]
const fn join(even: u32, odd: u32) -> u64 {
    even as u64 | (odd as u64) << 32
}

const LOWEST_BITS: u64 = u64::from_ne_bytes([0x01; 8]);
const TOP_BITS: u64 = u64::from_ne_bytes([0x80; 8]);

/// The top bit of each byte of `a` that is no less than that of `b`.
#[inline(always)]
const fn at_least(a: u64, b: u64) -> u64 {
    let by_low_bits = (a | TOP_BITS) - (b & !TOP_BITS);
    (a & !b | !(a ^ b) & by_low_bits) & TOP_BITS
}

/// Fills each byte whose top bit, and no other, is set.
#[inline(always)]
const fn spread_tops(tops: u64) -> u64 {
    (tops >> 7) * 0xff
}

/// The top bit of each byte. The product has them side by side in its last.
#[inline(always)]
const fn gather_tops(word: u64) -> u8 {
    ((word & TOP_BITS).wrapping_mul(0x0002_0408_1020_4081) >> 56) as u8
}

#[inline(always)]
fn look_up<const N: usize>(table: &[u8; N], indices: Words) -> Words {
    each!(
        4,
        |i| u64::from_le_bytes(each!(8, |byte| table[(indices[i] >> (8 * byte)) as usize % N]))
    )
}

/// The top bit of each word of so many bytes.
const fn word_tops(bytes: usize) -> u64 {
    (u64::MAX / ((1 << (8 * bytes)) - 1)) << (8 * bytes - 1)
}

/// Four bytes, with a zero after each.
#[inline(always)]
const fn space_out(bytes: u32) -> u64 {
    let pairs = (bytes as u64 | (bytes as u64) << 16) & 0x0000_ffff_0000_ffff;
    (pairs | pairs << 8) & 0x00ff_00ff_00ff_00ff
}

/// The first byte of each two.
#[inline(always)]
const fn close_up(word: u64) -> u32 {
    let firsts = word & 0x00ff_00ff_00ff_00ff;
    let pairs = (firsts | firsts >> 8) & 0x0000_ffff_0000_ffff;
    (pairs | pairs >> 16) as u32
}

impl Gates for Portable {
    type Raw = Words;
    const HAS_REGISTERS: bool = false;

    methods! { safely:
        fn fill(lane: u32) -> Words = [join(lane, lane); 4];
        fn and(a: Words, b: Words) -> Words = each!(4, |i| a[i] & b[i]);
        fn or(a: Words, b: Words) -> Words = each!(4, |i| a[i] | b[i]);
        fn xor(a: Words, b: Words) -> Words = each!(4, |i| a[i] ^ b[i]);
        fn shift_left(a: Words, bits: u32) -> Words =
            each!(4, |i| a[i] << bits & join(!0, !0 << bits));
        fn shift_right(a: Words, bits: u32) -> Words =
            each!(4, |i| a[i] >> bits & join(!0 >> bits, !0));
        fn shift_pairs_left(a: Words, bits: u32) -> Words = each!(4, |i| a[i] << bits);
        fn shift_pairs_right(a: Words, bits: u32) -> Words = each!(4, |i| a[i] >> bits);
    }
}

impl Narrow for Portable {}

impl Simd for Portable {
    methods! { safely:
        fn vectorize[T](work: impl FnOnce() -> T) -> T = work();
        fn raw(lanes: [u32; 8]) -> Words = each!(4, |i| join(lanes[2 * i], lanes[2 * i + 1]));
        fn lanes(raw: Words) -> [u32; 8] = each!(8, |i| (raw[i / 2] >> (i % 2 * 32)) as u32);
        fn sum(a: Words, b: Words) -> Words = each!(4, |i| a[i].wrapping_add(b[i]));
        fn rotate[const BY: usize](a: Words) -> Words = each!(4, |i| {
            let (near, far) = (a[(i + BY / 2) % 4], a[(i + BY / 2 + 1) % 4]);
            if BY.is_multiple_of(2) { near } else { near >> 32 | far << 32 }
        });
        fn rotate_by(a: Words, by: usize) -> Words =
            Self.raw(each!(8, |lane| Self.lanes(a)[(lane + by) % 8]));
        fn blend[const LANES: i32](a: Words, b: Words) -> Words = each!(4, |i| {
            let taken = |lane: usize| (LANES as u32 >> lane & 1).wrapping_neg();
            a[i] ^ (a[i] ^ b[i]) & join(taken(2 * i), taken(2 * i + 1))
        });
        fn zero_mask(a: Words) -> Words = each!(4, |i| {
            let mask = |lane: u64| u32::from(lane as u32 == 0).wrapping_neg();
            join(mask(a[i]), mask(a[i] >> 32))
        });
        fn is_zero(a: Words) -> bool = a[0] | a[1] | a[2] | a[3] == 0;
        fn signs(a: Words) -> u32 =
            a.iter().rfold(0, |signs, word| signs << 2 | word >> 62 & 2 | word >> 31 & 1) as u32;
        fn byte_signs(bytes: &[u8; 32]) -> u32 =
            u32::from_le_bytes(each!(4, |i| gather_tops(u64::from_le_bytes(bytes.as_chunks().0[i]))));
        fn extract_bits(word: u64, mask: u64) -> u64 =
            ones(mask).enumerate().fold(0, |bits, (to, from)| bits | (word >> from & 1) << to);
        fn deposit_bits(bits: u64, mask: u64) -> u64 =
            ones(mask).enumerate().fold(0, |word, (from, to)| word | (bits >> from & 1) << to);
        fn prefetch_line(_address: *const u8) -> () = ();
        fn raw_bytes(bytes: &[u8; 32]) -> Words =
            each!(4, |i| u64::from_le_bytes(bytes.as_chunks().0[i]));
        fn bytes(raw: Words) -> [u8; 32] = {
            let mut bytes = [0; 32];
            bytes.as_chunks_mut().0.copy_from_slice(&each!(4, |i| raw[i].to_le_bytes()));
            bytes
        };
        fn equal_bytes(a: Words, b: Words) -> Words =
            each!(4, |i| !spread_tops(at_least(a[i] ^ b[i], LOWEST_BITS)));
        fn min_bytes(a: Words, b: Words) -> Words =
            each!(4, |i| a[i] ^ (a[i] ^ b[i]) & spread_tops(at_least(a[i], b[i])));
        fn slide_in_last(a: Words, b: Words) -> Words =
            each!(4, |i| b[i] << 8 | [a[3], b[0], b[1], b[2]][i] >> 56);
        fn slide_in_first(a: Words, b: Words) -> Words =
            each!(4, |i| a[i] >> 8 | [a[1], a[2], a[3], b[0]][i] << 56);
        fn add_words[const BYTES: usize](a: Words, b: Words) -> Words = each!(4, |i| {
            let tops = const { word_tops(BYTES) };
            (a[i] & !tops).wrapping_add(b[i] & !tops) ^ (a[i] ^ b[i]) & tops
        });
        fn subtract_words[const BYTES: usize](a: Words, b: Words) -> Words = each!(4, |i| {
            let tops = const { word_tops(BYTES) };
            (a[i] | tops).wrapping_sub(b[i] & !tops) ^ !(a[i] ^ b[i]) & tops
        });
        fn multiply_words[const BYTES: usize](a: Words, by: i32) -> Words = each!(4, |i| {
            // Every other word at once, so that each product has room.
            let even = const { u64::MAX / ((1 << (8 * BYTES)) + 1) };
            let by = u64::from(by as u32) & ((1 << (8 * BYTES)) - 1);
            (a[i] & even).wrapping_mul(by) & even | (a[i] & !even).wrapping_mul(by) & !even
        });
        fn greater_words[const BYTES: usize](a: Words, b: Words) -> Words = each!(4, |i| {
            let tops = const { word_tops(BYTES) };
            let by_low_bits = !(b[i] | tops).wrapping_sub(a[i] & !tops);
            let greater = (!a[i] & b[i] | !(a[i] ^ b[i]) & by_low_bits) & tops;
            greater | (greater - (greater >> (8 * BYTES - 1)))
        });
        fn widen(a: Words) -> [Words; 2] = [
            each!(4, |i| space_out((a[i / 2] >> (i % 2 * 32)) as u32)),
            each!(4, |i| space_out((a[2 + i / 2] >> (i % 2 * 32)) as u32)),
        ];
        fn narrow(a: Words, b: Words) -> Words = each!(4, |i| {
            let from = [a, b][i / 2];
            join(close_up(from[i % 2 * 2]), close_up(from[i % 2 * 2 + 1]))
        });
        fn look_up_16(table: &[u8; 16], indices: Words) -> Words = look_up(table, indices);
        fn look_up_64(table: &[u8; 64], indices: Words) -> Words = look_up(table, indices);
    }
}
