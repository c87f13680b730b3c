//! The tagged sections of version 2. Each is compressed alone, so one can be passed over unread.

use super::fields::{FieldWriter, compress, damaged};
use crate::formats::error::FormatError;

pub type Tag = [u8; 4];

#[derive(Clone, Copy)]
pub struct Section<'a> {
    pub tag: Tag,
    pub compressed: &'a [u8],
}

impl<'a> Section<'a> {
    /// Takes the section with which `content` starts.
    pub fn take(content: &mut &'a [u8]) -> Result<Self, FormatError> {
        let mut split = || {
            let (&tag, rest) = content.split_first_chunk()?;
            let (&length, rest) = rest.split_first_chunk()?;
            let compressed;
            (compressed, *content) =
                rest.split_at_checked(u64::from_le_bytes(length).try_into().ok()?)?;
            Some(Self { tag, compressed })
        };
        split().ok_or_else(|| damaged("it ends within a section"))
    }

    /// For a section that is not known: fails unless its tag says that it may be left out.
    pub fn pass_over(self) -> Result<String, FormatError> {
        let tag = self.tag.escape_ascii();
        if self.tag[0].is_ascii_lowercase() {
            return Ok(format!(
                "Part of the file (\"{tag}\") needs a newer Lichen, and was left out."
            ));
        }
        Err(FormatError::new(format_args!(
            "the file has a section, \"{tag}\", that needs a newer Lichen"
        )))
    }
}

/// Appends a section that holds whatever `fill` writes.
pub fn write(
    file: &mut Vec<u8>,
    tag: Tag,
    fill: impl FnOnce(&mut FieldWriter) -> Result<(), FormatError>,
) -> Result<(), FormatError> {
    file.extend(tag);
    let length_at = file.len();
    file.extend(0u64.to_le_bytes());
    let start = file.len();
    compress(file, fill)?;
    let length = (file.len() - start) as u64;
    file[length_at..start].copy_from_slice(&length.to_le_bytes());
    Ok(())
}
