//! The stores behind [`World`](crate::World), which alone uses them.
//!
//! Each keeps its cells in a sparse set of *squares*: the bit tiles of `tiles`, or the byte chunks
//! of `grid`. A *visit* runs one square with a halo of its neighbours' cells, and a *round* visits
//! every square that is awake.
#![expect(
    clippy::inline_always,
    reason = "code gets the vector instructions chosen at run time only where it is inlined"
)]

mod atlas;
mod bits;
mod extent;
mod footprint;
mod grid;
mod memory;
mod position;
mod read;
mod schedule;
mod store;
mod summary;
mod threads;
mod tiles;
mod tuning;
mod turnover;
mod vector;

pub use bits::{low_bits, ones};
pub use extent::Extent;
pub use footprint::Footprint;
pub use memory::{MemoryCounter, OverBudget};
pub use read::Stretch;
pub use store::{Frozen, Store};
pub use summary::{BlockSummary, KnownAge};
pub use tuning::{Engine, Tuning, VectorLevel};
pub use turnover::{Turnover, TurnoverCounter};
