//! A set of cells apart from where it lies.

use super::budgeted::BudgetedVec;
use super::error::Result;
use super::occupant::{Occupant, list_occupants};
use super::point::Point;
use super::space::Space;
use super::workspace::Workspace;
use crate::world::{Rect, World};

/// Cells in reading order, relative to a corner.
pub struct Shape {
    pub corner: Point,
    pub cells: BudgetedVec<Occupant>,
}

impl Shape {
    pub fn of(world: &World, workspace: &Workspace) -> Result<Self> {
        Self::new(list_occupants(world, workspace)?, Space::of(world), workspace)
    }

    /// The corner is the top-left of the cells' bounds, once those that lie across the seam of a
    /// ring are put back together. Among triangles it may be one further left.
    pub fn new(
        mut cells: BudgetedVec<Occupant>,
        space: Space,
        workspace: &Workspace,
    ) -> Result<Self> {
        let mut axes = [(Point::new(1, 0), space.rings()[0]), (Point::new(0, 1), space.rings()[1])];
        // Crossing a shifted seam moves a cell along it, so that ring is cut first.
        if space.fold(Point::new(0, space.rings()[1].map_or(0, i64::from))).x != 0 {
            axes.reverse();
        }
        let mut corner = Point::ORIGIN;
        for (step, ring) in axes {
            let lines = cells.iter().map(|cell| cell.point.x * step.x + cell.point.y * step.y);
            let first = match ring {
                Some(size) => after_widest_gap(BudgetedVec::collect(lines, workspace)?, size),
                None => lines.min().unwrap_or(0),
            };
            let shift = Point::new(first * step.x, first * step.y);
            cells.iter_mut().for_each(|cell| cell.point = space.fold(cell.point - shift));
            corner = corner + shift;
        }
        let aligned = space.lattice().aligned(corner);
        cells.iter_mut().for_each(|cell| cell.point = cell.point + (corner - aligned));
        cells.sort_unstable();
        Ok(Self { corner: aligned, cells })
    }

    pub fn bounds(&self) -> Rect {
        let columns = self.cells.iter().map(|cell| cell.point.x);
        let left = columns.clone().min().unwrap_or(0);
        let width = columns.max().map_or(0, |right| right + 1 - left);
        let height = self.cells.last().map_or(0, |cell| cell.point.y + 1);
        Rect::new(self.corner.x + left, self.corner.y, width as u64, height as u64)
    }

    /// Where the cells lie, moved by `offset`.
    pub fn placed(&self, offset: Point) -> impl Iterator<Item = Occupant> {
        let corner = self.corner + offset;
        self.cells.iter().map(move |cell| cell.at(cell.point + corner))
    }
}

/// Where to cut a ring of `size` lines so that the occupied ones stay together. What goes right
/// round is cut at 0, or stripes that swap places would seem to travel.
fn after_widest_gap(mut lines: BudgetedVec<i64>, size: u32) -> i64 {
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
