//! History, Super and Investigator. Their first states need only a switch; the few cells that can
//! see any other are put right one at a time.

use std::ops::Range;

use super::contract::{Around, BlockRule, Kernel, blocks_of_row};
use super::switch::Fates;
use super::two_state::ByBlock;
use crate::engine::bits::ones;
use crate::engine::grid::sheet::{Mask, SIDE};
use crate::engine::vector::{Simd, Vector, each};
use crate::rule::{Layer, Rule};

/// What a rare state counts as. It lands in the upper half of a summary, clear of the others.
const RARE: u8 = 0x10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Layers {
    common: CommonStates,
    layer: Layer,
    /// The block's bits for the cells that are neighbours.
    neighbours: u16,
}

impl Layers {
    pub fn new(rule: Rule, layer: Layer) -> Self {
        let first_rare = match layer {
            Layer::History | Layer::Super => 6,
            Layer::Investigator => 2,
        };
        let mut fates = Fates { counted: [RARE; 16], off: [0; 16], on: [0; 16] };
        for state in 0..first_rare {
            let index = usize::from(state);
            fates.counted[index] = (layer.counted(state) >> state & 1) as u8;
            fates.off[index] = layer.next(state, 0, false);
            fates.on[index] = layer.next(state, 0, true);
        }
        let common = CommonStates { base: ByBlock::new(|block| rule.next(block)), fates };
        Self { common, layer, neighbours: rule.neighbourhood().mask() }
    }

    /// Gives some `cells` of a row their `next` states.
    fn put_right(&self, blocks: &[[u8; SIDE]; 9], cells: u32, next: &mut [u8; SIDE]) {
        for x in ones(cells.into()) {
            let own = blocks[4][x];
            let (counted, mut block, mut present) = (self.layer.counted(own), 0, 0);
            for (row, bit) in blocks.iter().zip((0..9).rev()) {
                block |= ((counted >> row[x] & 1) as u16) << bit;
                present |= u32::from(self.neighbours >> bit & 1) << row[x];
            }
            next[x] = self.layer.next(own, present, self.common.base.gives_life(block));
        }
    }
}

impl Kernel for Layers {
    #[inline(always)]
    fn run<S: Simd>(
        &self,
        simd: S,
        around: &Around<'_>,
        rows: Range<usize>,
        cells: &Mask,
        mut emit: impl FnMut(usize, Vector<S>),
    ) {
        self.common.run(
            simd,
            around,
            rows,
            cells,
            #[inline(always)]
            |y, mut next| {
                let unsure = next.top_bits();
                if unsure != 0 {
                    let (blocks, mut states) = (blocks_of_row(simd, around, y), next.bytes());
                    self.put_right(&each!(9, |cell| blocks[cell].bytes()), unsure, &mut states);
                    next = simd.load_bytes(&states);
                }
                emit(y, next);
            },
        );
    }
}

/// A switch that gives all ones for a cell with a rare state in its block.
#[derive(Clone, Copy, PartialEq, Eq)]
struct CommonStates {
    base: ByBlock,
    fates: Fates,
}

impl BlockRule for CommonStates {
    #[inline(always)]
    fn summarize<S: Simd>(&self, row: [Vector<S>; 3]) -> Vector<S> {
        let last = row[1].simd.splat_byte(15);
        self.base.summarize(each!(3, |x| row[x].min_bytes(last).index_16(&self.fates.counted)))
    }

    #[inline(always)]
    fn next<S: Simd>(&self, rows: [Vector<S>; 3], own: Vector<S>) -> Vector<S> {
        let (zero, lower_half) = (own.simd.splat(0), own.simd.splat_byte(15));
        let is_common = ((rows[0] | rows[1] | rows[2]) & !lower_half).where_equal(zero);
        let is_off = self.base.next(each!(3, |y| rows[y] & lower_half), own).where_equal(zero);
        let own = own & lower_half;
        is_off.choose(own.index_16(&self.fates.off), own.index_16(&self.fates.on)) | !is_common
    }
}
