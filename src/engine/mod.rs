//! The stores behind [`World`](crate::World), which alone uses them.
//!
//! The two *direct* stores work out every generation. Each keeps its cells in a sparse set of
//! *squares*: the bit tiles of `tiles`, or the byte chunks of `grid`. A *visit* runs one square with a
//! halo of its neighbours' cells, and a *round* visits every square that is awake. The third store,
//! `hashlife`, keeps a tree and leaps.
#![expect(
    clippy::inline_always,
    reason = "code gets the vector instructions chosen at run time only where it is inlined"
)]

mod atlas;
mod bits;
mod choice;
mod compiled_once;
mod extent;
mod footprint;
mod grid;
mod hashlife;
mod kind;
mod memory;
mod position;
mod read;
mod schedule;
mod step;
mod store;
mod summary;
mod threads;
mod tiles;
mod transfer;
mod trees;
mod tuning;
mod turnover;
mod vacancies;
mod vector;

pub use bits::{low_bits, ones};
pub use compiled_once::compiled_once;
pub use extent::Extent;
pub use footprint::Footprint;
pub use hashlife::{
    EraRecord, Event, Forest, MASKED, Quadtree, Root, SQUARE_LEVEL, Square, StateMap, StoredAges,
    obstacle as hashlife_obstacle,
};
pub use memory::{Limit, MemoryCounter, OverBudget};
pub use read::Stretch;
pub use store::{Frozen, Store};
pub use summary::{BlockSummary, KnownAge};
pub use tuning::{Engine, Tuning, VectorLevel};
pub use turnover::{Turnover, TurnoverCounter};
