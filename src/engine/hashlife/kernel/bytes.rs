//! The grid's kernels, on 32 x 32 cells.

use std::ops::Range;

use super::span::{Lasting, Span};
use crate::engine::bits::{low_bits, ones};
use crate::engine::grid::{
    AnyKernel, Around, Kernel, Mask, SIDE, Sheet, States, as_bytes, with_kernel,
};
use crate::engine::hashlife::forest::Leaf;
use crate::engine::vector::{Level, Simd, Vector, dispatch};
use crate::rule::Rule;

/// The rows and the columns of a sheet's middle.
const MIDDLE: Range<usize> = 8..24;

pub struct ByteKernel {
    rule: Rule,
    /// For even and odd generations.
    kernels: [AnyKernel; 2],
    live: States,
    /// Whether it pays to leave out the cells that saw no change, which then cannot change.
    skips_cells: bool,
}

impl ByteKernel {
    pub fn new(rule: Rule) -> Self {
        let kernels = AnyKernel::pair(rule, true);
        let skips_cells = kernels[0].picks_cells() && kernels[0] == kernels[1];
        Self { rule, kernels, live: States::live_under(rule), skips_cells }
    }

    /// Whether it is slow enough for [`Self::run_part`] to be worth remembering.
    pub fn runs_cell_by_cell(&self) -> bool {
        self.skips_cells
    }

    /// `watch` is given how many generations are still to come, and the sheets before and after.
    #[inline]
    pub fn run(
        &self,
        level: Level,
        leaves: [&[u8]; 4],
        span: Span,
        watch: impl FnMut(usize, &Sheet, &Sheet),
    ) -> Leaf {
        let mut cells = Sheet::EMPTY;
        for (index, leaf) in leaves.into_iter().enumerate() {
            for (row, half) in cells.0[index / 2 * 16..].iter_mut().zip(leaf.as_chunks::<16>().0) {
                row.as_chunks_mut().0[index % 2] = *half;
            }
        }
        let middle = self.middle_after::<16>(level, &mut cells, span, watch);
        std::array::from_fn(|cell| middle.as_flattened()[cell])
    }

    /// The middle 8 x 8 cells of a sheet, four generations later.
    pub fn run_part(&self, level: Level, cells: &mut Sheet) -> [[u8; 8]; 8] {
        self.middle_after(level, cells, Span::whole(4), |_, _, _| {})
    }

    #[inline]
    fn middle_after<const N: usize>(
        &self,
        level: Level,
        cells: &mut Sheet,
        span: Span,
        mut watch: impl FnMut(usize, &Sheet, &Sheet),
    ) -> [[u8; N]; N] {
        let (first, mut next) = ((SIDE - N) / 2, Sheet::EMPTY);
        let (mut cells, mut next, mut changed) = (cells, &mut next, [u32::MAX; SIDE]);
        for (done, to_come) in (0..span.generations() as usize).rev().enumerate() {
            let rows = first - to_come..first + N + to_come;
            let mut pass = Pass { level, cells, next, rows, changed: &mut changed };
            let parity = (done + usize::from(span.is_odd)) % 2;
            with_kernel!(
                &self.kernels[parity],
                kernel => pass.run(kernel),
                _ => pass.run(&ByMeaning { rule: self.rule, parity })
            );
            if !self.skips_cells {
                changed = [u32::MAX; SIDE];
            }
            watch(to_come, cells, next);
            std::mem::swap(&mut cells, &mut next);
        }
        let mut middle = [[0; N]; N];
        for (part, row) in middle.iter_mut().zip(&cells.0[first..]) {
            part.copy_from_slice(&row[first..first + N]);
        }
        middle
    }

    pub fn trace(&self, level: Level, leaves: [&[u8]; 4], span: Span, lasting: &mut Lasting) {
        self.run(level, leaves, span, |to_come, before, after| {
            dispatch!(level, simd => for (cells, y) in lasting[to_come].iter_mut().zip(MIDDLE) {
                *cells = after.steady_in(simd, self.live, before, y) >> MIDDLE.start & 0xffff;
            });
        });
        for back in 1..span.generations() as usize {
            let later = lasting[back - 1];
            lasting[back].iter_mut().zip(later).for_each(|(cells, later)| *cells &= later);
        }
    }
}

/// One generation of a square in the middle of a sheet.
struct Pass<'a> {
    level: Level,
    cells: &'a Sheet,
    next: &'a mut Sheet,
    /// And the same columns.
    rows: Range<usize>,
    /// For a kernel that picks cells: those that the last generation changed.
    changed: &'a mut Mask,
}

impl Pass<'_> {
    #[inline(never)]
    fn run<K: Kernel>(&mut self, kernel: &K) {
        let (cells, next, changed) = (self.cells, &mut *self.next, &mut *self.changed);
        let mut around = [&Sheet::EMPTY; 9];
        around[4] = cells;
        let mut wanted = [0; SIDE];
        if K::PICKS_CELLS {
            let columns =
                (low_bits(self.rows.end as u32) & !low_bits(self.rows.start as u32)) as u32;
            for y in self.rows.clone() {
                let near = changed[y - 1] | changed[y] | changed[y + 1];
                wanted[y] = (near << 1 | near | near >> 1) & columns;
            }
            (*next, *changed) = (*cells, [0; SIDE]);
        }
        dispatch!(self.level, simd => kernel.run(
            simd,
            &around,
            self.rows.clone(),
            &wanted,
            #[inline(always)]
            |y, mut row| {
                if K::PICKS_CELLS {
                    let old = simd.load_bytes(&cells.0[y]);
                    row = as_bytes(simd, wanted[y]).choose(row, old);
                    changed[y] = !row.where_equal(old).top_bits();
                }
                next.0[y] = row.bytes();
            },
        ));
    }
}

/// Larger than Life of range 1 in a shape other than the box, a cell at a time.
struct ByMeaning {
    rule: Rule,
    parity: usize,
}

impl Kernel for ByMeaning {
    const PICKS_CELLS: bool = true;

    fn run<S: Simd>(
        &self,
        simd: S,
        around: &Around<'_>,
        rows: Range<usize>,
        cells: &Mask,
        mut emit: impl FnMut(usize, Vector<S>),
    ) {
        let [now, then] = [0, 1].map(|on| u8::from(self.rule.background(self.parity as u64 + on)));
        for y in rows {
            let mut next = [0; SIDE];
            for x in ones(cells[y].into()) {
                let at = |dx, dy| around[4].0[(y as i64 + dy) as usize][(x as i64 + dx) as usize];
                next[x] = self.rule.next_state((0, 0), &|dx, dy| at(dx, dy) ^ now) ^ then;
            }
            emit(y, simd.load_bytes(&next));
        }
    }
}
