//! The cycle of shapes that a still life, an oscillator or a spaceship goes through.

use num_integer::gcd;

use super::counted::CountedVec;
use super::error::Result;
use super::shape::{Point, Shape};
use super::workspace::Workspace;
use super::world_copy::WorldCopy;
use crate::world::{Edges, World};

/// One period of something that returns to its shape.
pub struct Orbit {
    pub phases: CountedVec<Shape>,
    /// How far it moves in a period.
    pub shift: Point,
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
        self.shift == Point::default()
    }
}

impl Orbit {
    /// The orbit of all of a world's cells, if they return within `limit` generations and number no
    /// more than `max_cells` over all their phases.
    pub fn find(
        world: &World,
        limit: u64,
        max_cells: u64,
        workspace: &Workspace,
    ) -> Result<Option<Self>> {
        let period = period_of_shape(world, limit, max_cells, workspace)?;
        period.map(|period| Self::record(world, period, workspace)).transpose()
    }

    fn record(world: &World, period: u64, workspace: &Workspace) -> Result<Self> {
        let mut world = WorldCopy::of(world, workspace)?;
        let mut phases = CountedVec::with_capacity(period as usize, workspace)?;
        for _ in 0..period {
            phases.push(Shape::of(&world, workspace)?)?;
            world.advance(1)?;
        }
        let shift = Shape::of(&world, workspace)?.corner - phases[0].corner;
        Ok(Self { phases, shift: shift.shortest(world.edges()) })
    }

    pub fn period(&self) -> u64 {
        self.phases.len() as u64
    }

    pub fn velocity(&self) -> Velocity {
        Velocity::new(self.shift, self.period())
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
    limit: u64,
    max_cells: u64,
    workspace: &Workspace,
) -> Result<Option<u64>> {
    let first = Shape::of(world, workspace)?;
    let mut copy = WorldCopy::of(world, workspace)?;
    let mut cells = 0;
    for period in 1..=limit {
        copy.advance(1)?;
        let now = copy.population();
        cells += now;
        if now == 0 || cells > max_cells {
            break;
        }
        if now == world.population() && is_return(&first, &copy, workspace)? {
            return Ok(Some(period));
        }
    }
    Ok(None)
}

/// Between walls nothing travels for ever, so there a shape must also be back in its place.
fn is_return(first: &Shape, world: &World, workspace: &Workspace) -> Result<bool> {
    let shape = Shape::of(world, workspace)?;
    let has_walls = matches!(world.edges(), Edges::Bounded { .. });
    Ok(shape.cells == first.cells && (!has_walls || shape.corner == first.corner))
}
