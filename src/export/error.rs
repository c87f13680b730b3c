//! Why a picture was not made.

use crate::analysis::AnalysisError;
use crate::formats::FileError;
use crate::progress::Cancelled;
use crate::world::{Incomparable, WorldError};

#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error(
        "a picture of {width} x {height} pixels is too large: the limits are 65,535 on a side \
         and 250 million in all"
    )]
    TooLarge { width: u128, height: u128 },
    #[error("a GIF has at most 100,000 frames, not {0}")]
    TooManyFrames(u64),
    #[error(
        "a GIF of {frames} frames of {width} x {height} pixels is too large: the limit is \
         20,000 million pixels in all"
    )]
    TooLong { frames: u64, width: u128, height: u128 },
    #[error("Why needs {0} pixels a cell or more")]
    TooSmallForWhy(u32),
    #[error("there is nothing to loop, as in an oscillator, a ship or a gun. {0}")]
    NoLoop(String),
    #[error(transparent)]
    Analysis(AnalysisError),
    #[error("the picture would be empty")]
    Empty,
    #[error("{0}; export it without the differences coloured")]
    Incomparable(#[from] Incomparable),
    #[error(transparent)]
    World(#[from] WorldError),
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

impl From<AnalysisError> for ExportError {
    fn from(error: AnalysisError) -> Self {
        match error {
            AnalysisError::Cancelled(cancelled) => cancelled.into(),
            AnalysisError::World(error) => error.into(),
            error => Self::Analysis(error),
        }
    }
}
