//! What the caller of a reader may choose.

use super::error::FormatError;
use crate::progress::Progress;
use crate::rule::Rule;
use crate::world::{DEFAULT_MEMORY_BUDGET, Edges, World};

#[derive(Clone, Debug)]
pub struct ReadOptions {
    /// The budget of the world that is read.
    pub memory_budget: u64,
    pub progress: Progress,
    /// Replaces the file's rule, even one that Lichen could not run.
    pub rule: Option<Rule>,
    /// The edges for a file that names none although its own rule, or the one that replaces it,
    /// has Birth 0. It is read as if its rule ended in `:T` or `:P`. No other file is affected.
    pub edges_for_birth_0: Option<Edges>,
}

impl Default for ReadOptions {
    fn default() -> Self {
        Self {
            memory_budget: DEFAULT_MEMORY_BUDGET,
            progress: Progress::default(),
            rule: None,
            edges_for_birth_0: None,
        }
    }
}

impl ReadOptions {
    /// The edges for a file of true cells, which has to leave the plane if `rule` has Birth 0.
    pub(super) fn edges_in_place_of(&self, edges: Edges) -> Edges {
        let must_leave = edges == Edges::Plane && self.rule.is_some_and(|rule| rule.is_born(0));
        self.edges_for_birth_0.filter(|_| must_leave).unwrap_or(edges)
    }

    /// The world for a file that gives these three.
    pub(super) fn empty_world(
        &self,
        rule: Rule,
        edges: Edges,
        generation: u64,
    ) -> Result<World, FormatError> {
        let mut world = World::new(self.rule.unwrap_or(rule), edges)?;
        world.set_memory_budget(self.memory_budget);
        world.set_generation(generation);
        Ok(world)
    }
}
