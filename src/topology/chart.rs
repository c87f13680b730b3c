//! The shifts, turns and reflections that carry one copy of a surface onto another.

/// A map of the plane's cells onto themselves. Its arithmetic wraps, so that a result is right
/// whenever it fits, however far away the cell was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chart {
    /// What x, and then y, takes of the old x and y.
    matrix: [[i64; 2]; 2],
    offset: (i64, i64),
}

impl Chart {
    pub const fn shift(dx: i64, dy: i64) -> Self {
        Self { matrix: [[1, 0], [0, 1]], offset: (dx, dy) }
    }

    pub const fn new(matrix: [[i64; 2]; 2], dx: i64, dy: i64) -> Self {
        Self { matrix, offset: (dx, dy) }
    }

    pub fn apply(self, x: i64, y: i64) -> (i64, i64) {
        let [turned_x, turned_y] =
            self.matrix.map(|[a, b]| x.wrapping_mul(a).wrapping_add(y.wrapping_mul(b)));
        (turned_x.wrapping_add(self.offset.0), turned_y.wrapping_add(self.offset.1))
    }

    /// This, and then `next`.
    pub fn then(self, next: Self) -> Self {
        let [[a, b], [c, d]] = self.matrix;
        Self {
            matrix: next.matrix.map(|[p, q]| [p * a + q * c, p * b + q * d]),
            offset: next.apply(self.offset.0, self.offset.1),
        }
    }

    pub fn inverse(self) -> Self {
        let [[a, b], [c, d]] = self.matrix;
        let back = Self::shift(self.offset.0.wrapping_neg(), self.offset.1.wrapping_neg());
        back.then(Self::new([[a, c], [b, d]], 0, 0))
    }

    /// Whether it only shifts.
    pub fn is_upright(self) -> bool {
        self.matrix == [[1, 0], [0, 1]]
    }
}
