//! A world seen as separate periodic objects, which can be wound to any generation unrun.

use std::collections::hash_map::Entry;
use std::ops::Range;

use super::clusters::clusters;
use super::counted::{CountedMap, CountedVec};
use super::error::Result;
use super::orbit::{Orbit, Velocity};
use super::parts::parts;
use super::periods::common_period;
use super::shape::{Point, Shape, live_points};
use super::workspace::Workspace;
use super::world_copy::WorldCopy;
use crate::rule::Rule;
use crate::world::{Edges, World};

/// The most cells, over one span, that are listed to cut a world up: some seconds' work.
const MAX_LISTED: u64 = 200_000_000;
/// The most cells kept of one orbit, over all its phases.
const MAX_ORBIT_CELLS: u64 = 4_000_000;
/// A cluster is always given this long to return, whatever period the population suggests.
const MIN_PATIENCE: u64 = 256;

/// One orbit, moved to where an object follows it.
pub struct Object {
    pub orbit: usize,
    pub offset: Point,
}

/// The objects of a world at one generation.
pub struct Decomposition {
    pub rule: Rule,
    pub edges: Edges,
    pub generation: u64,
    /// Shared among the objects that are alike, which in a large world is nearly all.
    pub orbits: CountedVec<Orbit>,
    pub objects: CountedVec<Object>,
}

impl Decomposition {
    /// The objects that the world is, or is about to become, if there is nothing else in it.
    /// `span` is a guess at the longest period.
    pub fn of(world: &World, mut span: u64, workspace: &Workspace) -> Result<Option<Self>> {
        // Under Birth 0 empty space is not inert, so nothing is separate from anything else.
        if world.rule().is_born(0) {
            return Ok(None);
        }
        while span.saturating_mul(world.population()) <= MAX_LISTED {
            let Some((decomposition, longest)) = Self::cut(world, span, workspace)? else {
                break;
            };
            // Clusters are known to keep apart only if they were watched for a whole period.
            if longest <= span {
                return Ok(Some(decomposition));
            }
            span = longest;
        }
        Ok(None)
    }

    /// Also returns the longest period of a cluster.
    fn cut(world: &World, span: u64, workspace: &Workspace) -> Result<Option<(Self, u64)>> {
        let Some(mut clusters) = clusters(world, span, workspace)? else {
            return Ok(None);
        };
        let mut decomposition = Self {
            rule: world.rule(),
            edges: world.edges(),
            generation: world.generation() + span,
            orbits: CountedVec::new(workspace),
            objects: CountedVec::new(workspace),
        };
        let patience = MIN_PATIENCE.max(4 * span);
        let mut known = CountedMap::<(CountedVec<Point>, bool), Range<usize>>::new(workspace);
        let mut longest = 1;
        for cluster in clusters.drain().filter(|cluster| !cluster.cells.is_empty()) {
            // What an edge touches is run where it lies, and the rest on the plane, once a shape.
            let (edges, offset, cells) = if cluster.meets_edge {
                (world.edges(), Point::default(), cluster.cells)
            } else {
                let shape = Shape::new(cluster.cells, Edges::Plane, workspace)?;
                (Edges::Plane, shape.corner, shape.cells)
            };
            let orbits = match known.entry((cells, cluster.meets_edge))? {
                Entry::Occupied(entry) => entry.get().clone(),
                Entry::Vacant(entry) => {
                    let ((cells, _), first) = (entry.key(), decomposition.orbits.len());
                    let period = decomposition.add_orbits(cells, edges, patience, workspace)?;
                    let Some(period) = period else {
                        return Ok(None);
                    };
                    longest = longest.max(period);
                    entry.insert(first..decomposition.orbits.len()).clone()
                }
            };
            decomposition.objects.extend(orbits.map(|orbit| Object { orbit, offset }))?;
        }
        Ok(Some((decomposition, longest)))
    }

    /// Adds the orbit of each part of a cluster, and returns the cluster's period if it has one.
    fn add_orbits(
        &mut self,
        cells: &[Point],
        edges: Edges,
        patience: u64,
        workspace: &Workspace,
    ) -> Result<Option<u64>> {
        let rule = self.rule;
        let orbit_of = |cells: &[Point]| {
            let world = WorldCopy::from_cells(rule, edges, cells.iter().copied(), workspace)?;
            Orbit::find(&world, patience, MAX_ORBIT_CELLS, workspace)
        };
        let Some(whole) = orbit_of(cells)? else {
            return Ok(None);
        };
        let period = whole.period();
        let Some(mut parts) = parts(&whole, rule, edges, workspace)? else {
            self.orbits.push(whole)?;
            return Ok(Some(period));
        };
        drop(whole);
        for part in parts.drain() {
            let Some(orbit) = orbit_of(&part)? else {
                return Ok(None);
            };
            self.orbits.push(orbit)?;
        }
        Ok(Some(period))
    }

    /// An object's phase at some generation, and how far that phase is moved.
    pub fn locate(&self, object: &Object, generation: u64) -> (&Shape, Point) {
        let time = generation.wrapping_sub(self.generation) as i64;
        let (shape, moved) = self.orbits[object.orbit].at(time);
        (shape, moved + object.offset)
    }

    /// Whether the world, at its own generation, is these objects and nothing else.
    pub fn describes(&self, world: &World, workspace: &Workspace) -> Result<bool> {
        let located =
            || (self.objects.iter()).map(|object| self.locate(object, world.generation()));
        let population: usize = located().map(|(shape, _)| shape.cells.len()).sum();
        if population as u64 != world.population() {
            return Ok(false);
        }
        workspace.spend(world.population())?;
        let mut cells = CountedVec::with_capacity(population, workspace)?;
        let placed = located().flat_map(|(shape, offset)| shape.placed(offset));
        cells.extend(placed.map(|cell| cell.wrapped(self.edges)))?;
        cells.sort_unstable();
        Ok(live_points(world).eq(cells.iter().copied()))
    }

    /// The velocity of every object, if all have the same.
    pub fn common_velocity(&self) -> Option<Velocity> {
        let first = self.orbits.first()?.velocity();
        (self.orbits.iter()).all(|orbit| orbit.velocity() == first).then_some(first)
    }

    /// After how long every object is back in its phase, if that can be counted.
    pub fn period(&self) -> Option<u64> {
        common_period(self.orbits.iter().map(Orbit::period))
    }
}
