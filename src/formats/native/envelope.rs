//! What lies round the content, and is checked before anything within it is believed.

use super::fields::damaged;
use crate::formats::error::FormatError;
use crate::text::counted;

/// The first byte is not text, so no pattern in another format starts like this.
const MAGIC: &[u8; 8] = b"\x89Lichen\n";
const LENGTH_AT: usize = MAGIC.len() + size_of::<u16>();
const CONTENT_AT: usize = LENGTH_AT + size_of::<u64>();
const CHECKSUM_BYTES: usize = size_of::<u32>();

#[derive(Clone, Copy)]
pub enum Version {
    One = 1,
    Two = 2,
}

/// True also of a file that is cut off within its magic.
pub fn is_native(bytes: &[u8]) -> bool {
    !bytes.is_empty() && bytes.iter().zip(MAGIC).all(|(a, b)| a == b)
}

pub fn unwrap(bytes: &[u8]) -> Result<(Version, &[u8]), FormatError> {
    let truncated = || {
        let size = counted(bytes.len() as u64, "byte");
        FormatError::new(format!("the file is truncated: it ends after {size}"))
    };
    let chunk_at = |offset: usize| bytes.get(offset..).unwrap_or_default();
    let version = chunk_at(MAGIC.len()).first_chunk().ok_or_else(truncated)?;
    let version = match u16::from_le_bytes(*version) {
        1 => Version::One,
        2 => Version::Two,
        0 => return Err(damaged("its version is 0")),
        newer => {
            return Err(FormatError::new(format!(
                "the file is of version {newer}, and needs a newer Lichen; \
                 this one reads versions 1 and 2"
            )));
        }
    };
    let length = chunk_at(LENGTH_AT).first_chunk().ok_or_else(truncated)?;
    let length = u64::from_le_bytes(*length);
    if (bytes.len() as u64) < length || bytes.len() < CONTENT_AT + CHECKSUM_BYTES {
        return Err(truncated());
    }
    let (checked, checksum) = bytes.split_at(bytes.len() - CHECKSUM_BYTES);
    if bytes.len() as u64 != length || checksum != crc32fast::hash(checked).to_le_bytes() {
        return Err(damaged("its checksum does not match"));
    }
    Ok((version, &checked[CONTENT_AT..]))
}

/// Puts the envelope round whatever `fill` appends.
pub fn wrap(
    version: Version,
    fill: impl FnOnce(&mut Vec<u8>) -> Result<(), FormatError>,
) -> Result<Vec<u8>, FormatError> {
    let mut bytes = [&MAGIC[..], &(version as u16).to_le_bytes(), &0u64.to_le_bytes()].concat();
    fill(&mut bytes)?;
    let length = (bytes.len() + CHECKSUM_BYTES) as u64;
    bytes[LENGTH_AT..CONTENT_AT].copy_from_slice(&length.to_le_bytes());
    let checksum = crc32fast::hash(&bytes);
    bytes.extend(checksum.to_le_bytes());
    Ok(bytes)
}
