//! Two vectors side by side: one register under AVX-512, and otherwise just the two.

use super::gates::{Gates, Vector};

/// Sixteen lanes.
pub type Wide<S> = Vector<<S as Doubling>::Doubled>;

/// Vectors of eight lanes that can be joined into [`Wide`] ones.
pub trait Doubling: Gates {
    type Doubled: Gates;

    fn doubled(self) -> Self::Doubled;
    fn join(self, halves: [Vector<Self>; 2]) -> Wide<Self>;
    fn halves(self, wide: Wide<Self>) -> [Vector<Self>; 2];

    /// What `pick` makes of the four halves. It may only move lanes about, and in the same way
    /// whatever they hold, since AVX-512 does it all in one instruction.
    #[inline(always)]
    fn rearrange(
        self,
        [first, second]: [Wide<Self>; 2],
        pick: impl FnOnce([Vector<Self>; 4]) -> [Vector<Self>; 2],
    ) -> Wide<Self> {
        let ([a, b], [c, d]) = (self.halves(first), self.halves(second));
        self.join(pick([a, b, c, d]))
    }
}

/// Vectors that have no register twice their size.
pub trait Narrow: Gates {}

/// Does everything to each of two vectors in turn.
#[derive(Clone, Copy)]
pub struct Twice<G>(G);

impl<G: Narrow> Doubling for G {
    type Doubled = Twice<G>;

    #[inline(always)]
    fn doubled(self) -> Twice<G> {
        Twice(self)
    }

    #[inline(always)]
    fn join(self, [a, b]: [Vector<G>; 2]) -> Wide<G> {
        Vector { simd: Twice(self), raw: [a.raw, b.raw] }
    }

    #[inline(always)]
    fn halves(self, wide: Wide<G>) -> [Vector<G>; 2] {
        [Vector { simd: self, raw: wide.raw[0] }, Vector { simd: self, raw: wide.raw[1] }]
    }
}

macro_rules! on_each_half {
    ($($name:ident($($vector:ident),* $(; $same:ident)?);)*) => {$(
        #[inline(always)]
        fn $name(self, $($vector: Self::Raw,)* $($same: u32)?) -> Self::Raw {
            [self.0.$name($($vector[0],)* $($same)?), self.0.$name($($vector[1],)* $($same)?)]
        }
    )*};
}

impl<G: Gates> Gates for Twice<G> {
    type Raw = [G::Raw; 2];

    on_each_half! {
        fill(; lane);
        and(a, b);
        or(a, b);
        xor(a, b);
        shift_left(a; bits);
        shift_right(a; bits);
        shift_pairs_left(a; bits);
        shift_pairs_right(a; bits);
    }

    #[inline(always)]
    fn majority(self, [a, b, c]: [Self::Raw; 3]) -> Self::Raw {
        [self.0.majority([a[0], b[0], c[0]]), self.0.majority([a[1], b[1], c[1]])]
    }
}
