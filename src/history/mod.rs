//! A world with its past and its undone futures.
//!
//! The truth is a tree of *nodes*: each is an [`Edit`] at a generation, after its parent. A
//! timeline is the path from a root to one node, and the world at a generation is what comes of
//! running along it and making each edit on the way. Undo only chooses another path, so a node is
//! kept for as long as any step leads to it, and snapshots are a cache that fits any budget.

mod cache;
mod edit_tree;
mod editing;
#[cfg(any(test, fuzzing))]
pub mod fuzzing;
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
