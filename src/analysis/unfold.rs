//! Lays cells that touch a wall or a seam on the plane, to see whether they need it.

use std::collections::hash_map::Entry;

use super::budgeted::{BudgetedMap, BudgetedVec};
use super::error::Result;
use super::occupant::{Occupant, are_occupants_of, count_occupants, occupants, same_occupants};
use super::orbit::{Limits, Orbit};
use super::point::Point;
use super::space::Space;
use super::workspace::Workspace;
use super::world_copy::WorldCopy;
use crate::world::World;

/// The most cells looked at in a walk, which only a long range comes to.
const MAX_LOOKS: usize = 200_000_000;

/// Points that stand for some sorted cells, and lie together as no seam lets the cells. They are
/// found by walking from the first, through the sorted `trail` where the cells leave gaps.
pub fn unfold(
    cells: &[Occupant],
    trail: &[Point],
    space: Space,
    workspace: &Workspace,
) -> Result<BudgetedVec<Occupant>> {
    let reach = space.reach();
    if !space.edges().wraps() || cells.len() * (4 * reach as usize + 1).pow(2) > MAX_LOOKS {
        return BudgetedVec::collect(cells.iter().copied(), workspace);
    }
    let mut live = BudgetedVec::with_capacity(cells.len(), workspace)?;
    let (mut dead, mut seen) = (BudgetedVec::new(workspace), BudgetedMap::new(workspace));
    // How many points have been walked from: live by a short step, live by a long one, and dead.
    let (mut short, mut long, mut gaps) = (0, 0, 0);
    let mut next = cells.first().map(|first| (first.point, 0));
    while let Some((from, stride)) = next.filter(|_| live.len() < cells.len()) {
        workspace.spend(1)?;
        for point in from.around(stride) {
            let cell = space.fold(point);
            let (list, state) = match cells.binary_search_by_key(&cell, |cell| cell.point) {
                Ok(index) => (&mut live, cells[index].state),
                _ if stride > reach && trail.binary_search(&cell).is_ok() => (&mut dead, 0),
                _ => continue,
            };
            if let Entry::Vacant(entry) = seen.entry(cell)? {
                entry.insert(());
                list.push(Occupant { point, state })?;
            }
        }
        // The shortest steps come first, or a small world could be crossed the wrong way round.
        let take = |list: &[Occupant], done: &mut usize, stride| {
            list.get(*done).map(|cell| (cell.point, stride)).inspect(|_| *done += 1)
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
    points: &[Occupant],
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
        has_returned = same_occupants(&folded, world);
        are_occupants_of(&folded, occupants(later), count_occupants(later) as usize, workspace)
    })?;
    let Some(orbit) = orbit else {
        return Ok(None);
    };
    let last = if space.slides(orbit.shift) { 0 } else { span };
    for time in orbit.period() + 1..=last {
        folded.advance(1)?;
        let (shape, offset) = orbit.at(time as i64);
        if !are_occupants_of(&folded, shape.placed(offset), shape.cells.len(), workspace)? {
            return Ok(None);
        }
    }
    Ok(Some(orbit))
}
