//! Live cells as plain lists, and a set of cells apart from where it lies.

use std::ops::{Add, Sub};

use super::error::Result;
use crate::rule::Rule;
use crate::world::{Edges, Pattern, Rect, World};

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

/// A new world with just these cells alive.
pub fn world_of(rule: Rule, edges: Edges, cells: impl IntoIterator<Item = Point>) -> Result<World> {
    let mut world = World::new(rule, edges)?;
    for cell in cells {
        world.set_age(cell.x, cell.y, 1)?;
    }
    Ok(world)
}

/// Cells in reading order, relative to a corner.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shape {
    pub corner: Point,
    pub cells: Vec<Point>,
}

impl Shape {
    /// Cells on the plane; the corner is the top-left of their bounds.
    pub fn new(cells: Vec<Point>) -> Self {
        Self::within(cells, Edges::Plane)
    }

    pub fn of(world: &World) -> Self {
        Self::within(live_points(world).collect(), world.edges())
    }

    /// Cells that lie across a torus's seam are put back together.
    fn within(mut cells: Vec<Point>, edges: Edges) -> Self {
        let (xs, ys) = (cells.iter().map(|p| p.x), cells.iter().map(|p| p.y));
        let corner = match edges {
            Edges::Torus { rows, cols } => {
                Point::new(after_widest_gap(xs, cols), after_widest_gap(ys, rows))
            }
            _ => Point::new(xs.min().unwrap_or(0), ys.min().unwrap_or(0)),
        };
        for cell in &mut cells {
            *cell = (*cell - corner).wrapped(edges);
        }
        cells.sort_unstable();
        Self { corner, cells }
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

    pub fn to_pattern(&self) -> Result<Pattern> {
        Ok(Pattern::from_cells(self.cells.iter().map(|p| (p.x, p.y)))?)
    }
}

/// Where to cut a ring of `size` lines so that the occupied ones stay together. What goes right
/// round is cut at 0, or stripes that swap places would seem to travel.
fn after_widest_gap(occupied: impl Iterator<Item = i64>, size: u32) -> i64 {
    let mut lines: Vec<i64> = occupied.collect();
    lines.sort_unstable();
    lines.dedup();
    let before_first = lines.last().map(|last| last - i64::from(size));
    let previous = before_first.into_iter().chain(lines.iter().copied());
    previous
        .zip(&lines)
        .map(|(previous, &line)| (line - previous - 1, line))
        .filter(|&(gap, _)| gap >= 2)
        .max()
        .map_or(0, |(_, line)| line)
}
