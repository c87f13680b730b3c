//! Rectangles of cells, and the squares that they cover.

use std::ops::Range;

use super::bits::low_bits;
use super::position::Position;

/// A rectangle of cells, by its first and last column and row.
#[derive(Clone, Copy, Debug)]
pub struct Extent {
    pub left: i64,
    pub top: i64,
    pub right: i64,
    pub bottom: i64,
}

impl Extent {
    /// More than any world reaches, with room to subtract one side from another.
    pub const ALL: Self =
        Self { left: i64::MIN / 4, top: i64::MIN / 4, right: i64::MAX / 4, bottom: i64::MAX / 4 };

    /// As far as a pattern may spread.
    pub const REACH: Self = {
        let reach = 2_000_000_000_000_000_000;
        Self { left: -reach, top: -reach, right: reach, bottom: reach }
    };

    pub(super) fn encloses(self, other: Self) -> bool {
        let across = self.left <= other.left && other.right <= self.right;
        across && self.top <= other.top && other.bottom <= self.bottom
    }

    pub(super) fn corners<const SIDE: usize>(self) -> (Position<SIDE>, Position<SIDE>) {
        (Position::of_cell(self.left, self.top).0, Position::of_cell(self.right, self.bottom).0)
    }

    pub(super) fn square_count<const SIDE: usize>(self) -> u128 {
        let (first, last) = self.corners::<SIDE>();
        (last.x - first.x + 1).max(0) as u128 * (last.y - first.y + 1).max(0) as u128
    }

    /// The columns (as a mask) and the rows of the square at `(left, top)` that the extent covers.
    pub(super) fn within(self, (left, top): (i64, i64), side: usize) -> (u32, Range<usize>) {
        let clamp = |offset: i64| offset.clamp(0, side as i64) as usize;
        let before = |x: i64| low_bits(clamp(x - left) as u32) as u32;
        let rows = clamp(self.top - top)..clamp(self.bottom + 1 - top);
        (before(self.right + 1) & !before(self.left), rows)
    }
}
