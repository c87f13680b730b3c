//! Lichen

mod engine;
mod progress;
mod rule;
mod world;

pub use rule::Rule;
pub use world::{Cell, Edges, Pattern, Rect, World, WorldError};
