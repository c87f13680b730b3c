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
