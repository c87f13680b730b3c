//! Lichen

mod progress;
mod rule;

pub use rule::Rule;
