//! Where a store's squares lie, and who their neighbours are.

use std::hash::{BuildHasher, Hash};

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::extent::Extent;
use super::position::Position;
use super::vacancies::Vacancies;

/// A square's index in the arrays of its store.
pub type Slot = u32;
/// The slot that stands for every absent square. It is always empty.
pub const ABSENT: Slot = 0;

/// A world's edges, as a store sees them.
pub trait Shape<const SIDE: usize>: Clone {
    /// What a square remembers of the edges beside it.
    type Edge: Clone + Default;

    fn edge(&self, position: Position<SIDE>) -> Self::Edge;
    /// The columns and the rows of a finite world.
    fn size(&self) -> Option<(i64, i64)>;
}

#[derive(Clone, Default)]
pub struct Links<E> {
    /// The neighbours in reading order.
    pub around: [Slot; 8],
    pub edge: E,
}

/// A round of visits only reads this.
#[derive(Clone)]
pub struct Atlas<S: Shape<SIDE>, const SIDE: usize> {
    pub shape: S,
    pub links: Vec<Links<S::Edge>>,
    pub positions: Vec<Position<SIDE>>,
    slots: FxHashMap<Position<SIDE>, Slot>,
    vacant: Vacancies,
}

impl<S: Shape<SIDE>, const SIDE: usize> Atlas<S, SIDE> {
    pub fn new(shape: S) -> Self {
        Self {
            shape,
            links: vec![Links::default()],
            positions: vec![Position::default()],
            slots: FxHashMap::default(),
            vacant: Vacancies::default(),
        }
    }

    /// No square may lie outside the new shape.
    pub fn set_shape(&mut self, shape: S) {
        self.shape = shape;
        for slot in (1..self.span()).filter(|&slot| !self.vacant.contains(slot)) {
            self.links[slot].edge = self.shape.edge(self.positions[slot]);
        }
    }

    pub fn count(&self) -> usize {
        self.slots.len()
    }

    /// One more than the highest slot.
    pub fn span(&self) -> usize {
        self.positions.len()
    }

    pub fn slots(&self) -> impl Iterator<Item = usize> {
        (1..self.span()).filter(|&slot| !self.vacant.contains(slot))
    }

    #[inline]
    pub fn find(&self, position: Position<SIDE>) -> Slot {
        self.slots.get(&position).copied().unwrap_or(ABSENT)
    }

    /// As [`Self::find`], and quicker for a position that is at or next to `slot`'s.
    #[inline]
    pub fn find_from(&self, slot: usize, position: Position<SIDE>) -> Slot {
        let own = self.positions[slot];
        match (position.y - own.y + 1, position.x - own.x + 1) {
            (1, 1) => slot as Slot,
            (row @ 0..3, column @ 0..3) => {
                let square = (3 * row + column) as usize;
                self.links[slot].around[square - usize::from(square > 4)]
            }
            _ => self.find(position),
        }
    }

    /// Makes room for this many more squares, and returns how many of them will need a new slot.
    pub fn reserve(&mut self, squares: usize) -> usize {
        self.slots.reserve(squares);
        squares.saturating_sub(self.vacant.count())
    }

    /// Adds a square where there is none, in a vacant slot or else just past the last. Threads share a
    /// round by slots, so one is chosen near a neighbour's.
    pub fn insert(&mut self, position: Position<SIDE>) -> Slot {
        let around = std::array::from_fn(|direction| self.find(position.towards(direction)));
        let neighbour = around.into_iter().fold(ABSENT, Slot::max);
        let slot = self.vacant.take_near(neighbour as usize).unwrap_or_else(|| {
            self.links.push(Links::default());
            self.positions.push(position);
            self.span() - 1
        }) as Slot;
        self.links[slot as usize] = Links { around, edge: self.shape.edge(position) };
        self.positions[slot as usize] = position;
        self.slots.insert(position, slot);
        self.point_neighbours_of(slot as usize, slot);
        slot
    }

    pub fn remove(&mut self, slot: usize) {
        self.slots.remove(&self.positions[slot]);
        self.point_neighbours_of(slot, ABSENT);
        self.vacant.add(slot);
    }

    /// Puts the slots in reading order, and has `swap` do the same to whatever else they index.
    /// A vacant slot goes where its last square lay, so that the vacancies stay spread about.
    pub fn sort(&mut self, mut swap: impl FnMut(usize, usize)) {
        let mut order: Vec<_> = (0..self.span() as Slot).collect();
        order[1..].sort_by_key(|&slot| self.positions[slot as usize]);
        let (mut moved_to, was_vacant) =
            (vec![ABSENT; self.span()], std::mem::take(&mut self.vacant));
        for (new, old) in order.into_iter().enumerate() {
            moved_to[old as usize] = new as Slot;
            if was_vacant.contains(old as usize) {
                self.vacant.add(new);
            }
        }
        let around = self.links.iter_mut().flat_map(|links| &mut links.around);
        around.chain(self.slots.values_mut()).for_each(|slot| *slot = moved_to[*slot as usize]);
        for slot in 0..self.span() {
            while let home = moved_to[slot] as usize
                && home != slot
            {
                moved_to.swap(slot, home);
                self.links.swap(slot, home);
                self.positions.swap(slot, home);
                swap(slot, home);
            }
        }
    }

