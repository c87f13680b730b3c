//! From a path or a stream to a document.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::error::{FileError, FormatError};
use super::paths::split_zip_entry;
use super::zip::{self, Unzipped};
use super::{
    Document, Format, Opened, ReadOptions, apgcode, datafile, dblife, detect, life, macrocell,
    mcell, native, pasted, plaintext, rle, unpack, xlife,
};
use crate::text::quoted;

/// How much of an entry's name a message shows.
const LONGEST_ENTRY: usize = 200;

impl Document {
    /// Reads a file in any [`Format`], gzipped or not, whatever its extension. Of a zip it reads
    /// the only pattern, or the one that the path names as in `file.zip!name`.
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

/// A path such as `file.zip!name` is that entry of the zip, unless there is a file of that name.
pub fn open(path: &Path, options: &ReadOptions) -> Result<Opened, FileError> {
    let within_zip = split_zip_entry(path);
    let (path, entry) =
        within_zip.as_ref().map_or((path, None), |(zip, entry)| (zip, Some(&**entry)));
    let name = path.to_string_lossy();
    let mut file = File::open(path).map_err(|error| FormatError::from(error).reading(&name))?;
    read_entry(&mut file, &name, entry, &options.beside(path))
}

/// `name` stands for the source in messages.
pub fn read(mut source: impl Read, name: &str, options: &ReadOptions) -> Result<Opened, FileError> {
    read_entry(&mut source, name, None, options)
}

fn read_entry(
    source: &mut dyn Read,
    name: &str,
    entry: Option<&str>,
    options: &ReadOptions,
) -> Result<Opened, FileError> {
    let blame = |fault: FormatError| fault.reading(name);
    let bytes = unpack::bytes(source, options).map_err(blame)?;
    if zip::is_zip(&bytes) {
        let Unzipped { name: entry, bytes: pattern, rules } =
            zip::unzip(&bytes, entry, name, options).map_err(blame)?;
        drop(bytes);
        let options = ReadOptions { bundled_rules: rules.into(), ..options.clone() };
        let entry = &entry[..entry.floor_char_boundary(LONGEST_ENTRY)];
        parse(&pattern, &options).map_err(|fault| fault.reading(&format!("{name}!{entry}")))
    } else if let Some(entry) = entry {
        Err(blame(FormatError::new(format!(
            "this is not a zip, so it has no entry {}",
            quoted(entry)
        ))))
    } else {
        parse(&bytes, options).map_err(blame)
    }
}

fn parse(bytes: &[u8], options: &ReadOptions) -> Result<Opened, FormatError> {
    if native::is_native(bytes) {
        return native::read(bytes, options);
    }
    let text = unpack::text(bytes, options.memory_budget)?;
    let (text, notices) = pasted::clean(text, options.memory_budget)?;
    let mut opened = match detect::format_of(&text)? {
        Format::Datafile => datafile::read(&text, options),
        Format::Rle => rle::read(&text, options),
        Format::Plaintext => plaintext::read(&text, options),
        format @ (Format::Life105 | Format::Life106) => life::read(&text, format, options),
        Format::Macrocell => macrocell::read(&text, options),
        Format::MCell => mcell::read(&text, options),
        Format::DbLife => dblife::read(&text, options),
        Format::Xlife => xlife::read(&text, options),
        Format::Apgcode => apgcode::read(&text, options),
        Format::Lichen => native::read(bytes, options),
    }?;
    opened.notices.extend(notices);
    Ok(opened)
}
