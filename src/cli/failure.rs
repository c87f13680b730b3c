//! The ways in which a command ends badly, and their exit codes.

use std::fmt::Display;
use std::io::{self, ErrorKind};

use crate::analysis::AnalysisError;
use crate::export::ExportError;
use crate::formats::FileError;
use crate::world::WorldError;

#[derive(Debug)]
pub enum Failure {
    /// The arguments are invalid, or contradict each other.
    Usage(String),
    Error(String),
    /// Nothing went wrong, but what was asked is not all done.
    Unfinished(String),
    /// Ctrl+C was pressed again, during the save.
    Abandoned,
    /// The reader of standard output has all that it wants.
    ClosedPipe,
    Several(Vec<Failure>),
}

impl Failure {
    pub fn usage(message: impl Display) -> Self {
        Self::Usage(message.to_string())
    }

    pub fn of_standard_output(error: &io::Error) -> Self {
        match error.kind() {
            ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::Error(format!("cannot write to standard output: {error}")),
        }
    }

    pub fn exit_code(&self) -> u8 {
        match self {
            Self::ClosedPipe => 0,
            Self::Error(_) | Self::Unfinished(_) | Self::Abandoned => 1,
            Self::Usage(_) => 2,
            Self::Several(failures) => failures.iter().map(Self::exit_code).max().unwrap_or(0),
        }
    }

    /// What to tell the user.
    pub fn lines(&self) -> Vec<String> {
        match self {
            Self::Usage(why) => {
                let help = "For more information, try '--help'.";
                vec![format!("error: {why}"), String::new(), help.to_owned()]
            }
            Self::Error(why) => vec![format!("error: {why}")],
            Self::Unfinished(sentence) => vec![sentence.clone()],
            Self::Abandoned => {
                vec!["Interrupted before saving; any old file is as it was.".to_owned()]
            }
            Self::ClosedPipe => Vec::new(),
            Self::Several(failures) => failures.iter().flat_map(Self::lines).collect(),
        }
    }
}

/// A usage error if `is_wrong`.
pub fn refuse_if(is_wrong: bool, message: impl Display) -> Result<(), Failure> {
    if is_wrong { Err(Failure::usage(message)) } else { Ok(()) }
}

const MEMORY_HINT: &str = " (see --max-memory)";

/// The error, and the option that would mend it.
pub fn with_hint(error: &WorldError) -> String {
    let hint = if matches!(error, WorldError::Memory { .. }) { MEMORY_HINT } else { "" };
    format!("{error}{hint}")
}

pub fn with_file_hint(error: &FileError) -> String {
    let hint = match error.missing_rule() {
        Some(_) => " (see --rules)",
        None if error.is_over_budget() => MEMORY_HINT,
        None => "",
    };
    format!("{error}{hint}")
}

impl From<FileError> for Failure {
    fn from(error: FileError) -> Self {
        if error.is_cancelled() {
            return Self::Abandoned;
        }
        Self::Error(with_file_hint(&error))
    }
}

impl From<WorldError> for Failure {
    fn from(error: WorldError) -> Self {
        Self::Error(with_hint(&error))
    }
}

impl From<ExportError> for Failure {
    fn from(error: ExportError) -> Self {
        match error {
            ExportError::Cancelled(_) => Self::Abandoned,
            ExportError::World(error) => error.into(),
            ExportError::File(error) => error.into(),
            _ => Self::Error(error.to_string()),
        }
    }
}

impl From<AnalysisError> for Failure {
    fn from(error: AnalysisError) -> Self {
        match error {
            AnalysisError::World(error) => error.into(),
            _ => Self::Error(error.to_string()),
        }
    }
}
