//! What holds two documents together side by side: one camera, one clock, and their differences.

use std::sync::Arc;

use super::document::OpenDocument;
use crate::simulation::{Clock, Divergence, Request};

/// The document in front leads, and the other follows it.
pub struct Comparison {
    pub clock: Clock,
    pub colours_differences: bool,
    divergence: Option<Divergence>,
}

impl Default for Comparison {
    fn default() -> Self {
        Self { clock: Clock::default(), colours_differences: true, divergence: None }
    }
}

impl Comparison {
    /// Forgets all that it knew of its worlds, and stops working on them.
    pub fn reset(&mut self) {
        (self.clock, self.divergence) = (Clock::default(), None);
    }

    /// The lead changes sides, and the run, the view and the tool go with it.
    pub fn hand_over(&mut self, old: &mut OpenDocument, new: &mut OpenDocument) {
        self.clock = Clock::default();
        new.viewport.mirror(&old.viewport);
        (new.viewport.follow, new.step_on_key) = (old.viewport.follow, old.step_on_key);
        (new.editor.tool, new.editor.stamp) = (old.editor.tool, old.editor.stamp.take());
        old.workbench.placements = None;
        new.explorer = old.explorer.take().map(|_| <_>::default());
        new.simulation.request(Request::Playback(old.simulation.playback()));
        if let running @ Some(_) = old.frame().running {
            old.simulation.request(Request::Play(None));
            new.simulation.request(Request::Play(running));
        }
    }

    /// Points both cameras at one place, and keeps the plot of the differences up to date.
    pub fn align(
        &mut self,
        leader: &mut OpenDocument,
        follower: &mut OpenDocument,
        leads_left: bool,
    ) {
        let (beside, is_dragging) = (follower.frame().scene.bounds, leader.editor.drag.is_some());
        leader.viewport.include(beside, leader.simulation.frame(), is_dragging);
        follower.viewport.mirror(&leader.viewport);
        let mut pair = [&leader.simulation, &follower.simulation];
        if !leads_left {
            pair.reverse();
        }
        self.divergence.take_if(|divergence| !divergence.is_of(pair));
        let start = || Divergence::start(pair, Arc::clone(&leader.wake));
        let divergence = self.divergence.get_or_insert_with(start);
        // It would take a third of the machine from a jump.
        if leader.frame().goal.is_none() {
            divergence.extend_to(leader.frame().end);
        }
    }

    /// Generations, and how many cells differ in each.
    pub fn samples(&self) -> Vec<(u64, u128)> {
        self.divergence.as_ref().map(Divergence::samples).unwrap_or_default()
    }
}
