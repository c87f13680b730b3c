//! What a world is and what becomes of it: periods, speeds, the census and apgcodes.
//!
//! `identify` runs a copy of the world and watches its population (`trend`). When that steadies,
//! `decomposition` cuts the world into `clusters` that cannot touch, finds the `orbit` of each, and
//! splits each into the `parts` that do not act on one another. If no `collisions` lie ahead,
//! `settle_time` finds when the world became so, and `census` counts and names the objects.
//!
//! `prospects` asks the rule what is about to become of each cell in an area.
//!
//! `placements` finds the ways in which a stamp can meet a pattern, and has each identified.
//!
//! Only `space`, `lattice` and `occupant` ask what rule and surface a world has. `unfold` carries
//! what lies across a seam to the plane.
//!
//! Whatever grows with the world is a `world_copy` or a `counted` collection, so that one
//! `workspace` keeps the whole job within the world's memory budget.

mod apgcode;
mod budgeted;
mod census;
mod clusters;
mod collisions;
mod decomposition;
mod digest;
mod error;
mod fate;
mod growth;
mod gun;
mod identify;
mod identity;
mod lattice;
mod lift;
mod names;
mod occupant;
mod orbit;
mod parts;
mod periods;
mod placements;
mod point;
mod prospects;
mod repeat;
mod settle_time;
mod shape;
mod space;
#[cfg(test)]
mod tests;
mod trail;
mod trend;
mod unfold;
mod union_find;
mod workspace;
mod world_copy;

pub use apgcode::decode_apgcode;
pub use census::CensusRow;
pub use error::AnalysisError;
pub use gun::gun_bounds;
pub use identify::{DEFAULT_MAX_GENERATIONS, identify};
pub use identity::{Identity, Kind};
pub use lift::{can_lift, on_the_plane};
pub use placements::{
    DEFAULT_COLLISION_GENERATIONS, Grouping, Meeting, Outcome, Outcomes, PlacementSearch, Within,
    advanced,
};
pub use prospects::prospects;
pub use repeat::{RepeatWatch, confirm_repeat};
pub use space::has_died;
