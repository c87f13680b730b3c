//! The sparse set of chunks.

use std::sync::Arc;

use super::change::Changes;
use super::halo::Atlas;
use super::sheet::{Mask, Position, Sheet};
use super::stamps::{PackedStamps, Stamps};
use crate::engine::memory::Charge;
use crate::topology::Topology;

/// A chunk at rest.
pub struct FrozenChunk {
    pub position: Position,
    /// For each bit of a state that is in use, lowest first: at an even clock, and at an odd one.
    pub bits: Box<[[Mask; 2]]>,
    pub stamps: PackedStamps,
    pub _charge: Charge,
}

/// The chunks, an array a field, so that a round can read one while it writes the others.
#[derive(Clone)]
pub struct Chunks {
    pub atlas: Atlas,
    /// The states at an even clock, and at an odd one. A round writes over those of a generation
    /// ago, so a chunk of period 1 or 2 is right without a visit.
    pub cells: [Vec<Sheet>; 2],
    pub stamps: Vec<Stamps>,
    pub changes: Changes,
    /// What each chunk was at the last snapshot, for the next to share.
    pub frozen: Vec<Option<Arc<FrozenChunk>>>,
}

impl Chunks {
    /// Memory for one chunk without its older ages, with an allowance for the atlas and a seam.
    pub const BYTES: u64 = (2 * size_of::<Sheet>() + size_of::<Stamps>() + 320) as u64;

    pub fn new(topology: Topology) -> Self {
        let mut changes = Changes::default();
        changes.cover(1);
        Self {
            changes,
            atlas: Atlas::new(topology),
            cells: [vec![Sheet::EMPTY], vec![Sheet::EMPTY]],
            stamps: vec![Stamps::new(0)],
            frozen: vec![None],
        }
    }

    /// Makes room in one piece, where growing by halves would touch twice the memory.
    pub fn reserve(&mut self, chunks: usize) {
        let more = self.atlas.reserve(chunks);
        for cells in &mut self.cells {
            cells.reserve(more);
        }
        self.stamps.reserve(more);
    }

    /// Adds an empty chunk where there is none.
    pub fn insert(&mut self, position: Position, now: u64) -> usize {
        let slot = self.atlas.insert(position) as usize;
        if slot == self.stamps.len() {
            for cells in &mut self.cells {
                cells.push(Sheet::EMPTY);
            }
            self.stamps.push(Stamps::new(now));
            self.frozen.push(None);
            self.changes.cover(slot + 1);
        } else {
            self.stamps[slot] = Stamps::new(now);
        }
        slot
    }

    pub fn remove(&mut self, slot: usize) {
        self.atlas.remove(slot);
        for cells in &mut self.cells {
            cells[slot] = Sheet::EMPTY;
        }
        self.stamps[slot] = Stamps::new(0);
        self.frozen[slot] = None;
    }

    /// Whether it is empty now, and was a generation ago.
    pub fn is_unused(&self, slot: usize) -> bool {
        self.cells.iter().all(|cells| cells[slot].is_empty())
    }
}
