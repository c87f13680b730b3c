//! Notices that a world is exactly as it once was.

use rustc_hash::FxHashMap;

use super::periods::divisors;
use super::workspace::advance;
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
        let then = self.last_seen.insert(world.fingerprint(), now)?;
        now.checked_sub(then).filter(|&gap| gap > 0)
    }
}

/// The world's least period, if that divides `suspected`, checked on the cells of a copy.
/// `None` also if the work is cancelled or the copy cannot be run.
pub fn confirm_repeat(world: &World, suspected: u64, progress: &Progress) -> Option<u64> {
    let mut copy = world.clone();
    let mut elapsed = 0;
    for period in divisors(suspected) {
        advance(&mut copy, period - elapsed, progress).ok()?;
        elapsed = period;
        if copy.same_cells(world) {
            return Some(period);
        }
    }
    None
}
