//! Golly's macrocell format: a quadtree whose equal squares are written once.

mod nodes;
mod read;
mod write;

pub use read::read;
pub use write::write;
