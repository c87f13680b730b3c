//! Rules of many states, made from a rule of two or from their parts.

use super::definition::{Definition, Family};
use super::error::{Problem, RuleError};
use super::far::FarRule;
use super::handle::Rule;
use super::layer::Layer;

impl Rule {
    /// The intervals may be in any order, and may overlap.
    pub(crate) fn far(far: FarRule) -> Result<Self, RuleError> {
        let explain = |problem| RuleError::new("Larger than Life", problem);
        Self::defined(&Definition::Far(Box::new(far.checked().map_err(explain)?)))
    }

    /// The two-state rule under Generations, History, Super or Investigator, as it is spelled.
    pub(crate) fn base(self) -> Option<Self> {
        self.interned()?.base().map(Self::defined_beyond_limits)
    }

    /// The base rule, if the other states only add marks and trails to its live cells.
    pub(crate) fn without_marks(self) -> Option<Self> {
        self.base().filter(|_| !self.is_live(2))
    }

    /// The same states over another base. A rule that has no base gives way to this one.
    pub(crate) fn with_base(self, base: Self) -> Result<Self, RuleError> {
        match self.interned() {
            Some(Definition::Generations { states, .. }) => base.decaying(*states),
            Some(Definition::Layered { layer, .. }) => base.under(*layer),
            _ => Ok(base),
        }
    }

    /// Larger than Life with this many states, or else Generations over the two-state rule.
    pub(crate) fn with_states(self, states: u16) -> Result<Self, RuleError> {
        match self.interned() {
            Some(Definition::Far(far)) => Self::far(FarRule { states, ..(**far).clone() }),
            _ => self.base().unwrap_or(self).decaying(states),
        }
    }

    /// The form that runs the same cells in the same way, and leaves a trail. Birth 0 has none, as
    /// its History form runs the negative of a finite world.
    pub(crate) fn with_history(self) -> Option<Self> {
        self.under(Layer::History).ok().filter(|_| !self.is_born(0))
    }

    /// History, Super or Investigator over this rule, or over its base.
    pub(crate) fn layered(self, family: Family) -> Result<Self, RuleError> {
        let layer = Layer::ALL.into_iter().find(|&layer| Family::from(layer) == family);
        let layer = layer.ok_or_else(|| self.refusal(Problem::NoBase("this family")))?;
        self.base().unwrap_or(self).under(layer)
    }

    fn decaying(self, states: u16) -> Result<Self, RuleError> {
        self.derived(|base| Definition::generations(base, states.into()))
    }

    pub(super) fn under(self, layer: Layer) -> Result<Self, RuleError> {
        self.derived(|base| Definition::layered(layer, base))
    }

    fn derived(
        self,
        derive: impl FnOnce(Definition) -> Result<Definition, Problem>,
    ) -> Result<Self, RuleError> {
        let definition = self.definition();
        // Any other definition may be too large to copy just to have it refused.
        let base = definition.has_two_state_table().then(|| definition.into_owned());
        let derived = base.ok_or(Problem::NoBase("adding states")).and_then(derive);
        Self::defined(&derived.map_err(|problem| self.refusal(problem))?)
    }

    pub(super) fn refusal(self, problem: Problem) -> RuleError {
        RuleError::new(&self.to_string(), problem)
    }
}
