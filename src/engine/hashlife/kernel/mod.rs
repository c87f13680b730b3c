//! Running a square of four leaves, for as long as its middle can be known.

mod bits;
mod bytes;
mod choice;
mod patches;
mod span;

pub use choice::LeafKernel;
pub use patches::Patches;
pub use span::{Lasting, Span};
