//! How a world's edges join, and so which cell any coordinates stand for.

mod chart;
mod suffix;
mod surface;
#[cfg(test)]
mod tests;

pub use chart::Chart;
pub use suffix::EdgesError;
pub use surface::{Axis, Join, MAX_SIDE, Topology};
