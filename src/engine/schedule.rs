//! Which tiles the next round must visit.
//!
//! A tile may sleep while its window is what it was a visit ago, since the visit would give what
//! it gave then. An absent tile is an empty sleeper.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use super::bits::{HALO, SIDE, ones};
use super::kernel::{Rows, Simd};
use super::shape::Position;
use super::tiles::{ABSENT, Atlas, Slot};

const AWAKE: u8 = 0x80;
const WEST: u32 = (1 << HALO) - 1;
const EAST: u32 = WEST << (SIDE - HALO);

/// Where a tile changed: three fields, for anywhere, near its west side and near its east side,
/// each with a bit for every lane (four rows) of its window. They lie ten bits apart, since the
/// compiler would join whole bytes in a 512-bit register (see [`Simd::vectorize_kernel`]).
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Disturbance(u32);

impl Disturbance {
    /// For each neighbour in reading order, the changes that its halo sees.
    const SEEN_BY: [u32; 8] = {
        let (top, all, bottom) = (0x02, 0x7e, 0x40);
        [top << 10, top, top << 20, all << 10, all << 20, bottom << 10, bottom, bottom << 20]
    };

    #[inline(always)]
    pub fn of<S: Simd>(changed: Rows<S>) -> Self {
        let changed = changed[0] | changed[1] | changed[2] | changed[3];
        let (west, east) = (
            changed & changed.simd.splat(WEST << HALO),
            changed & changed.simd.splat(EAST << HALO),
        );
        Self(
            (changed.zero_lanes() | west.zero_lanes() << 10 | east.zero_lanes() << 20)
                ^ (0xff | 0xff << 10 | 0xff << 20),
        )
    }

    /// Adds a change to the cells `changed` of the tile's row `y`.
    pub fn add_row(&mut self, y: usize, changed: u32) {
        let near = |side: u32| u32::from(changed & side != 0);
        self.0 |= (near(!0) | near(WEST) << 10 | near(EAST) << 20) << (y / 4 + 1);
    }

    pub fn is_none(self) -> bool {
        self.0 == 0
    }
}

#[derive(Default)]
pub struct Schedule {
    /// A byte a slot, not a bit: waking is then a plain store, which any thread can make.
    flags: Vec<AtomicU8>,
}

impl Clone for Schedule {
    fn clone(&self) -> Self {
        Self { flags: self.flags.iter().map(|flag| flag.load(Relaxed).into()).collect() }
    }
}

impl Schedule {
    /// Makes room for slots below `span`.
    pub fn cover(&mut self, span: usize) {
        if self.flags.len() < span {
            self.flags.resize_with(span.next_multiple_of(64), AtomicU8::default);
        }
    }

    pub fn is_awake(&self, slot: usize) -> bool {
        self.flags[slot].load(Relaxed) != 0
    }

    #[inline(always)]
    pub fn wake(&self, slot: usize) {
        self.flags[slot].store(AWAKE, Relaxed);
    }

    /// Wakes the tile in `slot`, if it changed, and the neighbours that the change can reach.
    /// Those that are absent go into `wanted`.
    #[inline(always)]
    pub fn spread<S: Simd>(
        &self,
        simd: S,
        atlas: &Atlas,
        slot: usize,
        change: Disturbance,
        wanted: &mut Vec<Position>,
    ) {
        let links = &atlas.links[slot];
        if change.is_none() {
            return;
        } else if links.at_edge {
            return self.spread_across_edges(atlas, slot, wanted);
        }
        // Without branches, which a soup would mispredict: for a neighbour that is not reached,
        // the tile itself is woken again.
        let around = simd.load(links.around);
        let unreached = (simd.load(Disturbance::SEEN_BY) & simd.splat(change.0)).where_zero();
        let own = simd.splat(slot as Slot);
        let flags = self.flags.as_slice();
        for neighbour in (around ^ ((around ^ own) & unreached)).lanes() {
            flags[neighbour as usize].store(AWAKE, Relaxed);
        }
        flags[slot].store(AWAKE, Relaxed);
        for direction in ones((around | unreached).zero_lanes().into()) {
            wanted.push(atlas.positions[slot].towards(direction));
        }
    }

    fn spread_across_edges(&self, atlas: &Atlas, slot: usize, wanted: &mut Vec<Position>) {
        let (Some(enclosure), tile) = (atlas.enclosure, atlas.positions[slot]) else {
            return;
        };
        for row in enclosure.rows(tile) {
            for column in enclosure.columns(tile) {
                let position = Position { y: row.tile, x: column.tile };
                match atlas.find_from(slot, position) {
                    ABSENT => wanted.push(position),
                    slot => self.wake(slot as usize),
                }
            }
        }
    }

    /// Moves the awake slots into `round`, in the order in which they lie in memory.
    #[inline(always)]
    pub fn drain_into<S: Simd>(&mut self, simd: S, round: &mut Vec<Slot>) {
        round.clear();
        self.flags[ABSENT as usize] = AtomicU8::new(0);
        for (block, flags) in self.flags.as_chunks_mut::<64>().0.iter_mut().enumerate() {
            let mut halves = [[0; 32]; 2];
            for (byte, flag) in halves.as_flattened_mut().iter_mut().zip(&mut *flags) {
                *byte = *flag.get_mut();
            }
            let awake = u64::from(simd.byte_signs(&halves[0]))
                | u64::from(simd.byte_signs(&halves[1])) << 32;
            if awake != 0 {
                round.extend(ones(awake).map(|bit| (64 * block + bit) as Slot));
                flags.fill_with(AtomicU8::default);
            }
        }
    }
}
