//! A rule as Golly spells it, where a suffix such as `:T30,20` also gives the edges.

use std::fmt;
use std::str::FromStr;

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
    /// Like `parse`, but a rule that Lichen lacks gives way to `stand_in`, if there is one.
    pub(super) fn parse_or(text: &str, stand_in: Option<Rule>) -> Result<Self, RuleError> {
        let explain = |problem| RuleError::new(text, problem);
        let (name, suffix) = text.split_once(':').unwrap_or((text, ""));
        let rule = Rule::from_spelling(name).or_else(|problem| stand_in.ok_or(problem));
        let rule = rule.map_err(explain)?;
        let edges = edges_under(rule, suffix.trim());
        Ok(Self { rule, edges: edges.map_err(|error| explain(Problem::Edges(error.to_string())))? })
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
        Self::parse_or(text, None)
    }
}

impl fmt::Display for RuleSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.rule, self.edges.map(Edges::suffix).unwrap_or_default())
    }
}
