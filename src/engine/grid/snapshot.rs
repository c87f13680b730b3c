//! Compact copies of the grid that share the chunks which have slept between them.

use std::sync::Arc;

use super::change::Change;
use super::chunks::{Chunks, FrozenChunk};
use super::sheet::{self, Mask, Position, SIDE, Sheet, States};
use super::state::{Grid, Kernels};
use crate::engine::atlas::ABSENT;
use crate::engine::memory::{Charge, MemoryCounter};
use crate::engine::vector::{Simd, dispatch};
use crate::rule::Rule;
use crate::topology::Topology;

/// All of a grid's state at one moment.
pub struct FrozenGrid {
    pub rule: Rule,
    topology: Topology,
    clock: u64,
    kernels: Option<Arc<Kernels>>,
    age_bound: u64,
    chunks: Box<[Arc<FrozenChunk>]>,
    awake: Box<[Position]>,
    edits: Box<[(Position, Change)]>,
    _charge: Charge,
}

impl Grid {
    pub fn freeze(&mut self, counter: &MemoryCounter) -> FrozenGrid {
        let all = &mut self.chunks;
        dispatch!(self.tuning.vector.level, simd => for slot in 0..all.atlas.span() {
            if !std::mem::replace(&mut all.stamps[slot].is_frozen, true) {
                all.frozen[slot] = freeze_chunk(simd, self.live, all, slot, counter);
            }
        });
        let chunks: Box<[_]> = all.frozen.iter().flatten().cloned().collect();
        let awake = all.atlas.slots().filter(|&slot| self.schedule.is_awake(slot));
        let awake = awake.map(|slot| all.atlas.positions[slot]).chain(self.wanted.iter().copied());
        let awake: Box<[_]> = awake.collect();
        let edits: Box<[_]> = self.edits.iter().map(|(&at, &change)| (at, change)).collect();
        let lists = size_of_val(&*chunks) + size_of_val(&*awake) + size_of_val(&*edits);
        FrozenGrid {
            rule: self.rule,
            topology: all.atlas.shape,
            clock: self.clock,
            kernels: self.kernels.clone(),
            age_bound: self.age_bound,
            chunks,
            awake,
            edits,
            _charge: counter.charge(size_of::<FrozenGrid>() + lists),
        }
    }

    /// Becomes what was frozen, keeping the budget and the tuning. Chunks that have slept since
    /// are left as they are.
    pub fn thaw(&mut self, frozen: &FrozenGrid) {
        if frozen.topology != self.chunks.atlas.shape {
            self.chunks = Chunks::new(frozen.topology);
        }
        self.set_rule(frozen.rule);
        let all = &mut self.chunks;
        let mut kept = vec![false; all.atlas.span()];
        for chunk in &frozen.chunks {
            kept[all.atlas.find(chunk.position) as usize] = true;
        }
        for slot in all.atlas.slots().filter(|&slot| !kept[slot]).collect::<Vec<_>>() {
            all.remove(slot);
        }
        dispatch!(self.tuning.vector.level, simd => for chunk in &frozen.chunks {
            let slot = match all.atlas.find(chunk.position) {
                ABSENT => all.insert(chunk.position, frozen.clock),
                slot => slot as usize,
            };
            let is_same = all.frozen[slot].as_ref().is_some_and(|own| Arc::ptr_eq(own, chunk));
            if !(is_same && all.stamps[slot].is_frozen) {
                thaw_chunk(simd, self.live, all, slot, chunk);
            }
        });
        self.forget_who_is_awake();
        self.count_age_bytes();
        self.clock = frozen.clock;
        self.kernels.clone_from(&frozen.kernels);
        self.age_bound = frozen.age_bound;
        self.wanted.extend(frozen.awake.iter().rev());
        self.edits.extend(frozen.edits.iter().copied());
    }
}

/// `None` if it is empty in both sheets.
#[inline(always)]
fn freeze_chunk<S: Simd>(
    simd: S,
    live: States,
    chunks: &Chunks,
    slot: usize,
    counter: &MemoryCounter,
) -> Option<Arc<FrozenChunk>> {
    /// With what the allocator adds to three blocks.
    const BYTES: usize = size_of::<FrozenChunk>() + 64;
    let (even, odd) = (&chunks.cells[0][slot], &chunks.cells[1][slot]);
    let mut used = simd.splat(0);
    for (even, odd) in even.0.iter().zip(&odd.0) {
        used = used | simd.load_bytes(even) | simd.load_bytes(odd);
    }
    let highest_bit = used.bytes().iter().fold(0, |all, state| all | state).checked_ilog2()?;
    let mut bits = vec![[[0; SIDE]; 2]; highest_bit as usize + 1].into_boxed_slice();
    for (bit, masks) in (0..).zip(&mut bits) {
        for (mask, cells) in masks.iter_mut().zip([even, odd]) {
            for (bits, row) in mask.iter_mut().zip(&cells.0) {
                *bits = (simd.load_bytes(row) << (7 - bit)).top_bits();
            }
        }
    }
    let steady = even.steady(simd, live, odd);
    let stamps = chunks.stamps[slot].pack(&steady, sheet::count(&steady) as usize);
    let charge = counter.charge(BYTES + size_of_val(&*bits) + stamps.heap_bytes());
    let position = chunks.atlas.positions[slot];
    Some(Arc::new(FrozenChunk { position, bits, stamps, _charge: charge }))
}

#[inline(always)]
fn thaw_chunk<S: Simd>(
    simd: S,
    live: States,
    chunks: &mut Chunks,
    slot: usize,
    chunk: &Arc<FrozenChunk>,
) {
    for (phase, cells) in chunks.cells.iter_mut().enumerate() {
        cells[slot] = Sheet::EMPTY;
        for (bit, masks) in (0..).zip(&chunk.bits) {
            add_bit(simd, &mut cells[slot], &masks[phase], bit);
        }
    }
    let steady = chunks.cells[0][slot].steady(simd, live, &chunks.cells[1][slot]);
    chunks.stamps[slot].unpack(&chunk.stamps, &steady, sheet::count(&steady) as usize);
    chunks.stamps[slot].is_frozen = true;
    chunks.frozen[slot] = Some(Arc::clone(chunk));
}

/// Sets `bit` in the states of the cells of `mask`.
#[inline(always)]
fn add_bit<S: Simd>(simd: S, cells: &mut Sheet, mask: &Mask, bit: u32) {
    for (row, &bits) in cells.0.iter_mut().zip(mask) {
        *row = (simd.load_bytes(row) | sheet::as_bytes(simd, bits) & simd.splat_byte(1 << bit))
            .bytes();
    }
}
