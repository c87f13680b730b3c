//! The futures of nodes under one rule, each worked out once.

use rustc_hash::FxHashMap;

use super::forest::{Forest, ID_BITS, Id, Notes, Root, UNKNOWN, map_bytes, two_by_two};
use super::kernel::{LeafKernel, Shards, Span};
use super::meter::{Halt, Meter, NODE_WORK};
use crate::engine::vector::{Level, Portable};
use crate::rule::Rule;

/// A node's level and id, and the tag of a span.
pub type NodeSpan = (u8, u8, Id);

/// What looking back has found about the nodes. Running forwards never touches it.
#[derive(Clone, Default)]
pub struct Recollections {
    /// The mask of the cells that last through a node's whole span.
    pub steady: Notes<Id>,
    /// The same for shorter spans.
    pub steady_briefly: FxHashMap<NodeSpan, Id>,
    /// The same for one unit of a whole span's result, by its column and row.
    pub steady_units: FxHashMap<(u8, Id, u64, u64), [u64; 4]>,
    /// Nodes of the forest of shades.
    pub shades: FxHashMap<NodeSpan, Id>,
    /// The population, which saturates, and the leading state.
    pub glances: Notes<(u32, std::num::NonZeroU8)>,
}

#[derive(Clone)]
pub struct Stepper {
    pub rule: Rule,
    pub forest: Forest,
    pub kernel: LeafKernel,
    shards: Shards,
    pub vector: Level,
    pub recollections: Recollections,
}

impl Stepper {
    /// The forest must be one for the rule, in which no other has run.
    pub fn new(rule: Rule, forest: Forest) -> Self {
        let (kernel, vector) = (LeafKernel::new(rule, forest.packing), Level::Portable(Portable));
        let (shards, recollections) = (Shards::new(), Recollections::default());
        Self { rule, forest, kernel, shards, vector, recollections }
    }

    /// The same, with an empty forest.
    pub fn emptied(&self) -> Self {
        let (forest, kernel) = (Forest::new(self.forest.packing), self.kernel.clone());
        let (shards, recollections) = (Shards::new(), Recollections::default());
        Self { forest, kernel, shards, recollections, ..*self }
    }

    pub fn bytes(&self) -> u64 {
        let Recollections { steady, steady_briefly, steady_units, shades, glances } =
            &self.recollections;
        let maps = map_bytes(steady_briefly) + map_bytes(steady_units) + map_bytes(shades);
        self.forest.bytes() + steady.bytes() + glances.bytes() + maps + self.shards.bytes() as u64
    }

    /// The level of a square of four leaves.
    #[inline(always)]
    pub fn base_level(&self) -> usize {
        self.forest.leaf_level() + 1
    }

    #[inline(always)]
    pub fn spend(&self, work: u64, meter: &mut Meter) -> Result<(), Halt> {
        meter.spend(work, || self.bytes())
    }

    /// With such a margin that its middle holds all that the cells can become in a span.
    pub fn padded(&mut self, root: Root, span: Span) -> Root {
        self.forest.raised(root, (root.level - 1).max(span.power) + 3)
    }

    pub fn advance(&mut self, root: Root, span: Span, meter: &mut Meter) -> Result<Root, Halt> {
        let Root { level, id } = self.padded(root, span);
        let id = self.after(level, id, span, meter)?;
        Ok(self.forest.trimmed(Root { level: level - 1, id }))
    }

    /// A node's middle, a span later.
    fn after(&mut self, level: usize, id: Id, span: Span, meter: &mut Meter) -> Result<Id, Halt> {
        if id == 0 || span.is_whole(level) {
            return Ok(self.results(level, [id], meter)?[0]);
        }
        let known = self.forest.node(level, id).earlier_result;
        if known >> ID_BITS == u32::from(span.tag()) {
            return Ok(known & ((1 << ID_BITS) - 1));
        }
        let result = if level == self.base_level() {
            self.run_leaves(id, span, meter)
        } else {
            self.spend(2 * NODE_WORK, meter)?;
            let mut quarters = self.late_quarters(level, id, span, meter)?;
            for quarter in &mut quarters {
                *quarter = self.after(level - 1, *quarter, span, meter)?;
            }
            self.forest.join(level - 1, quarters)
        };
        if result >> ID_BITS == 0 {
            self.forest.node_mut(level, id).earlier_result =
                u32::from(span.tag()) << ID_BITS | result;
        }
        Ok(result)
    }

