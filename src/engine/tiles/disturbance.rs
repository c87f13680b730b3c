//! Which tiles a change wakes.
//!
//! A tile may sleep while its window is what it was a visit ago, since the visit would give what
//! it gave then. An absent tile is an empty sleeper.

use std::hint::select_unpredictable;

use super::bits::{FULL_ROW, HALO, SIDE};
use super::kernel::Rows;
use super::shape::{Atlas, Position};
use crate::engine::atlas::{ABSENT, Slot};
use crate::engine::bits::ones;
use crate::engine::schedule::Schedule;
use crate::engine::vector::{Simd, Vector, each};

const ANYWHERE: u32 = FULL_ROW << HALO;
const WEST: u32 = ((1 << HALO) - 1) << HALO;
const EAST: u32 = WEST << (SIDE - HALO);

/// Where a tile changed: for every lane (four rows) of its window, in which columns.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub struct Disturbance([u32; 8]);

impl Disturbance {
    /// For each neighbour in reading order, the columns that its halo sees.
    const SEEN_BY: [u32; 8] = [WEST, ANYWHERE, EAST, WEST, EAST, WEST, ANYWHERE, EAST];

    #[inline(always)]
    pub fn of<S: Simd>(simd: S, changed: Rows<S>) -> Self {
        let [a, b] = simd.halves(changed[0] | changed[1]);
        Self((a | b).lanes())
    }

    /// Adds a change to the cells `changed` of the tile's row `y`.
    pub fn add_row(&mut self, y: usize, changed: u32) {
        self.0[(y + HALO) / 4] |= changed << HALO;
    }

    /// Which neighbours the change cannot reach: all ones in their lanes.
    #[inline(always)]
    fn unreached<S: Simd>(changed: Vector<S>) -> Vector<S> {
        let in_any_row = changed | changed.rotated::<4>();
        let in_any_row = in_any_row | in_any_row.rotated::<2>();
        let in_any_row = in_any_row | in_any_row.rotated::<1>();
        let [_, top, _, _, _, _, bottom, _] = changed.lanes();
        let in_sight = changed.simd.load([top, top, top, top, bottom, bottom, bottom, bottom]);
        (in_sight.blended::<0x18>(in_any_row) & changed.simd.load(Self::SEEN_BY)).where_zero()
    }
}

/// Wakes those of `slots` that have `changes`, and the neighbours that the changes can reach. Those
/// that are absent go into `wanted`. The changes are used up.
#[inline(never)]
pub fn spread<S: Simd>(
    simd: S,
    schedule: &Schedule,
    atlas: &Atlas,
    slots: &[Slot],
    changes: &mut [Disturbance],
    wanted: &mut Vec<Position>,
) {
    let (all_links, wake) = (atlas.links.as_slice(), schedule.waker());
    simd.vectorize(
        #[inline(always)]
        move || {
            // Without branches, which a soup would mispredict: in place of a tile that may sleep, the
            // last that changed is woken again. Each change gives way to the slots that it wakes.
            let mut awake = ABSENT;
            for (&slot, Disturbance(lanes)) in slots.iter().zip(&mut *changes) {
                let (links, changed) = (&all_links[slot as usize], simd.load(*lanes));
                awake = select_unpredictable(changed.is_zero(), awake, slot);
                wake(awake);
                if links.edge {
                    if !changed.is_zero() {
                        spread_across_edges(schedule, atlas, slot as usize, wanted);
                    }
                    *lanes = [awake; 8];
                    continue;
                }
                let (around, unreached) =
                    (simd.load(links.around), Disturbance::unreached(changed));
                *lanes = unreached.choose(simd.splat(awake), around).lanes();
                let absent = (around | unreached).zero_lanes();
                if absent != 0 {
                    want(atlas.positions[slot as usize], absent, wanted);
                }
            }
            for Disturbance(woken) in changes {
                each!(8, |direction| wake(woken[direction]));
            }
        },
    );
}

#[cold]
fn want(tile: Position, directions: u32, wanted: &mut Vec<Position>) {
    for direction in ones(directions.into()) {
        wanted.push(tile.towards(direction));
    }
}

#[inline(never)]
fn spread_across_edges(
    schedule: &Schedule,
    atlas: &Atlas,
    slot: usize,
    wanted: &mut Vec<Position>,
) {
    let (Some(enclosure), tile) = (&atlas.shape, atlas.positions[slot]) else {
        return;
    };
    let columns = enclosure.columns.spans(tile.x);
    for row in enclosure.rows.spans(tile.y) {
        for column in columns {
            let position = tile.moved(column.away, row.away);
            match atlas.find_from(slot, position) {
                ABSENT => wanted.push(position),
                slot => schedule.wake(slot as usize),
            }
        }
    }
}
