//! Ages, found by looking back.
//!
//! A cell is *steady* through a generation if it is live, and in the same state before and after.
//! Its age is 1 more than the generations for which it has been so, back to an edit that set it. A
//! *unit* is a square of 16 x 16 cells, whose ages are found together.

mod column;
mod look_back;
mod oldest;
mod reading;
mod search;
mod shader;
mod shades;
mod steady;
mod stored;
mod unit;

pub use reading::Reading;
pub use shades::Shades;
pub use stored::StoredAges;
pub use unit::UNIT_LEVEL;
