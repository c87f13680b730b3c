//! Why an analysis gave no answer.

use crate::progress::Cancelled;
use crate::world::WorldError;

/// Why an analysis gave no answer.
#[derive(Debug, thiserror::Error)]
pub enum AnalysisError {
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
    #[error(transparent)]
    World(#[from] WorldError),
    #[error("{code:?} is not a valid apgcode: {reason}")]
    Apgcode { code: String, reason: String },
}

pub type Result<T> = std::result::Result<T, AnalysisError>;

/// `None` if the work would not fit the memory budget.
pub fn if_room<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(AnalysisError::World(WorldError::Memory { .. })) => Ok(None),
        result => result.map(Some),
    }
}
