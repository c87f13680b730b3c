//! Compact copies of the engine that share the tiles which have slept between them.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::Engine;
use super::bits::{Plane, ones};
use super::kernel::dispatch;
use super::shape::{Frame, Position};
use super::stamps::Stamps;
use crate::rule::Rule;

/// Counts the memory of the snapshots taken with it, shared tiles once.
#[derive(Clone, Default)]
pub struct Ledger(Arc<AtomicU64>);

impl Ledger {
    pub fn bytes(&self) -> u64 {
        self.0.load(Relaxed)
    }

    fn charge(&self, bytes: usize) -> Charge {
        self.0.fetch_add(bytes as u64, Relaxed);
        Charge(self.clone(), bytes as u64)
    }
}

struct Charge(Ledger, u64);

impl Drop for Charge {
    fn drop(&mut self) {
        self.0.0.fetch_sub(self.1, Relaxed);
    }
}

/// A tile at rest. Most of a stamp plane is noise under dead cells, so only live cells' ages are
/// kept: about a sixth of the size.
pub struct FrozenTile {
    position: Position,
    cells: [u32; 24],
    clock: u64,
    repeats: bool,
    /// Ages at `clock`, as [`push_age`] writes them; just one if all the cells share it.
    ages: Box<[u16]>,
    _charge: Charge,
}

/// Fifteen bits a word, lowest first; the top bit says that more follow.
fn push_age(ages: &mut Vec<u16>, mut age: u64) {
    while age >= 0x8000 {
        ages.push(age as u16 | 0x8000);
        age >>= 15;
    }
    ages.push(age as u16);
}

fn read_ages(words: &[u16]) -> impl Iterator<Item = u64> {
    let join =
        |words: &[u16]| words.iter().rfold(0, |age, word| age << 15 | u64::from(word & 0x7fff));
    words.split_inclusive(|word| word & 0x8000 == 0).map(join)
}

/// The word and bit of each live cell.
fn live_cells(cells: &[u32; 24]) -> impl Iterator<Item = (usize, usize)> {
    let pairs = cells.as_chunks().0.iter().enumerate();
    pairs.flat_map(|(pair, &[even, odd])| {
        ones(u64::from(even) | u64::from(odd) << 32).map(move |bit| (2 * pair + bit / 32, bit % 32))
    })
}

impl FrozenTile {
    fn thaw(&self, stamps: &mut Stamps) {
        let first = read_ages(&self.ages).next().unwrap_or(1);
        stamps.rewind(first, self.clock, self.repeats);
        for ((word, bit), age) in live_cells(&self.cells).zip(read_ages(&self.ages)) {
            stamps.set(word, 1 << bit, age);
        }
    }
}

/// All of an engine's state at one moment.
pub struct Frozen {
    rule: Rule,
    frame: Option<Frame>,
    clock: u64,
    long_visits: Option<bool>,
    age_bound: u64,
    tiles: Vec<Arc<FrozenTile>>,
    awake: Vec<Position>,
    _charge: Charge,
}

impl Engine {
    fn is_frozen(&self, slot: usize) -> bool {
        let frozen = self.tiles.frozen[slot].as_ref();
        frozen.is_some_and(|tile| tile.clock == self.tiles.stamps[slot].clock)
    }

    pub fn freeze(&mut self, ledger: &Ledger) -> Frozen {
        dispatch!(self.tuning.vector.level, simd => self.spread_edits(simd));
        let (mut tiles, mut awake, mut ages) = (Vec::new(), self.wanted.clone(), Vec::new());
        for slot in self.tiles.slots().collect::<Vec<_>>() {
            if self.schedule.is_awake(slot) {
                awake.push(self.tiles.atlas.positions[slot]);
            }
            if self.tiles.cells[slot].is_empty() {
                self.tiles.frozen[slot] = None;
            } else if !self.is_frozen(slot) {
                self.tiles.frozen[slot] = Some(Arc::new(self.freeze_tile(slot, &mut ages, ledger)));
            }
            tiles.extend(self.tiles.frozen[slot].clone());
        }
        tiles.shrink_to_fit();
        awake.shrink_to_fit();
        Frozen {
            rule: self.rule,
            frame: self.tiles.atlas.frame,
            clock: self.clock,
            long_visits: self.long_visits,
            age_bound: self.age_bound,
            _charge: ledger
                .charge(size_of::<Frozen>() + size_of_val(&*tiles) + size_of_val(&*awake)),
            tiles,
            awake,
        }
    }

    fn freeze_tile(&self, slot: usize, ages: &mut Vec<u16>, ledger: &Ledger) -> FrozenTile {
        const ALLOCATOR_OVERHEAD: usize = 48;
        let (cells, stamps) = (Plane::of(&self.tiles.cells[slot]).0, &self.tiles.stamps[slot]);
        ages.clear();
        match stamps.shared_age() {
            Some(age) => push_age(ages, age),
            None => live_cells(&cells)
                .for_each(|(word, bit)| push_age(ages, stamps.age(word, bit, stamps.clock))),
        }
        FrozenTile {
            position: self.tiles.atlas.positions[slot],
            cells,
            clock: stamps.clock,
            repeats: stamps.repeats,
            ages: ages.as_slice().into(),
            _charge: ledger.charge(size_of::<FrozenTile>() + 2 * ages.len() + ALLOCATOR_OVERHEAD),
        }
    }

    /// Becomes what was frozen, keeping the budget and the tuning. Tiles that have slept since
    /// are left as they are.
    pub fn thaw(&mut self, frozen: &Frozen) {
        let mut kept = vec![false; self.tiles.span() + frozen.tiles.len()];
        for tile in &frozen.tiles {
            let slot = match self.tiles.atlas.find(tile.position) {
                super::ABSENT => self.tiles.insert(tile.position, tile.clock),
                slot => slot,
            } as usize;
            kept[slot] = true;
            let is_same = |own: &Arc<FrozenTile>| Arc::ptr_eq(own, tile);
            if !(self.is_frozen(slot) && self.tiles.frozen[slot].as_ref().is_some_and(is_same)) {
                self.tiles.cells[slot] = Plane(tile.cells).to_window();
                tile.thaw(&mut self.tiles.stamps[slot]);
                self.tiles.frozen[slot] = Some(Arc::clone(tile));
            }
            self.tiles.next[slot] = self.tiles.cells[slot];
        }
        for (cells, _) in self.tiles.cells.iter_mut().zip(kept).filter(|(_, kept)| !kept) {
            *cells = super::bits::Window::default();
        }
        self.set_frame(frozen.frame);
        self.rule = frozen.rule;
        self.clock = frozen.clock;
        self.long_visits = frozen.long_visits;
        self.age_bound = frozen.age_bound;
        self.wanted.extend(frozen.awake.iter().rev());
    }
}
