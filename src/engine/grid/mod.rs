//! The store for every rule on every surface: 32 x 32 chunks, a byte a cell.
//!
//! A byte is a state, and only a kernel knows what states mean. A visit runs one generation, so a
//! seam may twist as it likes.

mod budget;
mod change;
mod chunks;
mod far;
mod halo;
mod kernel;
mod read;
mod round;
mod seam;
mod sheet;
mod snapshot;
mod stamps;
mod state;
mod step;
mod write;

pub(crate) use kernel::with_kernel;
pub use kernel::{AnyKernel, Around, Kernel};
pub use sheet::{Mask, SIDE, Sheet, States, as_bytes};
pub use snapshot::FrozenGrid;
pub use state::Grid;
