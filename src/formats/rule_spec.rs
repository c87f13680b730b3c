//! A rule as Golly spells it, where a suffix such as `:T30,20` also gives the edges.

use std::fmt;
use std::str::FromStr;

use crate::rule::{Problem, Rule, RuleError};
use crate::text::grouped;
use crate::world::{Edges, MAX_SIDE};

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
        let (counts, suffix) = text.split_once(':').unwrap_or((text, ""));
        let suffix = suffix.to_ascii_lowercase();
        let lower = counts.trim_end().to_ascii_lowercase();
        let plain = lower.strip_suffix("history").map(|plain| &counts[..plain.len()]);
        let rule = Rule::from_spelling(plain.unwrap_or(counts))
            .or_else(|problem| stand_in.ok_or(problem))
            .map_err(explain)?;
        let edges = match suffix.trim() {
            "" => None,
            suffix => Some(parse_edges(suffix).map_err(explain)?),
        };
        Ok(Self { rule, edges, life_history: plain.is_some() })
    }
}

impl FromStr for RuleSpec {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        Self::parse_or(text, None)
    }
}

impl fmt::Display for RuleSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.edges {
            Some(Edges::Torus { rows, cols }) => write!(f, "{}:T{cols},{rows}", self.rule),
            Some(Edges::Bounded { rows, cols }) => write!(f, "{}:P{cols},{rows}", self.rule),
            _ => self.rule.fmt(f),
        }
    }
}

fn parse_edges(suffix: &str) -> Result<Edges, Problem> {
    let unsupported = |family| Err(Problem::Unsupported(family));
    let (kind, size) = suffix.split_at_checked(1).ok_or(Problem::EdgesShape)?;
    match kind {
        "k" => return unsupported("Klein bottles (the edges :K)"),
        "c" => return unsupported("cross-surfaces (the edges :C)"),
        "s" => return unsupported("spheres (the edges :S)"),
        "t" if size.contains(['+', '-']) => return unsupported("shifted tori"),
        "t" | "p" => {}
        _ => return Err(Problem::EdgesShape),
    }
    let (cols, rows) = size.split_once(',').unwrap_or((size, size));
    // To Golly a side of 0 is infinite.
    match (kind, side(cols)?, side(rows)?) {
        (_, 0, 0) => Ok(Edges::Plane),
        (_, 0, _) | (_, _, 0) => unsupported("tubes and strips (edges with one infinite side)"),
        ("t", cols, rows) => Ok(Edges::Torus { rows, cols }),
        (_, cols, rows) => Ok(Edges::Bounded { rows, cols }),
    }
}

fn side(text: &str) -> Result<u32, Problem> {
    let text = text.trim();
    if text.is_empty() || !text.bytes().all(|b| b.is_ascii_digit()) {
        return Err(Problem::EdgesShape);
    }
    let side = text.parse().ok().filter(|&side| side <= MAX_SIDE);
    side.ok_or_else(|| Problem::SideAbove(grouped(MAX_SIDE)))
}
