//! Reading cells and their ages.

use std::borrow::Cow;

use super::sheet::{self, Mask, Position, SIDE, Sheet, States, cells_of};
use super::state::Grid;
use crate::engine::extent::Extent;
use crate::engine::summary::BlockSummary;
use crate::engine::vector::{Simd, dispatch};

impl Grid {
    pub fn age(&self, x: i64, y: i64) -> u64 {
        let (chunk, column, row) = Position::of_cell(x, y);
        let slot = self.chunks.atlas.find(chunk) as usize;
        self.age_in(slot, column, row)
    }

    pub fn state(&self, x: i64, y: i64) -> u8 {
        let (chunk, column, row) = Position::of_cell(x, y);
        self.state_in(self.chunks.atlas.find(chunk) as usize, column, row)
    }

    #[inline]
    pub fn state_in(&self, slot: usize, column: usize, row: usize) -> u8 {
        self.present(slot).0[row][column]
    }

    /// The cells of a chunk's row that are in one of `states`, lowest bit leftmost.
    pub fn among_in(&self, states: States, slot: usize, row: usize) -> u32 {
        dispatch!(self.tuning.vector.level, simd => self.present(slot).among_in(simd, states, row))
    }

    /// Those that are in `state`.
    pub fn in_state(&self, slot: usize, row: usize, state: u8) -> u32 {
        let row = &self.present(slot).0[row];
        dispatch!(self.tuning.vector.level, simd => {
            simd.load_bytes(row).where_equal(simd.splat_byte(state)).top_bits()
        })
    }

    fn among(&self, states: States, slot: usize) -> Mask {
        dispatch!(self.tuning.vector.level, simd => self.present(slot).among(simd, states))
    }

    #[inline]
    pub fn age_in(&self, slot: usize, column: usize, row: usize) -> u64 {
        let state = self.state_in(slot, column, row);
        if !self.live.contains(state) {
            0
        } else if state != self.past(slot).0[row][column] {
            1
        } else {
            self.chunks.stamps[slot].age(row * SIDE + column, self.clock)
        }
    }

    /// The age of all the live ones among some `cells` of a row, if they are known to share one.
    pub fn shared_age_in(&self, slot: usize, row: usize, cells: u32) -> Option<u64> {
        let (present, past) = (self.present(slot), self.past(slot));
        let steady = dispatch!(self.tuning.vector.level, simd => present.steady_in(simd, self.live, past, row));
        (steady & cells == 0).then_some(1)
    }

    /// From state 1 up.
    pub fn state_counts(&self) -> Vec<u64> {
        let mut counts = vec![0; usize::from(self.rule.states()) - 1];
        for slot in self.chunks.atlas.slots() {
            let states = self.present(slot).0.as_flattened();
            for cell in cells_of(&self.among(States::OCCUPIED, slot)) {
                counts[usize::from(states[cell]) - 1] += 1;
            }
        }
        counts
    }

    pub fn population(&self) -> u64 {
        dispatch!(self.tuning.vector.level, simd => {
            let mut population = 0;
            for cells in &self.chunks.cells[self.phase()] {
                population += u64::from(sheet::count(&cells.among(simd, self.live)));
            }
            population
        })
    }

    fn occupied(&self) -> impl Iterator<Item = usize> {
        self.chunks.atlas.slots().filter(|&slot| !self.present(slot).is_empty())
    }

    pub fn oldest(&self) -> u64 {
        dispatch!(self.tuning.vector.level, simd => {
            let mut oldest = 0;
            for slot in self.occupied() {
                oldest = oldest.max(self.oldest_in(simd, slot, u64::MAX));
            }
            oldest
        })
    }

    /// The highest age in a chunk, or any age past `cap` if that is.
    #[inline(always)]
    fn oldest_in<S: Simd>(&self, simd: S, slot: usize, cap: u64) -> u64 {
        let steady = self.present(slot).steady(simd, self.live, self.past(slot));
        match self.chunks.stamps[slot].oldest(&steady, self.clock, cap) {
            0 => (self.present(slot).among(simd, self.live) != [0; SIDE]).into(),
            oldest => oldest,
        }
    }

    pub fn bounds(&self) -> Option<Extent> {
        self.bounds_of(self.live)
    }

    pub fn bounds_of(&self, states: States) -> Option<Extent> {
        self.chunks
            .atlas
            .bounds(|slot| Some(self.among(states, slot)).filter(|cells| *cells != [0; SIDE]))
    }

