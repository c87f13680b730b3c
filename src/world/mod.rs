//! Worlds: their cells and edges, and all that can be done to them.

mod advance;
mod change;
mod copy;
mod difference;
mod edges;
mod edit;
mod error;
mod geometry;
mod pattern;
mod pieces;
mod read;
mod soup;
mod state;
#[cfg(test)]
pub mod tests;
mod trees;
mod write;

pub use crate::engine::{
    BlockSummary, Engine, EraRecord, Event, Footprint, Forest, KnownAge, MASKED, MemoryCounter,
    Quadtree, Root, SQUARE_LEVEL, Square, StoredAges, Tuning, Turnover, TurnoverCounter,
    VectorLevel,
};
pub use crate::topology::MAX_SIDE;
pub use difference::{CellTree, Incomparable};
pub use edges::{Edges, Surface, SurfaceKind};
pub use edit::Edit;
pub use error::{DEFAULT_MEMORY_BUDGET, MAX_COORDINATE, WorldError};
pub use geometry::{Cell, Rect, Run};
pub use pattern::{Blend, MOST_CELLS_WITH_AGES, Pattern, Turn};
pub use pieces::Piece;
pub use soup::{Soup, Symmetry};
pub use state::{Snapshot, World};
