//! Worlds: their cells and edges, and all that can be done to them.

mod edit;
mod error;
mod geometry;
mod pattern;
mod read;
mod soup;
mod state;
#[cfg(test)]
pub mod tests;
mod write;

pub use crate::engine::{
    BlockSummary, Footprint, MemoryCounter, Tuning, Turnover, TurnoverCounter, VectorLevel,
};
pub use edit::Edit;
pub use error::{DEFAULT_MEMORY_BUDGET, MAX_COORDINATE, MAX_SIDE, WorldError};
pub use geometry::{Cell, Edges, Rect, Run};
pub use pattern::{Blend, Pattern, Turn};
pub use soup::{Soup, Symmetry};
pub use state::{Snapshot, World};
