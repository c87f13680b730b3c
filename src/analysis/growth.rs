//! Measures the period of a world whose population is rising regularly.

use super::error::Result;
use super::identity::{Identity, Kind};
use super::periods::divisors;
use super::shape::{Point, live_points};
use super::trend::{MIN_SAMPLES, Slope, Trend};
use super::workspace::{STRIDE, advance};
use crate::progress::Progress;
use crate::world::World;

/// A square has four quarter turns.
const MAX_TURNS: u64 = 4;
const GLIDER_PERIOD: u64 = 4;
/// Blinkers, beacons and pulsars are all back in phase after this long.
const DEBRIS_PERIOD: u64 = 6;

/// Looks at every generation, since samples a stride apart can hide the period.
pub fn growth(now: &World, sampled: Trend, progress: &Progress) -> Result<Option<Identity>> {
    let mut world = now.clone();
    let mut populations = Vec::new();
    for _ in 0..(5 * sampled.period).max(MIN_SAMPLES) * STRIDE {
        populations.push(world.population());
        advance(&mut world, 1, progress)?;
    }
    let Some(Trend { slope, period }) = Trend::of(&populations) else {
        return Ok(None);
    };
    let (period, rate) = match slope {
        Slope::Level => return Ok(None),
        Slope::Linear(gain) => {
            let of_cells = match period_of_gun(now, period, progress)? {
                None => period_of_engine(now, period, progress)?,
                found => found,
            };
            (of_cells.unwrap_or(period), format!("{gain} cells every {period} generations"))
        }
        Slope::Quadratic => (period, "more cells in each period than in the last".to_owned()),
    };
    Ok(Some(Identity {
        period: Some(period),
        evidence: format!("up to generation {} it was gaining {rate}", world.generation()),
        ..Identity::new(Kind::Grows)
    }))
}

/// A gun's population has a shorter period than the gun if that turns over between shots, and a
/// longer one if its ships flicker. After the gun's own, every cell of it and its streams is back.
fn period_of_gun(now: &World, period: u64, progress: &Progress) -> Result<Option<u64>> {
    let mut later = now.clone();
    for candidate in divisors(MAX_TURNS * period) {
        let generations = candidate - (later.generation() - now.generation());
        advance(&mut later, generations, progress)?;
        if live_points(now).all(|cell| later.age(cell.x, cell.y) > 0) {
            return Ok(Some(candidate));
        }
    }
    Ok(None)
}

/// A puffer's population has a shorter period than its engine if that turns over, and a longer one
/// if its debris oscillates. The engine is whatever is gone once the debris is back in phase.
fn period_of_engine(now: &World, period: u64, progress: &Progress) -> Result<Option<u64>> {
    let span = MAX_TURNS * period;
    let (mut early, mut late) = (now.clone(), now.clone());
    advance(&mut late, span, progress)?;
    let first = texture_of_lost_cells(&early, &late);
    for candidate in divisors(span) {
        let generations = candidate - (early.generation() - now.generation());
        advance(&mut early, generations, progress)?;
        advance(&mut late, generations, progress)?;
        if texture_of_lost_cells(&early, &late) == first {
            // Otherwise it is only some ship that has nothing to do with the growth.
            let explains_growth =
                candidate > GLIDER_PERIOD && (candidate * DEBRIS_PERIOD).is_multiple_of(period);
            return Ok(explains_growth.then_some(candidate));
        }
    }
    Ok(None)
}

/// The sorted 3 x 3 surroundings of the cells that are alive early but not late. They show which
/// way things face, but not where they are, so ships flying apart do not change them.
fn texture_of_lost_cells(early: &World, late: &World) -> Vec<u16> {
    let is_lost = |cell: Point| early.age(cell.x, cell.y) > 0 && late.age(cell.x, cell.y) == 0;
    let surroundings =
        |cell: Point| cell.around(1).fold(0, |bits, near| bits << 1 | u16::from(is_lost(near)));
    let lost = live_points(early).filter(|&cell| is_lost(cell));
    let mut texture: Vec<u16> = lost.map(surroundings).collect();
    texture.sort_unstable();
    texture
}
