//! What a store tells a picture, or the pointer.

/// A square of cells summed up for a picture.
#[derive(Clone, Copy)]
pub struct BlockSummary {
    pub x: i64,
    pub y: i64,
    /// The cells that are not in state 0, marks included.
    pub population: u32,
    pub oldest: u64,
    /// The lowest live state, as that is a newborn or a signal; failing that, the highest mark.
    pub state: u8,
}

/// How far the search for a cell's age has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KnownAge {
    Exactly(u64),
    AtLeast(u64),
}
