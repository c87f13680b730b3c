//! Cuts a world into clusters that stay too far apart to share a neighbour.

use super::budgeted::BudgetedVec;
use super::error::Result;
use super::occupant::{Occupant, list_occupants};
use super::point::Point;
use super::space::Space;
use super::trail::{Cursor, Trail};
use super::union_find::UnionFind;
use super::workspace::Workspace;
use super::world_copy::WorldCopy;
use crate::world::World;

/// Cells that nothing else comes near.
pub struct Cluster {
    /// Its cells, in reading order. There are none if it has died away.
    pub cells: BudgetedVec<Occupant>,
    /// Whether it comes to a wall or a seam, where it may not do what it would on the plane.
    pub meets_edge: bool,
}

pub struct Clusters {
    pub all: BudgetedVec<Cluster>,
    /// Where those that meet a seam have had cells, in reading order.
    pub seam_trail: BudgetedVec<Point>,
}

/// The clusters as they are `span` generations on, which keep apart for as long again; `None` if the
/// world is too large. The first span ties a ship's dying exhaust to the ship that it came from.
pub fn clusters(world: &World, span: u64, workspace: &Workspace) -> Result<Option<Clusters>> {
    let (mut copy, mut trail) = (WorldCopy::of(world, workspace)?, Trail::new(workspace));
    if !trail.follow(&mut copy, span)? {
        return Ok(None);
    }
    let live = list_occupants(&copy, workspace)?;
    if !trail.follow(&mut copy, span)? {
        return Ok(None);
    }
    drop(copy);

    let space = Space::of(world);
    let reach = space.reach();
    let numbers = join_near(&trail.points, space, workspace)?.group_numbers()?;
    let mut clusters = BudgetedVec::new(workspace);
    let mut live = live.iter().copied().peekable();
    for (point, &number) in trail.points.iter().zip(numbers.iter()) {
        if number as usize == clusters.len() {
            clusters.push(Cluster { cells: BudgetedVec::new(workspace), meets_edge: false })?;
        }
        let cluster = &mut clusters[number as usize];
        cluster.cells.extend(live.next_if(|cell| cell.point == *point))?;
        cluster.meets_edge |= space.is_near_edge(*point, reach);
    }
    let mut seam_trail = BudgetedVec::new(workspace);
    if world.edges().wraps() {
        let numbered = trail.points.iter().zip(numbers.iter());
        let at_seam = numbered.filter(|&(_, &number)| clusters[number as usize].meets_edge);
        seam_trail.extend(at_seam.map(|(&point, _)| point))?;
    }
    Ok(Some(Clusters { all: clusters, seam_trail }))
}

/// Joins those of some sorted points that share a neighbour. Points near one another in a row are
/// joined already, so the nearest in each row stands for the rest, and a long range costs little.
fn join_near(points: &[Point], space: Space, workspace: &Workspace) -> Result<UnionFind> {
    let mut groups = UnionFind::new(points.len(), workspace)?;
    let (distance, wraps) = (2 * space.reach(), space.edges().wraps());
    // The points just before and at a place in the list, if they are near `cell` in its row.
    let beside = |place: usize, cell: Point| {
        let is_near = move |p: Point| p.y == cell.y && (p.x - cell.x).abs() <= distance;
        [place.wrapping_sub(1), place].map(|j| points.get(j).filter(|&&p| is_near(p)).map(|_| j))
    };
    // Each pair is met from one side, so the rows up to the point's own are enough.
    let mut cursors = vec![Cursor::default(); distance as usize + 1];
    for (i, &point) in points.iter().enumerate() {
        workspace.spend(1)?;
        let mut join = |j: usize| groups.join(i as u32, j as u32);
        for (up, cursor) in (0..).zip(&mut cursors) {
            let above = point - Point::new(0, up);
            beside(cursor.seek(points, above), above).into_iter().flatten().for_each(&mut join);
        }
        if !wraps || !space.is_near_edge(point, distance) {
            continue;
        }
        if space.reach() == 1 {
            // A seam may turn the rows, or cut one more than once.
            let cells = point.around(distance).filter_map(|near| space.locate(near));
            cells.filter_map(|cell| points.binary_search(&cell).ok()).for_each(&mut join);
            continue;
        }
        // A longer range has only a plain torus, which cuts the stretch to the left at most once.
        for down in -distance..=distance {
            let [left, right] = [-distance, 0].map(|x| space.fold(point + Point::new(x, down)));
            let [_, first] = beside(points.partition_point(|&p| p < left), left);
            let [last, _] = beside(points.partition_point(|&p| p <= right), right);
            first.into_iter().chain(last).for_each(&mut join);
        }
    }
    Ok(groups)
}
