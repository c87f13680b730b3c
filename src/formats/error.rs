//! What went wrong with a file, and where.

use std::fmt::{self, Display};
use std::io;
use std::path::Path;

use crate::progress::Cancelled;
use crate::rule::RuleError;
use crate::text::{printable, quoted};
use crate::world::WorldError;

/// Why a file could not be read or written.
///
/// The message is complete and safe to show: it gives the file, and for a malformed one the line,
/// the offending text and what was expected.
#[derive(Debug)]
pub struct FileError {
    subject: String,
    fault: FormatError,
}

/// A failure that does not yet know the name of its file. Boxed, so that the readers' inner loops
/// pass results in a register.
#[derive(Debug)]
pub struct FormatError(Box<(Option<usize>, Cause)>);

#[derive(Debug, thiserror::Error)]
enum Cause {
    #[error("{0}")]
    Content(String),
    /// The content may be sound, but does not fit the memory budget.
    #[error("{0}")]
    OverBudget(String),
    #[error("{message}")]
    MissingRule { name: String, message: String },
    /// A zip has several patterns.
    #[error("{message}")]
    Choices { message: String, names: Vec<String> },
    #[error(transparent)]
    Io(io::Error),
    #[error(transparent)]
    World(WorldError),
    #[error(transparent)]
    Cancelled(Cancelled),
}

impl FormatError {
    pub fn new(message: impl Display) -> Self {
        Self::from_cause(Cause::Content(message.to_string()))
    }

    pub fn expected(what: impl Display, found: &str) -> Self {
        Self::new(format_args!("expected {what}, but found {}", quoted(found)))
    }

    pub fn over_budget(message: impl Display) -> Self {
        Self::from_cause(Cause::OverBudget(message.to_string()))
    }

    pub fn missing_rule(name: &str, message: String) -> Self {
        Self::from_cause(Cause::MissingRule { name: name.to_owned(), message })
    }

    pub fn choose_from(message: String, names: Vec<String>) -> Self {
        Self::from_cause(Cause::Choices { message, names })
    }

    pub fn is_over_budget(&self) -> bool {
        matches!(self.0.1, Cause::OverBudget(_) | Cause::World(WorldError::Memory { .. }))
    }

    fn from_cause(cause: Cause) -> Self {
        Self(Box::new((None, cause)))
    }

    /// Blames a line, counted from 1.
    pub fn at(mut self, line: usize) -> Self {
        self.0.0.get_or_insert(line);
        self
    }

    pub fn reading(self, name: &str) -> FileError {
        FileError { subject: printable(name), fault: self }
    }

    /// For text that was typed, and so is in no file.
    pub fn typed(self) -> FileError {
        self.reading("")
    }

    pub fn saving(self, name: &str) -> FileError {
        self.reading(&format!("cannot save {name}"))
    }
}

impl From<io::Error> for FormatError {
    fn from(error: io::Error) -> Self {
        Self::from_cause(Cause::Io(error))
    }
}

impl From<Cancelled> for FormatError {
    fn from(cancelled: Cancelled) -> Self {
        Self::from_cause(Cause::Cancelled(cancelled))
    }
}

impl From<RuleError> for FormatError {
    fn from(error: RuleError) -> Self {
        Self::new(error)
    }
}

impl From<WorldError> for FormatError {
    fn from(error: WorldError) -> Self {
        Self::from_cause(Cause::World(error))
    }
}

impl FileError {
    /// A failure to write to this path.
    pub(crate) fn saving(path: &Path, error: io::Error) -> Self {
        FormatError::from(error).saving(&path.to_string_lossy())
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        matches!(self.fault.0.1, Cause::Cancelled(_))
    }

    pub(crate) fn is_over_budget(&self) -> bool {
        self.fault.is_over_budget()
    }

    /// The name of a rule whose file was not found. It is safe to show.
    pub(crate) fn missing_rule(&self) -> Option<&str> {
        match &self.fault.0.1 {
            Cause::MissingRule { name, .. } => Some(name),
            _ => None,
        }
    }

    pub(crate) fn is_broken_pipe(&self) -> bool {
        self.io_kind() == Some(io::ErrorKind::BrokenPipe)
    }

    /// The patterns in a zip, if one of them must be chosen. Each name is safe to show, and opens
    /// as `file.zip!name`.
    pub fn choices(&self) -> Option<&[String]> {
        match &self.fault.0.1 {
            Cause::Choices { names, .. } => Some(names),
            _ => None,
        }
    }

    /// What the system said, if the trouble is with the disk or stream and not with the content.
    pub fn io_kind(&self) -> Option<io::ErrorKind> {
        match &self.fault.0.1 {
            Cause::Io(error) => Some(error.kind()),
            _ => None,
        }
    }
}

impl Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &*self.fault.0 {
            (Some(line), cause) => write!(f, "{}, line {line}: {cause}", self.subject),
            (None, cause) if self.subject.is_empty() => cause.fmt(f),
            (None, cause) => write!(f, "{}: {cause}", self.subject),
        }
    }
}

impl std::error::Error for FileError {}
