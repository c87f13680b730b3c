//! What a file holds: a world, and the words that go with it.

use std::io::{Read, Write};
use std::path::Path;

use super::{FileError, Format, ReadOptions};
use crate::progress::Progress;
use crate::world::World;

/// What a file says about its pattern. Whatever it does not say is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Info {
    /// The pattern's name.
    pub name: String,
    /// Who found or made it.
    pub author: String,
    /// Any other remarks, a line each.
    pub comments: Vec<String>,
}

/// A world with its name, author and comments: what is read from a file or written to one.
///
/// ```
/// use lichen::{Document, Format};
///
/// let mut blinker = Document::read("x = 3, y = 1\n3o!".as_bytes())?.document;
/// blinker.world.step(1)?;
///
/// let mut text = Vec::new();
/// let notices = blinker.write(Format::Plaintext, &mut text)?;
/// assert_eq!(text, b"O\nO\nO\n");
/// assert!(notices[0].contains("ages"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Document {
    /// The cells, with their rule, edges and generation.
    pub world: World,
    /// The name, author and comments.
    pub info: Info,
}

/// A document that was just read, and what the reading found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Opened {
    /// What the file holds.
    pub document: Document,
    /// The format that the content turned out to have.
    pub format: Format,
    /// Sentences for the user about anything that was left out or changed.
    pub notices: Vec<String>,
    /// False if the rule is Life only because the file names none.
    pub(crate) names_rule: bool,
}

impl Document {
    /// A document with no name, author or comments.
    pub fn new(world: World) -> Self {
        let info = Info::default();
        Self { world, info }
    }

    /// Reads a file in any [`Format`], gzipped or not, whatever its extension.
    ///
    /// # Errors
    /// If the file cannot be read, is malformed, needs a rule that Lichen lacks or is too large.
    pub fn open(path: impl AsRef<Path>) -> Result<Opened, FileError> {
        super::open(path.as_ref(), &ReadOptions::default())
    }

    /// Reads to the end of a stream.
    ///
    /// # Errors
    /// As for [`Document::open`].
    pub fn read(source: impl Read) -> Result<Opened, FileError> {
        super::read(source, "input", &ReadOptions::default())
    }

    /// Saves in the format that the extension names, gzipped if `.gz` follows, and returns
    /// sentences for the user about anything that the format could not keep.
    ///
    /// # Errors
    /// If the extension is unknown, the world is too large for the format, or the file cannot be
    /// written. A file that was already there is then left as it was.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<Vec<String>, FileError> {
        super::save(self, path.as_ref(), &Progress::default())
    }

    /// Writes to a stream, and returns the same sentences as [`Document::save`].
    ///
    /// # Errors
    /// If the format is only read, the world is too large for it, or the stream fails.
    pub fn write(&self, format: Format, sink: impl Write) -> Result<Vec<String>, FileError> {
        super::write(self, format, sink, &Progress::default())
    }
}
