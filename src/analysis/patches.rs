//! Cuts a world into patches that stay too far apart to share a neighbour.

use rustc_hash::FxHashMap;

use super::shape::{Point, live_points};
use super::{Result, advance};
use crate::progress::Progress;
use crate::world::World;

/// The most positions that a world may cover and still be cut up: a few hundred megabytes.
const MAX_TRAIL: usize = 6_000_000;

/// Cells that nothing else comes near.
pub struct Patch {
    /// Its cells at the start, in reading order.
    pub cells: Vec<Point>,
    /// Whether it comes to a wall or a seam, where it may not do what it would on the plane.
    pub meets_edge: bool,
}

/// The patches that keep apart for the next `span` generations, unless the world is too large.
pub fn patches(world: &World, span: u64, progress: &Progress) -> Result<Option<Vec<Patch>>> {
    let Some(trail) = trail(world, span, progress)? else {
        return Ok(None);
    };
    let edges = world.edges();
    let mut links = Links::new(trail.len());
    let index: FxHashMap<Point, usize> = trail.iter().copied().zip(0..).collect();
    for (i, point) in trail.iter().enumerate() {
        progress.check()?;
        // Each pair is met from one side, so the half of the square before the point is enough.
        for near in point.around(2).take(12) {
            if let Some(&j) = index.get(&near.wrapped(edges)) {
                links.join(i, j);
            }
        }
    }

    let mut patches = Vec::new();
    let mut patch_of_root = FxHashMap::default();
    let mut live = live_points(world).peekable();
    for (i, point) in trail.iter().enumerate() {
        let number = *patch_of_root.entry(links.root(i)).or_insert_with(|| {
            patches.push(Patch { cells: Vec::new(), meets_edge: false });
            patches.len() - 1
        });
        let patch = &mut patches[number];
        patch.cells.extend(live.next_if_eq(point));
        patch.meets_edge |= edges.area().is_some_and(|area| {
            !area.contains(point.x - 1, point.y - 1) || !area.contains(point.x + 1, point.y + 1)
        });
    }
    Ok(Some(patches))
}

/// Every position that is alive now or within `span` generations, in reading order.
fn trail(world: &World, span: u64, progress: &Progress) -> Result<Option<Vec<Point>>> {
    if world.population() > MAX_TRAIL as u64 {
        return Ok(None);
    }
    let mut trail: Vec<Point> = live_points(world).collect();
    let mut world = world.clone();
    for _ in 0..span {
        advance(&mut world, 1, progress)?;
        let mut known = trail.iter().peekable();
        let fresh: Vec<Point> = live_points(&world)
            .filter(|point| {
                while known.next_if(|&old| old < point).is_some() {}
                known.peek() != Some(&point)
            })
            .collect();
        if trail.len() + fresh.len() > MAX_TRAIL {
            return Ok(None);
        }
        trail.extend(fresh);
        // The stable sort merges two sorted runs in one pass.
        trail.sort();
    }
    Ok(Some(trail))
}

/// Which of some numbered things have been joined, directly or through others.
pub struct Links {
    parents: Vec<usize>,
    groups: usize,
}

impl Links {
    pub fn new(count: usize) -> Self {
        Self { parents: (0..count).collect(), groups: count }
    }

    pub fn all_joined(&self) -> bool {
        self.groups == 1
    }

    /// The lowest number among those joined to this one.
    pub fn root(&mut self, mut item: usize) -> usize {
        while self.parents[item] != item {
            self.parents[item] = self.parents[self.parents[item]];
            item = self.parents[item];
        }
        item
    }

    pub fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.root(a), self.root(b));
        self.parents[a.max(b)] = a.min(b);
        self.groups -= usize::from(a != b);
    }
}
