//! Running a square of four leaves, for as long as its middle can be known.

mod bits;
mod bytes;
mod choice;
mod shards;
mod span;

pub use choice::LeafKernel;
pub use shards::Shards;
pub use span::{Lasting, Span};
