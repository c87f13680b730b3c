//! The limits on files. Readers and writers share them, so whatever is written can be read.

use super::Format;
use super::error::FormatError;
use crate::text::grouped;

pub const MAX_TEXT_BYTES: usize = 256 << 20;
pub const MAX_SPELLED_CELLS: u128 = 25_000_000;
/// An empty comment takes two bytes of a file but many more of memory.
pub const MAX_COMMENTS: usize = 100_000;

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
    Err(FormatError::new(format_args!(
        "{} cells are too many for the {} format, whose limit is {}; .rle and .lichen hold more",
        grouped(cells),
        format.name(),
        grouped(MAX_SPELLED_CELLS)
    )))
}
