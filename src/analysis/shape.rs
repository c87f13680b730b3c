//! Live cells as plain lists, and a set of cells apart from where it lies.

use super::counted::CountedVec;
use super::error::Result;
use super::point::Point;
use super::space::Space;
use super::workspace::Workspace;
use crate::world::{Rect, World};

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

/// Whether these points, `count` in all, stand for a world's live cells, each just once.
pub fn are_cells_of(
    world: &World,
    points: impl Iterator<Item = Point>,
    count: usize,
    workspace: &Workspace,
) -> Result<bool> {
    if count as u64 != world.population() {
        return Ok(false);
    }
    workspace.spend(world.population())?;
    let (space, mut cells) = (Space::of(world), CountedVec::with_capacity(count, workspace)?);
    cells.extend(points.filter_map(|point| space.locate(point)))?;
    cells.sort_unstable();
    Ok(live_points(world).eq(cells.iter().copied()))
}

/// Cells in reading order, relative to a corner.
pub struct Shape {
    pub corner: Point,
    pub cells: CountedVec<Point>,
}

impl Shape {
    pub fn of(world: &World, workspace: &Workspace) -> Result<Self> {
        Self::new(list_cells(world, workspace)?, Space::of(world), workspace)
    }

    /// The corner is the top-left of the cells' bounds, once those that lie across the seam of a
    /// ring are put back together.
    pub fn new(mut cells: CountedVec<Point>, space: Space, workspace: &Workspace) -> Result<Self> {
        let mut axes = [(Point::new(1, 0), space.rings()[0]), (Point::new(0, 1), space.rings()[1])];
        // Crossing a shifted seam moves a cell along it, so that ring is cut first.
        if space.fold(Point::new(0, space.rings()[1].map_or(0, i64::from))).x != 0 {
            axes.reverse();
        }
        let mut corner = Point::ORIGIN;
        for (step, ring) in axes {
            let lines = cells.iter().map(|cell| cell.x * step.x + cell.y * step.y);
            let first = match ring {
                Some(size) => after_widest_gap(CountedVec::collect(lines, workspace)?, size),
                None => lines.min().unwrap_or(0),
            };
            let shift = Point::new(first * step.x, first * step.y);
            cells.iter_mut().for_each(|cell| *cell = space.fold(*cell - shift));
            corner = corner + shift;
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
