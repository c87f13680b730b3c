//! What a store tells a picture.

/// A square of cells with some alive, summed up for a picture.
#[derive(Clone, Copy)]
pub struct BlockSummary {
    pub x: i64,
    pub y: i64,
    pub population: u32,
    pub oldest: u64,
}
