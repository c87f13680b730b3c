//! A Larger than Life rule, made ready to run.

use super::plan::Plan;
use super::verdict::Verdict;
use crate::rule::{FarRule, FarShape, Kind, Rule};

#[derive(PartialEq, Eq)]
pub struct FarKernel {
    pub(super) plan: Plan,
    pub(super) verdict: Verdict,
}

impl FarKernel {
    /// `negative` says whether the cells held are the negative of the true ones, before and after.
    pub fn new(rule: &FarRule, negative: [bool; 2]) -> Self {
        let plan = Plan::new(rule);
        Self { verdict: Verdict::new(rule, &plan, negative), plan }
    }

    /// About how many visits under a rule of range 1 take as long as one under this.
    pub fn work(&self) -> u64 {
        2 + self.plan.cost() as u64 / 16
    }
}

/// The same rule in a family with a quicker kernel, if it is a box of range 1.
pub fn near_spelling(rule: Rule) -> Rule {
    let Kind::Far(&FarRule { range: 1, shape: FarShape::Moore, states, .. }) = rule.kind() else {
        return rule;
    };
    let base = Rule::from_masks(rule.birth_mask(), rule.survival_mask());
    if states == 2 { base } else { base.with_states(states).unwrap_or(rule) }
}
