//! From text to a rule: first as a notation, and then as a name.

use std::str::FromStr;

use super::error::{Problem, RuleError};
use super::handle::Rule;
use super::interned::Limits;
use super::layer::Layer;
use super::named::NamedRule;
use super::notation;

impl FromStr for Rule {
    type Err = RuleError;

    /// Reads `B3/S23`, `S23/B3`, `b3s23`, `23/3` (survival first), `B2-a/S12`, `B2/S34H`,
    /// `B13/S13V`, `MAPAwM/Pw`, `W30`, `345/2/4`, `R2,C0,S2-4,7,B3`, `LifeHistory`, `JvN29`,
    /// `HighLife` and the like.
    fn from_str(text: &str) -> Result<Self, RuleError> {
        if text.contains(':') {
            return Err(RuleError::new(text, Problem::Suffix));
        }
        Self::from_spelling(text).map_err(|problem| RuleError::new(text, problem))
    }
}

impl Rule {
    pub(crate) fn from_spelling(text: &str) -> Result<Self, Problem> {
        Self::from_notation(text).or_else(|problem| Self::from_name(text).ok_or(problem))
    }

    /// What comes before rule files: a notation, `Life` or one of von Neumann's rules.
    ///
    /// [`Problem::Named`] says that the text looks like no notation. Any other problem is the best
    /// thing to report, but the text may still be a name, as `2x2` and `Maple` are.
    pub(crate) fn from_notation(text: &str) -> Result<Self, Problem> {
        Self::defined_within(&notation::read(text)?, Limits::OF_A_RUN)
    }

    /// What comes after rule files: a named rule, perhaps with `History` or the like after it.
    pub(crate) fn from_name(text: &str) -> Option<Self> {
        NamedRule::find(text).map(NamedRule::rule).or_else(|| {
            let (base, layer) = Layer::split(text.trim())?;
            NamedRule::find(base)?.rule().under(layer).ok()
        })
    }
}
