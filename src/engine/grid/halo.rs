//! What a chunk sees of the others. This file, `seam.rs` and `change.rs` are for rules that read
//! no further than the next cell; `far` has the others.

use super::kernel::Around;
use super::seam::Seam;
use super::sheet::{SIDE, Sheet};
use crate::engine::atlas;
use crate::engine::bits::ones;
use crate::engine::vector::each;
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
