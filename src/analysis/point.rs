//! A cell's position.

use std::ops::{Add, Sub};

use crate::world::Rect;

/// A position or an offset. The row comes first, so that points sort into reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    pub y: i64,
    pub x: i64,
}

impl Point {
    pub const ORIGIN: Self = Self::new(0, 0);

    pub const fn new(x: i64, y: i64) -> Self {
        Self { y, x }
    }

    /// The square of points within `reach`, this one among them, in reading order.
    pub fn around(self, reach: i64) -> impl Iterator<Item = Self> {
        let side = 2 * reach as u64 + 1;
        Rect::new(self.x - reach, self.y - reach, side, side).places().map(|(x, y)| Self::new(x, y))
    }

    /// The corner of some points' bounds.
    pub fn top_left(points: impl Iterator<Item = Self>) -> Self {
        points.reduce(|a, b| Self::new(a.x.min(b.x), a.y.min(b.y))).unwrap_or_default()
    }

    /// The bit of a 3 x 3 block that lies at this offset from its centre.
    pub const fn bit(self) -> u16 {
        1 << (4 - 3 * self.y - self.x)
    }
}

impl From<Point> for (i64, i64) {
    fn from(Point { x, y }: Point) -> Self {
        (x, y)
    }
}

impl From<(i64, i64)> for Point {
    fn from((x, y): (i64, i64)) -> Self {
        Self::new(x, y)
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}
