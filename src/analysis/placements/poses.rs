//! A stamp in each of its orientations and phases.

use rustc_hash::FxHashSet;

use crate::analysis::error::{AnalysisError, Result};
use crate::analysis::identify::identify;
use crate::analysis::identity::Kind;
use crate::analysis::occupant::occupants;
use crate::analysis::point::Point;
use crate::analysis::space::Space;
use crate::progress::Progress;
use crate::world::{Engine, Pattern, Rect, Tuning, World, WorldError};

const MOST_CELLS: u64 = 2_000;
const MOST_PHASES: u64 = 256;

/// The stamp alone on a plane, under the rule and the background of `world`.
pub fn alone(stamp: &Pattern, world: &World) -> std::result::Result<World, WorldError> {
    let mut alone = stamp.to_world(world.rule())?;
    alone.set_tuning(Tuning { engine: Engine::Direct, ..world.tuning() });
    alone.set_generation(u64::from(world.generation() % 2 == 1));
    Ok(alone)
}

/// The stamp so many beats on under the rule of `world`, newborn and trimmed.
/// A beat is a generation, or two where the background strobes.
pub fn advanced(stamp: &Pattern, world: &World, beats: u64) -> Result<Pattern> {
    let mut later = alone(stamp, world)?;
    later.step(beats * Space::of(&later).beat())?;
    let bounds = later.occupied_bounds().unwrap_or(Rect::new(0, 0, 0, 0));
    Ok(Pattern::newborn_from_region(&later, bounds)?)
}

/// All that differ, the stamp as it lies first. One that has no period has one phase.
pub fn poses(stamp: &Pattern, world: &World, progress: &Progress) -> Result<Vec<Pattern>> {
    if stamp.occupied() > MOST_CELLS.into() {
        return Err(AnalysisError::Placements(format!("the stamp has over {MOST_CELLS} cells")));
    }
    let (upright, space) = (alone(stamp, world)?, Space::plane(world.rule()));
    let (mut poses, mut seen) = (Vec::new(), FxHashSet::default());
    for orientation in space.lattice().orientations() {
        let mut turned = upright.blank(upright.rule(), upright.edges())?;
        for cell in occupants(&upright) {
            let Point { x, y } = orientation.apply(cell.point);
            turned.set_state(x, y, cell.state, 1)?;
        }
        let mut pose = Pattern::from_world(&turned)?;
        for _ in 0..period(&pose, world, progress)? / space.beat() {
            let next = advanced(&pose, world, 1)?;
            if seen.insert(occupants(pose.world()).collect::<Vec<_>>()) {
                poses.push(pose);
            }
            pose = next;
        }
    }
    Ok(poses)
}

fn period(pose: &Pattern, world: &World, progress: &Progress) -> Result<u64> {
    let alone = alone(pose, world)?;
    let identity = identify(&alone, 32 * MOST_PHASES, &progress.part())?;
    let repeats = matches!(identity.kind, Kind::Oscillator | Kind::Spaceship | Kind::Grows);
    let period = identity.period.filter(|&period| repeats && period <= MOST_PHASES);
    Ok(period.unwrap_or(Space::of(&alone).beat()))
}
