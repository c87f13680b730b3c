//! What other modules ask of a rule, so that none of them has to know its family.

use super::definition::Family;
use super::far_shape::{FarShape, Tiling};
use super::handle::Rule;
use super::states::Kind;

impl Rule {
    /// Whether its states only record the past of a rule of two, which runs as it would without them.
    pub(crate) fn keeps_history(self) -> bool {
        self.kind() == Kind::History
    }

    /// Whether a neighbour in this state counts as live.
    pub(crate) fn counts_state(self, state: u8) -> bool {
        let decays = matches!(self.kind(), Kind::Generations { .. } | Kind::Far(_));
        if decays { state == 1 } else { self.is_live(state) }
    }

    /// Whether only its table knows what its many states mean. None is then the newborn's, and any
    /// may point some way.
    pub(crate) fn has_opaque_states(self) -> bool {
        matches!(self.kind(), Kind::Tree(_)) && self.states() > 2
    }

    /// Whether there are rules that differ from it by one change.
    pub(crate) fn has_variants(self) -> bool {
        self.family() != Family::Tree
    }

    pub(crate) fn is_on_triangles(self) -> bool {
        matches!(self.kind(), Kind::Far(far) if far.shape.tiling() == Tiling::Triangles)
    }

    /// What a neighbour counts for, seen from a cell whose x + y is odd or even, under a rule that
    /// only adds them up over its range.
    pub(crate) fn weight(self, (dx, dy): (i64, i64), is_odd: bool) -> Option<i64> {
        let Kind::Far(far) = self.kind() else { return None };
        Some(far.weight(dx, dy, is_odd).into())
    }

    /// The shortest side of a finite world, for a rule that also needs its edges to be plain.
    pub(crate) fn least_side(self) -> Option<u32> {
        let Kind::Far(far) = self.kind() else { return None };
        Some(far.range * if far.shape == FarShape::Triangular { 4 } else { 2 })
    }

    /// Whether it fills empty space, and a background cannot stand for that as it does under Birth 0.
    pub(crate) fn needs_finite_world(self) -> bool {
        matches!(self.kind(), Kind::Tree(_) | Kind::Far(_))
            && self.changes_emptiness()
            && !self.background(1)
    }

    /// Whether Golly has an algorithm for it that reads macrocell files.
    pub(crate) fn is_hashed_by_golly(self) -> bool {
        self.family() != Family::LargerThanLife && !self.strobes()
    }

    /// Whether Golly runs it with an algorithm for many states, as it does some rules of two.
    pub(crate) fn has_many_states_in_golly(self) -> bool {
        self.states() > 2 || matches!(self.family(), Family::Generations | Family::Tree)
    }
}
