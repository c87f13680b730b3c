//! Finding the tree of shades for the present, by looking back as far as the cap.

use super::look_back::Next;
use super::shades::Shades;
use crate::engine::extent::Extent;
use crate::engine::grid::States;
use crate::engine::hashlife::era::Event;
use crate::engine::hashlife::forest::{Id, Import, MASKED, Merge, Packing, Root, Square, mask_of};
use crate::engine::hashlife::kernel::{Lasting, Span};
use crate::engine::hashlife::meter::{Halt, Meter, NODE_WORK};
use crate::engine::hashlife::state::State;
use crate::engine::hashlife::stepper::Stepper;

/// Makes the trees of shades for spans.
struct Shader<'a> {
    stepper: &'a mut Stepper,
    shades: &'a mut Shades,
    view: Extent,
    /// A node of this level is done whole if any of it is in view.
    grain: usize,
}

impl Shader<'_> {
    /// For the part of a node's middle that is in view, given that middle's corner.
    fn in_view(
        &mut self,
        (level, id): (usize, Id),
        span: Span,
        (x, y): (i128, i128),
        meter: &mut Meter,
    ) -> Result<Id, Halt> {
        let (side, view) = (1 << (level - 1), self.view);
        let touches = |start: i128, first: i64, last: i64| {
            start <= last.into() && start + side > first.into()
        };
        if id == 0 || !touches(x, view.left, view.right) || !touches(y, view.top, view.bottom) {
            return Ok(0);
        }
        if level <= self.grain || self.needs_early_half(level, span) {
            return self.node(level, id, span, meter);
        }
        let mut quarters = self.stepper.late_quarters(level, id, span, meter)?;
        for (index, quarter) in (0..).zip(&mut quarters) {
            let corner = (x + index % 2 * side / 2, y + index / 2 * side / 2);
            *quarter =
                self.in_view((level - 1, *quarter), span.within(level - 1), corner, meter)?;
        }
        Ok(self.shades.forest.join(level - 1, quarters))
    }

    fn needs_early_half(&self, level: usize, span: Span) -> bool {
        span.is_whole(level) && span.generations() / 2 < self.shades.cap
    }

    /// For a node's middle.
    fn node(&mut self, level: usize, id: Id, span: Span, meter: &mut Meter) -> Result<Id, Halt> {
        if id == 0 {
            return Ok(0);
        }
        let key = (level as u8, span.tag(), id);
        if let Some(&known) = self.stepper.recollections.shades.get(&key) {
            return Ok(known);
        }
        let shades = if level == self.stepper.base_level() {
            self.leaves(id, span, meter)
        } else {
            meter.spend(NODE_WORK, || self.stepper.bytes() + self.shades.bytes())?;
            let mut quarters = self.stepper.late_quarters(level, id, span, meter)?;
            for quarter in &mut quarters {
                *quarter = self.node(level - 1, *quarter, span.within(level - 1), meter)?;
            }
            if self.needs_early_half(level, span) {
                self.add_early_half(level, id, &mut quarters, meter)?;
            }
            self.shades.forest.join(level - 1, quarters)
        };
        self.stepper.recollections.shades.insert(key, shades);
        Ok(shades)
    }

    fn add_early_half(
        &mut self,
        level: usize,
        id: Id,
        late: &mut [Id; 4],
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let (ninths, half) = (self.stepper.ninths(level, id), Span::whole(level - 1));
        for (index, late) in late.iter_mut().enumerate() {
            if self.shades.highest(level - 2, *late) == MASKED {
                let mut four =
                    [0, 1, 3, 4].map(|offset| ninths[index / 2 * 3 + index % 2 + offset]);
                for early in &mut four {
                    *early = self.node(level - 1, *early, half, meter)?;
                }
                let early = self.shades.forest.middle(level - 2, four);
                *late = self.shades.sequel(level - 2, [*late, early], half.generations(), meter);
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn leaves(&mut self, id: Id, span: Span, meter: &mut Meter) -> Id {
        let mut lasting = Lasting::default();
        self.stepper.trace(id, span, 0, &mut lasting, meter);
        let square = shades_of(&lasting, span);
        let (packing, forest) = (self.stepper.forest.packing, &mut self.shades.forest);
        let square = forest.add_square(&square);
        if packing == Packing::Bits { square } else { forest.quarters(5, square)[0] }
    }
}

/// Each of eight bits as a byte.
const SPREAD: [u64; 256] = {
    let (mut table, mut bits) = ([0; 256], 1);
    while bits < 256 {
        table[bits] = table[bits / 2] << 8 | bits as u64 & 1;
        bits += 1;
    }
    table
};

/// How many of the masks hold each cell. They are nested, so bit `n` of that count is the parity
/// of every 2^`n`th mask.
fn shades_of(lasting: &Lasting, span: Span) -> Square {
    let mut planes = [[0; 32]; 4];
    for (bit, plane) in planes.iter_mut().enumerate() {
        for masks in lasting.chunks_exact(1 << bit) {
            plane.iter_mut().zip(masks[masks.len() - 1]).for_each(|(row, cells)| *row ^= cells);
        }
    }
    let (throughout, mut square) = (&lasting[span.generations() as usize - 1], [[0; 32]; 32]);
    for (y, row) in square.iter_mut().enumerate().filter(|&(y, _)| lasting[0][y] != 0) {
        for (part, shades) in row.as_chunks_mut().0.iter_mut().enumerate() {
            let spread = |cells: u32| SPREAD[usize::from(cells.to_le_bytes()[part])];
            let counts = (0..4).fold(0, |counts, bit| counts | spread(planes[bit][y]) << bit);
            *shades = (counts | (spread(throughout[y]) * u64::from(MASKED))).to_le_bytes();
        }
    }
    square
}

impl State {
    /// Leaves in [`Shades::root`] the shades of at least the cells in `view`, as far as `cap`.
    pub fn find_shades(&mut self, view: Extent, cap: u64, meter: &mut Meter) -> Result<(), Halt> {
        self.shades.root = Root::EMPTY;
        if cap <= 1 || !self.has_past() {
            return Ok(());
        }
        if cap != self.shades.cap {
            self.shades = Shades::new(cap);
            self.eras.iter_mut().for_each(|era| era.stepper.recollections.shades.clear());
        }
        let longest = (view.right - view.left).max(view.bottom - view.top).max(1);
        let grain = (longest.ilog2() as usize).saturating_sub(2).max(Root::EMPTY.level);
        let mut length = None;
        self.look_back(meter, &mut |state, era, event, meter| {
            let (stepper, shades) = (&mut state.eras[era].stepper, &mut state.shades);
            let mut earlier = Root::EMPTY;
            if let Some(span) = event.span() {
                let Root { level, id } = stepper.padded(event.root(), span);
                let corner = -1 << (level - 2);
                meter.room = meter.room.saturating_add(shades.bytes());
                let mut shader = Shader { stepper, shades, view, grain };
                let id = shader.in_view((level, id), span, (corner, corner), meter)?;
                earlier = shades.forest.trimmed(Root { level: level - 1, id });
            } else if let Event::Edit { kept, ages } = event {
                let (kept, mask) =
                    (stepper.forest.cropped(*kept, view, true), mask_of(States::OCCUPIED));
                let kept = Import::mapping(&stepper.forest, &mask).root(&mut shades.forest, kept);
                let stored = shades.of_stored(ages, view);
                earlier = Meter::unlimited(|meter| {
                    shades.forest.merged(Merge::Under, kept, stored, meter)
                });
            }
            match length {
                Some(length) => shades.go_back(earlier, length, meter),
                None => shades.root = earlier,
            }
            let length = *length.insert(length.unwrap_or(0) + event.generations());
            let is_open = shades.highest(shades.root.level, shades.root.id) == MASKED;
            Ok(if is_open && length < cap { Next::Earlier } else { Next::Nothing })
        })
    }
}
