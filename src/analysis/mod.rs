//! What a world is and what becomes of it: periods, speeds, the census and apgcodes.
//!
//! `identify` runs a copy of the world and watches its population (`trend`). When that steadies,
//! `ash` cuts the world into `patches` that cannot touch, finds the `orbit` of each, and splits
//! each into the `parts` that do not act on one another. If their `courses` never cross, `hindsight`
//! finds when the world became so, and `census` counts and names the objects.

mod apgcode;
mod ash;
mod census;
mod courses;
mod explain;
mod growth;
mod hindsight;
mod identify;
mod identity;
mod orbit;
mod parts;
mod patches;
mod repeat;
mod shape;
#[cfg(test)]
mod tests;
mod trend;

use crate::progress::{Cancelled, Progress};
use crate::world::{World, WorldError};

pub use apgcode::decode_apgcode;
pub use census::CensusRow;
pub use explain::explain;
pub use identify::{DEFAULT_MAX_GENERATIONS, identify};
pub use identity::{Identity, Kind};
pub use repeat::{RepeatWatch, confirm_repeat};

/// Why an analysis gave no answer.
#[derive(Debug, thiserror::Error)]
pub enum AnalysisError {
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
    #[error(transparent)]
    World(#[from] WorldError),
    #[error("{code:?} is not a valid apgcode: {reason}")]
    Apgcode { code: String, reason: String },
}

/// Generations between samples: the step at which the engine is fastest.
const STRIDE: u64 = 4;

type Result<T> = std::result::Result<T, AnalysisError>;

/// Steps a world, unless the work is cancelled on the way.
fn advance(world: &mut World, generations: u64, progress: &Progress) -> Result<()> {
    world.step_with(generations, |_| progress.check().is_ok())?;
    Ok(progress.check()?)
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// The least common multiple of some periods, if it fits.
fn common_period(mut periods: impl Iterator<Item = u64>) -> Option<u64> {
    periods.try_fold(1, |all, one| (all / gcd(all, one)).checked_mul(one))
}

/// In rising order and lazily, so that a short period is found at once however large `n` is.
fn divisors(n: u64) -> impl Iterator<Item = u64> {
    let small = (1..=n.isqrt()).filter(move |&d| n.is_multiple_of(d));
    let large = small.clone().rev().filter(move |d| d * d != n);
    small.chain(large.map(move |d| n / d))
}
