//! From a path or a stream to a document.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use flate2::read::MultiGzDecoder;

use super::error::{FileError, FormatError};
use super::limits::{MAX_TEXT_BYTES, check_text};
use super::{
    Document, Format, Opened, ReadOptions, datafile, detect, life, macrocell, native, plaintext,
    rle,
};

const GZIP_MAGIC: &[u8] = b"\x1f\x8b";
/// How much is read between looks at whether the work should stop.
const CHUNK: u64 = 1 << 20;

impl Document {
    /// Reads a file in any [`Format`], gzipped or not, whatever its extension.
    ///
    /// # Errors
    /// If the file cannot be read, is malformed, needs a rule that Lichen lacks or is too large.
    pub fn open(path: impl AsRef<Path>) -> Result<Opened, FileError> {
        open(path.as_ref(), &ReadOptions::default())
    }

    /// Reads to the end of a stream.
    ///
    /// # Errors
    /// As for [`Document::open`].
    pub fn read(source: impl Read) -> Result<Opened, FileError> {
        read(source, "input", &ReadOptions::default())
    }
}

pub fn open(path: &Path, options: &ReadOptions) -> Result<Opened, FileError> {
    let name = path.to_string_lossy();
    let file = File::open(path).map_err(|error| FormatError::from(error).reading(&name))?;
    read(file, &name, options)
}

/// `name` stands for the source in messages.
pub fn read(mut source: impl Read, name: &str, options: &ReadOptions) -> Result<Opened, FileError> {
    unzipped(&mut source, options)
        .and_then(|bytes| parse(&bytes, options))
        .map_err(|fault| fault.reading(name))
}

fn unzipped(source: &mut dyn Read, options: &ReadOptions) -> Result<Vec<u8>, FormatError> {
    let mut start = Vec::new();
    source.take(2).read_to_end(&mut start)?;
    let whole = start.as_slice().chain(source);
    if start == GZIP_MAGIC {
        read_whole(Gunzip(MultiGzDecoder::new(whole)), options)
    } else {
        read_whole(whole, options)
    }
}

/// Says in the decoder's errors that they come from unzipping.
struct Gunzip<R>(MultiGzDecoder<R>);

impl<R: Read> Read for Gunzip<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).map_err(|error| {
            let message = format!("the gzip data is damaged or truncated ({error})");
            io::Error::new(error.kind(), message)
        })
    }
}

fn read_whole(mut source: impl Read, options: &ReadOptions) -> Result<Vec<u8>, FormatError> {
    let mut bytes = Vec::new();
    while source.by_ref().take(CHUNK).read_to_end(&mut bytes)? > 0 {
        options.progress.check()?;
        if !native::is_native(&bytes) {
            check_text(bytes.len())?;
        } else if bytes.len() > MAX_TEXT_BYTES && bytes.len() as u64 > options.memory_budget / 2 {
            // A world is several times larger in memory than in this format.
            return Err(FormatError::over_budget("the file is too large for the memory budget"));
        }
    }
    Ok(bytes)
}

fn parse(bytes: &[u8], options: &ReadOptions) -> Result<Opened, FormatError> {
    if native::is_native(bytes) {
        return native::read(bytes, options);
    }
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    // Each byte that is not UTF-8 has become three.
    check_text(text.len())?;
    match detect::format_of(&text)? {
        Format::Datafile => datafile::read(&text, options),
        Format::Rle => rle::read(&text, options),
        Format::Plaintext => plaintext::read(&text, options),
        format @ (Format::Life105 | Format::Life106) => life::read(&text, format, options),
        Format::Macrocell => macrocell::read(&text, options),
        Format::Lichen => native::read(bytes, options),
    }
}
