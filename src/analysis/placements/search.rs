//! Identifying each collision, on several threads.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::outcomes::Outcome;
use super::poses::poses;
use super::sweep::{Meeting, Within, sweep};
use crate::analysis::error::{AnalysisError, Result, refuse_if_vast};
use crate::analysis::identify::identify;
use crate::analysis::space::Space;
use crate::channel::channel;
use crate::progress::Progress;
use crate::world::{Edges, Pattern, Tuning, World};

/// Far fewer than for one world, as there are thousands of them.
pub const DEFAULT_COLLISION_GENERATIONS: u64 = 2_000;

/// The ways in which a stamp meets a pattern, ready to be run.
pub struct PlacementSearch {
    world: World,
    collisions: Vec<Vec<Meeting>>,
    /// Meetings that lie more generations ahead than this were not looked for.
    pub looked_ahead: u64,
}

impl PlacementSearch {
    /// A stamp that would overlap the pattern, or change it at once, is not counted as meeting it.
    /// With no area, there is one placement for each collision.
    pub fn new(
        world: &World,
        stamp: &Pattern,
        within: Within,
        progress: &Progress,
    ) -> Result<Self> {
        refuse_if_vast(world)?;
        if !Space::of(world).is_inert() || !Edges::Plane.supports(world.rule()) {
            let reason = "empty space comes to life under this rule, so nothing is apart";
            return Err(AnalysisError::Placements(reason.to_owned()));
        }
        let mut world = world.clone();
        world.hold_directly()?;
        let poses = poses(stamp, &world, progress)?.into_iter().filter(|pose| pose.occupied() > 0);
        let (collisions, looked_ahead) = sweep(&world, poses.collect(), within, progress)?;
        Ok(Self { world, collisions, looked_ahead })
    }

    /// The pattern, without the stamp.
    pub fn world(&self) -> &World {
        &self.world
    }

    pub fn collisions(&self) -> usize {
        self.collisions.len()
    }

    /// Follows each collision for up to `max_generations` from its meeting, and gives it to `found`.
    pub fn run(
        &self,
        max_generations: u64,
        progress: &Progress,
        found: &mut dyn FnMut(Outcome),
    ) -> Result<()> {
        let (threads, next, (sender, results)) =
            (self.world.tuning().threads, AtomicUsize::new(0), channel());
        std::thread::scope(|scope| {
            for sender in std::iter::repeat_n(sender, threads) {
                let numbers = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
                let mut numbers = numbers.take_while(|&number| number < self.collisions.len());
                // It ends once nobody listens.
                scope.spawn(move || {
                    numbers.try_for_each(|number| {
                        sender.send(self.follow(number, max_generations, progress)).ok()
                    })
                });
            }
            for (done, outcome) in (1..).zip(results) {
                found(outcome?);
                progress.report(done, self.collisions.len() as u64)?;
            }
            Ok(())
        })
    }

    fn follow(&self, number: usize, max_generations: u64, progress: &Progress) -> Result<Outcome> {
        let (meetings, tuning) = (self.collisions[number].clone(), self.world.tuning());
        let mut start = meetings[0].start(&self.world)?;
        start.set_memory_budget(start.memory_budget() / tuning.threads as u64);
        start.set_tuning(Tuning { threads: 1, ..tuning });
        let limit = max_generations.saturating_add(meetings[0].wait);
        Ok(Outcome { identity: identify(&start, limit, &progress.part())?, meetings, number })
    }
}
