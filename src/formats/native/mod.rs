//! The `.lichen` file, which holds all of a world. docs/formats.md gives the layout.

mod bookmarks;
mod cells;
mod edits;
pub(super) mod envelope;
pub(super) mod fields;
mod forest;
mod record;
mod rule_files;
pub(super) mod sections;
mod timeline;
mod version_1;
mod version_2;

use super::error::FormatError;
use super::output::Encoded;
use super::{Document, Opened, ReadOptions, Timeline};
use crate::world::MOST_CELLS_WITH_AGES;
use envelope::Version;
pub use envelope::is_native;

pub fn read(bytes: &[u8], options: &ReadOptions) -> Result<Opened, FormatError> {
    match envelope::unwrap(bytes)? {
        (Version::One, content) => version_1::read(content, options),
        (Version::Two, content) => version_2::read(content, options),
    }
}

/// Writes version 1, which every Lichen opens, whenever it serves.
pub fn write(
    document: &Document,
    timeline: Option<&Timeline>,
    output: &mut Encoded,
) -> Result<(), FormatError> {
    write_listing(MOST_CELLS_WITH_AGES, document, timeline, output)
}

/// The same, with the `most` cells that are listed where trees could stand for them.
pub(super) fn write_listing(
    most: u64,
    document: &Document,
    timeline: Option<&Timeline>,
    output: &mut Encoded,
) -> Result<(), FormatError> {
    let trees = record::in_place_of_cells(&document.world, most);
    output.bytes = if timeline.is_none() && trees.is_none() && version_1::serves(document) {
        envelope::wrap(Version::One, |file| version_1::write(document, file, output.progress))?
    } else {
        envelope::wrap(Version::Two, |file| {
            version_2::Writer { file, rules: Vec::new(), most, output }
                .write(document, trees, timeline)
        })?
    };
    Ok(())
}
