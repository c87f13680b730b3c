//! The cycle of shapes that a still life, an oscillator or a spaceship goes through.

use num_integer::gcd;

use super::budgeted::BudgetedVec;
use super::error::Result;
use super::occupant::{Occupant, count_occupants};
use super::point::Point;
use super::shape::Shape;
use super::space::Space;
use super::workspace::Workspace;
use super::world_copy::WorldCopy;
use crate::world::World;

/// One period of something that returns to its shape.
pub struct Orbit {
    pub phases: BudgetedVec<Shape>,
    /// How far it moves in a period.
    pub shift: Point,
    /// The plane, unless it needs the edges of its world.
    pub space: Space,
    /// A generation with the background of its first phase.
    pub generation: u64,
}

/// When to stop looking for an orbit.
#[derive(Clone, Copy)]
pub struct Limits {
    pub period: u64,
    /// Over all its phases.
    pub cells: u64,
}

/// A shift and the generations that it takes, in lowest terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Velocity {
    pub shift: Point,
    pub time: u64,
}

impl Velocity {
    pub fn new(shift: Point, time: u64) -> Self {
        let common = gcd(gcd(shift.x.unsigned_abs(), shift.y.unsigned_abs()), time);
        Self {
            shift: Point::new(shift.x / common as i64, shift.y / common as i64),
            time: time / common,
        }
    }

    pub fn is_zero(self) -> bool {
        self.shift == Point::ORIGIN
    }
}

impl Orbit {
    /// The orbit of all of a world's cells, if they return.
    pub fn find(world: &World, limits: Limits, workspace: &Workspace) -> Result<Option<Self>> {
        Self::find_while(world, limits, workspace, |_| Ok(true))
    }

    /// The same, but gives up unless `approves` does of each generation that follows.
    pub fn find_while(
        world: &World,
        limits: Limits,
        workspace: &Workspace,
        approves: impl FnMut(&World) -> Result<bool>,
    ) -> Result<Option<Self>> {
        let period = period_of_shape(world, limits, workspace, approves)?;
        period.map(|period| Self::record(world, period, workspace)).transpose()
    }

    fn record(world: &World, period: u64, workspace: &Workspace) -> Result<Self> {
        let (space, generation) = (Space::of(world), world.generation());
        let mut world = WorldCopy::of(world, workspace)?;
        let mut phases = BudgetedVec::with_capacity(period as usize, workspace)?;
        for _ in 0..period {
            phases.push(Shape::of(&world, workspace)?)?;
            world.advance(1)?;
        }
        let shift = Shape::of(&world, workspace)?.corner - phases[0].corner;
        Ok(Self { phases, shift: space.shortest(shift), space, generation })
    }

    pub fn period(&self) -> u64 {
        self.phases.len() as u64
    }

    pub fn velocity(&self) -> Velocity {
        Velocity::new(self.shift, self.period())
    }

    /// The cells of every phase.
    pub fn cells(&self) -> impl Iterator<Item = &Occupant> {
        self.phases.iter().flat_map(|phase| phase.cells.iter())
    }

    /// Walls alone have none.
    pub fn has_live_cells(&self) -> bool {
        self.cells().any(|cell| self.space.rule.is_live(cell.state))
    }

    /// The phases that have the background of generation 0.
    pub fn phases_on_the_beat(&self) -> impl Iterator<Item = &Shape> {
        let beat = self.space.beat();
        let wait = (beat - self.generation % beat) % beat;
        self.phases.iter().skip(wait as usize).step_by(beat as usize)
    }

    /// The phase at a time before or after the first, and how far whole periods have moved it.
    pub fn at(&self, time: i64) -> (&Shape, Point) {
        let period = self.period() as i64;
        let laps = time.div_euclid(period);
        (
            &self.phases[time.rem_euclid(period) as usize],
            Point::new(self.shift.x * laps, self.shift.y * laps),
        )
    }
}

fn period_of_shape(
    world: &World,
    limits: Limits,
    workspace: &Workspace,
    mut approves: impl FnMut(&World) -> Result<bool>,
) -> Result<Option<u64>> {
    let (first, space) = (Shape::of(world, workspace)?, Space::of(world));
    let mut copy = WorldCopy::of(world, workspace)?;
    let mut cells = 0;
    for period in 1..=limits.period {
        copy.advance(1)?;
        let now = count_occupants(&copy);
        cells += now;
        if now == 0 || cells > limits.cells || !approves(&copy)? {
            break;
        }
        if now == first.cells.len() as u64 && period.is_multiple_of(space.beat()) {
            let shape = Shape::of(&copy, workspace)?;
            // Towards a wall or a twisted seam, one move does not promise the next.
            if shape.cells == first.cells && space.slides(shape.corner - first.corner) {
                return Ok(Some(period));
            }
        }
    }
    Ok(None)
}
