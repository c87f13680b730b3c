//! Larger than Life, whose halo may be many chunks wide.
//!
//! Awake chunks that lie together are run as a *patch*, and share one halo. Its cells are summed
//! down their columns, a few *taps* on those sums give each cell's count, and a verdict on the
//! count gives its next state.

mod axis;
mod kernel;
mod plan;
mod round;
mod sums;
mod verdict;
mod wake;

pub use kernel::{FarKernel, near_spelling};
pub use round::run_far;
pub use wake::wake_far;
