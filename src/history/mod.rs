//! A world with its past and its undone futures.
//!
//! The truth is a tree of *marks*: each is an [`Edit`] at a generation, after its parent. A
//! timeline is the path from a root to one mark, and the world at a generation is what comes of
//! running along it and making each edit on the way. Undo only chooses another path, so a mark is
//! kept for as long as any step leads to it, and snapshots are a cache that fits any budget.

mod cache;
mod editing;
#[cfg(any(test, fuzzing))]
pub mod fuzzing;
mod marks;
mod plot;
mod record;
mod replay;
mod state;
#[cfg(test)]
mod tests;
mod travel;

pub use crate::formats::timeline::Bookmark;
pub use crate::world::Edit;
pub use plot::Plot;
pub use replay::{LaterEdits, Replay};
pub use state::{Gesture, History, Revision};
