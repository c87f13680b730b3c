//! Masks of all the cells that are steady through a span. One costs about as much as running it.

use crate::engine::hashlife::forest::{Id, MASKED, Merge, Root};
use crate::engine::hashlife::kernel::{Lasting, LeafKernel, Span};
use crate::engine::hashlife::meter::{Halt, Meter, NODE_WORK};
use crate::engine::hashlife::stepper::Stepper;

impl Stepper {
    pub(super) fn steady_tree(
        &mut self,
        start: Root,
        span: Span,
        meter: &mut Meter,
    ) -> Result<Root, Halt> {
        let Root { level, id } = self.padded(start, span);
        let id = self.steady(level, id, span, meter)?;
        Ok(self.forest.trimmed(Root { level: level - 1, id }))
    }

    /// For a square of four leaves: fills `lasting` in from its entry `first`.
    pub(super) fn trace(
        &self,
        id: Id,
        span: Span,
        first: usize,
        lasting: &mut Lasting,
        meter: &mut Meter,
    ) {
        meter.work += LeafKernel::work(span);
        let leaves = self.forest.leaves(self.forest.quarters(self.base_level(), id));
        self.kernel.trace(self.vector, leaves, span, first, lasting);
    }

    /// The mask for a node's middle.
    pub(super) fn steady(
        &mut self,
        level: usize,
        id: Id,
        span: Span,
        meter: &mut Meter,
    ) -> Result<Id, Halt> {
        let key = (level as u8, span.tag(), id);
        let known = match id {
            0 => Some(0),
            _ if span.is_whole(level) => self.recollections.steady.get(level, id),
            _ => self.recollections.steady_briefly.get(&key).copied(),
        };
        if let Some(mask) = known {
            return Ok(mask);
        }
        let mask = if level == self.base_level() {
            self.steady_in_leaves(id, span, meter)
        } else {
            self.spend(NODE_WORK, meter)?;
            let mut quarters = self.late_quarters(level, id, span, meter)?;
            for quarter in &mut quarters {
                *quarter = self.steady(level - 1, *quarter, span.within(level - 1), meter)?;
            }
            if span.is_whole(level) && quarters != [0; 4] {
                let early = self.ninths(level, id);
                for (index, quarter) in quarters.iter_mut().enumerate() {
                    let first = index / 2 * 3 + index % 2;
                    let four = [0, 1, 3, 4].map(|offset| early[first + offset]);
                    *quarter = self.steady_early(level - 1, four, *quarter, meter)?;
                }
            }
            self.forest.join(level - 1, quarters)
        };
        if span.is_whole(level) {
            self.recollections.steady.set(level, id, mask);
        } else {
            self.recollections.steady_briefly.insert(key, mask);
        }
        Ok(mask)
    }

    #[inline(never)]
    fn steady_in_leaves(&mut self, id: Id, span: Span, meter: &mut Meter) -> Id {
        let (mut lasting, mut leaf) = (Lasting::default(), [0; 256]);
        let (last, packing) = (span.generations() as usize - 1, self.forest.packing);
        self.trace(id, span, last, &mut lasting, meter);
        for (y, &cells) in lasting[last][..packing.side()].iter().enumerate() {
            packing.set(&mut leaf, y, cells, MASKED);
        }
        self.forest.add_leaf(&leaf)
    }

    /// Narrows the mask `late`, which lies amid the middles of four nodes of this level, to what is
    /// steady in those. One is looked into only if the mask has cells in it.
    fn steady_early(
        &mut self,
        level: usize,
        four: [Id; 4],
        late: Id,
        meter: &mut Meter,
    ) -> Result<Id, Halt> {
        let span = Span::whole(level);
        if late == 0 {
            return Ok(0);
        }
        if level == self.base_level() {
            let mut masks = four;
            for mask in &mut masks {
                *mask = self.steady(level, *mask, span, meter)?;
            }
            let early = self.forest.middle(level - 1, masks);
            return self.forest.merge(Merge::Within, level - 1, late, early, meter);
        }
        let whole = self.forest.quarters(level - 1, late);
        let mut parts = whole;
        for (index, part) in parts.iter_mut().enumerate().filter(|(_, part)| **part != 0) {
            let early = self.steady(level, four[index], span, meter)?;
            let corner = self.forest.quarters(level - 1, early)[3 - index];
            *part = self.forest.merge(Merge::Within, level - 2, *part, corner, meter)?;
        }
        Ok(if parts == whole { late } else { self.forest.join(level - 1, parts) })
    }
}
