//! Bitwise logic on 32-bit lanes, however many a vector has.

use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

/// Proof that some vectors can be used, and the operations that treat all their lanes alike.
pub trait Gates: Copy + Send + Sync {
    type Raw: Copy;
    /// Whether any gate of three inputs is one instruction.
    const IS_TERNARY: bool = false;
    /// Whether a vector is held in registers, so that a call between two gates would be costly.
    const HAS_REGISTERS: bool = true;

    fn fill(self, lane: u32) -> Self::Raw;
    fn and(self, a: Self::Raw, b: Self::Raw) -> Self::Raw;
    fn or(self, a: Self::Raw, b: Self::Raw) -> Self::Raw;
    fn xor(self, a: Self::Raw, b: Self::Raw) -> Self::Raw;
    fn shift_left(self, a: Self::Raw, bits: u32) -> Self::Raw;
    fn shift_right(self, a: Self::Raw, bits: u32) -> Self::Raw;
    fn shift_pairs_left(self, a: Self::Raw, bits: u32) -> Self::Raw;
    fn shift_pairs_right(self, a: Self::Raw, bits: u32) -> Self::Raw;

    fn ternary<const TABLE: i32>(self, _inputs: [Self::Raw; 3]) -> Self::Raw {
        unreachable!("these vectors have no gates of three inputs")
    }

    #[inline(always)]
    fn majority(self, [a, b, c]: [Self::Raw; 3]) -> Self::Raw {
        self.or(self.and(a, b), self.and(self.xor(a, b), c))
    }

    #[inline(always)]
    fn splat(self, lane: u32) -> Vector<Self> {
        Vector { simd: self, raw: self.fill(lane) }
    }

    /// Every bit of every lane set, or none.
    #[inline(always)]
    fn all(self, bit: bool) -> Vector<Self> {
        self.splat(u32::from(bit).wrapping_neg())
    }
}

#[derive(Clone, Copy)]
pub struct Vector<G: Gates> {
    pub simd: G,
    pub(super) raw: G::Raw,
}

impl<G: Gates> Vector<G> {
    #[inline(always)]
    pub(super) fn with(self, raw: G::Raw) -> Self {
        Self { simd: self.simd, raw }
    }

    /// Shifts each two lanes as one word of 64 bits.
    #[inline(always)]
    pub fn pairs_left(self, bits: u32) -> Self {
        self.with(self.simd.shift_pairs_left(self.raw, bits))
    }

    #[inline(always)]
    pub fn pairs_right(self, bits: u32) -> Self {
        self.with(self.simd.shift_pairs_right(self.raw, bits))
    }

    /// Bit `4 * self + 2 * b + c` of `TABLE`. Only if [`Gates::IS_TERNARY`].
    #[inline(always)]
    pub fn gate<const TABLE: i32>(self, b: Self, c: Self) -> Self {
        self.with(self.simd.ternary::<TABLE>([self.raw, b.raw, c.raw]))
    }

    /// A full adder: the low and the high bits of the sum of three bits.
    #[inline(always)]
    pub fn add_bits(self, b: Self, c: Self) -> (Self, Self) {
        if G::IS_TERNARY {
            (self.gate::<0x96>(b, c), self.gate::<0xe8>(b, c))
        } else {
            (self ^ b ^ c, self.with(self.simd.majority([self.raw, b.raw, c.raw])))
        }
    }

    /// `set` where this has ones, and `clear` where it has zeros.
    #[inline(always)]
    pub fn choose(self, set: Self, clear: Self) -> Self {
        if G::IS_TERNARY { set.gate::<0xe2>(self, clear) } else { clear ^ (self & (set ^ clear)) }
    }
}

macro_rules! operator {
    ($trait:ident::$method:ident($other:ident: $type:ty) = $raw:ident($argument:expr)) => {
        impl<G: Gates> $trait<$type> for Vector<G> {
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

impl<G: Gates> Not for Vector<G> {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        self ^ self.simd.splat(!0)
    }
}

/// Writes a trait's methods a line each, always inlined, and each body wrapped in `$wrap!`.
macro_rules! methods {
    ($wrap:ident: $(fn $name:ident $([$($generic:tt)*])? ($($arg:ident: $type:ty),*) -> $out:ty = $body:expr;)*) => {
        $(#[inline(always)] fn $name$(<$($generic)*>)?(self, $($arg: $type),*) -> $out { $wrap!($body) })*
    };
}
pub(super) use methods;

/// The wrapper of [`methods`] that need no `unsafe`.
macro_rules! safely {
    ($body:expr) => {
        $body
    };
}
pub(super) use safely;
