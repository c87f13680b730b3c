//! Notices that a world is exactly as it once was.

use rustc_hash::FxHashMap;

use super::budgeted::bytes_to_insert;
use super::error::{Result, refuse_if_vast};
use super::occupant::{fingerprint, same_occupants};
use super::periods::divisors_on_the_beat;
use super::space::Space;
use super::workspace::{Claim, Workspace};
use super::world_copy::WorldCopy;
use crate::progress::Progress;
use crate::world::World;

/// The watch starts afresh after this many looks, which keeps it to a few megabytes.
const MAX_REMEMBERED: usize = 1 << 16;

/// Remembers the fingerprints of one unbroken run. Replace it after an edit or a new rule.
#[derive(Clone, Debug, Default)]
pub struct RepeatWatch {
    last_seen: FxHashMap<u64, u64>,
}

impl RepeatWatch {
    /// Looks at the world, at any generation. If it seems to have been like this before, returns
    /// how long ago: a multiple of the period, for [`confirm_repeat`] to check.
    pub fn observe(&mut self, world: &World) -> Option<u64> {
        if self.last_seen.len() >= MAX_REMEMBERED {
            self.last_seen.clear();
        }
        let now = world.generation();
        let then = self.last_seen.insert(fingerprint(world), now)?;
        now.checked_sub(then).filter(|&gap| gap > 0)
    }

    /// As [`Self::observe`], but starts afresh sooner than take over half of the budget.
    pub(super) fn observe_within(&mut self, world: &World, claim: &mut Claim) -> Option<u64> {
        let bytes = bytes_to_insert(&self.last_seen);
        if bytes > claim.workspace().budget() / 2 || claim.resize(bytes).is_err() {
            self.last_seen.clear();
        }
        self.observe(world)
    }
}

/// The world's least period, if that divides `suspected`, checked on the cells of a copy.
/// `None` also if the work is cancelled or the copy cannot be run.
pub fn confirm_repeat(world: &World, suspected: u64, progress: &Progress) -> Option<u64> {
    refuse_if_vast(world).ok()?;
    least_period(world, suspected, &Workspace::new(world, progress)).ok()?
}

/// As [`confirm_repeat`], within a larger analysis.
pub fn least_period(world: &World, suspected: u64, workspace: &Workspace) -> Result<Option<u64>> {
    let mut copy = WorldCopy::of(world, workspace)?;
    let mut elapsed = 0;
    for period in divisors_on_the_beat(suspected, Space::of(world).beat()) {
        copy.advance(period - elapsed)?;
        elapsed = period;
        if same_occupants(&copy, world) {
            return Ok(Some(period));
        }
    }
    Ok(None)
}
