//! Following one unit back through a span, by way of only the nodes that lie over it.

use super::unit::{Cells, Place, UNIT_LEVEL, UnitAges};
use crate::engine::grid::States;
use crate::engine::hashlife::forest::{Id, Root, two_by_two};
use crate::engine::hashlife::kernel::{Lasting, Span};
use crate::engine::hashlife::meter::{Halt, Meter, NODE_WORK};
use crate::engine::hashlife::stepper::Stepper;

/// Once so many units of nodes have been followed, many more are likely to be, and whole masks
/// cost less.
const MOST_UNITS_ALONE: usize = 1 << 15;

/// A search for the ages of some of a unit's cells.
#[derive(Clone)]
pub struct Column {
    /// Those that have been steady so far.
    pub open: Cells,
    /// Theirs, as far as it is known.
    pub age: u64,
    /// The edits that it has gone back through.
    pub edits: usize,
    /// Those of the others.
    pub ages: UnitAges,
}

impl Column {
    /// The search ends here for all cells but `steady`.
    pub fn keep(&mut self, steady: Cells) {
        for cell in self.open.without(steady).numbers() {
            self.ages.set(cell, self.age);
        }
        self.open = self.open.within(steady);
    }
}

impl Stepper {
    pub(super) fn follow(
        &mut self,
        start: Root,
        span: Span,
        (x, y): Place,
        column: &mut Column,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let Root { level, id } = self.padded(start, span);
        let units = level - 1 - UNIT_LEVEL;
        let [x, y] = [x, y].map(|unit| (unit + (1 << (units - 1))) as u64);
        let id = if (x | y) >> units == 0 { id } else { 0 };
        self.follow_node((level, id), span, (x, y), column, meter).map(drop)
    }

    /// The unit's place is in the node's middle. Gives its steady cells, if any of the column's were.
    fn follow_node(
        &mut self,
        (level, id): (usize, Id),
        span: Span,
        (x, y): (u64, u64),
        column: &mut Column,
        meter: &mut Meter,
    ) -> Result<Option<Cells>, Halt> {
        if id == 0 {
            column.keep(Cells::default());
            return Ok(None);
        }
        let (key, is_whole) = ((level as u8, id, x, y), span.is_whole(level));
        let is_in_bulk = self.recollections.steady_units.len() >= MOST_UNITS_ALONE;
        // Most cells are young, so the last generations are looked at before any mask.
        let known = if is_in_bulk && column.age == 1 {
            None
        } else if is_in_bulk {
            let mask = self.steady(level, id, span, meter)?;
            let leaf = self.forest.leaf_within(level - 1, mask, x << UNIT_LEVEL, y << UNIT_LEVEL);
            Some(Cells::of_leaf(&self.forest, leaf, (x as i64, y as i64), States::OCCUPIED))
        } else {
            self.recollections.steady_units.get(&key).filter(|_| is_whole).copied().map(Cells)
        };
        if known.is_some_and(|steady| column.open.without(steady).is_empty()) {
            column.age += span.generations();
            return Ok(known);
        }
        let steady = if level == self.base_level() {
            self.follow_leaves(id, span, (x as usize, y as usize), column, meter)
        } else {
            // Only what will be remembered is counted, so that a search always gets further.
            self.spend(
                if known.is_none() && is_whole && !is_in_bulk { NODE_WORK } else { 0 },
                meter,
            )?;
            let half = level - 2 - UNIT_LEVEL;
            let quarter = ((x >> half) as usize, (y >> half) as usize);
            let late = (level - 1, self.late_quarter((level, id), span, quarter, meter)?);
            let within = (x & ((1 << half) - 1), y & ((1 << half) - 1));
            let late = self.follow_node(late, span.within(level - 1), within, column, meter)?;
            let early = match late {
                Some(_) if is_whole => self.follow_early((level, id), (x, y), column, meter)?,
                _ => late,
            };
            let Some((late, early)) = late.zip(early) else { return Ok(None) };
            late.within(early)
        };
        if is_whole && !is_in_bulk {
            self.recollections.steady_units.insert(key, steady.0);
        }
        Ok((!column.open.is_empty()).then_some(steady))
    }

    /// The same through the first half of a node's whole span.
    fn follow_early(
        &mut self,
        (level, id): (usize, Id),
        (x, y): (u64, u64),
        column: &mut Column,
        meter: &mut Meter,
    ) -> Result<Option<Cells>, Halt> {
        let grid = self.forest.sixteenths(level - 1, self.forest.quarters(level, id));
        let (half, span) = (level - 2 - UNIT_LEVEL, Span::whole(level - 1));
        if half == 0 {
            // The unit is a whole leaf, and lies across the middles of four nodes.
            let (early, mut lasting) = (self.ninths(level, id), Lasting::default());
            let mut joined = Lasting::default();
            for (across, down) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
                let node = early[3 * (y as usize + down) + x as usize + across];
                self.trace(node, span, 0, &mut lasting, meter);
                for (all, part) in joined.iter_mut().zip(&lasting[..8]) {
                    for row in 0..8 {
                        let cells = part[8 * (1 - down) + row] >> (8 * (1 - across)) & 0xff;
                        all[8 * down + row] |= cells << (8 * across);
                    }
                }
            }
            let steady = pass(column, &joined[..8], (0, 0));
            return Ok((!column.open.is_empty()).then_some(steady));
        }
        let [x, y] = [x, y].map(|unit| unit + (1 << (half - 1)));
        let four = two_by_two(&grid, (x >> half) as usize, (y >> half) as usize);
        let early = self.forest.join(level - 1, four);
        let within = (x & ((1 << half) - 1), y & ((1 << half) - 1));
        self.follow_node((level - 1, early), span, within, column, meter)
    }

    #[inline(never)]
    fn follow_leaves(
        &mut self,
        id: Id,
        span: Span,
        unit: (usize, usize),
        column: &mut Column,
        meter: &mut Meter,
    ) -> Cells {
        let mut lasting = Lasting::default();
        self.trace(id, span, 0, &mut lasting, meter);
        pass(column, &lasting[..span.generations() as usize], unit)
    }
}

/// Takes a column back through a unit of these masks, and gives the last.
fn pass(column: &mut Column, lasting: &[[u32; 32]], unit: (usize, usize)) -> Cells {
    let mut steady = Cells::ALL;
    for mask in lasting {
        steady = Cells::of_mask(mask, unit);
        column.keep(steady);
        column.age += 1;
    }
    steady
}
