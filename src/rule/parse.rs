//! From text to a rule: first as a notation, and then as a name.

use std::str::FromStr;

use super::error::{Problem, RuleError};
use super::handle::Rule;
use super::named::NamedRule;
use super::notation;

impl FromStr for Rule {
    type Err = RuleError;

    /// Reads `B3/S23`, `S23/B3`, `b3s23`, `23/3` (survival first), `B2-a/S12`, `B2/S34H`,
    /// `B13/S13V`, `MAPAwM/Pw`, `W30`, `HighLife` and the like.
    fn from_str(text: &str) -> Result<Self, RuleError> {
        if text.contains(':') {
            return Err(RuleError::new(text, Problem::Suffix));
        }
        Self::from_spelling(text).map_err(|problem| RuleError::new(text, problem))
    }
}

impl Rule {
    pub(crate) fn from_spelling(text: &str) -> Result<Self, Problem> {
        match notation::read(text) {
            Ok(definition) => Self::defined(&definition).map_err(|error| error.problem().clone()),
            Err(problem) => NamedRule::find(text).map(NamedRule::rule).ok_or(problem),
        }
    }
}