    /// A chunk's states as they are compared.
    fn compared(&self, slot: usize) -> Cow<'_, Sheet> {
        let (states, mut sheet) =
            (States::compared_under(self.rule), Cow::Borrowed(self.present(slot)));
        if states != States::OCCUPIED {
            dispatch!(self.tuning.vector.level, simd => for row in &mut sheet.to_mut().0 {
                *row = states.pick(simd.load_bytes(row)).bytes();
            });
        }
        sheet
    }

    /// Those that are not empty then.
    fn all_compared(&self) -> impl Iterator<Item = (usize, Cow<'_, Sheet>)> {
        let all = self.chunks.atlas.slots().map(|slot| (slot, self.compared(slot)));
        all.filter(|(_, sheet)| !sheet.is_empty())
    }

    pub fn fingerprint(&self) -> u64 {
        self.chunks.atlas.fingerprint(self.all_compared())
    }

    pub fn same_cells(&self, other: &Self) -> bool {
        let same = |(slot, sheet): (usize, Cow<'_, Sheet>)| {
            let twin = other.chunks.atlas.find(self.chunks.atlas.positions[slot]);
            sheet == other.compared(twin as usize)
        };
        self.all_compared().all(same) && self.all_compared().count() == other.all_compared().count()
    }

    /// The chunks that are not empty and touch `extent`, in reading order.
    pub fn occupied_in(&self, extent: Extent) -> Vec<usize> {
        self.chunks.atlas.in_reading_order(extent, |slot| !self.present(slot).is_empty())
    }

    /// A chunk's top-left cell.
    #[inline]
    pub fn corner(&self, slot: usize) -> (i64, i64) {
        self.chunks.atlas.positions[slot].corner()
    }

    pub fn fine_blocks(&self, extent: Extent, mut block: impl FnMut(BlockSummary)) {
        for slot in self.chunks.atlas.slots_in(extent) {
            let (left, top) = self.corner(slot);
            for cell in cells_of(&self.among(States::OCCUPIED, slot)) {
                let (column, row) = (cell % SIDE, cell / SIDE);
                block(BlockSummary {
                    x: left + column as i64,
                    y: top + row as i64,
                    population: 1,
                    oldest: self.age_in(slot, column, row),
                    state: self.state_in(slot, column, row),
                });
            }
        }
    }

    /// [`BlockSummary::state`] for the four blocks of eight rows.
    fn leading_states(&self, rows: &[[u8; SIDE]; 8]) -> [u8; 4] {
        // Ranked so that the least wins, and a state that does not compete is all ones.
        let (live, marks) = dispatch!(self.tuning.vector.level, simd => {
            let (mut live, mut marks) = (simd.all(true), simd.all(true));
            for row in rows {
                let row = simd.load_bytes(row);
                live = live.min_bytes(row | self.live.pick(row).where_equal(simd.splat(0)));
                marks = marks.min_bytes(!row);
            }
            (live.bytes(), marks.bytes())
        });
        let least = |ranks: &[u8; SIDE], block: usize| {
            ranks.as_chunks::<8>().0[block].into_iter().fold(u8::MAX, u8::min)
        };
        // State 255 is live, and is then found as the highest.
        std::array::from_fn(|block| match least(&live, block) {
            u8::MAX => !least(&marks, block),
            state => state,
        })
    }

    pub fn coarse_blocks(
        &self,
        extent: Extent,
        _side: u64,
        cap: u64,
        mut block: impl FnMut(BlockSummary),
    ) {
        let (slots, has_more_states) = (self.chunks.atlas.slots_in(extent), self.rule.states() > 2);
        dispatch!(self.tuning.vector.level, simd => for slot in slots {
            let ((left, top), sheet) = (self.corner(slot), self.present(slot));
            let occupied = sheet.among(simd, States::OCCUPIED);
            if occupied == [0; SIDE] {
                continue;
            }
            let oldest = self.oldest_in(simd, slot, cap);
            for (band, rows) in occupied.as_chunks::<8>().0.iter().enumerate() {
                let states = has_more_states.then(|| self.leading_states(&sheet.0.as_chunks().0[band]));
                for column in 0..SIDE / 8 {
                    let cells = rows.map(|row| (row >> (8 * column)) as u8);
                    let population = u64::from_ne_bytes(cells).count_ones();
                    block(BlockSummary {
                        x: left + 8 * column as i64,
                        y: top + 8 * band as i64,
                        population,
                        oldest,
                        state: states.map_or(population.min(1) as u8, |states| states[column]),
                    });
                }
            }
        });
    }
}
