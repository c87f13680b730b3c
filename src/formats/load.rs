//! From a path or a stream to a document.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::error::{FileError, FormatError};
use super::{
    Document, Format, Opened, ReadOptions, datafile, detect, life, macrocell, mcell, native,
    plaintext, rle, unpack,
};

impl Document {
    /// Reads a file in any [`Format`], gzipped or not, whatever its extension.
    ///
    /// # Errors
    /// If the file cannot be read, is malformed, needs a rule that Lichen lacks or is too large.
    pub fn open(path: impl AsRef<Path>) -> Result<Opened, FileError> {
        open(path.as_ref(), &ReadOptions::with_rule_folders(&[]))
    }

    /// Reads to the end of a stream.
    ///
    /// # Errors
    /// As for [`Document::open`].
    pub fn read(source: impl Read) -> Result<Opened, FileError> {
        read(source, "input", &ReadOptions::with_rule_folders(&[]))
    }
}

pub fn open(path: &Path, options: &ReadOptions) -> Result<Opened, FileError> {
    let name = path.to_string_lossy();
    let file = File::open(path).map_err(|error| FormatError::from(error).reading(&name))?;
    read(file, &name, &options.beside(path))
}

/// `name` stands for the source in messages.
pub fn read(mut source: impl Read, name: &str, options: &ReadOptions) -> Result<Opened, FileError> {
    unpack::bytes(&mut source, options)
        .and_then(|bytes| parse(&bytes, options))
        .map_err(|fault| fault.reading(name))
}

fn parse(bytes: &[u8], options: &ReadOptions) -> Result<Opened, FormatError> {
    if native::is_native(bytes) {
        return native::read(bytes, options);
    }
    let text = unpack::text(bytes, options.memory_budget)?;
    match detect::format_of(&text)? {
        Format::Datafile => datafile::read(&text, options),
        Format::Rle => rle::read(&text, options),
        Format::Plaintext => plaintext::read(&text, options),
        format @ (Format::Life105 | Format::Life106) => life::read(&text, format, options),
        Format::Macrocell => macrocell::read(&text, options),
        Format::MCell => mcell::read(&text, options),
        Format::Lichen => native::read(bytes, options),
    }
}
