//! Golly's macrocell format: a quadtree whose equal squares are written once.

mod read;
mod tree;
mod write;

pub use read::{nodes_fit, read};
pub use write::write;
