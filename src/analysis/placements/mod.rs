//! Every way in which a stamp can meet a pattern, and what comes of each.
//!
//! `poses` gives the stamp in each orientation and phase. `sweep` runs the pattern and the poses
//! apart, and finds each place from which they would meet. `search` has each different collision
//! identified, and `outcomes` groups them.

mod outcomes;
mod poses;
mod search;
mod sweep;

pub use outcomes::{Grouping, Outcome, Outcomes};
pub use poses::advanced;
pub use search::{DEFAULT_COLLISION_GENERATIONS, PlacementSearch};
pub use sweep::{Meeting, Within};