    fn point_neighbours_of(&mut self, slot: usize, target: Slot) {
        for (direction, neighbour) in self.links[slot].around.into_iter().enumerate() {
            if neighbour != ABSENT {
                self.links[neighbour as usize].around[7 - direction] = target;
            }
        }
    }

    /// The squares that touch `extent`, by looking up its places or scanning the squares,
    /// whichever is less work. Some may be empty.
    pub fn slots_in(&self, extent: Extent) -> Vec<usize> {
        const SCANS_PER_LOOKUP: u128 = 12;
        let (first, last) = extent.corners::<SIDE>();
        if extent.right < extent.left || extent.bottom < extent.top {
            Vec::new()
        } else if extent.square_count::<SIDE>() < self.span() as u128 / SCANS_PER_LOOKUP {
            let row = |y| (first.x..=last.x).map(move |x| self.find(Position { y, x }));
            let found = (first.y..=last.y).flat_map(row).filter(|&slot| slot != ABSENT);
            found.map(|slot| slot as usize).collect()
        } else {
            let most = extent.square_count::<SIDE>().min(self.span() as u128);
            let mut slots = Vec::with_capacity(most as usize);
            for (slot, &Position { y, x }) in self.positions.iter().enumerate().skip(1) {
                let touches = (first.y..=last.y).contains(&y) && (first.x..=last.x).contains(&x);
                if touches && !self.vacant.contains(slot) {
                    slots.push(slot);
                }
            }
            slots
        }
    }

    /// Those of [`Self::slots_in`] that are `wanted`.
    pub fn in_reading_order(&self, extent: Extent, wanted: impl Fn(usize) -> bool) -> Vec<usize> {
        let mut slots = self.slots_in(extent);
        slots.retain(|&slot| wanted(slot));
        slots.sort_unstable_by_key(|&slot| self.positions[slot]);
        slots
    }

    /// The extent of the live cells, which `live` gives for each square that has any.
    pub fn bounds(&self, live: impl Fn(usize) -> Option<[u32; SIDE]>) -> Option<Extent> {
        let mut bounds: Option<Extent> = None;
        let whole = self.shape.size().map_or(Extent::ALL, |(columns, rows)| Extent {
            left: 0,
            top: 0,
            right: columns - 1,
            bottom: rows - 1,
        });
        // From both ends, where the outermost squares mostly lie.
        for slot in (0..self.span()).map(|turn| [turn / 2, self.span() - 1 - turn / 2][turn % 2]) {
            let ((x, y), last) = (self.positions[slot].corner(), SIDE as i64 - 1);
            let cannot_widen = bounds.is_some_and(|b| {
                b.left <= x && b.top <= y && b.right >= x + last && b.bottom >= y + last
            });
            let Some(cells) = (if cannot_widen { None } else { live(slot) }) else {
                continue;
            };
            let columns = cells.iter().fold(0, |all, row| all | row);
            let rows = (0..SIDE).fold(0, |all, row| all | u32::from(cells[row] != 0) << row);
            let own = Extent {
                left: x + i64::from(columns.trailing_zeros()),
                top: y + i64::from(rows.trailing_zeros()),
                right: x + i64::from(columns.ilog2()),
                bottom: y + i64::from(rows.ilog2()),
            };
            let so_far = bounds.unwrap_or(own);
            bounds = Some(Extent {
                left: so_far.left.min(own.left),
                top: so_far.top.min(own.top),
                right: so_far.right.max(own.right),
                bottom: so_far.bottom.max(own.bottom),
            });
            if bounds.is_some_and(|bounds| bounds.encloses(whole)) {
                break;
            }
        }
        bounds
    }

    /// A hash of some slots' cells and where they lie, whatever their order.
    pub fn fingerprint(&self, squares: impl Iterator<Item = (usize, impl Hash)>) -> u64 {
        let hashes = squares.map(|(slot, cells)| {
            let hash = FxBuildHasher.hash_one((self.positions[slot], cells));
            // Fx is nearly linear, so a plain sum would miss objects that trade places.
            (hash ^ hash >> 29).wrapping_mul(hash | 1)
        });
        hashes.fold(0, u64::wrapping_add)
    }
}
