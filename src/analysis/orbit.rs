//! The cycle of shapes that a still life, an oscillator or a spaceship goes through.

use num_integer::gcd;

use super::error::Result;
use super::shape::{Point, Shape};
use super::workspace::advance;
use crate::progress::Progress;
use crate::world::{Edges, World};

/// The most cells kept of one orbit, over all its phases.
const MAX_CELLS: u64 = 4_000_000;

/// One period of something that returns to its shape.
#[derive(Clone, Debug)]
pub struct Orbit {
    pub phases: Vec<Shape>,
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
    /// The orbit of all of a world's cells, if they return within `limit` generations and are not
    /// too many to keep.
    pub fn find(world: &World, limit: u64, progress: &Progress) -> Result<Option<Self>> {
        let population = world.population();
        let first = Shape::of(world);
        let mut copy = world.clone();
        let mut cells = 0;
        for period in 1..=limit {
            advance(&mut copy, 1, progress)?;
            let now = copy.population();
            cells += now;
            if now == 0 || cells > MAX_CELLS {
                break;
            }
            if now == population && is_return(&first, &copy) {
                return Self::record(world.clone(), period, progress).map(Some);
            }
        }
        Ok(None)
    }

    fn record(mut world: World, period: u64, progress: &Progress) -> Result<Self> {
        let mut phases = Vec::new();
        for _ in 0..period {
            phases.push(Shape::of(&world));
            advance(&mut world, 1, progress)?;
        }
        let shift = (Shape::of(&world).corner - phases[0].corner).shortest(world.edges());
        Ok(Self { phases, shift })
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

/// Between walls nothing travels for ever, so there a shape must also be back in its place.
fn is_return(first: &Shape, world: &World) -> bool {
    let shape = Shape::of(world);
    let has_walls = matches!(world.edges(), Edges::Bounded { .. });
    shape.cells == first.cells && (!has_walls || shape.corner == first.corner)
}
