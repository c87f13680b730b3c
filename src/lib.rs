//! Lichen

mod analysis;
mod catalog;
mod engine;
mod export;
mod formats;
mod history;
mod progress;
mod render;
mod rule;
mod world;

#[cfg(fuzzing)]
pub use formats::fuzzing;
pub use formats::{Document, FileError, Format, Info, Opened};
pub use rule::{Rule, RuleError};
pub use world::{Cell, Edges, Pattern, Rect, World, WorldError};
