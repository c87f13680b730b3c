//! Changing a world's rule or its edges, which may move its cells to another store.

use super::copy::{Ages, conversion};
use super::{Edges, Rect, World, WorldError};
use crate::progress::Progress;
use crate::rule::Rule;
use crate::topology::Chart;

impl World {
    /// Changes the rule, keeping the cells and their ages. A cell in a state that the new rule
    /// lacks gets state 1 if it was live, and otherwise state 0.
    ///
    /// # Errors
    /// If the rule does not run within the world's edges, or the cells would not fit the memory
    /// budget under it; the world is then unchanged.
    pub fn set_rule(&mut self, rule: Rule) -> Result<(), WorldError> {
        self.set_rule_with(rule, &Progress::default())
    }

    /// A move to another store needs every age, and the search for them can be cancelled.
    pub(super) fn set_rule_with(
        &mut self,
        rule: Rule,
        progress: &Progress,
    ) -> Result<(), WorldError> {
        self.edges.check(rule)?;
        let result = self.store.set_rule(rule, &conversion(self.rule(), rule));
        if self.within_budget(result)? {
            return Ok(());
        }
        self.rebuild(rule, self.edges, self.edges.region(), progress)
    }

    /// Changes the edges or the size. Cells keep their places and ages; those outside are lost.
    /// Between a finite and an endless world the true cells are kept, so a background that Birth 0
    /// has brought to life fills the finite one.
    ///
    /// # Errors
    /// As [`World::new`], or if the cells would not fit the memory budget; the world is then
    /// unchanged.
    pub fn set_edges(&mut self, edges: Edges) -> Result<(), WorldError> {
        self.set_edges_with(edges, &Progress::default())
    }

    fn set_edges_with(&mut self, edges: Edges, progress: &Progress) -> Result<(), WorldError> {
        edges.check(self.rule())?;
        if !self.store.suits(self.rule(), edges.topology()) || self.is_negated_by(edges) {
            return self.rebuild(self.rule(), edges, edges.region(), progress);
        }
        if edges != Edges::Plane {
            self.store.clear(edges.region().extent(), false);
        }
        self.store.set_topology(edges.topology());
        self.edges = edges;
        Ok(())
    }

    /// The part of this world that [`Self::reframe`] would keep, unless that is the plane. Along
    /// the endless sides that get an end, it is centred on the live cells if they lie outside.
    pub(crate) fn frame_for(&self, edges: Edges) -> Option<Rect> {
        let region = (edges != Edges::Plane).then(|| edges.region())?;
        let Some(bounds) = self.bounds().or_else(|| self.occupied_bounds()) else {
            return Some(region);
        };
        let (old, new) = (self.edges.topology(), edges.topology());
        let closing = [
            new.cols.filter(|_| old.cols.is_none()).map(|side| (bounds.x, bounds.width, side)),
            new.rows.filter(|_| old.rows.is_none()).map(|side| (bounds.y, bounds.height, side)),
        ];
        let fits = |&(start, length, side): &(i64, u64, u32)| {
            start >= 0 && start as u64 + length <= side.into()
        };
        if closing.iter().flatten().all(fits) {
            return Some(region);
        }
        let [dx, dy] = closing.map(|axis| {
            axis.map_or(0, |(start, length, side)| start + (length as i64 - i64::from(side)) / 2)
        });
        Some(region.moved(dx, dy))
    }

    /// How many cells, live or marked, [`Self::reframe`] would lose.
    pub(crate) fn cut_off_by(&self, edges: Edges) -> u128 {
        let kept = self.frame_for(edges);
        let lost = kept.into_iter().flat_map(|kept| Rect::EVERYWHERE.without(kept));
        lost.map(|rect| self.occupied_count_in(rect)).sum()
    }

    /// Changes the edges, moving an endless world's pattern to the middle if it lies outside them.
    pub(crate) fn reframe(&mut self, edges: Edges, progress: &Progress) -> Result<(), WorldError> {
        self.reframe_from(edges, self.frame_for(edges), progress)
    }

    /// The same, keeping another part of it, which has the size of the new region.
    pub(crate) fn reframe_from(
        &mut self,
        edges: Edges,
        kept: Option<Rect>,
        progress: &Progress,
    ) -> Result<(), WorldError> {
        edges.check(self.rule())?;
        match kept {
            Some(kept) if kept != edges.region() => {
                self.rebuild(self.rule(), edges, kept, progress)
            }
            _ => self.set_edges_with(edges, progress),
        }
    }

    /// Whether the same true cells are held as their negative within `edges`.
    fn is_negated_by(&self, edges: Edges) -> bool {
        self.rule().background(self.generation)
            && self.edges.area().is_some() != edges.area().is_some()
    }

    /// Copies the cells of `kept` to the region of `edges` in a new store, or changes nothing.
    fn rebuild(
        &mut self,
        rule: Rule,
        edges: Edges,
        kept: Rect,
        progress: &Progress,
    ) -> Result<(), WorldError> {
        let store = self.store.successor(rule, edges.topology());
        let mut new = Self { store, edges, generation: self.generation };
        let (region, is_negated) = (edges.region(), self.is_negated_by(edges));
        if is_negated && let Some(area) = self.edges.area().unwrap_or(region).intersection(region) {
            new.fill(area, 1, 1)?;
        }
        let chart = Chart::shift(region.x - kept.x, region.y - kept.y);
        if is_negated {
            self.within_budget(new.store.check_copy(&self.store, kept.extent()))?;
            for stretch in self.store.stretches(kept.extent()) {
                let (x, y) = chart.apply(stretch.x, stretch.y);
                new.set_state_bits_within(Rect::EVERYWHERE, x, y, stretch.bits, 0, 0)?;
            }
        } else {
            new.copy_from(self, kept, chart, Rect::EVERYWHERE, Ages::Kept(progress))?;
        }
        *self = new;
        Ok(())
    }
}
