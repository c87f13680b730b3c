//! Whether the objects of a world can ever meet again.

use super::budgeted::{BudgetedMap, BudgetedVec};
use super::decomposition::Decomposition;
use super::error::Result;
use super::orbit::Orbit;
use super::point::Point;
use super::workspace::Workspace;

/// Boxes this far apart are taken to touch, which covers rounding.
const SLACK: f64 = 0.01;

/// Whether it is certain that no object will meet another, itself or a wall.
pub fn stay_apart(decomposition: &Decomposition, workspace: &Workspace) -> Result<bool> {
    let Decomposition { space, orbits, .. } = decomposition;
    let is_one_fleet = decomposition.common_velocity().is_some();
    if !orbits.iter().all(|orbit| space.slides(orbit.shift)) {
        return Ok(is_one_fleet && space.carries(fleets(decomposition, workspace)?[0].whole.size()));
    }
    // In a finite world ships come round again, so that only a whole lap shows whether they miss.
    if is_one_fleet || space.is_finite() {
        return Ok(is_one_fleet);
    }
    let ring = space.rings().iter().position(Option::is_some);
    fleets_stay_apart(&fleets(decomposition, workspace)?, ring, workspace)
}

/// The objects that have one velocity.
struct Fleet {
    members: BudgetedVec<Trajectory>,
    whole: Trajectory,
}

fn fleets(decomposition: &Decomposition, workspace: &Workspace) -> Result<BudgetedVec<Fleet>> {
    let Decomposition { space, orbits, objects, .. } = decomposition;
    let trajectories = BudgetedVec::collect(orbits.iter().map(Trajectory::of), workspace)?;
    // Measured from one of the objects, since far-off coordinates do not fit a float.
    let origin = objects.first().map(|object| object.offset).unwrap_or_default();
    let mut fleets = BudgetedVec::new(workspace);
    let mut fleet_of_velocity = BudgetedMap::new(workspace);
    for object in objects.iter() {
        let trajectory =
            trajectories[object.orbit].moved(object.offset - origin).along(space.rings());
        let velocity = orbits[object.orbit].velocity();
        let number = *fleet_of_velocity.entry(velocity)?.or_insert(fleets.len());
        if number == fleets.len() {
            fleets.push(Fleet { members: BudgetedVec::new(workspace), whole: trajectory })?;
        }
        let fleet = &mut fleets[number];
        fleet.whole = fleet.whole.including(trajectory);
        fleet.members.push(trajectory)?;
    }
    Ok(fleets)
}

/// `ring` is the axis that goes round a tube.
fn fleets_stay_apart(fleets: &[Fleet], ring: Option<usize>, workspace: &Workspace) -> Result<bool> {
    for (i, fleet) in fleets.iter().enumerate() {
        for other in fleets[..i].iter().filter(|other| other.whole.meets(&fleet.whole)) {
            let (few, many) = if fleet.members.len() < other.members.len() {
                (fleet, other)
            } else {
                (other, fleet)
            };
            let mut heading = [0, 1].map(|i| many.whole.speed[i] - few.whole.speed[i]);
            if let Some(ring) = ring.filter(|_| heading.iter().all(|&speed| speed == 0.0)) {
                heading[ring] = 1.0;
            }
            let obstacles = Obstacles::new(&few.members, heading, workspace)?;
            for mover in many.members.iter() {
                if obstacles.stop(mover, workspace)? {
                    return Ok(false);
                }
            }
        }
    }
    Ok(true)
}

/// One fleet as another sees it: a binary tree of lanes, so that a ship is compared only with
/// what lies in its own lane and not behind it.
struct Obstacles {
    /// How the other fleet moves against this one.
    heading: [f64; 2],
    /// In order across the heading.
    members: BudgetedVec<Trajectory>,
    /// Node `i`, from 1, covers nodes `2i` and `2i + 1`. The second half are the members' own.
    lanes: BudgetedVec<Lane>,
}

