//! Whether the objects of a world can ever meet again.

use rustc_hash::FxHashMap;

use super::decomposition::Decomposition;
use super::error::Result;
use super::orbit::{Orbit, Velocity};
use super::shape::Point;
use crate::progress::Progress;
use crate::world::Edges;

/// Cells this far apart share a neighbour. The excess covers rounding.
const REACH: f64 = 2.01;

/// Whether it is certain that no object will meet another, or a wall.
pub fn stay_apart(decomposition: &Decomposition, progress: &Progress) -> Result<bool> {
    let common = decomposition.common_velocity();
    match decomposition.edges {
        Edges::Bounded { .. } => Ok(common.is_some_and(Velocity::is_zero)),
        // Ships come round again, so that only a whole lap shows whether they miss the rest.
        Edges::Torus { .. } => Ok(common.is_some()),
        Edges::Plane => fleets_stay_apart(&fleets(decomposition), progress),
    }
}

/// The objects that have one velocity.
struct Fleet {
    members: Vec<Trajectory>,
    whole: Trajectory,
}

fn fleets(decomposition: &Decomposition) -> Vec<Fleet> {
    let trajectories: Vec<Trajectory> = decomposition.orbits.iter().map(Trajectory::of).collect();
    // Measured from one of the objects, since far-off coordinates do not fit a float.
    let origin = decomposition.objects.first().map(|object| object.offset).unwrap_or_default();
    let mut fleets = FxHashMap::<Velocity, Fleet>::default();
    for object in &decomposition.objects {
        let trajectory = trajectories[object.orbit].moved(object.offset - origin);
        let velocity = decomposition.orbits[object.orbit].velocity();
        let fleet =
            fleets.entry(velocity).or_insert(Fleet { members: Vec::new(), whole: trajectory });
        fleet.whole = fleet.whole.including(trajectory);
        fleet.members.push(trajectory);
    }
    fleets.into_values().collect()
}

fn fleets_stay_apart(fleets: &[Fleet], progress: &Progress) -> Result<bool> {
    for (i, fleet) in fleets.iter().enumerate() {
        for other in &fleets[..i] {
            let (few, many) = if fleet.members.len() < other.members.len() {
                (fleet, other)
            } else {
                (other, fleet)
            };
            for trajectory in few.members.iter().filter(|trajectory| trajectory.meets(&many.whole))
            {
                progress.check()?;
                if many.members.iter().any(|member| trajectory.meets(member)) {
                    return Ok(false);
                }
            }
        }
    }
    Ok(true)
}

/// A box that glides at an object's velocity and always holds it. Each array is x, then y.
#[derive(Clone, Copy)]
struct Trajectory {
    low: [f64; 2],
    high: [f64; 2],
    speed: [f64; 2],
}

impl Trajectory {
    fn of(orbit: &Orbit) -> Self {
        let speed =
            [orbit.shift.x, orbit.shift.y].map(|cells| cells as f64 / orbit.period() as f64);
        let nothing = Self { low: [f64::INFINITY; 2], high: [f64::NEG_INFINITY; 2], speed };
        (orbit.phases.iter().zip(0..)).fold(nothing, |trajectory, (phase, time)| {
            let back =
                |point: [i64; 2]| [0, 1].map(|i| point[i] as f64 - speed[i] * f64::from(time));
            let bounds = phase.bounds();
            trajectory.including(Self {
                low: back([bounds.x, bounds.y]),
                high: back([bounds.right() - 1, bounds.bottom() - 1]),
                speed,
            })
        })
    }

    fn moved(self, offset: Point) -> Self {
        let add = |[x, y]: [f64; 2]| [x + offset.x as f64, y + offset.y as f64];
        Self { low: add(self.low), high: add(self.high), ..self }
    }

    fn including(self, other: Self) -> Self {
        Self {
            low: [0, 1].map(|i| self.low[i].min(other.low[i])),
            high: [0, 1].map(|i| self.high[i].max(other.high[i])),
            ..self
        }
    }

    /// Whether, at some time from now on, the boxes are within reach along both axes at once.
    fn meets(&self, other: &Self) -> bool {
        let (mut from, mut until) = (0.0_f64, f64::INFINITY);
        for i in 0..2 {
            let least = other.low[i] - self.high[i] - REACH;
            let most = other.high[i] - self.low[i] + REACH;
            let closing = self.speed[i] - other.speed[i];
            if closing != 0.0 {
                let (a, b) = (least / closing, most / closing);
                (from, until) = (from.max(a.min(b)), until.min(a.max(b)));
            } else if least > 0.0 || most < 0.0 {
                return false;
            }
        }
        from <= until
    }
}
