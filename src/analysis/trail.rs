//! Every position at which a cell has been occupied.

use super::budgeted::BudgetedVec;
use super::error::Result;
use super::occupant::occupants;
use super::point::Point;
use super::workspace::Workspace;
use super::world_copy::WorldCopy;

/// The most positions that a world may cover and still be cut up: a few hundred megabytes.
const MAX_TRAIL: usize = 6_000_000;

pub struct Trail {
    /// In reading order.
    pub points: BudgetedVec<Point>,
    /// New positions wait here until there are enough to pay for a merge. Merging at every
    /// generation would make a ship's long flight quadratic.
    fresh: BudgetedVec<Point>,
    workspace: Workspace,
}

impl Trail {
    pub fn new(workspace: &Workspace) -> Self {
        let (points, fresh) = (BudgetedVec::new(workspace), BudgetedVec::new(workspace));
        Self { points, fresh, workspace: workspace.clone() }
    }

    /// Adds the world's cells, now and for `span` generations. False if there are too many.
    pub fn follow(&mut self, world: &mut WorldCopy, span: u64) -> Result<bool> {
        for time in 0..=span {
            if time > 0 {
                world.advance(1)?;
            }
            if self.points.len().max(world.population() as usize) > MAX_TRAIL {
                return Ok(false);
            }
            self.workspace.spend(world.population())?;
            let mut cursor = Cursor::default();
            let is_fresh = |&point: &Point| cursor.find(&self.points, point).is_none();
            self.fresh.extend(occupants(world).map(|cell| cell.point).filter(is_fresh))?;
            if self.fresh.len() > self.points.len() / 4 || time == span {
                self.merge()?;
            }
        }
        Ok(self.points.len() <= MAX_TRAIL)
    }

    fn merge(&mut self) -> Result<()> {
        self.workspace.spend(self.points.len() as u64)?;
        let mut fresh = std::mem::replace(&mut self.fresh, BudgetedVec::new(&self.workspace));
        fresh.sort_and_dedup();
        let mut unmoved = self.points.len();
        self.points.reserve(fresh.len())?;
        self.points.extend(fresh.iter().copied())?;
        // From the back, so that no third list is needed.
        for (earlier_fresh, &point) in fresh.iter().enumerate().rev() {
            let place = self.points[..unmoved].partition_point(|&old| old < point);
            self.points.copy_within(place..unmoved, place + earlier_fresh + 1);
            self.points[place + earlier_fresh] = point;
            unmoved = place;
        }
        Ok(())
    }
}

/// Looks up points in a sorted list, in rising order, at the cost of the log of each leap.
#[derive(Clone, Copy, Default)]
pub struct Cursor {
    index: usize,
}

impl Cursor {
    pub fn find(&mut self, points: &[Point], target: Point) -> Option<usize> {
        let index = self.seek(points, target);
        (points.get(index) == Some(&target)).then_some(index)
    }

    /// How many of the points come before the target.
    pub fn seek(&mut self, points: &[Point], target: Point) -> usize {
        let mut leap = 1;
        while points.get(self.index + leap - 1).is_some_and(|&point| point < target) {
            self.index += leap;
            leap *= 2;
        }
        let end = points.len().min(self.index + leap - 1);
        self.index += points[self.index..end].partition_point(|&point| point < target);
        self.index
    }
}
