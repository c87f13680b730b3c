//! Copying cells from one world to another, or from a quadtree.

use super::{Rect, World, WorldError};
use crate::engine::{Quadtree, StateMap, ones};
use crate::progress::Progress;
use crate::rule::Rule;
use crate::topology::Chart;

/// What becomes of the ages of cells that are copied.
#[derive(Clone, Copy)]
pub enum Ages<'a> {
    /// Finding them may take long, and can be cancelled.
    Kept(&'a Progress),
    Newborn,
}

impl World {
    /// Adds the cells of a rectangle of `source`, each where `chart` takes it, within `reach`.
    pub(super) fn copy_from(
        &mut self,
        source: &Self,
        rect: Rect,
        chart: Chart,
        reach: Rect,
        ages: Ages,
    ) -> Result<(), WorldError> {
        let (from, extent) = (&source.store, rect.extent());
        let states = conversion(source.rule(), self.rule());
        if let Some(tree) = from.ready_quadtree(extent, matches!(ages, Ages::Kept(_))) {
            let is_changed = source.rule().states() > self.rule().states();
            return self.add_tree(tree, is_changed.then_some(&states), chart, reach);
        }
        self.within_budget(self.store.check_copy(from, extent))?;
        for mut rest in from.occupied_stretches(extent) {
            while rest.bits != 0 {
                let (state, alike) = from.take_first_state(&mut rest);
                let (state, place) = (states[usize::from(state)], (alike.x, alike.y));
                match (ages, from.shared_age_in(&alike)) {
                    (Ages::Newborn, _) => {
                        self.add_charted(chart, reach, place, alike.bits, state, 1)?;
                    }
                    (_, Some(age)) => {
                        self.add_charted(chart, reach, place, alike.bits, state, age)?;
                    }
                    (Ages::Kept(progress), None) => {
                        for bit in ones(alike.bits) {
                            let age =
                                from.age_in_while(&alike, bit, &mut || progress.check().is_ok());
                            self.add_charted(
                                chart,
                                reach,
                                place,
                                1 << bit,
                                state,
                                age.ok_or(WorldError::Cancelled)?,
                            )?;
                        }
                    }
                }
            }
        }
        Ok(())
    }

    /// The same for a tree's cells, which are newborn. It is not expanded if it need not be.
    pub(super) fn add_tree(
        &mut self,
        tree: Quadtree,
        states: Option<&StateMap>,
        chart: Chart,
        reach: Rect,
    ) -> Result<(), WorldError> {
        let Some(bounds) = tree.bounds() else { return Ok(()) };
        if self.within_budget(self.store.prefers_graft(&tree))? {
            let corners = [(bounds.left, bounds.top), (bounds.right, bounds.bottom)];
            if !corners.map(|(x, y)| chart.apply(x, y)).iter().all(|&(x, y)| reach.contains(x, y)) {
                return Err(WorldError::OutOfRange);
            }
            let result = self.store.graft(&tree, states, chart);
            return self.within_budget(result);
        }
        tree.stretches().try_for_each(|(x, y, bits, state)| {
            let state = states.map_or(state, |states| states[usize::from(state)]);
            self.add_charted(chart, reach, (x, y), bits, state, 1)
        })
    }

    /// Writes the cells `(x + i, y)`, for each bit `i`, where `chart` takes them, unless in state 0.
    #[inline]
    fn add_charted(
        &mut self,
        chart: Chart,
        reach: Rect,
        (x, y): (i64, i64),
        bits: u64,
        state: u8,
        age: u64,
    ) -> Result<(), WorldError> {
        let mut write = |first: usize, bits| {
            let (x, y) = chart.apply(x + first as i64, y);
            self.set_state_bits_within(reach, x, y, bits, state, age)
        };
        let first = bits.trailing_zeros() as usize;
        match state {
            0 => Ok(()),
            _ if chart.is_upright() => write(first, bits >> first),
            _ => ones(bits).try_for_each(|bit| write(bit, 1)),
        }
    }
}

/// What each state becomes under another rule: itself if that has it, and else only live or dead.
pub(super) fn conversion(from: Rule, to: Rule) -> StateMap {
    let states = to.states().max(2);
    std::array::from_fn(|state| {
        if state < states.into() { state as u8 } else { from.is_live(state as u8).into() }
    })
}
