//! A world seen as separate periodic objects, which can be wound to any generation unrun.

use std::collections::hash_map::Entry;
use std::ops::Range;

use super::budgeted::{BudgetedMap, BudgetedVec};
use super::clusters::{Clusters, clusters};
use super::error::Result;
use super::occupant::{Occupant, are_occupants_of};
use super::orbit::{Limits, Orbit, Velocity};
use super::parts::parts;
use super::periods::common_period;
use super::point::Point;
use super::shape::Shape;
use super::space::{Site, Space};
use super::unfold::{orbit_on_plane, unfold};
use super::workspace::Workspace;
use super::world_copy::WorldCopy;
use crate::world::World;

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
    pub space: Space,
    pub generation: u64,
    /// Shared among the objects that are alike, which in a large world is nearly all.
    pub orbits: BudgetedVec<Orbit>,
    pub objects: BudgetedVec<Object>,
}

impl Decomposition {
    /// The objects that the world is, or is about to become, if there is nothing else in it.
    /// `span` is a guess at the longest period.
    pub fn of(world: &World, mut span: u64, workspace: &Workspace) -> Result<Option<Self>> {
        if !Space::of(world).is_inert() {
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
        let Some(Clusters { all: mut clusters, seam_trail }) = clusters(world, span, workspace)?
        else {
            return Ok(None);
        };
        let (space, generation) = (Space::of(world), world.generation() + span);
        let mut decomposition = Self {
            space,
            generation,
            orbits: BudgetedVec::new(workspace),
            objects: BudgetedVec::new(workspace),
        };
        let finder = OrbitFinder { generation, span, seam_trail: &seam_trail, workspace };
        let mut known = BudgetedMap::<(BudgetedVec<Occupant>, bool), Range<usize>>::new(workspace);
        let mut longest = 1;
        for cluster in clusters.drain().filter(|cluster| !cluster.cells.is_empty()) {
            // What an edge touches is run where it lies, and the rest on the plane, once a shape.
            let (space, offset, cells) = if cluster.meets_edge {
                (space, Point::ORIGIN, cluster.cells)
            } else {
                let plane = Space::plane(space.rule);
                let shape = Shape::new(cluster.cells, plane, workspace)?;
                (plane, shape.corner, shape.cells)
            };
            let orbits = match known.entry((cells, cluster.meets_edge))? {
                Entry::Occupied(entry) => entry.get().clone(),
                Entry::Vacant(entry) => {
                    let ((cells, _), first) = (entry.key(), decomposition.orbits.len());
                    let Some(period) = decomposition.add_orbits(cells, space, &finder)? else {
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
        cells: &[Occupant],
        space: Space,
        finder: &OrbitFinder,
    ) -> Result<Option<u64>> {
        let Some(whole) = finder.find(cells, space)? else {
            return Ok(None);
        };
        let (period, space) = (whole.period(), whole.space);
        let Some(mut parts) = parts(&whole, finder.workspace)? else {
            self.orbits.push(whole)?;
            return Ok(Some(period));
        };
        drop(whole);
        for mut part in parts.drain() {
            part.sort_unstable();
            let Some(orbit) = finder.find(&part, space)? else {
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

    /// An object's bounds at some generation, on the surface.
    pub fn place(&self, object: &Object, generation: u64) -> Site {
        let (shape, offset) = self.locate(object, generation);
        self.space.place(shape.bounds().moved(offset.x, offset.y))
    }

    /// Whether the world, at its own generation, is these objects and nothing else.
    pub fn describes(&self, world: &World, workspace: &Workspace) -> Result<bool> {
        let located =
            || (self.objects.iter()).map(|object| self.locate(object, world.generation()));
        let population: usize = located().map(|(shape, _)| shape.cells.len()).sum();
        let placed = located().flat_map(|(shape, offset)| shape.placed(offset));
        are_occupants_of(world, placed, population, workspace)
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

/// Runs the clusters of one generation, and their parts, each by itself.
struct OrbitFinder<'a> {
    generation: u64,
    span: u64,
    seam_trail: &'a [Point],
    workspace: &'a Workspace,
}

impl OrbitFinder<'_> {
    /// The orbit of some sorted cells: on the plane, unless they need the edges.
    fn find(&self, cells: &[Occupant], space: Space) -> Result<Option<Orbit>> {
        let Self { generation, span, seam_trail, workspace } = *self;
        let limits = Limits { period: MIN_PATIENCE.max(4 * span), cells: MAX_ORBIT_CELLS };
        let world = WorldCopy::from_cells(space, generation, cells.iter().copied(), workspace)?;
        if !space.is_plane() {
            let points = unfold(cells, seam_trail, space, workspace)?;
            if let Some(orbit) = orbit_on_plane(&world, &points, limits, span, workspace)? {
                return Ok(Some(orbit));
            }
        }
        Orbit::find(&world, limits, workspace)
    }
}
