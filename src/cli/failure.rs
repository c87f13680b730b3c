//! The ways in which a command ends badly, and their exit codes.

use std::fmt::Display;
use std::process::ExitCode;

use super::terminal::say;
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
    /// The reader of standard output has all that it wants.
    ClosedPipe,
}

impl Failure {
    pub fn usage(message: impl Display) -> Self {
        Self::Usage(message.to_string())
    }

    pub fn report(self) -> ExitCode {
        let (message, code) = match self {
            Self::Usage(why) => (format!("error: {why}\n\nFor more information, try '--help'."), 2),
            Self::Error(why) => (format!("error: {why}"), 1),
            Self::Unfinished(sentence) => (sentence, 1),
            Self::ClosedPipe => return ExitCode::SUCCESS,
        };
        say(message);
        ExitCode::from(code)
    }
}

/// A usage error if `is_wrong`.
pub fn refuse_if(is_wrong: bool, message: impl Display) -> Result<(), Failure> {
    if is_wrong { Err(Failure::usage(message)) } else { Ok(()) }
}

fn interrupted() -> Failure {
    Failure::Unfinished("Interrupted before saving; any old file is as it was.".to_owned())
}

impl From<FileError> for Failure {
    fn from(error: FileError) -> Self {
        if error.is_cancelled() { interrupted() } else { Self::Error(error.to_string()) }
    }
}

impl From<WorldError> for Failure {
    fn from(error: WorldError) -> Self {
        match error {
            // No file that opens has this fault, so it lies in the options.
            WorldError::BirthZeroOnPlane => Self::usage(format_args!("{error} (see --edges)")),
            _ => Self::Error(error.to_string()),
        }
    }
}

impl From<ExportError> for Failure {
    fn from(error: ExportError) -> Self {
        match error {
            ExportError::Cancelled(_) => interrupted(),
            _ => Self::Error(error.to_string()),
        }
    }
}

impl From<AnalysisError> for Failure {
    fn from(error: AnalysisError) -> Self {
        Self::Error(error.to_string())
    }
}
