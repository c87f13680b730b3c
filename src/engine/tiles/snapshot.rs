//! Compact copies of the store that share the tiles which have slept between them.

use std::sync::Arc;

use super::TileStore;
use super::bits::{Plane, Window};
use super::set::{FrozenTile, TileSet};
use super::shape::{Enclosure, Position};
use super::stamps::Compact;
use crate::cores;
use crate::engine::atlas::ABSENT;
use crate::engine::memory::{Charge, MemoryCounter};
use crate::engine::vector::{dispatch, prefetch};
use crate::rule::Rule;

const TILES_PER_THREAD: usize = 512;
/// A thread takes so many tiles at a time.
const PART: usize = TILES_PER_THREAD / 4;

/// All of the store's state at one moment.
pub struct FrozenTiles {
    pub rule: Rule,
    enclosure: Option<Enclosure>,
    clock: u64,
    long_visits: Option<bool>,
    age_bound: u64,
    tiles: Vec<Arc<FrozenTile>>,
    awake: Vec<Position>,
    _charge: Charge,
}

impl TileStore {
    pub fn freeze(&mut self, counter: &MemoryCounter) -> FrozenTiles {
        dispatch!(self.tuning.vector.level, simd => self.spread_edits(simd));
        let stamps = self.tiles.stamps.iter_mut().enumerate();
        let stale: Vec<_> = stamps
            .filter_map(|(slot, stamps)| {
                (!std::mem::replace(&mut stamps.is_frozen, true)).then_some(slot)
            })
            .collect();
        let fresh = self.freeze_on_threads(&stale, counter);
        for (slot, tile) in stale.into_iter().zip(fresh) {
            self.tiles.frozen[slot] = tile;
        }
        let (mut tiles, all) = (Vec::with_capacity(self.tiles.atlas.count()), &self.tiles.frozen);
        for (slot, tile) in all.iter().enumerate() {
            // Counting a reference waits for its memory, and holds up all that follows.
            if let Some(Some(soon)) = all.get(slot + 8) {
                prefetch(Arc::as_ptr(soon));
            }
            tiles.extend(tile.clone());
        }
        let mut awake = self.wanted.clone();
        let slots = self.tiles.atlas.slots().filter(|&slot| self.schedule.is_awake(slot));
        awake.extend(slots.map(|slot| self.tiles.atlas.positions[slot]));
        tiles.shrink_to_fit();
        awake.shrink_to_fit();
        FrozenTiles {
            rule: self.rule,
            enclosure: self.tiles.atlas.shape.clone(),
            clock: self.clock,
            long_visits: self.long_visits,
            age_bound: self.age_bound,
            _charge: counter
                .charge(size_of::<FrozenTiles>() + size_of_val(&*tiles) + size_of_val(&*awake)),
            tiles,
            awake,
        }
    }

    fn freeze_on_threads(
        &self,
        slots: &[usize],
        counter: &MemoryCounter,
    ) -> Vec<Option<Arc<FrozenTile>>> {
        let mut frozen = vec![None; slots.len()];
        let parts = slots.chunks(PART).zip(frozen.chunks_mut(PART));
        let threads = self.tuning.threads.min(slots.len() / TILES_PER_THREAD);
        cores::for_each(threads, parts, |(slots, frozen)| {
            self.freeze_tiles(slots, frozen, counter);
        });
        frozen
    }

    /// Fills `frozen` with copies of the tiles in `slots` that are not empty.
    fn freeze_tiles(
        &self,
        slots: &[usize],
        frozen: &mut [Option<Arc<FrozenTile>>],
        counter: &MemoryCounter,
    ) {
        let tiles = &self.tiles;
        dispatch!(self.tuning.vector.level, simd => for (index, &slot) in slots.iter().enumerate() {
            if let Some(&soon) = slots.get(index + 2) {
                tiles.stamps[soon].prefetch(simd, true);
                simd.prefetch(&tiles.cells[soon]);
            }
            if tiles.cells[slot].is_empty() {
                continue;
            }
            let (cells, position) = (Plane::of(&tiles.cells[slot]), tiles.atlas.positions[slot]);
            let stamps = Compact::of(simd, &tiles.stamps[slot], &cells);
            let charge = counter.charge(FrozenTile::BYTES + stamps.heap_bytes());
            let tile = FrozenTile { position, cells: cells.0, stamps, _charge: charge };
            frozen[index] = Some(Arc::new(tile));
        });
    }

    /// Becomes what was frozen, keeping the budget and the tuning. Tiles that have slept since
    /// are left as they are.
    pub fn thaw(&mut self, frozen: &FrozenTiles) {
        let mut kept = vec![false; self.tiles.atlas.span() + frozen.tiles.len()];
        let (tiles, mut stale) = (&mut self.tiles, 0);
        for (index, tile) in frozen.tiles.iter().enumerate() {
            if let Some(soon) = frozen.tiles.get(index + 8) {
                prefetch(Arc::as_ptr(soon));
            }
            let slot = match tiles.atlas.find(tile.position) {
                ABSENT => tiles.insert(tile.position, tile.stamps.clock),
                slot => slot,
            } as usize;
            kept[slot] = true;
            if !tiles.frozen[slot].as_ref().is_some_and(|own| Arc::ptr_eq(own, tile)) {
                (tiles.frozen[slot], tiles.stamps[slot].is_frozen) =
                    (Some(Arc::clone(tile)), false);
            }
            stale += usize::from(!tiles.stamps[slot].is_frozen);
        }
        self.thaw_on_threads(&kept, stale);
        self.set_enclosure(frozen.enclosure.clone());
        self.rule = frozen.rule;
        self.clock = frozen.clock;
        self.long_visits = frozen.long_visits;
        self.age_bound = frozen.age_bound;
        self.wanted.extend(frozen.awake.iter().rev());
    }

    /// Makes each tile that is `kept` what its frozen copy is, and empties the rest. So many are `stale`.
    fn thaw_on_threads(&mut self, kept: &[bool], stale: usize) {
        let TileSet { cells, next, stamps, frozen, .. } = &mut self.tiles;
        let parts = cells.chunks_mut(PART).zip(next.chunks_mut(PART)).zip(stamps.chunks_mut(PART));
        let (threads, level) = (self.tuning.threads, self.tuning.vector.level);
        cores::for_each(threads.min(stale / TILES_PER_THREAD), parts.enumerate(), |part| {
            let (number, ((cells, next), stamps)) = part;
            dispatch!(level, simd => for index in 0..cells.len() {
                let slot = number * PART + index;
                if let Some([Some(soon), .., Some(later)]) = frozen.get(slot + 4..slot + 9) {
                    simd.prefetch(&**later);
                    soon.stamps.prefetch(simd);
                }
                match frozen[slot].as_ref().filter(|_| kept[slot]) {
                    None => cells[index] = Window::default(),
                    Some(_) if stamps[index].is_frozen => {}
                    Some(tile) => {
                        cells[index] = Plane(tile.cells).to_window();
                        tile.stamps.restore(simd, &mut stamps[index], &Plane(tile.cells));
                        stamps[index].is_frozen = true;
                    }
                }
                next[index] = cells[index];
            });
        });
    }
}
