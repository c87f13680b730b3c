//! The sparse set of tiles: where each lies, and who its neighbours are.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::bits::{SIDE, Window};
use super::memory::Charge;
use super::shape::{Enclosure, Position};
use super::stamps::{Compact, Stamps};

/// A tile's index in the arrays of [`Tiles`].
pub type Slot = u32;
/// The slot that stands for every absent tile. It is always empty.
pub const ABSENT: Slot = 0;

#[derive(Clone, Copy, Default)]
pub struct Links {
    /// The neighbours in reading order.
    pub around: [Slot; 8],
    /// Whether [`Enclosure::cuts`] the tile.
    pub at_edge: bool,
}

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

/// Where the tiles lie. A round of visits only reads this.
#[derive(Clone)]
pub struct Atlas {
    pub enclosure: Option<Enclosure>,
    pub links: Vec<Links>,
    pub positions: Vec<Position>,
    slots: FxHashMap<Position, Slot>,
}

impl Atlas {
    #[inline]
    pub fn find(&self, position: Position) -> Slot {
        self.slots.get(&position).copied().unwrap_or(ABSENT)
    }

    /// As [`Self::find`], and quicker for a position that is at or next to `slot`'s.
    #[inline]
    pub fn find_from(&self, slot: usize, position: Position) -> Slot {
        let own = self.positions[slot];
        match (position.y - own.y + 1, position.x - own.x + 1) {
            (1, 1) => slot as Slot,
            (row @ 0..3, column @ 0..3) => {
                let square = (3 * row + column) as usize;
                self.links[slot].around[square - square / 5]
            }
            _ => self.find(position),
        }
    }
}

/// The tiles, an array a field, so that a visit brings into the cache only what it uses.
#[derive(Clone)]
pub struct Tiles {
    pub atlas: Atlas,
    pub cells: Vec<Window>,
    /// The buffer that a round writes. For a sleeping tile it equals `cells`.
    pub next: Vec<Window>,
    pub stamps: Vec<Stamps>,
    /// What each tile was at the last snapshot, for the next to share.
    pub frozen: Vec<Option<Arc<FrozenTile>>>,
    in_use: Vec<bool>,
    vacant: Vec<Slot>,
}

impl Tiles {
    /// Memory for one tile without its stamps, with an allowance for the map and the schedule.
    pub const BYTES: u64 = (2 * size_of::<Window>() + size_of::<Links>() + 96) as u64;

    pub fn new(enclosure: Option<Enclosure>) -> Self {
        Self {
            atlas: Atlas {
                enclosure,
                links: vec![Links::default()],
                positions: vec![Position::default()],
                slots: FxHashMap::default(),
            },
            cells: vec![Window::default()],
            next: vec![Window::default()],
            stamps: vec![Stamps::default()],
            frozen: vec![None],
            in_use: vec![false],
            vacant: Vec::new(),
        }
    }

    pub fn count(&self) -> usize {
        self.atlas.slots.len()
    }

    /// One more than the highest slot.
    pub fn span(&self) -> usize {
        self.cells.len()
    }

    pub fn slots(&self) -> impl Iterator<Item = usize> {
        (0..self.span()).filter(|&slot| self.in_use[slot])
    }

    /// Makes room in one piece, where growing by halves would touch twice the memory.
    pub fn reserve(&mut self, tiles: usize) {
        let more = tiles.saturating_sub(self.vacant.len());
        self.cells.reserve(more);
        self.next.reserve(more);
        self.stamps.reserve(more);
        self.atlas.slots.reserve(tiles);
    }

    /// Adds an empty tile where there is none.
    pub fn insert(&mut self, position: Position, now: u64) -> Slot {
        let slot = self.vacant.pop().unwrap_or_else(|| self.grow());
        let atlas = &mut self.atlas;
        let around = std::array::from_fn(|direction| atlas.find(position.towards(direction)));
        atlas.links[slot as usize] = Links {
            around,
            at_edge: atlas.enclosure.is_some_and(|enclosure| enclosure.cuts(position)),
        };
        atlas.positions[slot as usize] = position;
        atlas.slots.insert(position, slot);
        self.point_neighbours_of(slot as usize, slot);
        self.stamps[slot as usize].recycle(now);
        self.in_use[slot as usize] = true;
        slot
    }

    /// Removes a tile that is empty in both buffers.
    pub fn remove(&mut self, slot: usize) {
        self.atlas.slots.remove(&self.atlas.positions[slot]);
        self.point_neighbours_of(slot, ABSENT);
        self.frozen[slot] = None;
        self.in_use[slot] = false;
        self.vacant.push(slot as Slot);
    }

    fn point_neighbours_of(&mut self, slot: usize, target: Slot) {
        let links = &mut self.atlas.links;
        for (direction, neighbour) in links[slot].around.into_iter().enumerate() {
            if neighbour != ABSENT {
                links[neighbour as usize].around[7 - direction] = target;
            }
        }
    }

    fn grow(&mut self) -> Slot {
        self.atlas.links.push(Links::default());
        self.atlas.positions.push(Position::default());
        self.cells.push(Window::default());
        self.next.push(Window::default());
        self.stamps.push(Stamps::default());
        self.frozen.push(None);
        self.in_use.push(false);
        (self.span() - 1) as Slot
    }
}
