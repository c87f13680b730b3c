//! Tells a gun from the ships that it has fired.

use rustc_hash::FxHashMap;

use super::clusters::clusters;
use super::error::{Result, refuse_if_vast};
use super::occupant::{Occupant, count_occupants};
use super::orbit::{Limits, Orbit};
use super::workspace::Workspace;
use crate::progress::Progress;
use crate::world::{Edges, Rect, World};

/// A ship with a longer period is taken for a part of the gun.
const LONGEST_SHIP_PERIOD: u64 = 256;

/// Round all of a world that would not fly away if it were alone.
pub fn gun_bounds(world: &World, progress: &Progress) -> Result<Option<Rect>> {
    refuse_if_vast(world)?;
    let workspace = Workspace::new(world, progress);
    let Some(clusters) = clusters(world, 0, &workspace)? else {
        return Ok(world.bounds());
    };
    let (mut known, mut bounds) = (FxHashMap::default(), None);
    for cluster in clusters.all.iter() {
        progress.check()?;
        let shape = shape_of(&cluster.cells);
        let flies = match known.get(&shape) {
            Some(&flies) => flies,
            None => *known.entry(shape).or_insert(is_ship(&cluster.cells, world, &workspace)?),
        };
        let staying = cluster.cells.iter().filter(|_| !flies);
        let places = staying.map(|cell| Rect::new(cell.point.x, cell.point.y, 1, 1));
        bounds = places.chain(bounds).reduce(Rect::union);
    }
    Ok(bounds)
}

/// The cells, with the first at the origin.
fn shape_of(cells: &[Occupant]) -> Vec<Occupant> {
    cells.iter().map(|cell| cell.at(cell.point - cells[0].point)).collect()
}

fn is_ship(cells: &[Occupant], world: &World, workspace: &Workspace) -> Result<bool> {
    let mut alone = world.blank(world.rule(), Edges::Plane)?;
    alone.set_generation(world.generation());
    for cell in cells {
        alone.set_state(cell.point.x, cell.point.y, cell.state, 1)?;
    }
    let limits = Limits { period: LONGEST_SHIP_PERIOD, cells: u64::MAX };
    let stays_small = |now: &World| Ok(count_occupants(now) <= 8 * cells.len() as u64);
    let orbit = Orbit::find_while(&alone, limits, workspace, stays_small)?;
    Ok(orbit.is_some_and(|orbit| !orbit.velocity().is_zero()))
}
