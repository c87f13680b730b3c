//! Lichen

mod analysis;
#[cfg(feature = "gui")]
mod app;
mod catalog;
mod cli;
mod engine;
mod export;
mod formats;
mod history;
#[cfg(feature = "gui")]
mod launch;
mod progress;
mod render;
mod rule;
mod world;

#[doc(hidden)]
pub use cli::run_command_line;
#[cfg(fuzzing)]
pub use formats::fuzzing;
pub use formats::{Document, FileError, Format, Info, Opened};
pub use rule::{Rule, RuleError};
pub use world::{Cell, Edges, Pattern, Rect, World, WorldError};
