//! Lays cells that touch a wall or a seam on the plane, to see whether they need it.

use std::collections::hash_map::Entry;

use super::counted::{CountedMap, CountedVec};
use super::error::Result;
use super::orbit::{Limits, Orbit};
use super::point::Point;
use super::shape::{are_cells_of, live_points};
use super::space::Space;
use super::workspace::Workspace;
use super::world_copy::WorldCopy;
use crate::world::World;

/// Points that stand for some sorted cells, and lie together as no seam lets the cells. They are
/// found by walking from the first, through the sorted `trail` where the cells leave gaps.
pub fn unfold(
    cells: &[Point],
    trail: &[Point],
    space: Space,
    workspace: &Workspace,
) -> Result<CountedVec<Point>> {
    if !space.edges().wraps() {
        return CountedVec::collect(cells.iter().copied(), workspace);
    }
    let mut live = CountedVec::with_capacity(cells.len(), workspace)?;
    let (mut dead, mut seen) = (CountedVec::new(workspace), CountedMap::new(workspace));
    // How many points have been walked from: live by a short step, live by a long one, and dead.
    let (mut short, mut long, mut gaps) = (0, 0, 0);
    let mut next = cells.first().map(|&first| (first, 0));
    let reach = space.reach();
    while let Some((from, stride)) = next.filter(|_| live.len() < cells.len()) {
        workspace.spend(1)?;
        for point in from.around(stride) {
            let cell = space.fold(point);
            let list = if cells.binary_search(&cell).is_ok() {
                &mut live
            } else if stride > reach && trail.binary_search(&cell).is_ok() {
                &mut dead
            } else {
                continue;
            };
            if let Entry::Vacant(entry) = seen.entry(cell)? {
                entry.insert(());
                list.push(point)?;
            }
        }
        // The shortest steps come first, or a small world could be crossed the wrong way round.
        let take = |list: &[Point], done: &mut usize, stride| {
            list.get(*done).map(|&point| (point, stride)).inspect(|_| *done += 1)
        };
        next = take(&live, &mut short, reach)
            .or_else(|| take(&live, &mut long, 2 * reach))
            .or_else(|| take(&dead, &mut gaps, 2 * reach));
    }
    Ok(live)
}

/// The orbit of some points on the plane, if a world's cells are those points and do just the
/// same. A ship may be on its way to an edge, so it is followed for `span` generations too.
pub fn orbit_on_plane(
    world: &World,
    points: &[Point],
    limits: Limits,
    span: u64,
    workspace: &Workspace,
) -> Result<Option<Orbit>> {
    let space = Space::of(world);
    let (plane, points) = (Space::plane(space.rule), points.iter().copied());
    let unfolded = WorldCopy::from_cells(plane, world.generation(), points, workspace)?;
    let mut folded = WorldCopy::of(world, workspace)?;
    let mut has_returned = false;
    let orbit = Orbit::find_while(&unfolded, limits, workspace, |later| {
        // In a small world cells can be back sooner than they are on the plane.
        if has_returned {
            return Ok(false);
        }
        folded.advance(1)?;
        has_returned = folded.same_cells(world);
        are_cells_of(&folded, live_points(later), later.population() as usize, workspace)
    })?;
    let Some(orbit) = orbit else {
        return Ok(None);
    };
    let last = if space.slides(orbit.shift) { 0 } else { span };
    for time in orbit.period() + 1..=last {
        folded.advance(1)?;
        let (shape, offset) = orbit.at(time as i64);
        if !are_cells_of(&folded, shape.placed(offset), shape.cells.len(), workspace)? {
            return Ok(None);
        }
    }
    Ok(Some(orbit))
}
