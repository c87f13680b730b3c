//! A copy of the timeline to run elsewhere, which leaves the history where it is.

use std::collections::VecDeque;

use super::edit_tree::Change;
use super::state::History;
use crate::progress::Progress;
use crate::world::{Edit, World, WorldError};

/// A world from some point on a timeline, and the edits that it has yet to meet.
pub struct Replay {
    pub world: World,
    pub edits: LaterEdits,
}

#[derive(Clone, Default)]
pub struct LaterEdits(VecDeque<(u64, Edit)>);

impl LaterEdits {
    /// Runs `world` on to `generation`, making each edit on the way.
    pub fn run(
        &mut self,
        world: &mut World,
        generation: u64,
        progress: &Progress,
    ) -> Result<(), WorldError> {
        let run_to = |world: &mut World, generation: u64| -> Result<(), WorldError> {
            let generations = generation.saturating_sub(world.generation());
            world.step_with(generations, |_| progress.check().is_ok())?;
            Ok(progress.check()?)
        };
        while let Some((made_at, edit)) = self.0.pop_front_if(|next| next.0 <= generation) {
            run_to(world, made_at)?;
            edit.apply(world, progress)?;
        }
        run_to(world, generation)
    }
}

impl History {
    /// Starts from the nearest point not past `generation` that can be had without running.
    pub fn replay_towards(&self, generation: u64) -> Replay {
        let generation = generation.max(self.span().0);
        let (world, applied) = if self.applied > 0 && self.generation() <= generation {
            (self.world().clone(), self.applied)
        } else {
            let mut world = World::plane();
            world.set_memory_budget(self.world().memory_budget());
            world.set_tuning(self.world().tuning());
            let applied = self.restore_before(generation, &mut world);
            (world, applied)
        };
        let later = self.line[applied..].iter().filter_map(|&id| match &self.nodes[id].change {
            Change::Edit(edit) => Some((self.nodes[id].generation, edit.clone())),
            Change::Origin(_) => None,
        });
        Replay { world, edits: LaterEdits(later.collect()) }
    }

    /// Gives the number of nodes that `world` has then been through.
    fn restore_before(&self, generation: u64, world: &mut World) -> usize {
        if let Some(found) = self.cache.latest_on(&self.line, &self.nodes, 1, generation) {
            world.restore(found.snapshot);
            return found.applied;
        }
        match &self.nodes[self.line[0]].change {
            Change::Origin(snapshot) => {
                world.restore(snapshot);
                1
            }
            Change::Edit(_) => 0,
        }
    }
}