impl Obstacles {
    fn new(members: &[Trajectory], heading: [f64; 2], workspace: &Workspace) -> Result<Self> {
        workspace.spend(members.len() as u64)?;
        let mut members = BudgetedVec::collect(members.iter().copied(), workspace)?;
        members.sort_unstable_by(|a, b| {
            let (a, b) = (Lane::of(a, heading), Lane::of(b, heading));
            a.left.total_cmp(&b.left).then(a.right.total_cmp(&b.right))
        });
        let leaves = members.iter().map(|member| Lane::of(member, heading));
        let mut lanes = BudgetedVec::collect(leaves.clone().chain(leaves), workspace)?;
        for node in (1..members.len()).rev() {
            lanes[node] = lanes[2 * node].including(lanes[2 * node + 1]);
        }
        Ok(Self { heading, members, lanes })
    }

    /// Whether a member of the other fleet meets one of these.
    fn stop(&self, mover: &Trajectory, workspace: &Workspace) -> Result<bool> {
        let lane = Lane::of(mover, self.heading);
        let mut nodes = vec![1_usize];
        while let Some(node) = nodes.pop() {
            workspace.spend(1)?;
            if !lane.may_reach(self.lanes[node]) {
                continue;
            }
            match node.checked_sub(self.members.len()) {
                Some(member) if self.members[member].meets(mover) => return Ok(true),
                Some(_) => {}
                None => nodes.extend([2 * node, 2 * node + 1]),
            }
        }
        Ok(false)
    }
}

/// How far a box and its half of `SLACK` extend, across a heading and along it.
#[derive(Clone, Copy)]
struct Lane {
    left: f64,
    right: f64,
    back: f64,
    front: f64,
}

impl Lane {
    fn of(trajectory: &Trajectory, [dx, dy]: [f64; 2]) -> Self {
        /// Far more than the share of a coordinate that rounding can lose.
        const ROUNDING: f64 = 1e-14;
        let extent = |axis: [f64; 2]| {
            (0..2).fold((0.0, 0.0), |(least, most), i| {
                let (low, high) = (trajectory.low[i], trajectory.high[i]);
                let margin = SLACK / 2.0 + ROUNDING * (low.abs() + high.abs());
                let (a, b) = ((low - margin) * axis[i], (high + margin) * axis[i]);
                (least + a.min(b), most + a.max(b))
            })
        };
        let ((left, right), (back, front)) = (extent([-dy, dx]), extent([dx, dy]));
        Self { left, right, back, front }
    }

    fn including(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            right: self.right.max(other.right),
            back: self.back.min(other.back),
            front: self.front.max(other.front),
        }
    }

    fn may_reach(self, obstacle: Self) -> bool {
        self.left <= obstacle.right && obstacle.left <= self.right && self.back <= obstacle.front
    }
}

/// A box that glides at an object's velocity and always holds all within its reach.
/// Each array is x, then y.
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
            let bounds = phase.bounds().grown(orbit.space.reach() as u64);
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

    /// Forgets where it is round any ring, since it may come to be anywhere.
    fn along(self, rings: [Option<u32>; 2]) -> Self {
        let flat = |values: [f64; 2]| [0, 1].map(|i| rings[i].map_or(values[i], |_| 0.0));
        Self { low: flat(self.low), high: flat(self.high), speed: flat(self.speed) }
    }

    fn size(&self) -> [f64; 2] {
        [0, 1].map(|i| self.high[i] - self.low[i] + SLACK)
    }

    fn including(self, other: Self) -> Self {
        Self {
            low: [0, 1].map(|i| self.low[i].min(other.low[i])),
            high: [0, 1].map(|i| self.high[i].max(other.high[i])),
            ..self
        }
    }

    /// Whether, at some time from now on, the boxes touch along both axes at once.
    fn meets(&self, other: &Self) -> bool {
        let (mut from, mut until) = (0.0_f64, f64::INFINITY);
        for i in 0..2 {
            let least = other.low[i] - self.high[i] - SLACK;
            let most = other.high[i] - self.low[i] + SLACK;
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
