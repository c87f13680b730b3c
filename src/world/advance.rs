//! Running a part of a world, while the rest waits.

use super::{Blend, Pattern, Rect, World, WorldError};
use crate::progress::Progress;

impl World {
    /// See [`Edit::Advance`](super::Edit::Advance). Cells that would leave `rect` are refused, since
    /// the next advance would leave them behind.
    pub(super) fn advance_part(
        &mut self,
        rect: Rect,
        inside: bool,
        progress: &Progress,
    ) -> Result<(), WorldError> {
        // A background that strobes must come back to what the rest has.
        let strobes = self.edges.area().is_none() && self.rule().strobes();
        let (generations, now) = (1 + u64::from(strobes), self.generation);
        if !inside {
            let waiting = Pattern::from_region_with(self, rect, progress)?;
            self.clear(rect);
            self.step(generations)?;
            self.generation = now;
            return self.blit(&waiting, rect.x, rect.y, Blend::Add);
        }
        let mut part = self.clone();
        part.clear_outside(rect)?;
        part.step(generations)?;
        let later = Pattern::from_region_with(&part, rect, progress)?;
        if later.world().occupied_count() < part.occupied_count() {
            let reason = "some cells would leave the selection; make it larger";
            return Err(WorldError::Unsupported { reason });
        }
        self.blit(&later, rect.x, rect.y, Blend::Replace)
    }
}
