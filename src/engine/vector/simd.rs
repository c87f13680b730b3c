//! Eight 32-bit lanes, or 32 bytes, on whichever instructions the processor has.

use super::gates::Vector;
use super::wide::Doubling;

/// Proof that a set of vector instructions can be used, and the few of them that the engine needs.
pub trait Simd: Doubling {
    /// Runs `work` compiled for these instructions, as far as it is inlined.
    fn vectorize<T>(self, work: impl FnOnce() -> T) -> T;
    fn raw(self, lanes: [u32; 8]) -> Self::Raw;
    fn lanes(self, raw: Self::Raw) -> [u32; 8];
    /// No lane may overflow.
    fn sum(self, a: Self::Raw, b: Self::Raw) -> Self::Raw;
    fn rotate<const BY: usize>(self, a: Self::Raw) -> Self::Raw;
    fn rotate_by(self, a: Self::Raw, by: usize) -> Self::Raw;
    fn blend<const LANES: i32>(self, a: Self::Raw, b: Self::Raw) -> Self::Raw;
    fn zero_mask(self, a: Self::Raw) -> Self::Raw;
    fn is_zero(self, a: Self::Raw) -> bool;
    fn signs(self, a: Self::Raw) -> u32;
    /// A bit for each byte whose top bit is set.
    fn byte_signs(self, bytes: &[u8; 32]) -> u32;
    /// The bits of `word` that `mask` picks, moved together to the low end.
    fn extract_bits(self, word: u64, mask: u64) -> u64;
    /// The low bits of `bits`, spread to the places that `mask` picks.
    fn deposit_bits(self, bits: u64, mask: u64) -> u64;
    fn prefetch_line(self, address: *const u8);
    fn raw_bytes(self, bytes: &[u8; 32]) -> Self::Raw;
    fn bytes(self, raw: Self::Raw) -> [u8; 32];
    fn equal_bytes(self, a: Self::Raw, b: Self::Raw) -> Self::Raw;
    fn min_bytes(self, a: Self::Raw, b: Self::Raw) -> Self::Raw;
    /// The last byte of `a`, then all but the last of `b`.
    fn slide_in_last(self, a: Self::Raw, b: Self::Raw) -> Self::Raw;
    /// All but the first byte of `a`, then the first of `b`.
    fn slide_in_first(self, a: Self::Raw, b: Self::Raw) -> Self::Raw;
    fn look_up_16(self, table: &[u8; 16], indices: Self::Raw) -> Self::Raw;
    fn look_up_64(self, table: &[u8; 64], indices: Self::Raw) -> Self::Raw;
    fn add_words<const BYTES: usize>(self, a: Self::Raw, b: Self::Raw) -> Self::Raw;
    fn subtract_words<const BYTES: usize>(self, a: Self::Raw, b: Self::Raw) -> Self::Raw;
    fn multiply_words<const BYTES: usize>(self, a: Self::Raw, by: i32) -> Self::Raw;
    fn greater_words<const BYTES: usize>(self, a: Self::Raw, b: Self::Raw) -> Self::Raw;
    fn widen(self, a: Self::Raw) -> [Self::Raw; 2];
    fn narrow(self, a: Self::Raw, b: Self::Raw) -> Self::Raw;

    /// Starts bringing `value` into the cache.
    #[inline(always)]
    fn prefetch<T: ?Sized>(self, value: &T) {
        for line in 0..size_of_val(value).div_ceil(64) {
            self.prefetch_line(std::ptr::from_ref(value).cast::<u8>().wrapping_add(64 * line));
        }
    }

    /// As [`Self::prefetch`], with no check that there is such an item.
    #[inline(always)]
    fn prefetch_at<T>(self, items: &[T], index: usize) {
        for line in 0..size_of::<T>().div_ceil(64) {
            self.prefetch_line(
                items.as_ptr().wrapping_add(index).cast::<u8>().wrapping_add(64 * line),
            );
        }
    }

    #[inline(always)]
    fn load(self, lanes: [u32; 8]) -> Vector<Self> {
        Vector { simd: self, raw: self.raw(lanes) }
    }

