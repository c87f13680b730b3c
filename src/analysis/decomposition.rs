//! A world seen as separate periodic objects, which can be wound to any generation unrun.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::clusters::clusters;
use super::error::Result;
use super::orbit::{Orbit, Velocity};
use super::parts::parts;
use super::periods::common_period;
use super::shape::{Point, Shape, live_points, world_of};
use crate::progress::Progress;
use crate::rule::Rule;
use crate::world::{Edges, World};

/// The most cells, over one span, that are listed to cut a world up: some seconds' work.
const MAX_LISTED: u64 = 200_000_000;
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
    pub orbits: Vec<Orbit>,
    pub objects: Vec<Object>,
}

impl Decomposition {
    /// The objects that the world is, or is about to become, if there is nothing else in it.
    /// `span` is a guess at the longest period.
    pub fn of(world: &World, mut span: u64, progress: &Progress) -> Result<Option<Self>> {
        // Under Birth 0 empty space is not inert, so nothing is separate from anything else.
        if world.rule().is_born(0) {
            return Ok(None);
        }
        while span.saturating_mul(world.population()) <= MAX_LISTED {
            let Some((decomposition, longest)) = Self::cut(world, span, progress)? else {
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
    fn cut(world: &World, span: u64, progress: &Progress) -> Result<Option<(Self, u64)>> {
        let Some(clusters) = clusters(world, span, progress)? else {
            return Ok(None);
        };
        let mut decomposition = Self {
            rule: world.rule(),
            edges: world.edges(),
            generation: world.generation() + span,
            orbits: Vec::new(),
            objects: Vec::new(),
        };
        let patience = MIN_PATIENCE.max(4 * span);
        let mut known = FxHashMap::<(Vec<Point>, bool), Range<usize>>::default();
        let mut longest = 1;
        for cluster in clusters {
            // What an edge touches is run where it lies, and the rest on the plane, once a shape.
            let (edges, offset, cells) = if cluster.meets_edge {
                (decomposition.edges, Point::default(), cluster.cells)
            } else {
                let shape = Shape::new(cluster.cells);
                (Edges::Plane, shape.corner, shape.cells)
            };
            let key = (cells, cluster.meets_edge);
            if !known.contains_key(&key) {
                let first = decomposition.orbits.len();
                let Some(period) = decomposition.add_orbits(&key.0, edges, patience, progress)?
                else {
                    return Ok(None);
                };
                longest = longest.max(period);
                known.insert(key.clone(), first..decomposition.orbits.len());
            }
            let orbits = known[&key].clone();
            decomposition.objects.extend(orbits.map(|orbit| Object { orbit, offset }));
        }
        Ok(Some((decomposition, longest)))
    }

    /// Adds the orbit of each part of a cluster, and returns the cluster's period if it has one.
    fn add_orbits(
        &mut self,
        cells: &[Point],
        edges: Edges,
        patience: u64,
        progress: &Progress,
    ) -> Result<Option<u64>> {
        let rule = self.rule;
        let orbit_of = |cells: &[Point]| {
            Orbit::find(&world_of(rule, edges, cells.iter().copied())?, patience, progress)
        };
        let Some(whole) = orbit_of(cells)? else {
            return Ok(None);
        };
        for part in parts(&whole, rule, edges, progress)? {
            let Some(orbit) = orbit_of(&part)? else {
                return Ok(None);
            };
            self.orbits.push(orbit);
        }
        Ok(Some(whole.period()))
    }

    /// An object's phase at some generation, and how far that phase is moved.
    pub fn locate(&self, object: &Object, generation: u64) -> (&Shape, Point) {
        let time = generation.wrapping_sub(self.generation) as i64;
        let (shape, moved) = self.orbits[object.orbit].at(time);
        (shape, moved + object.offset)
    }

    /// Whether the world, at its own generation, is these objects and nothing else.
    pub fn describes(&self, world: &World) -> bool {
        let located =
            || (self.objects.iter()).map(|object| self.locate(object, world.generation()));
        let population: usize = located().map(|(shape, _)| shape.cells.len()).sum();
        if population as u64 != world.population() {
            return false;
        }
        let mut cells: Vec<Point> = located()
            .flat_map(|(shape, offset)| shape.placed(offset))
            .map(|cell| cell.wrapped(self.edges))
            .collect();
        cells.sort_unstable();
        live_points(world).eq(cells)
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
