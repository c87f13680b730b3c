//! Cuts a world into clusters that stay too far apart to share a neighbour.

use rustc_hash::FxHashMap;

use super::error::Result;
use super::shape::{Point, live_points};
use super::union_find::UnionFind;
use super::workspace::advance;
use crate::progress::Progress;
use crate::world::World;

/// The most positions that a world may cover and still be cut up: a few hundred megabytes.
const MAX_TRAIL: usize = 6_000_000;

/// Cells that nothing else comes near.
pub struct Cluster {
    /// Its cells, in reading order.
    pub cells: Vec<Point>,
    /// Whether it comes to a wall or a seam, where it may not do what it would on the plane.
    pub meets_edge: bool,
}

/// The clusters as they are `span` generations on, which keep apart for as long again; `None` if the
/// world is too large. The first span ties a ship's dying exhaust to the ship that it came from.
pub fn clusters(world: &World, span: u64, progress: &Progress) -> Result<Option<Vec<Cluster>>> {
    if world.population() > MAX_TRAIL as u64 {
        return Ok(None);
    }
    let mut world = world.clone();
    let mut trail: Vec<Point> = live_points(&world).collect();
    extend_trail(&mut trail, &mut world, span, progress)?;
    let live: Vec<Point> = live_points(&world).take(MAX_TRAIL).collect();
    extend_trail(&mut trail, &mut world, span, progress)?;
    if trail.len() > MAX_TRAIL {
        return Ok(None);
    }
    let edges = world.edges();
    drop(world);

    let mut groups = UnionFind::new(trail.len());
    let index: FxHashMap<Point, usize> = trail.iter().copied().zip(0..).collect();
    for (i, point) in trail.iter().enumerate() {
        progress.check()?;
        // Each pair is met from one side, so the half of the square before the point is enough.
        for near in point.around(2).take(12) {
            if let Some(&j) = index.get(&near.wrapped(edges)) {
                groups.join(i, j);
            }
        }
    }

    let mut clusters = Vec::new();
    let mut cluster_of_root = FxHashMap::default();
    let mut live = live.into_iter().peekable();
    for (i, point) in trail.iter().enumerate() {
        let number = *cluster_of_root.entry(groups.root(i)).or_insert_with(|| {
            clusters.push(Cluster { cells: Vec::new(), meets_edge: false });
            clusters.len() - 1
        });
        let cluster = &mut clusters[number];
        cluster.cells.extend(live.next_if_eq(point));
        cluster.meets_edge |= edges.area().is_some_and(|area| {
            !area.contains(point.x - 1, point.y - 1) || !area.contains(point.x + 1, point.y + 1)
        });
    }
    clusters.retain(|cluster| !cluster.cells.is_empty());
    Ok(Some(clusters))
}

/// Runs the world and adds each position that comes alive, stopping once there are too many.
fn extend_trail(
    trail: &mut Vec<Point>,
    world: &mut World,
    span: u64,
    progress: &Progress,
) -> Result<()> {
    for _ in 0..span {
        if trail.len() > MAX_TRAIL {
            break;
        }
        advance(world, 1, progress)?;
        let mut known = trail.iter().peekable();
        let is_fresh = |point: &Point| {
            while known.next_if(|&old| old < point).is_some() {}
            known.peek() != Some(&point)
        };
        let fresh: Vec<Point> = live_points(world).filter(is_fresh).take(MAX_TRAIL + 1).collect();
        trail.extend(fresh);
        // The stable sort merges two sorted runs in one pass.
        trail.sort();
    }
    Ok(())
}
