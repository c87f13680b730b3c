//! Cuts a world into clusters that stay too far apart to share a neighbour.

use super::counted::CountedVec;
use super::error::Result;
use super::shape::{Point, list_cells};
use super::trail::{Cursor, Trail};
use super::union_find::UnionFind;
use super::workspace::Workspace;
use super::world_copy::WorldCopy;
use crate::world::{Edges, World};

/// Cells that nothing else comes near.
pub struct Cluster {
    /// Its cells, in reading order. There are none if it has died away.
    pub cells: CountedVec<Point>,
    /// Whether it comes to a wall or a seam, where it may not do what it would on the plane.
    pub meets_edge: bool,
}

/// The clusters as they are `span` generations on, which keep apart for as long again; `None` if the
/// world is too large. The first span ties a ship's dying exhaust to the ship that it came from.
pub fn clusters(
    world: &World,
    span: u64,
    workspace: &Workspace,
) -> Result<Option<CountedVec<Cluster>>> {
    let (mut copy, mut trail) = (WorldCopy::of(world, workspace)?, Trail::new(workspace));
    if !trail.follow(&mut copy, span)? {
        return Ok(None);
    }
    let live = list_cells(&copy, workspace)?;
    if !trail.follow(&mut copy, span)? {
        return Ok(None);
    }
    drop(copy);

    let edges = world.edges();
    let numbers = join_near(&trail.points, edges, workspace)?.group_numbers()?;
    let mut clusters = CountedVec::new(workspace);
    let mut live = live.iter().copied().peekable();
    for (point, &number) in trail.points.iter().zip(numbers.iter()) {
        if number as usize == clusters.len() {
            clusters.push(Cluster { cells: CountedVec::new(workspace), meets_edge: false })?;
        }
        let cluster = &mut clusters[number as usize];
        cluster.cells.extend(live.next_if_eq(point))?;
        cluster.meets_edge |= edges.area().is_some_and(|area| {
            !area.contains(point.x - 1, point.y - 1) || !area.contains(point.x + 1, point.y + 1)
        });
    }
    Ok(Some(clusters))
}

/// Joins those of some sorted points that share a neighbour.
fn join_near(points: &[Point], edges: Edges, workspace: &Workspace) -> Result<UnionFind> {
    let mut groups = UnionFind::new(points.len(), workspace)?;
    // Each pair is met from one side, so the half of the square before the point is enough.
    let mut cursors = [Cursor::default(); 12];
    for (i, point) in points.iter().enumerate() {
        workspace.spend(1)?;
        for (near, cursor) in point.around(2).zip(&mut cursors) {
            let found = match near.wrapped(edges) {
                same if same == near => cursor.find(points, near),
                across_seam => points.binary_search(&across_seam).ok(),
            };
            if let Some(j) = found {
                groups.join(i as u32, j as u32);
            }
        }
    }
    Ok(groups)
}
