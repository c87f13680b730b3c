//! What a rule says about each of its states, and the plain meaning of every rule.

use super::definition::Definition;
use super::far::FarRule;
use super::generations;
use super::handle::Rule;
use super::layer::Layer;
use super::looks::Looks;
use super::tree::Tree;

/// How a rule is worked out. This is for kernels and the rule's controls alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind<'a> {
    TwoState,
    Generations { states: u16 },
    History,
    Super,
    Investigator,
    Far(&'a FarRule),
    Tree(&'a Tree),
}

impl Rule {
    /// How many states a cell can be in, from 2 to 256. State 0 is empty.
    pub fn states(self) -> u16 {
        match self.interned() {
            None | Some(Definition::Totalistic { .. } | Definition::Table { .. }) => 2,
            Some(Definition::Generations { states, .. }) => *states,
            Some(Definition::Layered { layer, .. }) => layer.states(),
            Some(Definition::Far(far)) => far.states,
            Some(Definition::File { file, .. }) => file.tree.states,
            Some(Definition::Jvn(jvn)) => jvn.states().into(),
        }
    }

    pub(crate) fn kind(self) -> Kind<'static> {
        match self.interned() {
            None | Some(Definition::Totalistic { .. } | Definition::Table { .. }) => Kind::TwoState,
            Some(&Definition::Generations { states, .. }) => Kind::Generations { states },
            Some(Definition::Layered { layer: Layer::History, .. }) => Kind::History,
            Some(Definition::Layered { layer: Layer::Super, .. }) => Kind::Super,
            Some(Definition::Layered { layer: Layer::Investigator, .. }) => Kind::Investigator,
            Some(Definition::Far(far)) => Kind::Far(far),
            Some(Definition::File { file, .. }) => Kind::Tree(&file.tree),
            Some(Definition::Jvn(jvn)) => Kind::Tree(jvn.tree()),
        }
    }

    pub(crate) fn looks(self) -> &'static Looks {
        static NONE: Looks = Looks::NONE;
        match self.interned() {
            Some(Definition::Layered { layer, .. }) => layer.looks(),
            Some(Definition::File { file, .. }) => &file.looks,
            Some(Definition::Jvn(jvn)) => jvn.looks(),
            _ => &NONE,
        }
    }

    pub(crate) fn layer(self) -> Option<Layer> {
        match self.interned()? {
            Definition::Layered { layer, .. } => Some(*layer),
            _ => None,
        }
    }

    /// Whether its even states are marks and trails, which are not live.
    pub(crate) fn has_marks(self) -> bool {
        matches!(self.layer(), Some(Layer::History | Layer::Super))
    }

    /// Any state but 0 and the marks.
    pub(crate) fn is_live(self, state: u8) -> bool {
        if self.has_marks() { state % 2 == 1 } else { state != 0 }
    }

    /// How far a cell can see along either axis: twice the `R` of a triangular `NL` rule.
    pub(crate) fn range(self) -> u32 {
        match self.interned() {
            Some(Definition::Far(far)) => far.reach(),
            _ => 1,
        }
    }

    pub(crate) fn state_name(self, state: u8) -> String {
        let decays =
            matches!(self.interned(), Some(Definition::Generations { .. } | Definition::Far(_)));
        match (self.looks().name(state), state) {
            (Some(name), _) => name.to_owned(),
            (None, 0) if decays || self.states() == 2 => "dead".to_owned(),
            (None, 1) if decays || self.states() == 2 => "alive".to_owned(),
            (None, _) if decays && self.states() == 3 => "dying".to_owned(),
            (None, _) if decays => format!("dying {}", state - 1),
            (None, 0) => "empty".to_owned(),
            (None, _) => format!("state {state}"),
        }
    }

    /// A cell's next state, slowly, from the true states at offsets from it. Only triangles care
    /// where the `cell` is.
    pub(crate) fn next_state(self, cell: (i64, i64), state_at: &dyn Fn(i64, i64) -> u8) -> u8 {
        let state = state_at(0, 0);
        let is_on = || self.next(self.block(state_at));
        let layered = |layer: Layer| layer.next(state, self.present(state_at), is_on());
        match self.kind() {
            Kind::TwoState => u8::from(is_on()),
            Kind::Generations { states } => generations::next(state, states, is_on()),
            Kind::History => layered(Layer::History),
            Kind::Super => layered(Layer::Super),
            Kind::Investigator => layered(Layer::Investigator),
            Kind::Far(far) => far.next(state, far.count(cell, state_at)),
            Kind::Tree(tree) => {
                let mut cells = [0; 9];
                let order = Tree::order(tree.neighbours);
                for (cell, &(dx, dy)) in cells.iter_mut().zip(order) {
                    *cell = state_at(dx, dy);
                }
                tree.next(&cells[..order.len()])
            }
        }
    }

    /// The states among a cell's neighbours, as a [`Layer`] wants them.
    pub(crate) fn present(self, state_at: &dyn Fn(i64, i64) -> u8) -> u32 {
        self.neighbourhood().offsets().iter().fold(0, |set, &(dx, dy)| set | bit(state_at(dx, dy)))
    }

    /// The block that the base rule sees: the cells that it takes for alive.
    pub(crate) fn block(self, state_at: &dyn Fn(i64, i64) -> u8) -> u16 {
        let counted = self.layer().map_or(bit(1), |layer| layer.counted(state_at(0, 0)));
        let cells = (-1..=1).flat_map(|dy| (-1..=1).map(move |dx| state_at(dx, dy)));
        cells.fold(0, |block, state| block << 1 | u16::from(counted & bit(state) != 0))
    }

    /// Whether a cell among only zeros does not stay 0. That is so of Birth 0 too.
    pub(crate) fn changes_emptiness(self) -> bool {
        match self.interned() {
            // Answered without building a tree, or visiting a million offsets.
            Some(Definition::Jvn(_)) => false,
            Some(Definition::Far(far)) if far.state_weight(0) == 0 => self.is_born(0),
            _ => self.next_state((0, 0), &|_, _| 0) != 0,
        }
    }

    /// The share of live cells that puts a soup on the verge of birth, for a rule of long range.
    pub(crate) fn soup_density(self) -> Option<f64> {
        let Some(Definition::Far(far)) = self.interned() else { return None };
        let least = far.birth.iter().map(|counts| *counts.start()).find(|&count| count > 0)?;
        Some((f64::from(least) / f64::from(far.most().max(1))).min(0.9))
    }
}

/// A state's bit in a set of the first 32.
fn bit(state: u8) -> u32 {
    1u32.checked_shl(state.into()).unwrap_or(0)
}
