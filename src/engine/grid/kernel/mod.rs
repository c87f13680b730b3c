//! Rules applied to a row of 32 cells at once. Only a kernel knows what a state means.

mod choice;
mod contract;
mod decay;
mod layers;
mod switch;
mod tree;
mod two_state;

pub use choice::AnyKernel;
pub(crate) use choice::with_kernel;
pub use contract::{Around, Kernel};
