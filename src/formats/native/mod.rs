//! The `.lichen` file, which holds all of a world. docs/formats.md gives the layout.
//!
//! This is the envelope, which is checked before anything within it is believed.

mod content;

use std::io::{self, BufReader, BufWriter, Write};

use flate2::Compression;
use flate2::bufread::DeflateDecoder;
use flate2::write::DeflateEncoder;

use super::error::FormatError;
use super::output::Encoded;
use super::{Document, Opened, ReadOptions};
use crate::text::counted;

/// The first byte is not text, so no pattern in another format starts like this.
const MAGIC: &[u8; 8] = b"\x89Lichen\n";
const VERSION: u16 = 1;
const LENGTH_AT: usize = MAGIC.len() + size_of::<u16>();
const CONTENT_AT: usize = LENGTH_AT + size_of::<u64>();
const CHECKSUM_BYTES: usize = size_of::<u32>();
/// Higher levels take several times as long on a soup, for a few per cent.
const COMPRESSION: Compression = Compression::new(2);

/// True also of a file that is cut off within its magic.
pub fn is_native(bytes: &[u8]) -> bool {
    !bytes.is_empty() && bytes.iter().zip(MAGIC).all(|(a, b)| a == b)
}

pub fn read(bytes: &[u8], options: &ReadOptions) -> Result<Opened, FormatError> {
    let compressed = unwrap(bytes)?;
    content::read(|| BufReader::new(DeflateDecoder::new(compressed)), options)
}

fn unwrap(bytes: &[u8]) -> Result<&[u8], FormatError> {
    let truncated = || {
        let size = counted(bytes.len() as u64, "byte");
        FormatError::new(format!("the file is truncated: it ends after {size}"))
    };
    let chunk_at = |offset: usize| bytes.get(offset..).unwrap_or_default();
    let version = chunk_at(MAGIC.len()).first_chunk().ok_or_else(truncated)?;
    match u16::from_le_bytes(*version) {
        VERSION => {}
        0 => return Err(damaged("its version is 0")),
        newer => {
            return Err(FormatError::new(format!(
                "the file is of version {newer}, and needs a newer Lichen; \
                 this one reads version {VERSION}"
            )));
        }
    }
    let length = chunk_at(LENGTH_AT).first_chunk().ok_or_else(truncated)?;
    let length = u64::from_le_bytes(*length);
    if (bytes.len() as u64) < length || bytes.len() < CONTENT_AT + CHECKSUM_BYTES {
        return Err(truncated());
    }
    let (checked, checksum) = bytes.split_at(bytes.len() - CHECKSUM_BYTES);
    if bytes.len() as u64 != length || checksum != crc32fast::hash(checked).to_le_bytes() {
        return Err(damaged("its checksum does not match"));
    }
    Ok(&checked[CONTENT_AT..])
}

fn damaged(how: impl std::fmt::Display) -> FormatError {
    FormatError::new(format!("the file is damaged: {how}"))
}

pub fn write(document: &Document, output: &mut Encoded) -> Result<(), FormatError> {
    output.bytes = wrap(|sink| content::write(document, sink, output))?;
    Ok(())
}

/// Puts the envelope round whatever `fill` writes.
pub fn wrap(
    fill: impl FnOnce(&mut dyn Write) -> Result<(), FormatError>,
) -> Result<Vec<u8>, FormatError> {
    let start = [&MAGIC[..], &VERSION.to_le_bytes(), &0u64.to_le_bytes()].concat();
    let mut sink = BufWriter::new(DeflateEncoder::new(start, COMPRESSION));
    fill(&mut sink)?;
    let mut bytes = sink.into_inner().map_err(io::Error::from)?.finish()?;
    let length = (bytes.len() + CHECKSUM_BYTES) as u64;
    bytes[LENGTH_AT..CONTENT_AT].copy_from_slice(&length.to_le_bytes());
    let checksum = crc32fast::hash(&bytes);
    bytes.extend(checksum.to_le_bytes());
    Ok(bytes)
}
