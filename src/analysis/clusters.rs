//! Cuts a world into clusters that stay too far apart to share a neighbour.

use super::counted::CountedVec;
use super::error::Result;
use super::point::Point;
use super::shape::list_cells;
use super::space::Space;
use super::trail::{Cursor, Trail};
use super::union_find::UnionFind;
use super::workspace::Workspace;
use super::world_copy::WorldCopy;
use crate::world::World;

/// Cells that nothing else comes near.
pub struct Cluster {
    /// Its cells, in reading order. There are none if it has died away.
    pub cells: CountedVec<Point>,
    /// Whether it comes to a wall or a seam, where it may not do what it would on the plane.
    pub meets_edge: bool,
}

pub struct Clusters {
    pub all: CountedVec<Cluster>,
    /// Where those that meet a seam have had live cells, in reading order.
    pub seam_trail: CountedVec<Point>,
}

/// The clusters as they are `span` generations on, which keep apart for as long again; `None` if the
/// world is too large. The first span ties a ship's dying exhaust to the ship that it came from.
pub fn clusters(world: &World, span: u64, workspace: &Workspace) -> Result<Option<Clusters>> {
    let (mut copy, mut trail) = (WorldCopy::of(world, workspace)?, Trail::new(workspace));
    if !trail.follow(&mut copy, span)? {
        return Ok(None);
    }
    let live = list_cells(&copy, workspace)?;
    if !trail.follow(&mut copy, span)? {
        return Ok(None);
    }
    drop(copy);

    let space = Space::of(world);
    let reach = space.reach();
    let numbers = join_near(&trail.points, space, workspace)?.group_numbers()?;
    let mut clusters = CountedVec::new(workspace);
    let mut live = live.iter().copied().peekable();
    for (point, &number) in trail.points.iter().zip(numbers.iter()) {
        if number as usize == clusters.len() {
            clusters.push(Cluster { cells: CountedVec::new(workspace), meets_edge: false })?;
        }
        let cluster = &mut clusters[number as usize];
        cluster.cells.extend(live.next_if_eq(point))?;
        cluster.meets_edge |= space.is_near_edge(*point, reach);
    }
    let mut seam_trail = CountedVec::new(workspace);
    if world.edges().wraps() {
        let numbered = trail.points.iter().zip(numbers.iter());
        let at_seam = numbered.filter(|&(_, &number)| clusters[number as usize].meets_edge);
        seam_trail.extend(at_seam.map(|(&point, _)| point))?;
    }
    Ok(Some(Clusters { all: clusters, seam_trail }))
}

/// Joins those of some sorted points that share a neighbour.
fn join_near(points: &[Point], space: Space, workspace: &Workspace) -> Result<UnionFind> {
    let mut groups = UnionFind::new(points.len(), workspace)?;
    let distance = 2 * space.reach();
    // Each pair is met from one side, so the half of the square before the point is enough.
    let mut cursors = vec![Cursor::default(); Point::ORIGIN.around(distance).count() / 2];
    for (i, &point) in points.iter().enumerate() {
        workspace.spend(1)?;
        let mut join = |j: usize| groups.join(i as u32, j as u32);
        if space.is_near_edge(point, distance) {
            // Across a twisted seam, each of a pair may lie after the other.
            let cells = point.around(distance).filter_map(|near| space.locate(near));
            cells.filter_map(|cell| points.binary_search(&cell).ok()).for_each(&mut join);
        } else {
            let before = point.around(distance).zip(&mut cursors);
            before.filter_map(|(near, cursor)| cursor.find(points, near)).for_each(&mut join);
        }
    }
    Ok(groups)
}
