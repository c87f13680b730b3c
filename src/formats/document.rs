//! What a file holds: a world, and the words that go with it.

use super::{Format, Info, Timeline};
use crate::world::{Rect, World};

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
    /// The rectangle that the file gives its cells, with any empty margin.
    pub(crate) block: Option<Rect>,
    /// How the document came about, if the file says.
    pub(crate) timeline: Option<Box<Timeline>>,
}

impl Document {
    /// A document with no name, author or comments.
    pub fn new(world: World) -> Self {
        let info = Info::default();
        Self { world, info }
    }
}
