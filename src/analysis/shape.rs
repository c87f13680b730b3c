//! Live cells as plain lists, and a set of cells apart from where it lies.

use std::ops::{Add, Sub};

use super::counted::CountedVec;
use super::error::Result;
use super::workspace::Workspace;
use crate::world::{Edges, Rect, World};

/// A position or an offset. The row comes first, so that points sort into reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    pub y: i64,
    pub x: i64,
}

impl Point {
    pub const fn new(x: i64, y: i64) -> Self {
        Self { y, x }
    }

    /// The same place, named by coordinates inside a torus.
    pub fn wrapped(self, edges: Edges) -> Self {
        match edges {
            Edges::Torus { rows, cols } => {
                Self::new(self.x.rem_euclid(cols.into()), self.y.rem_euclid(rows.into()))
            }
            _ => self,
        }
    }

    /// The same offset, taken the short way round a torus.
    pub fn shortest(self, edges: Edges) -> Self {
        let Edges::Torus { rows, cols } = edges else {
            return self;
        };
        let half = Self::new(i64::from(cols - 1) / 2, i64::from(rows - 1) / 2);
        (self + half).wrapped(edges) - half
    }

    /// The square of points within `reach`, this one among them, in reading order.
    pub fn around(self, reach: i64) -> impl Iterator<Item = Self> {
        (-reach..=reach).flat_map(move |y| (-reach..=reach).map(move |x| self + Self::new(x, y)))
    }
}

impl From<Point> for (i64, i64) {
    fn from(Point { x, y }: Point) -> Self {
        (x, y)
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

/// A world's live cells in reading order.
pub fn live_points(world: &World) -> impl Iterator<Item = Point> {
    world.runs().flat_map(|run| (0..run.len as i64).map(move |i| Point::new(run.x + i, run.y)))
}

pub fn list_cells(world: &World, workspace: &Workspace) -> Result<CountedVec<Point>> {
    workspace.spend(world.population())?;
    let mut cells = CountedVec::with_capacity(world.population() as usize, workspace)?;
    cells.extend(live_points(world))?;
    Ok(cells)
}

/// Cells in reading order, relative to a corner.
pub struct Shape {
    pub corner: Point,
    pub cells: CountedVec<Point>,
}

impl Shape {
    pub fn of(world: &World, workspace: &Workspace) -> Result<Self> {
        Self::new(list_cells(world, workspace)?, world.edges(), workspace)
    }

    /// The corner is the top-left of the cells' bounds, once those that lie across a torus's seam
    /// are put back together.
    pub fn new(mut cells: CountedVec<Point>, edges: Edges, workspace: &Workspace) -> Result<Self> {
        let (xs, ys) = (cells.iter().map(|p| p.x), cells.iter().map(|p| p.y));
        let corner = match edges {
            Edges::Torus { rows, cols } => {
                let x = after_widest_gap(CountedVec::collect(xs, workspace)?, cols);
                Point::new(x, after_widest_gap(CountedVec::collect(ys, workspace)?, rows))
            }
            _ => Point::new(xs.min().unwrap_or(0), ys.min().unwrap_or(0)),
        };
        for cell in cells.iter_mut() {
            *cell = (*cell - corner).wrapped(edges);
        }
        cells.sort_unstable();
        Ok(Self { corner, cells })
    }

    pub fn bounds(&self) -> Rect {
        let width = self.cells.iter().map(|cell| cell.x + 1).max().unwrap_or(0);
        let height = self.cells.last().map_or(0, |cell| cell.y + 1);
        Rect::new(self.corner.x, self.corner.y, width as u64, height as u64)
    }

    /// Where the cells lie, moved by `offset`.
    pub fn placed(&self, offset: Point) -> impl Iterator<Item = Point> {
        let corner = self.corner + offset;
        self.cells.iter().map(move |&cell| cell + corner)
    }
}

/// Where to cut a ring of `size` lines so that the occupied ones stay together. What goes right
/// round is cut at 0, or stripes that swap places would seem to travel.
fn after_widest_gap(mut lines: CountedVec<i64>, size: u32) -> i64 {
    lines.sort_and_dedup();
    let before_first = lines.last().map(|last| last - i64::from(size));
    let previous = before_first.into_iter().chain(lines.iter().copied());
    previous
        .zip(lines.iter())
        .map(|(previous, &line)| (line - previous - 1, line))
        .filter(|&(gap, _)| gap >= 2)
        .max()
        .map_or(0, |(_, line)| line)
}
