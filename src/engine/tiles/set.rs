//! The sparse set of tiles.

use std::sync::Arc;

use super::bits::{SIDE, Window};
use super::shape::{Atlas, Enclosure, Links, Position};
use super::stamps::{Compact, Stamps};
use crate::engine::atlas::Slot;
use crate::engine::memory::Charge;

/// A tile at rest.
pub struct FrozenTile {
    pub position: Position,
    /// A `Plane`, without its alignment, which would slow the allocator.
    pub cells: [u32; SIDE],
    pub stamps: Compact,
    pub _charge: Charge,
}

impl FrozenTile {
    /// With what the allocator adds to two blocks.
    pub const BYTES: usize = size_of::<Self>() + 48;
}

/// The tiles, an array a field, so that a visit brings into the cache only what it uses.
#[derive(Clone)]
pub struct TileSet {
    pub atlas: Atlas,
    pub cells: Vec<Window>,
    /// The buffer that a round writes. For a sleeping tile it equals `cells`.
    pub next: Vec<Window>,
    pub stamps: Vec<Stamps>,
    /// What each tile was at the last snapshot, for the next to share.
    pub frozen: Vec<Option<Arc<FrozenTile>>>,
}

impl TileSet {
    /// Memory for one tile without its stamps, with an allowance for the map and the schedule.
    pub const BYTES: u64 = (2 * size_of::<Window>() + size_of::<Links>() + 96) as u64;

    pub fn new(enclosure: Option<Enclosure>) -> Self {
        Self {
            atlas: Atlas::new(enclosure),
            cells: vec![Window::default()],
            next: vec![Window::default()],
            stamps: vec![Stamps::default()],
            frozen: vec![None],
        }
    }

    /// Makes room in one piece, where growing by halves would touch twice the memory.
    pub fn reserve(&mut self, tiles: usize) {
        let more = self.atlas.reserve(tiles);
        self.cells.reserve(more);
        self.next.reserve(more);
        self.stamps.reserve(more);
    }

    /// Adds an empty tile where there is none.
    pub fn insert(&mut self, position: Position, now: u64) -> Slot {
        let slot = self.atlas.insert(position);
        if slot as usize == self.cells.len() {
            self.cells.push(Window::default());
            self.next.push(Window::default());
            self.stamps.push(Stamps::default());
            self.frozen.push(None);
        }
        self.stamps[slot as usize].recycle(now);
        slot
    }

    /// Removes a tile that is empty in both buffers.
    pub fn remove(&mut self, slot: usize) {
        self.atlas.remove(slot);
        self.frozen[slot] = None;
    }
}
