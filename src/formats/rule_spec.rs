//! A rule as Golly spells it, where a suffix such as `:T30,20` also gives the edges.

use std::fmt;
use std::str::FromStr;

use crate::rule::{Family, Problem, Rule, RuleError};
use crate::world::Edges;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RuleSpec {
    pub rule: Rule,
    /// None if there is no suffix.
    pub edges: Option<Edges>,
    /// `LifeHistory` or `B36/S23History`: the same rule, with extra states that mark cells.
    pub life_history: bool,
}

impl RuleSpec {
    /// Like `parse`, but a rule that Lichen lacks gives way to `stand_in`, if there is one.
    pub(super) fn parse_or(text: &str, stand_in: Option<Rule>) -> Result<Self, RuleError> {
        let explain = |problem| RuleError::new(text, problem);
        let (name, suffix) = text.split_once(':').unwrap_or((text, ""));
        let under_history = rule_under_history(name);
        let rule = Rule::from_spelling(name)
            .or_else(|problem| under_history.or(stand_in).ok_or(problem))
            .map_err(explain)?;
        let edges = (!suffix.trim().is_empty()).then(|| suffix.parse::<Edges>()).transpose();
        let edges = edges.map_err(|error| explain(Problem::Edges(error.to_string())))?;
        Ok(Self { rule, edges, life_history: under_history.is_some() })
    }
}

/// Wolfram's rules have no History form, and a MAP may read its neighbours in another order there.
fn rule_under_history(name: &str) -> Option<Rule> {
    let plain = name.trim_end().to_ascii_lowercase();
    let rule = Rule::from_spelling(plain.strip_suffix("history")?).ok()?;
    (!matches!(rule.family(), Family::Map | Family::Wolfram)).then_some(rule)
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
