//! What is wrong with a rule file, and where.

use std::fmt::{self, Display};

use crate::text::quoted;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RuleFileError {
    /// Counted from 1.
    pub line: usize,
    pub message: String,
}

impl RuleFileError {
    pub fn new(line: usize, message: impl Display) -> Self {
        Self { line, message: message.to_string() }
    }

    pub fn expected(line: usize, what: impl Display, found: &str) -> Self {
        Self::new(line, format_args!("expected {what}, but found {}", quoted(found)))
    }
}

impl Display for RuleFileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.message)
    }
}
