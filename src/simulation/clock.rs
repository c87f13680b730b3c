//! One clock for two simulations. The leader is run as any other, and the follower is sent after it.

use std::sync::Arc;

use super::client::Simulation;
use super::protocol::Request;
use crate::world::CellTree;

#[derive(Default)]
pub struct Clock {
    /// Where the follower was last sent, and with which of the leader's cells.
    sent: Option<(u64, Option<Arc<CellTree>>)>,
    /// Whether the leader has since been sent to the follower, which stopped elsewhere.
    has_yielded: bool,
}

impl Clock {
    /// Call it once the follower's frame is collected. It says whether the leader's may be, so that
    /// the two come on screen together, and a run goes at the pace of the slower.
    pub fn tick(&mut self, leader: &mut Simulation, follower: &mut Simulation) -> bool {
        // A frame that comes after this look must not slip by unseen.
        self.keep_together(leader, follower) && leader.has_received()
    }

    fn keep_together(&mut self, leader: &mut Simulation, follower: &mut Simulation) -> bool {
        let (requests, is_running) = (leader.sent().requests, leader.frame().running.is_some());
        let lead = leader.newest_frame();
        let (has_caught_up, is_jumping) = (lead.handled.requests == requests, lead.goal.is_some());
        if self.has_yielded && !has_caught_up {
            return true;
        }
        let generation = lead.goal.unwrap_or(lead.generation).max(follower.frame().start);
        let address = |cells: &Option<Arc<CellTree>>| cells.as_ref().map(Arc::as_ptr);
        let is_sent = (self.sent.as_ref())
            .is_some_and(|(to, cells)| (*to, address(cells)) == (generation, address(&lead.cells)));
        if !is_sent {
            (self.sent, self.has_yielded) = (Some((generation, lead.cells.clone())), false);
            follower.request(Request::Follow(generation, lead.cells.clone()));
        }
        let frame = follower.frame();
        if frame.goal.is_some() {
            return is_jumping || !is_running;
        }
        if follower.is_behind() {
            return is_jumping;
        }
        // It was cancelled, or could go no further.
        if frame.generation != generation && has_caught_up && !self.has_yielded {
            self.has_yielded = true;
            leader.request(Request::Seek(frame.generation));
        }
        true
    }
}
