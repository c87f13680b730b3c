//! A surface, as the plane covered with copies of it.

use super::chart::Chart;

/// The most rows or columns along a side that has an end.
pub const MAX_SIDE: u32 = 1_000_000;

/// `X` for what happens along the top and bottom edges, and `Y` for the left and right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Axis {
    X,
    Y,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Join {
    /// Nothing lives beyond an edge.
    Walls,
    /// Opposite edges join, one pair perhaps after sliding along each other.
    Torus { shift: Option<(Axis, i32)> },
    /// As a torus, with one pair reversed, and perhaps shifted by a cell.
    Klein { twist: Axis, shifted: bool },
    /// Both pairs are reversed.
    Cross,
    /// The top joins the left, and the bottom the right.
    Sphere,
}

/// The top-left cell is (0, 0) along each side that has a length. Only walls and an unshifted
/// torus may have a side with none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Topology {
    pub cols: Option<u32>,
    pub rows: Option<u32>,
    pub join: Join,
}

impl Topology {
    pub const PLANE: Self = Self { cols: None, rows: None, join: Join::Walls };

    pub fn is_finite(self) -> bool {
        self.cols.is_some() && self.rows.is_some()
    }

    /// The one way of saying this surface, by Golly's conventions: a shift is reduced by its
    /// side, a Klein bottle of odd width has none, and a sphere is as high as it is wide.
    pub fn canonical(self) -> Self {
        let side = |axis| if axis == Axis::X { self.cols } else { self.rows }.unwrap_or(1).max(1);
        let join = match self.join {
            _ if (self.cols, self.rows) == (None, None) => Join::Walls,
            Join::Torus { shift } => {
                let reduced = shift.map(|(axis, by)| (axis, by % side(axis) as i32));
                Join::Torus { shift: reduced.filter(|&(_, by)| by != 0 && self.is_finite()) }
            }
            Join::Klein { twist, shifted } => {
                Join::Klein { twist, shifted: shifted && side(twist) % 2 == 0 }
            }
            Join::Sphere => return Self { rows: self.cols, ..self },
            Join::Walls | Join::Cross => self.join,
        };
        Self { join, ..self }
    }

    /// The cell that (x, y) stands for; `None` beyond a wall.
    #[inline]
    pub fn locate(self, x: i64, y: i64) -> Option<(i64, i64)> {
        let is_within =
            |at: i64, side: Option<u32>| side.is_none_or(|side| (at as u64) < side.into());
        if is_within(x, self.cols) && is_within(y, self.rows) {
            return Some((x, y));
        }
        self.chart_at(x, y).map(|chart| chart.apply(x, y))
    }

    /// What carries the copy of the surface that holds (x, y) onto the surface itself.
    pub fn chart_at(self, x: i64, y: i64) -> Option<Chart> {
        let (cols, rows) = (self.cols.map_or(0, i64::from), self.rows.map_or(0, i64::from));
        let laps = |at: i64, side: i64| at.checked_div_euclid(side).unwrap_or(0);
        let (across, down) = (laps(x, cols), laps(y, rows));
        let mirror = |axis, laps: i64, last: i64| match (axis, laps % 2 == 0) {
            (_, true) => Chart::shift(0, 0),
            (Axis::X, false) => Chart::new([[-1, 0], [0, 1]], last, 0),
            (Axis::Y, false) => Chart::new([[1, 0], [0, -1]], 0, last),
        };
        let home = Chart::shift(across.wrapping_mul(-cols), down.wrapping_mul(-rows));
        let seam = match self.join {
            Join::Walls => return ((across, down) == (0, 0)).then_some(home),
            Join::Torus { shift: None } => return Some(home),
            Join::Torus { shift: Some((Axis::X, by)) } => {
                Chart::shift(down % cols * i64::from(by), 0)
            }
            Join::Torus { shift: Some((Axis::Y, by)) } => {
                Chart::shift(0, across % rows * i64::from(by))
            }
            Join::Klein { twist: Axis::X, shifted } => {
                mirror(Axis::X, down, cols - 1 - i64::from(shifted))
            }
            Join::Klein { twist: Axis::Y, shifted } => {
                mirror(Axis::Y, across, rows - 1 - i64::from(shifted))
            }
            Join::Cross => mirror(Axis::X, down, cols - 1).then(mirror(Axis::Y, across, rows - 1)),
            // The copies round the top-left corner are each a quarter turn further.
            Join::Sphere => match (across % 2 == 0, down % 2 == 0) {
                (true, true) => Chart::shift(0, 0),
                (true, false) => Chart::new([[0, -1], [1, 0]], cols - 1, 0),
                (false, true) => Chart::new([[0, 1], [-1, 0]], 0, cols - 1),
                (false, false) => Chart::new([[-1, 0], [0, -1]], cols - 1, cols - 1),
            },
        };
        // A shift can leave the cell beside the surface, from where it wraps plainly.
        let chart = home.then(seam);
        let (x, y) = chart.apply(x, y);
        Some(chart.then(Chart::shift(laps(x, cols) * -cols, laps(y, rows) * -rows)))
    }
}
