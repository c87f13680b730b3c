//! Places in a world, and its edges.

use std::fmt;

use super::{MAX_COORDINATE, MAX_SIDE, WorldError};
use crate::engine::{Extent, Topology};
use crate::rule::Rule;

/// What lies beyond a world's last row and column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Edges {
    /// Each edge joins the opposite one. The top-left cell is (0, 0).
    Torus {
        /// The height in cells.
        rows: u32,
        /// The width in cells.
        cols: u32,
    },
    /// Walls, beyond which nothing lives. The top-left cell is (0, 0).
    Bounded {
        /// The height in cells.
        rows: u32,
        /// The width in cells.
        cols: u32,
    },
    /// There are no edges.
    Plane,
}

impl Edges {
    /// All the cells of a finite world; `None` for the plane.
    pub fn area(self) -> Option<Rect> {
        match self {
            Self::Torus { rows, cols } | Self::Bounded { rows, cols } => {
                Some(Rect::new(0, 0, cols.into(), rows.into()))
            }
            Self::Plane => None,
        }
    }

    /// The rows and columns of a finite world.
    pub(crate) fn size(self) -> Option<(u32, u32)> {
        self.area().map(|area| (area.height as u32, area.width as u32))
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Torus { .. } => "torus",
            Self::Bounded { .. } => "bounded",
            Self::Plane => "plane",
        }
    }

    /// Whether a world can have both these edges and this rule.
    pub(crate) fn supports(self, rule: Rule) -> bool {
        self != Self::Plane || !rule.is_born(0)
    }

    pub(crate) fn wraps(self) -> bool {
        matches!(self, Self::Torus { .. })
    }

    /// The cell that (x, y) stands for: wrapped on a torus, and `None` beyond a wall.
    pub(crate) fn locate(self, x: i64, y: i64) -> Option<(i64, i64)> {
        match self {
            Self::Torus { rows, cols } => {
                Some((x.rem_euclid(cols.into()), y.rem_euclid(rows.into())))
            }
            _ => self.area().is_none_or(|area| area.contains(x, y)).then_some((x, y)),
        }
    }

    /// The parts of the world that a block laid at `rect` covers, each with the place of its
    /// top-left within the block. On a torus there are up to four, and no cell is covered twice.
    pub(crate) fn pieces(self, rect: Rect) -> Vec<(Rect, (i64, i64))> {
        let area = self.area().unwrap_or(Rect::EVERYWHERE);
        let (mut rect, mut laps) = (rect, vec![(0, 0)]);
        if self.wraps() {
            let (width, height) = (area.right(), area.bottom());
            let (x, y) = (rect.x.rem_euclid(width), rect.y.rem_euclid(height));
            rect = Rect::new(x, y, rect.width.min(area.width), rect.height.min(area.height));
            laps.extend([(width, 0), (0, height), (width, height)]);
        }
        let piece = |(dx, dy): (i64, i64)| {
            let shifted = rect.moved(-dx, -dy);
            let piece = shifted.intersection(area)?;
            Some((piece, (piece.x.saturating_sub(shifted.x), piece.y.saturating_sub(shifted.y))))
        };
        laps.into_iter().filter_map(piece).collect()
    }

    pub(super) fn topology(self) -> Result<Option<Topology>, WorldError> {
        let (Self::Torus { rows, cols } | Self::Bounded { rows, cols }) = self else {
            return Ok(None);
        };
        if !(1..=MAX_SIDE).contains(&rows) || !(1..=MAX_SIDE).contains(&cols) {
            return Err(WorldError::Size { rows, cols });
        }
        Ok(Some(Topology { width: cols.into(), height: rows.into(), wraps: self.wraps() }))
    }
}

/// `torus 80 x 120`, rows first.
impl fmt::Display for Edges {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.area() {
            Some(area) => write!(f, "{} {} x {}", self.name(), area.height, area.width),
            None => f.write_str(self.name()),
        }
    }
}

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

    pub(crate) fn moved(self, dx: i64, dy: i64) -> Self {
        Self::new(self.x.saturating_add(dx), self.y.saturating_add(dy), self.width, self.height)
    }

    /// With `margin` more cells on every side.
    pub(crate) fn grown(self, margin: u64) -> Self {
        let longer = |side: u64| side.saturating_add(margin.saturating_mul(2));
        let earlier = |start: i64| start.saturating_sub_unsigned(margin);
        Self::new(earlier(self.x), earlier(self.y), longer(self.width), longer(self.height))
    }

    pub(super) fn extent(self) -> Extent {
        let rect = self.intersection(Self::EVERYWHERE).unwrap_or(Self::new(0, 0, 0, 0));
        Extent { left: rect.x, top: rect.y, right: rect.right() - 1, bottom: rect.bottom() - 1 }
    }
}

/// A live cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Cell {
    /// The column.
    pub x: i64,
    /// The row.
    pub y: i64,
    /// The generations for which it has been alive; a newborn is 1.
    pub age: u64,
}

/// Live cells side by side, from (x, y) rightwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    pub x: i64,
    pub y: i64,
    pub len: u64,
}
