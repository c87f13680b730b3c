//! The vectors of x86-64.
#![allow(unsafe_code)]

#[allow(clippy::wildcard_imports, reason = "the intrinsics' names are their own namespace")]
use std::arch::x86_64::*;
use std::mem::transmute;

use super::each::each;
use super::gates::{Gates, Vector, methods, safely};
use super::simd::Simd;
use super::wide::{Doubling, Narrow, Wide};

/// AVX2; with `AVX512`, also its three-input logic and 32 registers of twice the size.
#[derive(Clone, Copy, Debug)]
pub struct Avx<const AVX512: bool>(());

impl<const AVX512: bool> Avx<AVX512> {
    /// The only way to make one.
    pub fn detect() -> Option<Self> {
        let avx2 = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        let avx512 = is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512dq");
        (avx2 && (avx512 || !AVX512)).then_some(Self(()))
    }
}

#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
    work()
}

#[target_feature(enable = "avx2,bmi1,bmi2,popcnt,avx512f,avx512vl,avx512bw,avx512dq")]
fn with_avx512<T>(work: impl FnOnce() -> T) -> T {
    work()
}

/// Starts bringing a line into the cache.
#[inline(always)]
pub fn prefetch<T>(address: *const T) {
    // SAFETY: every x86-64 processor has it, and it reads nothing.
    unsafe { _mm_prefetch::<_MM_HINT_T0>(address.cast()) }
}

macro_rules! detected {
    ($body:expr) => {
        // SAFETY: these methods take an `Avx` or an `Avx512`, which exist only if the processor has the
        // features that they use. The transmutes are between types of one size that allow any
        // bit pattern, and a prefetch reads nothing.
        unsafe { $body }
    };
}

impl<const AVX512: bool> Gates for Avx<AVX512> {
    type Raw = __m256i;

    methods! { detected:
        fn fill(lane: u32) -> __m256i = _mm256_set1_epi32(lane as i32);
        fn and(a: __m256i, b: __m256i) -> __m256i = _mm256_and_si256(a, b);
        fn or(a: __m256i, b: __m256i) -> __m256i = _mm256_or_si256(a, b);
        fn xor(a: __m256i, b: __m256i) -> __m256i = _mm256_xor_si256(a, b);
        fn shift_left(a: __m256i, bits: u32) -> __m256i =
            _mm256_sll_epi32(a, _mm_cvtsi32_si128(bits as i32));
        fn shift_right(a: __m256i, bits: u32) -> __m256i =
            _mm256_srl_epi32(a, _mm_cvtsi32_si128(bits as i32));
        fn shift_pairs_left(a: __m256i, bits: u32) -> __m256i =
            _mm256_sll_epi64(a, _mm_cvtsi32_si128(bits as i32));
        fn shift_pairs_right(a: __m256i, bits: u32) -> __m256i =
            _mm256_srl_epi64(a, _mm_cvtsi32_si128(bits as i32));
    }
}

impl Narrow for Avx<false> {}

/// The 512-bit registers. Only an `Avx<true>` can make one.
#[derive(Clone, Copy)]
pub struct Avx512(());

impl Gates for Avx512 {
    type Raw = __m512i;
    const IS_TERNARY: bool = true;

    methods! { detected:
        fn fill(lane: u32) -> __m512i = _mm512_set1_epi32(lane as i32);
        fn and(a: __m512i, b: __m512i) -> __m512i = _mm512_and_si512(a, b);
        fn or(a: __m512i, b: __m512i) -> __m512i = _mm512_or_si512(a, b);
        fn xor(a: __m512i, b: __m512i) -> __m512i = _mm512_xor_si512(a, b);
        fn shift_left(a: __m512i, bits: u32) -> __m512i =
            _mm512_sll_epi32(a, _mm_cvtsi32_si128(bits as i32));
        fn shift_right(a: __m512i, bits: u32) -> __m512i =
            _mm512_srl_epi32(a, _mm_cvtsi32_si128(bits as i32));
        fn shift_pairs_left(a: __m512i, bits: u32) -> __m512i =
            _mm512_sll_epi64(a, _mm_cvtsi32_si128(bits as i32));
        fn shift_pairs_right(a: __m512i, bits: u32) -> __m512i =
            _mm512_srl_epi64(a, _mm_cvtsi32_si128(bits as i32));
        fn ternary[const TABLE: i32](of: [__m512i; 3]) -> __m512i =
            _mm512_ternarylogic_epi32::<TABLE>(of[0], of[1], of[2]);
    }
}

impl Doubling for Avx<true> {
    type Doubled = Avx512;

    methods! { detected:
        fn join(halves: [Vector<Self>; 2]) -> Wide<Self> = Vector {
            simd: Avx512(()),
            raw: _mm512_inserti64x4::<1>(_mm512_castsi256_si512(halves[0].raw), halves[1].raw),
        };
        fn halves(wide: Wide<Self>) -> [Vector<Self>; 2] = [
            Vector { simd: Self(()), raw: _mm512_castsi512_si256(wide.raw) },
            Vector { simd: Self(()), raw: _mm512_extracti64x4_epi64::<1>(wide.raw) },
        ];
    }

    #[inline(always)]
    fn doubled(self) -> Avx512 {
        Avx512(())
    }

