//! What a world refuses to do.

use crate::text::byte_size;

/// How far from the origin a cell may be put on the plane.
pub const MAX_COORDINATE: i64 = 1_000_000_000_000_000_000;
/// The memory that a world may take unless it is given another budget.
pub const DEFAULT_MEMORY_BUDGET: u64 = 2 << 30;

/// Why a world could not be made, changed or run.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WorldError {
    /// A finite world has from 1 to 1,000,000 rows, and as many columns.
    #[error("a finite world has from 1 to 1,000,000 rows and columns, not {rows} x {cols}")]
    #[non_exhaustive]
    Size {
        /// The rows asked for.
        rows: u32,
        /// The columns asked for.
        cols: u32,
    },
    /// Never returned: it dates from when Birth 0 needed a finite world.
    #[error(
        "B0 is not supported on the unbounded plane, all of which would be born at once; use a torus or a bounded world"
    )]
    BirthZeroOnPlane,
    /// The rule does not run within these edges, or an edit cannot be made so.
    #[error("{reason}")]
    #[non_exhaustive]
    Unsupported {
        /// Why not.
        reason: &'static str,
    },
    /// A cell was given a state that the rule lacks.
    #[error("the rule has states 0 to {}, and no state {state}", states - 1)]
    #[non_exhaustive]
    State {
        /// The state asked for.
        state: u8,
        /// How many the rule has.
        states: u16,
    },
    /// The world would outgrow its memory budget.
    #[error("the world is too large for its memory budget of {}", byte_size(*budget))]
    #[non_exhaustive]
    Memory {
        /// The budget in bytes.
        budget: u64,
    },
    /// A cell was put more than 10^18 cells from the origin.
    #[error("a cell cannot be put more than 10^18 cells from the origin")]
    OutOfRange,
    /// The pattern would spread more than 2 x 10^18 cells from the origin.
    #[error("the pattern would spread more than 2 x 10^18 cells from the origin, where space ends")]
    OutOfSpace,
    /// The generation or an age would no longer fit in 64 bits.
    #[error("the generation or an age would pass {}, the most that Lichen counts", u64::MAX)]
    Overflow,
    /// The work was cancelled.
    #[error("cancelled")]
    Cancelled,
}

impl From<crate::progress::Cancelled> for WorldError {
    fn from(_: crate::progress::Cancelled) -> Self {
        Self::Cancelled
    }
}
