//! Eight 32-bit lanes, on whichever instructions the processor has. The crate's only `unsafe`.
#![allow(unsafe_code)]

use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use super::each::each;
use crate::engine::bits::ones;

/// Proof that a set of vector instructions can be used, and the few of them that the engine needs.
pub trait Simd: Copy + Send + Sync {
    type Raw: Copy;

    /// Runs `work` compiled for these instructions, as far as it is inlined.
    fn vectorize<T>(self, work: impl FnOnce() -> T) -> T;
    /// As [`Self::vectorize`], with AVX-512 if that was chosen. Other code is kept from it, because
    /// the compiler would use its widest registers, which slow some processors' clocks.
    fn vectorize_kernel<T>(self, work: impl FnOnce() -> T) -> T;
    fn raw(self, lanes: [u32; 8]) -> Self::Raw;
    fn lanes(self, raw: Self::Raw) -> [u32; 8];
    fn and(self, a: Self::Raw, b: Self::Raw) -> Self::Raw;
    fn or(self, a: Self::Raw, b: Self::Raw) -> Self::Raw;
    fn xor(self, a: Self::Raw, b: Self::Raw) -> Self::Raw;
    fn shift_left(self, a: Self::Raw, bits: u32) -> Self::Raw;
    fn shift_right(self, a: Self::Raw, bits: u32) -> Self::Raw;
    /// No lane may overflow.
    fn sum(self, a: Self::Raw, b: Self::Raw) -> Self::Raw;
    fn rotate<const BY: usize>(self, a: Self::Raw) -> Self::Raw;
    fn blend<const LANES: i32>(self, a: Self::Raw, b: Self::Raw) -> Self::Raw;
    fn zero_mask(self, a: Self::Raw) -> Self::Raw;
    fn is_zero(self, a: Self::Raw) -> bool;
    /// The gate whose truth table is `TABLE`, if one instruction does it.
    fn ternary<const TABLE: i32>(self, inputs: [Self::Raw; 3]) -> Option<Self::Raw>;
    fn signs(self, a: Self::Raw) -> u32;
    /// A bit for each byte whose top bit is set.
    fn byte_signs(self, bytes: &[u8; 32]) -> u32;
    /// The bits of `word` that `mask` picks, moved together to the low end.
    fn extract_bits(self, word: u64, mask: u64) -> u64;
    /// The low bits of `bits`, spread to the places that `mask` picks.
    fn deposit_bits(self, bits: u64, mask: u64) -> u64;
    fn prefetch_line(self, address: *const u8);

    /// Starts bringing `value` into the cache.
    #[inline(always)]
    fn prefetch<T: ?Sized>(self, value: &T) {
        for line in 0..size_of_val(value).div_ceil(64) {
            self.prefetch_line(std::ptr::from_ref(value).cast::<u8>().wrapping_add(64 * line));
        }
    }

    #[inline(always)]
    fn load(self, lanes: [u32; 8]) -> Vector<Self> {
        Vector { simd: self, raw: self.raw(lanes) }
    }

    #[inline(always)]
    fn splat(self, lane: u32) -> Vector<Self> {
        self.load([lane; 8])
    }

    /// Every bit of every lane set, or none.
    #[inline(always)]
    fn all(self, bit: bool) -> Vector<Self> {
        self.splat(u32::from(bit).wrapping_neg())
    }
}

#[derive(Clone, Copy)]
pub struct Vector<S: Simd> {
    pub simd: S,
    raw: S::Raw,
}

impl<S: Simd> Vector<S> {
    #[inline(always)]
    fn with(self, raw: S::Raw) -> Self {
        Self { simd: self.simd, raw }
    }

    #[inline(always)]
    pub fn lanes(self) -> [u32; 8] {
        self.simd.lanes(self.raw)
    }

    #[inline(always)]
    pub fn plus(self, other: Self) -> Self {
        self.with(self.simd.sum(self.raw, other.raw))
    }

    /// Lane `i` takes lane `(i + BY) % 8`.
    #[inline(always)]
    pub fn rotated<const BY: usize>(self) -> Self {
        self.with(self.simd.rotate::<BY>(self.raw))
    }

    /// With the lanes whose bits are set in `LANES` taken from `other`.
    #[inline(always)]
    pub fn blended<const LANES: i32>(self, other: Self) -> Self {
        self.with(self.simd.blend::<LANES>(self.raw, other.raw))
    }

    /// All ones in the lanes that are zero, and zero in the others.
    #[inline(always)]
    pub fn where_zero(self) -> Self {
        self.with(self.simd.zero_mask(self.raw))
    }

    #[inline(always)]
    pub fn is_zero(self) -> bool {
        self.simd.is_zero(self.raw)
    }

    /// A full adder: the low and the high bits of the sum of three bits.
    #[inline(always)]
    pub fn add_bits(self, b: Self, c: Self) -> (Self, Self) {
        let inputs = [self.raw, b.raw, c.raw];
        match (self.simd.ternary::<0x96>(inputs), self.simd.ternary::<0xe8>(inputs)) {
            (Some(odd), Some(most)) => (self.with(odd), self.with(most)),
            _ => (self ^ b ^ c, (self & b) | ((self ^ b) & c)),
        }
    }

