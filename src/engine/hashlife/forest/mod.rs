//! Quadtrees that share their equal squares. Nothing here knows of time.

mod import;
mod leaf;
mod merge;
mod nodes;
mod notes;
mod planting;
mod reshape;
mod survey;
mod table;

pub use import::{Import, Quadtree, SQUARE_LEVEL, Square, StateMap, mask_of};
pub use leaf::{Leaf, MASKED, Packing, eighths};
pub use merge::Merge;
pub use nodes::{Forest, ID_BITS, Id, Root, UNKNOWN, two_by_two};
pub use notes::{Notes, map_bytes};
pub use planting::Planting;
pub use survey::Census;
pub use table::Table;
