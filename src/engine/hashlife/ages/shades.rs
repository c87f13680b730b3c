//! Ages up to a cap, as a tree, so that a picture pays once for squares with the same recent past.
//!
//! A cell's *shade* is a byte for the generations through which it has been steady. In the tree for
//! a span, [`MASKED`] means all of them, or at least the cap.

use rustc_hash::FxHashMap;

use super::look_back::Next;
use super::stored::StoredAges;
use crate::engine::bits::ones;
use crate::engine::extent::Extent;
use crate::engine::grid::States;
use crate::engine::hashlife::era::Event;
use crate::engine::hashlife::forest::{
    Forest, Id, Import, MASKED, Merge, Notes, Packing, Root, map_bytes, mask_of,
};
use crate::engine::hashlife::kernel::{Lasting, Span};
use crate::engine::hashlife::meter::{Halt, Meter, NODE_WORK};
use crate::engine::hashlife::state::State;
use crate::engine::hashlife::stepper::Stepper;

/// Shades are exact up to here whatever the cap, and then go up to it in equal ratios.
const EXACT: u64 = 128;

pub struct Shades {
    pub forest: Forest,
    /// The tree that was last asked for, or as much of it as has been found.
    pub root: Root,
    cap: u64,
    /// The fewest generations that each shade stands for.
    generations: Vec<u64>,
    /// By the level, the later tree, the earlier one, and how long the later one's time is.
    sequels: FxHashMap<(u8, Id, Id, u64), Id>,
    highest: Notes<u8>,
}

impl Default for Shades {
    fn default() -> Self {
        Self::new(1)
    }
}

impl Shades {
    fn new(cap: u64) -> Self {
        let last = u64::from(MASKED) - 1;
        let generations = (0..=last).map(|shade| {
            let along = shade.saturating_sub(EXACT) as f64 / (last - EXACT) as f64;
            let spread = EXACT as f64 * (cap as f64 / EXACT as f64).powf(along);
            if shade <= EXACT { shade } else { shade.max(spread as u64) }
        });
        Self {
            forest: Forest::new(Packing::Bytes),
            root: Root::EMPTY,
            cap,
            generations: generations.collect(),
            sequels: FxHashMap::default(),
            highest: Notes::default(),
        }
    }

    pub fn bytes(&self) -> u64 {
        self.forest.bytes() + map_bytes(&self.sequels) + self.highest.bytes()
    }

    pub fn collect(&mut self) {
        let kept = self.forest.extracted(self.root);
        *self = Self { forest: kept.forest, root: kept.root, ..Self::new(self.cap) };
    }

    /// The age that a shade of a finished tree stands for.
    #[inline]
    pub fn age(&self, shade: u8) -> u64 {
        self.generations.get(usize::from(shade)).map_or(self.cap, |steady| steady.saturating_add(1))
    }

    fn shade(&self, generations: u64) -> u8 {
        let generations = generations.min(self.cap);
        if generations <= EXACT {
            return generations as u8;
        }
        (self.generations.partition_point(|&least| least <= generations) - 1) as u8
    }

    #[inline]
    pub fn highest(&mut self, level: usize, id: Id) -> u8 {
        if id == 0 {
            return 0;
        }
        self.highest.get(level, id).unwrap_or_else(|| self.find_highest(level, id))
    }

    fn find_highest(&mut self, level: usize, id: Id) -> u8 {
        let highest = if level == self.forest.leaf_level() {
            self.forest.leaf(id).iter().copied().fold(0, u8::max)
        } else {
            let quarters = self.forest.quarters(level, id);
            quarters.into_iter().map(|id| self.highest(level - 1, id)).fold(0, u8::max)
        };
        self.highest.set(level, id, highest)
    }

    /// The shades through one time and the time before it, where the later is `length` long.
    fn sequel(
        &mut self,
        level: usize,
        [late, early]: [Id; 2],
        length: u64,
        meter: &mut Meter,
    ) -> Id {
        if self.highest(level, late) != MASKED {
            return late;
        }
        let key = (level as u8, late, early, length);
        if let Some(&known) = self.sequels.get(&key) {
            return known;
        }
        meter.work += 2;
        let id = if level == self.forest.leaf_level() {
            let (mut leaf, early) = ([0; 256], self.forest.leaf(early));
            leaf.copy_from_slice(self.forest.leaf(late));
            if self.cap <= EXACT {
                let (length, cap) = (length as u8, self.cap as u8);
                for (shade, &early) in leaf.iter_mut().zip(early) {
                    let longer =
                        if early == MASKED { early } else { early.wrapping_add(length).min(cap) };
                    *shade = if *shade == MASKED { longer } else { *shade };
                }
            } else {
                for (shade, &early) in leaf.iter_mut().zip(early) {
                    if let (MASKED, Some(before)) =
                        (*shade, self.generations.get(usize::from(early)))
                    {
                        *shade = self.shade(length.saturating_add(*before));
                    }
                }
            }
            self.forest.add_leaf(&leaf)
        } else {
            let [late, early] = [late, early].map(|id| self.forest.quarters(level, id));
            let quarters =
                [0, 1, 2, 3].map(|i| self.sequel(level - 1, [late[i], early[i]], length, meter));
            self.forest.join(level, quarters)
        };
        self.sequels.insert(key, id);
        id
    }

    /// Adds the time before that of the tree so far, which is `length` long.
    fn go_back(&mut self, earlier: Root, length: u64, meter: &mut Meter) {
        let level = self.root.level.max(earlier.level);
        let ids = [self.root, earlier].map(|root| self.forest.raised(root, level).id);
        let id = self.sequel(level, ids, length, meter);
        self.root = self.forest.trimmed(Root { level, id });
    }

    fn of_stored(&mut self, ages: &StoredAges, view: Extent) -> Root {
        let leaves = ages.units_in(view).map(|(place, unit)| {
            let mut leaf = [0; 256];
            unit.iter().for_each(|(cell, age)| leaf[cell] = self.shade(age - 1));
            (place, self.forest.add_leaf(&leaf))
        });
        let leaves = leaves.collect();
        self.forest.assembled(leaves)
    }
}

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
        let (mut lasting, mut square) = (Lasting::default(), [[0; 32]; 32]);
        self.stepper.trace(id, span, 0, &mut lasting, meter);
        let lasting = &lasting[..span.generations() as usize];
        for (y, row) in square.iter_mut().enumerate().filter(|&(y, _)| lasting[0][y] != 0) {
            let throughout = lasting[lasting.len() - 1][y];
            ones(throughout.into()).for_each(|x| row[x] = MASKED);
            for x in ones((lasting[0][y] & !throughout).into()) {
                row[x] = lasting.iter().take_while(|cells| cells[y] >> x & 1 == 1).count() as u8;
            }
        }
        let (packing, forest) = (self.stepper.forest.packing, &mut self.shades.forest);
        let square = forest.add_square(&square);
        if packing == Packing::Bits { square } else { forest.quarters(5, square)[0] }
    }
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
