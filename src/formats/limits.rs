//! The limits on files. Readers and writers share them, so whatever is written can be read.

use super::Format;
use super::error::FormatError;
use crate::text::grouped;
use crate::world::World;

pub const MAX_TEXT_BYTES: usize = 256 << 20;
pub const MAX_SPELLED_CELLS: u128 = 25_000_000;
/// In a format that gives runs, for cells that are spread too widely for a memory budget to limit.
pub const MAX_SCATTERED_CELLS: u64 = 100_000_000;
/// An empty comment takes two bytes of a file but many more of memory.
pub const MAX_COMMENTS: usize = 100_000;
pub const MAX_ZIP_ENTRIES: u64 = 50_000;
/// For all of a zip's entries together, though only one pattern and the rules are unpacked.
pub const MAX_ZIP_BYTES: u64 = 1 << 30;

pub fn check_text(bytes: usize) -> Result<(), FormatError> {
    if bytes <= MAX_TEXT_BYTES {
        return Ok(());
    }
    Err(FormatError::new(format_args!(
        "the text is longer than the limit of {} MiB; a .lichen file can hold any world",
        MAX_TEXT_BYTES >> 20
    )))
}

/// For the formats that spell out every cell.
pub fn check_spelled_cells(format: Format, cells: u128) -> Result<(), FormatError> {
    if cells <= MAX_SPELLED_CELLS {
        return Ok(());
    }
    Err(too_many(
        format,
        cells,
        MAX_SPELLED_CELLS,
        ".rle holds more, and .mc and .lichen any number",
    ))
}

/// For a format that gives runs.
pub fn check_scattered_cells(format: Format, world: &World) -> Result<(), FormatError> {
    if !world.is_vast(MAX_SCATTERED_CELLS) {
        return Ok(());
    }
    let (cells, limit) = (world.occupied_count(), MAX_SCATTERED_CELLS.into());
    Err(too_many(format, cells, limit, ".mc and .lichen hold any number"))
}

fn too_many(format: Format, cells: u128, limit: u128, advice: &str) -> FormatError {
    let (cells, name, limit) = (grouped(cells), format.name(), grouped(limit));
    FormatError::new(format_args!(
        "{cells} cells are too many for the {name} format, whose limit is {limit}; {advice}"
    ))
}

/// The memory that one part of a file may take beside the world: as much again as the world's
/// budget, and enough more for any ordinary text however small that is.
pub struct Allowance {
    part: &'static str,
    left: u64,
}

impl Allowance {
    pub fn bytes_beside(memory_budget: u64) -> u64 {
        memory_budget.saturating_add(4 << 20)
    }

    /// `part` names what is counted, as in "the timeline".
    pub fn new(part: &'static str, memory_budget: u64) -> Self {
        Self { part, left: Self::bytes_beside(memory_budget) }
    }

    pub fn left(&self) -> u64 {
        self.left
    }

    /// To be asked before the memory is taken. A refusal leaves the allowance as it was.
    pub fn take(&mut self, bytes: u64) -> Result<(), FormatError> {
        self.left = self.left.checked_sub(bytes).ok_or_else(|| self.refusal())?;
        Ok(())
    }

    /// The same, for the items of a list.
    pub fn take_items<T>(&mut self, count: u64) -> Result<(), FormatError> {
        self.take(count.saturating_mul(size_of::<T>() as u64))
    }

    pub fn refusal(&self) -> FormatError {
        FormatError::over_budget(format_args!("{} is too large for the memory budget", self.part))
    }
}
