//! Places in a world.

use super::MAX_COORDINATE;
use crate::engine::Extent;

/// A rectangle of cells. `x` is the column and grows rightwards; `y` is the row and grows downwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rect {
    /// The leftmost column.
    pub x: i64,
    /// The top row.
    pub y: i64,
    /// The number of columns.
    pub width: u64,
    /// The number of rows.
    pub height: u64,
}

impl Rect {
    /// Wider than any pattern can grow.
    pub(crate) const EVERYWHERE: Self = Self::around_origin(2 * MAX_COORDINATE);
    /// Where cells may be put on the plane.
    pub(crate) const PLACEABLE: Self = Self::around_origin(MAX_COORDINATE);

    const fn around_origin(reach: i64) -> Self {
        Self::new(-reach, -reach, 2 * reach as u64 + 1, 2 * reach as u64 + 1)
    }

    /// The rectangle with its top-left cell at (x, y).
    pub const fn new(x: i64, y: i64, width: u64, height: u64) -> Self {
        Self { x, y, width, height }
    }

    /// The smallest rectangle that holds both cells.
    pub(crate) fn spanning(a: (i64, i64), b: (i64, i64)) -> Self {
        Self::new(a.0.min(b.0), a.1.min(b.1), a.0.abs_diff(b.0) + 1, a.1.abs_diff(b.1) + 1)
    }

    /// The first column past the rectangle.
    pub(crate) const fn right(self) -> i64 {
        self.x.saturating_add_unsigned(self.width)
    }

    /// The first row past the rectangle.
    pub(crate) const fn bottom(self) -> i64 {
        self.y.saturating_add_unsigned(self.height)
    }

    pub(crate) fn cell_count(self) -> u128 {
        u128::from(self.width) * u128::from(self.height)
    }

    pub(crate) fn contains(self, x: i64, y: i64) -> bool {
        (self.x..self.right()).contains(&x) && (self.y..self.bottom()).contains(&y)
    }

    pub(crate) fn encloses(self, other: Self) -> bool {
        self.intersection(other) == Some(other)
    }

    pub(crate) fn intersection(self, other: Self) -> Option<Self> {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let (right, bottom) = (self.right().min(other.right()), self.bottom().min(other.bottom()));
        (x < right && y < bottom).then(|| Self::new(x, y, right.abs_diff(x), bottom.abs_diff(y)))
    }

    /// The smallest rectangle that holds both.
    pub(crate) fn union(self, other: Self) -> Self {
        let last = (self.right().max(other.right()) - 1, self.bottom().max(other.bottom()) - 1);
        Self::spanning((self.x.min(other.x), self.y.min(other.y)), last)
    }

    /// The column and row of each cell, in reading order.
    pub(crate) fn places(self) -> impl Iterator<Item = (i64, i64)> {
        let first = (self.x < self.right() && self.y < self.bottom()).then_some((self.x, self.y));
        std::iter::successors(first, move |&(x, y)| {
            let next = if x + 1 < self.right() { (x + 1, y) } else { (self.x, y + 1) };
            (next.1 < self.bottom()).then_some(next)
        })
    }

    /// The parts that lie outside `other`.
    pub(crate) fn without(self, other: Self) -> Vec<Self> {
        let Some(hole) = self.intersection(other) else {
            return vec![self];
        };
        let above = Self { height: hole.y.abs_diff(self.y), ..self };
        let below =
            Self { y: hole.bottom(), height: self.bottom().abs_diff(hole.bottom()), ..self };
        let left = Self { x: self.x, width: hole.x.abs_diff(self.x), ..hole };
        let right = Self { x: hole.right(), width: self.right().abs_diff(hole.right()), ..hole };
        [above, left, right, below].into_iter().filter(|part| part.cell_count() > 0).collect()
    }

    pub(crate) fn moved(self, dx: i64, dy: i64) -> Self {
        Self::new(self.x.saturating_add(dx), self.y.saturating_add(dy), self.width, self.height)
    }

    /// With `margin` more cells on every side.
    pub(crate) fn grown(self, margin: u64) -> Self {
        let longer = |side: u64| side.saturating_add(margin.saturating_mul(2));
        let earlier = |start: i64| start.saturating_sub_unsigned(margin);
        Self::new(earlier(self.x), earlier(self.y), longer(self.width), longer(self.height))
    }

    pub(crate) fn from_extent(Extent { left, top, right, bottom }: Extent) -> Self {
        Self::spanning((left, top), (right, bottom))
    }

    pub(crate) fn extent(self) -> Extent {
        let rect = self.intersection(Self::EVERYWHERE).unwrap_or(Self::new(0, 0, 0, 0));
        Extent { left: rect.x, top: rect.y, right: rect.right() - 1, bottom: rect.bottom() - 1 }
    }
}

/// A cell that is not in state 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Cell {
    /// The column.
    pub x: i64,
    /// The row.
    pub y: i64,
    /// The generations for which it has been in its state; a newborn is 1.
    pub age: u64,
    /// Its state, which is 1 under a rule that has two.
    pub state: u8,
}

/// Cells side by side, from (x, y) rightwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    pub x: i64,
    pub y: i64,
    pub len: u64,
    pub state: u8,
}
