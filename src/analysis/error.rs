//! Why an analysis gave no answer.

use crate::progress::Cancelled;
use crate::text::grouped;
use crate::world::{World, WorldError};

const MOST_SCATTERED_CELLS: u64 = 10_000_000;

/// Why an analysis gave no answer.
#[derive(Debug, thiserror::Error)]
pub enum AnalysisError {
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
    #[error(transparent)]
    World(#[from] WorldError),
    #[error(
        "the world is too vast to analyse: it has {} cells, and past {} they must lie close enough \
         to fit the memory budget",
        grouped(*.0),
        grouped(MOST_SCATTERED_CELLS)
    )]
    Vast(u128),
    #[error("placements cannot be tried: {0}")]
    Placements(String),
    #[error("{code:?} is not a valid apgcode: {reason}")]
    Apgcode { code: String, reason: String },
}

pub type Result<T> = std::result::Result<T, AnalysisError>;

/// An analysis lists cells, and runs them one generation after another.
pub fn refuse_if_vast(world: &World) -> Result<()> {
    if world.is_vast(MOST_SCATTERED_CELLS) {
        return Err(AnalysisError::Vast(world.occupied_count()));
    }
    Ok(())
}

/// `None` if the work would not fit the memory budget.
pub fn if_room<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(AnalysisError::World(WorldError::Memory { .. })) => Ok(None),
        result => result.map(Some),
    }
}
