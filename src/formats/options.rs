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
    /// The caller will replace the file's rule. So one that Lichen lacks is read as Life, and a
    /// timeline, which would no longer lead to the world, is left out.
    pub rule_will_change: bool,
    /// Finite edges for a file of Golly's kind that has Birth 0 and names none. It is read as if
    /// its rule ended in their suffix. No other file is affected.
    pub edges_for_birth_0: Option<Edges>,
}

impl Default for ReadOptions {
    fn default() -> Self {
        Self {
            memory_budget: DEFAULT_MEMORY_BUDGET,
            progress: Progress::default(),
            rule_will_change: false,
            edges_for_birth_0: None,
        }
    }
}

impl ReadOptions {
    /// The world for a file that gives these three.
    pub(super) fn empty_world(
        &self,
        rule: Rule,
        edges: Edges,
        generation: u64,
    ) -> Result<World, FormatError> {
        let mut world = World::new(rule, edges)?;
        world.set_memory_budget(self.memory_budget);
        world.set_generation(generation);
        Ok(world)
    }
}
