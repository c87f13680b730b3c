//! Running a copy of a world for an analysis.

use super::error::Result;
use crate::progress::Progress;
use crate::world::World;

/// Generations between samples: the step at which the engine is fastest.
pub const STRIDE: u64 = 4;

/// Steps a world, unless the work is cancelled on the way.
pub fn advance(world: &mut World, generations: u64, progress: &Progress) -> Result<()> {
    world.step_with(generations, |_| progress.check().is_ok())?;
    Ok(progress.check()?)
}
