//! Tells objects apart where there is no apgcode to do it.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::error::Result;
use super::lattice::Orientation;
use super::orbit::Orbit;
use super::point::Point;
use super::workspace::Workspace;

/// A hash of an object's cells and states, the same in every phase and in these orientations.
pub fn digest(orbit: &Orbit, orientations: &[Orientation], workspace: &Workspace) -> Result<u64> {
    let hasher = BuildHasherDefault::<DefaultHasher>::default();
    let mut least = u64::MAX;
    for phase in orbit.phases_on_the_beat() {
        for orientation in orientations {
            workspace.spend(phase.cells.len() as u64)?;
            let turned = phase.cells.iter().map(|cell| cell.at(orientation.apply(cell.point)));
            let corner = Point::top_left(turned.clone().map(|cell| cell.point));
            let corner = orbit.space.lattice().aligned(corner);
            let hashes = turned.map(|cell| hasher.hash_one(cell.at(cell.point - corner)));
            least = least.min(hashes.fold(orbit.period(), u64::wrapping_add));
        }
    }
    Ok(least)
}
