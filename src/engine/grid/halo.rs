//! What a chunk sees of the others, and so whom its changes wake. Only this file and `seam.rs` know
//! that a rule reads no further than the next cell.

use std::ops::BitOrAssign;

use super::kernel::Around;
use super::seam::Seam;
use super::sheet::{Mask, Position, SIDE, Sheet};
use crate::engine::atlas::{self, ABSENT};
use crate::engine::bits::ones;
use crate::engine::schedule::Schedule;
use crate::engine::vector::{Simd, each};
use crate::topology::Topology;

pub type Atlas = atlas::Atlas<Topology, SIDE>;

/// The sheets round `slot`, as they lie.
#[inline(always)]
pub fn gather<'a>(atlas: &Atlas, cells: &'a [Sheet], slot: usize) -> Around<'a> {
    let [nw, n, ne, w, e, sw, s, se] =
        each!(8, |direction| &cells[atlas.links[slot].around[direction] as usize]);
    [nw, n, ne, w, &cells[slot], e, sw, s, se]
}

/// Stand-ins for the sheets that a seam crosses. A thread makes them when it first meets one.
#[derive(Default)]
pub struct StandIns(Vec<Sheet>);

impl StandIns {
    /// The sheets round `slot`, as they look across its seam.
    #[inline(always)]
    pub fn gather<'a>(
        &'a mut self,
        atlas: &Atlas,
        cells: &'a [Sheet],
        slot: usize,
        seam: &Seam,
    ) -> Around<'a> {
        let mut around = gather(atlas, cells, slot);
        if seam.patched != 0 {
            self.0.resize(around.len(), Sheet::EMPTY);
        }
        if seam.patched >> 4 & 1 == 1 {
            self.0[4] = cells[slot];
        }
        for line in &seam.lines {
            let source = cells[atlas.find_from(slot, line.source) as usize].0.as_flattened();
            let target = self.0[line.square].0.as_flattened_mut();
            for index in 0..line.len {
                target[line.to.cell(index)] = source[line.from.cell(index)];
            }
        }
        for square in ones(seam.patched.into()) {
            around[square] = &self.0[square];
        }
        around
    }
}

/// Who can see a change in a chunk: a bit for each neighbour in reading order, and then itself.
#[derive(Clone, Copy, Default)]
pub struct Reach(u16);

impl Reach {
    const OWN: u16 = 1 << 8;
    /// A change that no neighbour sees.
    pub const INNER: Self = Self(Self::OWN);

    /// From the columns that changed in the top row, in any row, and in the bottom row.
    #[inline(always)]
    pub fn of(top: u32, any: u32, bottom: u32) -> Self {
        let [above, level, below] = each!(3, |band| {
            let columns = [top, any, bottom][band];
            (columns & 1 | u32::from(columns != 0) << 1 | columns >> (SIDE - 1) << 2) as u16
        });
        Self(above | (level & 1) << 3 | (level & 4) << 2 | below << 5 | (level & 2) << 7)
    }

    pub fn of_row(y: usize, changed: u32) -> Self {
        Self::of(changed * u32::from(y == 0), changed, changed * u32::from(y == SIDE - 1))
    }

    pub fn of_mask(changed: &Mask) -> Self {
        Self::of(changed[0], changed.iter().fold(0, |any, row| any | row), changed[SIDE - 1])
    }

    /// Wakes those who can see the change in `slot`. Those that are absent go into `wanted`.
    #[inline(always)]
    pub fn spread<S: Simd>(
        self,
        simd: S,
        schedule: &Schedule,
        atlas: &Atlas,
        slot: usize,
        wanted: &mut Vec<Position>,
    ) {
        if self.0 & Self::OWN == 0 {
            return;
        }
        let (links, mut reached) = (&atlas.links[slot], self.0 as u8);
        if let Some(seam) = &links.edge {
            reached &= seam.neighbours;
            for &position in &seam.across {
                match atlas.find_from(slot, position) {
                    ABSENT => wanted.push(position),
                    other => schedule.wake(other as usize),
                }
            }
        }
        // Without branches, which a soup would mispredict: for a neighbour that is not reached,
        // the chunk itself is woken again.
        let (around, own) = (simd.load(links.around), simd.splat(slot as u32));
        let ways = simd.load(each!(8, |direction| 1 << direction));
        let unreached = (ways & simd.splat(reached.into())).where_zero();
        schedule.wake_with_neighbours(slot, (around ^ ((around ^ own) & unreached)).lanes());
        for direction in ones((around | unreached).zero_lanes().into()) {
            wanted.push(atlas.positions[slot].towards(direction));
        }
    }
}

impl BitOrAssign for Reach {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}
