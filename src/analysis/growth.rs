//! Measures the period of a world whose population is rising regularly.

use num_integer::lcm;

use super::budgeted::BudgetedVec;
use super::error::Result;
use super::identity::{Identity, Kind};
use super::occupant::{acting_state, occupants};
use super::periods::divisors_on_the_beat;
use super::point::Point;
use super::space::Space;
use super::trend::{MIN_SAMPLES, Slope, Trend};
use super::workspace::Workspace;
use super::world_copy::{STRIDE, WorldCopy};
use crate::world::World;

const GLIDER_PERIOD: u64 = 4;
/// Blinkers, beacons and pulsars are all back in phase after this long.
const DEBRIS_PERIOD: u64 = 6;

/// Looks at every generation, since samples a stride apart can hide the period.
pub fn growth(now: &World, sampled: Trend, workspace: &Workspace) -> Result<Option<Identity>> {
    let mut world = WorldCopy::of(now, workspace)?;
    let mut populations = BudgetedVec::new(workspace);
    for _ in 0..(5 * sampled.period).max(MIN_SAMPLES) * STRIDE {
        populations.push(world.population())?;
        world.advance(1)?;
    }
    let reached = world.generation();
    drop(world);
    let Some(Trend { slope, period }) = Trend::of(&populations, workspace)? else {
        return Ok(None);
    };
    let mut fires_from = None;
    let (period, rate) = match slope {
        Slope::Level => return Ok(None),
        Slope::Linear(gain) => {
            let of_gun = period_of_gun(now, period, workspace)?;
            fires_from = of_gun.map(|_| now.generation());
            let of_cells = match of_gun {
                None => period_of_engine(now, period, workspace)?,
                found => found,
            };
            (of_cells.unwrap_or(period), format!("{gain} cells every {period} generations"))
        }
        Slope::Quadratic => (period, "more cells in each period than in the last".to_owned()),
    };
    Ok(Some(Identity {
        period: Some(lcm(period, Space::of(now).beat())),
        fires_from,
        evidence: format!("up to generation {reached} it was gaining {rate}"),
        ..Identity::new(Kind::Grows)
    }))
}

/// A gun's population has a shorter period than the gun if that turns over between shots, and a
/// longer one if its ships flicker. After the gun's own, every cell of it and its streams is back.
fn period_of_gun(now: &World, period: u64, workspace: &Workspace) -> Result<Option<u64>> {
    let mut later = WorldCopy::of(now, workspace)?;
    let space = Space::of(now);
    for candidate in divisors_on_the_beat(space.lattice().turns() * period, space.beat()) {
        let generations = candidate - (later.generation() - now.generation());
        later.advance(generations)?;
        if occupants(now).all(|cell| acting_state(&later, cell.point) == cell.state) {
            return Ok(Some(candidate));
        }
    }
    Ok(None)
}

/// A puffer's population has a shorter period than its engine if that turns over, and a longer one
/// if its debris oscillates. The engine is whatever is gone once the debris is back in phase.
fn period_of_engine(now: &World, period: u64, workspace: &Workspace) -> Result<Option<u64>> {
    let space = Space::of(now);
    let span = space.lattice().turns() * period;
    let (mut early, mut late) = (WorldCopy::of(now, workspace)?, WorldCopy::of(now, workspace)?);
    late.advance(span)?;
    let first = texture_of_lost_cells(&early, &late, workspace)?;
    for candidate in divisors_on_the_beat(span, space.beat()) {
        let generations = candidate - (early.generation() - now.generation());
        early.advance(generations)?;
        late.advance(generations)?;
        if texture_of_lost_cells(&early, &late, workspace)? == first {
            // Otherwise it is only some ship that has nothing to do with the growth.
            let explains_growth =
                candidate > GLIDER_PERIOD && (candidate * DEBRIS_PERIOD).is_multiple_of(period);
            return Ok(explains_growth.then_some(candidate));
        }
    }
    Ok(None)
}

/// The sorted 3 x 3 surroundings of the cells that are there early but gone or changed late.
/// They show which way things face, but not where they are, so ships flying apart do not
/// change them.
fn texture_of_lost_cells(
    early: &World,
    late: &World,
    workspace: &Workspace,
) -> Result<BudgetedVec<u16>> {
    let is_lost = |cell: Point| {
        let state = acting_state(early, cell);
        state != 0 && state != acting_state(late, cell)
    };
    let surroundings =
        |cell: Point| cell.around(1).fold(0, |bits, near| bits << 1 | u16::from(is_lost(near)));
    let lost = occupants(early).map(|cell| cell.point).filter(|&cell| is_lost(cell));
    let mut texture = BudgetedVec::collect(lost.map(surroundings), workspace)?;
    texture.sort_unstable();
    Ok(texture)
}