    #[inline(always)]
    fn load_bytes(self, bytes: &[u8; 32]) -> Vector<Self> {
        Vector { simd: self, raw: self.raw_bytes(bytes) }
    }

    #[inline(always)]
    fn splat_byte(self, byte: u8) -> Vector<Self> {
        self.splat(u32::from_ne_bytes([byte; 4]))
    }
}

impl<S: Simd> Vector<S> {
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

    /// As [`Self::rotated`], which is quicker.
    #[inline(always)]
    pub fn rotated_by(self, by: usize) -> Self {
        self.with(self.simd.rotate_by(self.raw, by))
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

    /// A bit for each lane whose top bit is set.
    #[inline(always)]
    pub fn top_lanes(self) -> u32 {
        self.simd.signs(self.raw)
    }

    /// A bit for each lane that is zero.
    #[inline(always)]
    pub fn zero_lanes(self) -> u32 {
        self.simd.signs(self.where_zero().raw)
    }
}

/// The same vector as 32 bytes. They can be added and shifted as lanes while none overflows.
impl<S: Simd> Vector<S> {
    #[inline(always)]
    pub fn bytes(self) -> [u8; 32] {
        self.simd.bytes(self.raw)
    }

    /// All ones in the bytes that equal those of `other`, and zero in the rest.
    #[inline(always)]
    pub fn where_equal(self, other: Self) -> Self {
        self.with(self.simd.equal_bytes(self.raw, other.raw))
    }

    #[inline(always)]
    pub fn min_bytes(self, other: Self) -> Self {
        self.with(self.simd.min_bytes(self.raw, other.raw))
    }

    /// A bit for each byte whose top bit is set.
    #[inline(always)]
    pub fn top_bits(self) -> u32 {
        self.simd.byte_signs(&self.bytes())
    }

    /// A bit for each byte that is not zero.
    #[inline(always)]
    pub fn nonzero_bytes(self) -> u32 {
        !self.where_equal(self.simd.splat(0)).top_bits()
    }

    /// The byte before each, and the byte after each, in a row of three vectors.
    #[inline(always)]
    pub fn flanks(self, before: Self, after: Self) -> (Self, Self) {
        (
            self.with(self.simd.slide_in_last(before.raw, self.raw)),
            self.with(self.simd.slide_in_first(self.raw, after.raw)),
        )
    }

    /// Each byte's entry in `table`, which must have one.
    #[inline(always)]
    pub fn index_16(self, table: &[u8; 16]) -> Self {
        self.with(self.simd.look_up_16(table, self.raw))
    }

    /// As [`Self::index_16`], at several times the cost.
    #[inline(always)]
    pub fn index_64(self, table: &[u8; 64]) -> Self {
        self.with(self.simd.look_up_64(table, self.raw))
    }
}

/// The same vector as little-endian words of 1, 2 or 4 `BYTES`, whose arithmetic wraps.
impl<S: Simd> Vector<S> {
    #[inline(always)]
    pub fn add_words<const BYTES: usize>(self, other: Self) -> Self {
        self.with(self.simd.add_words::<BYTES>(self.raw, other.raw))
    }

    #[inline(always)]
    pub fn subtract_words<const BYTES: usize>(self, other: Self) -> Self {
        self.with(self.simd.subtract_words::<BYTES>(self.raw, other.raw))
    }

    /// Not for words of one byte.
    #[inline(always)]
    pub fn multiply_words<const BYTES: usize>(self, by: i32) -> Self {
        self.with(self.simd.multiply_words::<BYTES>(self.raw, by))
    }

    /// All ones in the words that, as signed numbers, exceed those of `other`.
    #[inline(always)]
    pub fn where_greater<const BYTES: usize>(self, other: Self) -> Self {
        self.with(self.simd.greater_words::<BYTES>(self.raw, other.raw))
    }

    /// With a zero after each byte.
    #[inline(always)]
    pub fn widened(self) -> [Self; 2] {
        let [first, second] = self.simd.widen(self.raw);
        [self.with(first), self.with(second)]
    }

    /// One of each two bytes, of this and then of `after`. Each two must be all ones or none.
    #[inline(always)]
    pub fn narrowed(self, after: Self) -> Self {
        self.with(self.simd.narrow(self.raw, after.raw))
    }
}
