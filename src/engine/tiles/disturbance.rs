//! Which tiles a change wakes.
//!
//! A tile may sleep while its window is what it was a visit ago, since the visit would give what
//! it gave then. An absent tile is an empty sleeper.

use super::bits::{HALO, SIDE};
use super::kernel::Rows;
use super::set::Atlas;
use super::shape::Position;
use crate::engine::atlas::{ABSENT, Slot};
use crate::engine::bits::ones;
use crate::engine::schedule::Schedule;
use crate::engine::vector::Simd;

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

    /// Wakes the tile in `slot`, if it changed, and the neighbours that the change can reach.
    /// Those that are absent go into `wanted`.
    #[inline(always)]
    pub fn spread<S: Simd>(
        self,
        simd: S,
        schedule: &Schedule,
        atlas: &Atlas,
        slot: usize,
        wanted: &mut Vec<Position>,
    ) {
        let links = &atlas.links[slot];
        if self.is_none() {
            return;
        } else if links.edge {
            return Self::spread_across_edges(schedule, atlas, slot, wanted);
        }
        // Without branches, which a soup would mispredict: for a neighbour that is not reached,
        // the tile itself is woken again.
        let around = simd.load(links.around);
        let unreached = (simd.load(Self::SEEN_BY) & simd.splat(self.0)).where_zero();
        let own = simd.splat(slot as Slot);
        schedule.wake_with_neighbours(slot, (around ^ ((around ^ own) & unreached)).lanes());
        for direction in ones((around | unreached).zero_lanes().into()) {
            wanted.push(atlas.positions[slot].towards(direction));
        }
    }

    fn spread_across_edges(
        schedule: &Schedule,
        atlas: &Atlas,
        slot: usize,
        wanted: &mut Vec<Position>,
    ) {
        let (Some(enclosure), tile) = (atlas.shape, atlas.positions[slot]) else {
            return;
        };
        for row in enclosure.rows(tile) {
            for column in enclosure.columns(tile) {
                let position = Position { y: row.tile, x: column.tile };
                match atlas.find_from(slot, position) {
                    ABSENT => wanted.push(position),
                    slot => schedule.wake(slot as usize),
                }
            }
        }
    }
}