    /// A bit for each lane that is zero.
    #[inline(always)]
    pub fn zero_lanes(self) -> u32 {
        self.simd.signs(self.where_zero().raw)
    }
}

macro_rules! operator {
    ($trait:ident::$method:ident($other:ident: $type:ty) = $raw:ident($argument:expr)) => {
        impl<S: Simd> $trait<$type> for Vector<S> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, $other: $type) -> Self {
                Self { simd: self.simd, raw: self.simd.$raw(self.raw, $argument) }
            }
        }
    };
}
operator!(BitAnd::bitand(other: Self) = and(other.raw));
operator!(BitOr::bitor(other: Self) = or(other.raw));
operator!(BitXor::bitxor(other: Self) = xor(other.raw));
operator!(Shl::shl(bits: u32) = shift_left(bits));
operator!(Shr::shr(bits: u32) = shift_right(bits));

impl<S: Simd> Not for Vector<S> {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        self ^ self.simd.splat(!0)
    }
}

/// Writes a [`Simd`] method a line, each always inlined, and its body wrapped in `$wrap!`.
macro_rules! methods {
    ($wrap:ident: $(fn $name:ident $([$($generic:tt)*])? ($($arg:ident: $type:ty),*) -> $out:ty = $body:expr;)*) => {
        $(#[inline(always)] fn $name$(<$($generic)*>)?(self, $($arg: $type),*) -> $out { $wrap!($body) })*
    };
}

macro_rules! safely {
    ($body:expr) => {
        $body
    };
}

/// Plain integers, two lanes to a word, for any processor.
#[derive(Clone, Copy, Debug)]
pub struct Portable;

type Words = [u64; 4];

#[inline(always)]
const fn join(even: u32, odd: u32) -> u64 {
    even as u64 | (odd as u64) << 32
}

impl Simd for Portable {
    type Raw = Words;

    methods! { safely:
        fn vectorize[T](work: impl FnOnce() -> T) -> T = work();
        fn vectorize_kernel[T](work: impl FnOnce() -> T) -> T = work();
        fn raw(lanes: [u32; 8]) -> Words = each!(4, |i| join(lanes[2 * i], lanes[2 * i + 1]));
        fn lanes(raw: Words) -> [u32; 8] = each!(8, |i| (raw[i / 2] >> (i % 2 * 32)) as u32);
        fn and(a: Words, b: Words) -> Words = each!(4, |i| a[i] & b[i]);
        fn or(a: Words, b: Words) -> Words = each!(4, |i| a[i] | b[i]);
        fn xor(a: Words, b: Words) -> Words = each!(4, |i| a[i] ^ b[i]);
        fn shift_left(a: Words, bits: u32) -> Words =
            each!(4, |i| a[i] << bits & join(!0, !0 << bits));
        fn shift_right(a: Words, bits: u32) -> Words =
            each!(4, |i| a[i] >> bits & join(!0 >> bits, !0));
        fn sum(a: Words, b: Words) -> Words = each!(4, |i| a[i].wrapping_add(b[i]));
        fn rotate[const BY: usize](a: Words) -> Words = each!(4, |i| {
            let (near, far) = (a[(i + BY / 2) % 4], a[(i + BY / 2 + 1) % 4]);
            if BY.is_multiple_of(2) { near } else { near >> 32 | far << 32 }
        });
        fn blend[const LANES: i32](a: Words, b: Words) -> Words = each!(4, |i| {
            let taken = |lane: usize| (LANES as u32 >> lane & 1).wrapping_neg();
            a[i] ^ (a[i] ^ b[i]) & join(taken(2 * i), taken(2 * i + 1))
        });
        fn zero_mask(a: Words) -> Words = each!(4, |i| {
            let mask = |lane: u64| u32::from(lane as u32 == 0).wrapping_neg();
            join(mask(a[i]), mask(a[i] >> 32))
        });
        fn is_zero(a: Words) -> bool = a[0] | a[1] | a[2] | a[3] == 0;
        fn ternary[const TABLE: i32](_inputs: [Words; 3]) -> Option<Words> = None;
        fn signs(a: Words) -> u32 =
            a.iter().rfold(0, |signs, word| signs << 2 | word >> 62 & 2 | word >> 31 & 1) as u32;
        fn byte_signs(bytes: &[u8; 32]) -> u32 =
            bytes.iter().rfold(0, |signs, byte| signs << 1 | u32::from(byte >> 7));
        fn extract_bits(word: u64, mask: u64) -> u64 =
            ones(mask).enumerate().fold(0, |bits, (to, from)| bits | (word >> from & 1) << to);
        fn deposit_bits(bits: u64, mask: u64) -> u64 =
            ones(mask).enumerate().fold(0, |word, (from, to)| word | (bits >> from & 1) << to);
        fn prefetch_line(_address: *const u8) -> () = ();
    }
}

#[cfg(target_arch = "x86_64")]
pub use x86::Avx;

#[cfg(target_arch = "x86_64")]
mod x86 {
    #[allow(
        clippy::wildcard_imports,
        reason = "the intrinsics' names are their own namespace"
    )]
    use std::arch::x86_64::*;
    use std::mem::transmute;

    use super::Simd;

    /// AVX2; with `TERNARY`, also AVX-512's three-input logic and 32 registers.
    #[derive(Clone, Copy, Debug)]
    pub struct Avx<const TERNARY: bool>(());

    impl<const TERNARY: bool> Avx<TERNARY> {
        /// The only way to make one.
        pub fn detect() -> Option<Self> {
            let avx2 = is_x86_feature_detected!("avx2")
                && is_x86_feature_detected!("bmi1")
                && is_x86_feature_detected!("bmi2")
                && is_x86_feature_detected!("popcnt");
            let avx512 =
                is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("avx512vl");
            (avx2 && (avx512 || !TERNARY)).then_some(Self(()))
        }
    }

    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
    fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
        work()
    }

    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt,avx512f,avx512vl")]
    fn with_avx512<T>(work: impl FnOnce() -> T) -> T {
        work()
    }

    macro_rules! detected {
        ($body:expr) => {
            // SAFETY: these methods take an `Avx`, which exists only if the processor has the
            // features that they use. The transmutes are between 32-byte types that allow every
            // bit pattern, and a prefetch reads nothing.
            unsafe { $body }
        };
    }

    impl<const TERNARY: bool> Simd for Avx<TERNARY> {
        type Raw = __m256i;

        methods! { detected:
            fn vectorize[T](work: impl FnOnce() -> T) -> T = with_avx2(work);
            fn vectorize_kernel[T](work: impl FnOnce() -> T) -> T =
                if TERNARY { with_avx512(work) } else { with_avx2(work) };
            fn raw(lanes: [u32; 8]) -> __m256i = transmute::<[u32; 8], __m256i>(lanes);
            fn lanes(raw: __m256i) -> [u32; 8] = transmute::<__m256i, [u32; 8]>(raw);
            fn and(a: __m256i, b: __m256i) -> __m256i = _mm256_and_si256(a, b);
            fn or(a: __m256i, b: __m256i) -> __m256i = _mm256_or_si256(a, b);
            fn xor(a: __m256i, b: __m256i) -> __m256i = _mm256_xor_si256(a, b);
            fn shift_left(a: __m256i, bits: u32) -> __m256i =
                _mm256_sll_epi32(a, _mm_cvtsi32_si128(bits as i32));
            fn shift_right(a: __m256i, bits: u32) -> __m256i =
                _mm256_srl_epi32(a, _mm_cvtsi32_si128(bits as i32));
            fn sum(a: __m256i, b: __m256i) -> __m256i = _mm256_add_epi32(a, b);
            fn rotate[const BY: usize](a: __m256i) -> __m256i = _mm256_permutevar8x32_epi32(
                a,
                _mm256_add_epi32(_mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7), _mm256_set1_epi32(BY as i32)),
            );
            fn blend[const LANES: i32](a: __m256i, b: __m256i) -> __m256i =
                _mm256_blend_epi32::<LANES>(a, b);
            fn zero_mask(a: __m256i) -> __m256i = _mm256_cmpeq_epi32(a, _mm256_setzero_si256());
            fn is_zero(a: __m256i) -> bool = _mm256_testz_si256(a, a) == 1;
            fn ternary[const TABLE: i32](of: [__m256i; 3]) -> Option<__m256i> =
                if TERNARY { Some(_mm256_ternarylogic_epi32::<TABLE>(of[0], of[1], of[2])) } else { None };
            fn signs(a: __m256i) -> u32 = _mm256_movemask_ps(_mm256_castsi256_ps(a)) as u32;
            fn byte_signs(bytes: &[u8; 32]) -> u32 =
                _mm256_movemask_epi8(transmute::<[u8; 32], __m256i>(*bytes)) as u32;
            fn extract_bits(word: u64, mask: u64) -> u64 = _pext_u64(word, mask);
            fn deposit_bits(bits: u64, mask: u64) -> u64 = _pdep_u64(bits, mask);
            fn prefetch_line(address: *const u8) -> () = _mm_prefetch::<_MM_HINT_T0>(address.cast());
        }
    }
}

/// A [`Simd`] chosen at run time.
#[derive(Clone, Copy, Debug)]
pub enum Level {
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx<true>),
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx<false>),
    Portable(Portable),
}

/// Evaluates `$work`, compiled once for each [`Level`], with `$simd` bound to `$level`'s proof.
macro_rules! dispatch {
    ($level:expr, $simd:ident => $work:expr) => {{
        use $crate::engine::kernel::{Level, Simd};
        match $level {
            #[cfg(target_arch = "x86_64")]
            Level::Avx512($simd) => Simd::vectorize(
                $simd,
                #[inline(always)]
                || $work,
            ),
            #[cfg(target_arch = "x86_64")]
            Level::Avx2($simd) => Simd::vectorize(
                $simd,
                #[inline(always)]
                || $work,
            ),
            Level::Portable($simd) => $work,
        }
    }};
}
pub(in crate::engine) use dispatch;