    /// Lanes that hold their own numbers show where each comes from, which is known when compiling.
    #[inline(always)]
    fn rearrange(
        self,
        [first, second]: [Wide<Self>; 2],
        pick: impl FnOnce([Vector<Self>; 4]) -> [Vector<Self>; 2],
    ) -> Wide<Self> {
        let numbers = each!(4, |half| self.load(each!(8, |lane| (8 * half + lane) as u32)));
        let sources = self.join(pick(numbers));
        first.with(detected!(_mm512_permutex2var_epi32(first.raw, sources.raw, second.raw)))
    }
}

impl<const AVX512: bool> Simd for Avx<AVX512>
where
    Self: Doubling + Gates<Raw = __m256i>,
{
    methods! { safely:
        fn rotate[const BY: usize](a: __m256i) -> __m256i = Self(()).rotate_by(a, BY);
    }

    methods! { detected:
        fn vectorize[T](work: impl FnOnce() -> T) -> T =
            if AVX512 { with_avx512(work) } else { with_avx2(work) };
        fn raw(lanes: [u32; 8]) -> __m256i = transmute::<[u32; 8], __m256i>(lanes);
        fn lanes(raw: __m256i) -> [u32; 8] = transmute::<__m256i, [u32; 8]>(raw);
        fn sum(a: __m256i, b: __m256i) -> __m256i = _mm256_add_epi32(a, b);
        fn rotate_by(a: __m256i, by: usize) -> __m256i = _mm256_permutevar8x32_epi32(
            a,
            _mm256_add_epi32(_mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7), _mm256_set1_epi32(by as i32)),
        );
        fn blend[const LANES: i32](a: __m256i, b: __m256i) -> __m256i =
            _mm256_blend_epi32::<LANES>(a, b);
        fn zero_mask(a: __m256i) -> __m256i = _mm256_cmpeq_epi32(a, _mm256_setzero_si256());
        fn is_zero(a: __m256i) -> bool = _mm256_testz_si256(a, a) == 1;
        fn signs(a: __m256i) -> u32 = _mm256_movemask_ps(_mm256_castsi256_ps(a)) as u32;
        fn byte_signs(bytes: &[u8; 32]) -> u32 =
            _mm256_movemask_epi8(transmute::<[u8; 32], __m256i>(*bytes)) as u32;
        fn extract_bits(word: u64, mask: u64) -> u64 = _pext_u64(word, mask);
        fn deposit_bits(bits: u64, mask: u64) -> u64 = _pdep_u64(bits, mask);
        fn prefetch_line(address: *const u8) -> () = _mm_prefetch::<_MM_HINT_T0>(address.cast());
        fn raw_bytes(bytes: &[u8; 32]) -> __m256i = transmute::<[u8; 32], __m256i>(*bytes);
        fn bytes(raw: __m256i) -> [u8; 32] = transmute::<__m256i, [u8; 32]>(raw);
        fn equal_bytes(a: __m256i, b: __m256i) -> __m256i = _mm256_cmpeq_epi8(a, b);
        fn min_bytes(a: __m256i, b: __m256i) -> __m256i = _mm256_min_epu8(a, b);
        fn slide_in_last(a: __m256i, b: __m256i) -> __m256i =
            _mm256_alignr_epi8::<15>(b, _mm256_permute2x128_si256::<0x21>(a, b));
        fn slide_in_first(a: __m256i, b: __m256i) -> __m256i =
            _mm256_alignr_epi8::<1>(_mm256_permute2x128_si256::<0x21>(a, b), a);
        fn look_up_16(table: &[u8; 16], indices: __m256i) -> __m256i = _mm256_shuffle_epi8(
            _mm256_broadcastsi128_si256(transmute::<[u8; 16], __m128i>(*table)),
            indices,
        );
        fn add_words[const BYTES: usize](a: __m256i, b: __m256i) -> __m256i = match BYTES {
            1 => _mm256_add_epi8(a, b),
            2 => _mm256_add_epi16(a, b),
            _ => _mm256_add_epi32(a, b),
        };
        fn subtract_words[const BYTES: usize](a: __m256i, b: __m256i) -> __m256i = match BYTES {
            1 => _mm256_sub_epi8(a, b),
            2 => _mm256_sub_epi16(a, b),
            _ => _mm256_sub_epi32(a, b),
        };
        fn multiply_words[const BYTES: usize](a: __m256i, by: i32) -> __m256i = match BYTES {
            2 => _mm256_mullo_epi16(a, _mm256_set1_epi16(by as i16)),
            _ => _mm256_mullo_epi32(a, _mm256_set1_epi32(by)),
        };
        fn greater_words[const BYTES: usize](a: __m256i, b: __m256i) -> __m256i = match BYTES {
            1 => _mm256_cmpgt_epi8(a, b),
            2 => _mm256_cmpgt_epi16(a, b),
            _ => _mm256_cmpgt_epi32(a, b),
        };
        fn widen(a: __m256i) -> [__m256i; 2] = [
            _mm256_cvtepu8_epi16(_mm256_castsi256_si128(a)),
            _mm256_cvtepu8_epi16(_mm256_extracti128_si256::<1>(a)),
        ];
        fn narrow(a: __m256i, b: __m256i) -> __m256i =
            _mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_packs_epi16(a, b));
        fn look_up_64(table: &[u8; 64], indices: __m256i) -> __m256i = {
            let [a, b, c, d] = each!(4, |i| Self(()).look_up_16(&table.as_chunks().0[i], indices));
            // A blend goes by each byte's top bit.
            let (odd, late) = (_mm256_slli_epi16::<3>(indices), _mm256_slli_epi16::<2>(indices));
            _mm256_blendv_epi8(_mm256_blendv_epi8(a, b, odd), _mm256_blendv_epi8(c, d, odd), late)
        };
    }
}
