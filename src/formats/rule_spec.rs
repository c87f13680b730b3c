//! A rule as Golly spells it, where a suffix such as `:T30,20` also gives the edges.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use super::error::{FileError, FormatError};
use super::options::ReadOptions;
use super::rule_search::RuleSearch;
use crate::rule::{Problem, Rule, RuleError};
use crate::topology::EdgesError;
use crate::world::Edges;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RuleSpec {
    pub rule: Rule,
    /// None if there is no suffix.
    pub edges: Option<Edges>,
}

impl RuleSpec {
    /// Like `parse`, for typed text that may also name a rule file. `near` is the pattern or the
    /// folder where the search for one starts.
    pub fn find(text: &str, options: &ReadOptions, near: Option<&Path>) -> Result<Self, FileError> {
        let options = &match near {
            Some(folder) if folder.is_dir() => {
                ReadOptions { pattern_folder: Some(folder.to_owned()), ..options.clone() }
            }
            Some(pattern) => options.beside(pattern),
            None => options.clone(),
        };
        let search = RuleSearch { embedded: None, options, is_for_pattern: false };
        Self::parse_with(text, |name| search.rule(name)).map_err(FormatError::typed)
    }

    /// `rule_named` is given the text before any suffix.
    pub(super) fn parse_with<E: From<RuleError>>(
        text: &str,
        rule_named: impl FnOnce(&str) -> Result<Rule, E>,
    ) -> Result<Self, E> {
        let (name, suffix) = text.split_once(':').unwrap_or((text, ""));
        let rule = rule_named(name)?;
        let explain = |error: EdgesError| RuleError::new(text, Problem::Edges(error.to_string()));
        Ok(Self { rule, edges: edges_under(rule, suffix.trim()).map_err(explain)? })
    }
}

/// The edges that a suffix gives, with any side that is too short for the rule raised.
fn edges_under(rule: Rule, suffix: &str) -> Result<Option<Edges>, EdgesError> {
    let Some(letter) = suffix.chars().next() else {
        return Ok(None);
    };
    let edges: Edges = suffix.parse()?;
    // Two sides of 0 are the plane, unless the rule raises them.
    let smallest = format!("{letter}1").parse::<Edges>().ok();
    Ok(Some(match smallest {
        Some(smallest) if edges == Edges::Plane && smallest.fitted_to(rule) != smallest => {
            smallest.fitted_to(rule)
        }
        _ => edges.fitted_to(rule),
    }))
}

impl FromStr for RuleSpec {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        Self::parse_with(text, |name| {
            Rule::from_spelling(name).map_err(|problem| RuleError::new(text, problem))
        })
    }
}

impl fmt::Display for RuleSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.rule, self.edges.map(Edges::suffix).unwrap_or_default())
    }
}
