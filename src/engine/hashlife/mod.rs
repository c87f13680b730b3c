//! The store for long runs and vast patterns on the plane: a quadtree whose equal squares are held
//! once, and remember their futures.
//!
//! Running forwards keeps no ages. It only notes where each leap began, and an age is found when
//! it is asked for, by looking back through those leaps.

mod ages;
mod era;
mod forest;
mod kernel;
mod leap;
mod meter;
mod picture;
mod read;
mod state;
mod stepper;
mod store;
mod stretches;
mod write;

pub use ages::StoredAges;
pub use era::{EraRecord, Event};
pub use forest::{
    Census, Forest, MASKED, Planting, Quadtree, Root, SQUARE_LEVEL, Square, StateMap,
};
pub use store::{FrozenHashLife, HashLife, obstacle};
pub use stretches::Stretches;