    #[inline]
    fn run_leaves(&mut self, id: Id, span: Span, meter: &mut Meter) -> Id {
        meter.work += LeafKernel::work(span);
        let leaves = self.forest.leaves(self.forest.quarters(self.base_level(), id));
        self.forest.add_leaf(&self.kernel.run(self.vector, leaves, span, &mut self.shards))
    }

    /// The middles of some nodes, their whole span later.
    #[inline(always)]
    pub fn results<const N: usize>(
        &mut self,
        level: usize,
        ids: [Id; N],
        meter: &mut Meter,
    ) -> Result<[Id; N], Halt> {
        let mut results = [0; N];
        for (result, id) in results.iter_mut().zip(ids) {
            *result = self.forest.node(level, id).result;
            if *result == UNKNOWN {
                self.forest.prefetch_quarters(level, id);
            }
        }
        for (result, id) in results.iter_mut().zip(ids) {
            if *result == UNKNOWN {
                *result = self.work_out(level, id, meter)?;
            }
        }
        Ok(results)
    }

    fn work_out(&mut self, level: usize, id: Id, meter: &mut Meter) -> Result<Id, Halt> {
        // An equal node among those asked for at once may have come first.
        let mut result = self.forest.node(level, id).result;
        if result != UNKNOWN {
            return Ok(result);
        }
        if level == self.base_level() {
            result = self.run_leaves(id, Span::whole(level), meter);
        } else {
            self.spend(NODE_WORK, meter)?;
            let early = self.ninths(level, id);
            let halfway = self.results(level - 1, early, meter)?;
            let late = self.overlapping(level - 1, halfway);
            let quarters = self.results(level - 1, late, meter)?;
            [result] = self.forest.join_all(level - 1, [quarters]);
        }
        self.forest.node_mut(level, id).result = result;
        Ok(result)
    }

    /// The 3 x 3 overlapping nodes of the level below that a node holds, by rows.
    #[inline(always)]
    pub fn ninths(&mut self, level: usize, id: Id) -> [Id; 9] {
        let quarters @ [nw, ne, sw, se] = self.forest.quarters(level, id);
        let grid = self.forest.sixteenths(level - 1, quarters);
        let at = |x, y| two_by_two(&grid, x, y);
        let between = [at(1, 0), at(0, 1), at(1, 1), at(2, 1), at(1, 2)];
        let [north, west, middle, east, south] = self.forest.join_all(level - 1, between);
        [nw, north, ne, west, middle, east, sw, south, se]
    }

    /// The four overlapping nodes of this level that 3 x 3 of the level below make.
    #[inline(always)]
    fn overlapping(&mut self, level: usize, nine: [Id; 9]) -> [Id; 4] {
        let [nw, n, ne, w, mid, e, sw, s, se] = nine;
        self.forest
            .join_all(level, [[nw, n, w, mid], [n, ne, mid, e], [w, mid, sw, s], [mid, e, s, se]])
    }

    /// The nodes of the level below whose middles become the quarters of this one's result. For a
    /// whole span they are from half-way through it, and otherwise from its start.
    pub fn late_quarters(
        &mut self,
        level: usize,
        id: Id,
        span: Span,
        meter: &mut Meter,
    ) -> Result<[Id; 4], Halt> {
        let nine = if span.is_whole(level) {
            let early = self.ninths(level, id);
            self.results(level - 1, early, meter)?
        } else {
            let grid = self.forest.sixteenths(level - 1, self.forest.quarters(level, id));
            std::array::from_fn(|i| self.forest.middle(level - 2, two_by_two(&grid, i % 3, i / 3)))
        };
        Ok(self.overlapping(level - 1, nine))
    }

    /// One of [`Self::late_quarters`], by its column and row.
    pub fn late_quarter(
        &mut self,
        (level, id): (usize, Id),
        span: Span,
        (x, y): (usize, usize),
        meter: &mut Meter,
    ) -> Result<Id, Halt> {
        let grid = self.forest.sixteenths(level - 1, self.forest.quarters(level, id));
        let fours = [0, 1, 2, 3].map(|i| two_by_two(&grid, x + i % 2, y + i / 2));
        let quarters = if span.is_whole(level) {
            let early = self.forest.join_all(level - 1, fours);
            self.results(level - 1, early, meter)?
        } else {
            fours.map(|four| self.forest.middle(level - 2, four))
        };
        Ok(self.forest.join(level - 1, quarters))
    }
}
