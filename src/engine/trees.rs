//! Taking cells in and out as quadtrees, which need not be expanded.

use super::extent::Extent;
use super::grid::States;
use super::hashlife::{EraRecord, Forest, HashLife, Planting, Quadtree, StateMap, Stretches};
use super::kind::Kind;
use super::memory::OverBudget;
use super::store::Store;
use super::tuning::Engine;
use crate::topology::Chart;

/// A tree with more occupied leaves is quicker to keep than to expand.
const MOST_LEAVES_EXPANDED: u128 = if cfg!(test) { 1 << 10 } else { 1 << 14 };

impl Quadtree {
    /// Round its cells.
    pub fn bounds(&self) -> Option<Extent> {
        self.forest.bounds(self.root)
    }

    /// Its cells that lie inside `extent`, and how many do not.
    pub fn cropped(mut self, extent: Extent) -> (Self, u128) {
        let outside = self.forest.cropped(self.root, extent, false);
        let dropped = self.forest.census(outside, States::OCCUPIED).cells;
        if dropped > 0 {
            self.root = self.forest.cropped(self.root, extent, true);
        }
        (self, dropped)
    }

    /// Each column, row, bits and state of some cells of one row, in reading order.
    pub fn stretches(self) -> impl Iterator<Item = (i64, i64, u64, u8)> {
        Stretches::new(self, States::OCCUPIED)
    }
}

impl Store {
    /// The cells of `extent`, without their ages.
    pub fn quadtree(&self, extent: Extent) -> Quadtree {
        if let Kind::Tree(tree) = &self.kind {
            return tree.lock().quadtree(extent);
        }
        let mut forest = Forest::for_rule(self.rule());
        let (mut planting, mut band) = (Planting::new(&forest), None);
        for mut rest in self.occupied_stretches(extent) {
            if band.replace(rest.y >> 5) != Some(rest.y >> 5) {
                planting.root_leaves(&mut forest);
            }
            while rest.bits != 0 {
                let (state, alike) = self.take_first_state(&mut rest);
                planting.write(alike.x, alike.y, alike.bits, state);
            }
        }
        Quadtree { root: planting.finish(&mut forest), forest }
    }

    /// The same, if they are in a tree already, and have no ages that are wanted.
    pub fn ready_quadtree(&self, extent: Extent, wants_ages: bool) -> Option<Quadtree> {
        let Kind::Tree(tree) = &self.kind else { return None };
        let loses_ages = wants_ages && tree.lock().has_past();
        (!loses_ages).then(|| self.quadtree(extent))
    }

    /// Fails at once if the cells of `extent` in `source` are far too many to be written here.
    pub fn check_copy(&self, source: &Self, extent: Extent) -> Result<(), OverBudget> {
        let Kind::Tree(tree) = &source.kind else { return Ok(()) };
        self.kind.check_squares(tree.lock().census_in(extent, States::OCCUPIED).fewest_squares())
    }

    /// Whether to [graft](Self::graft) a tree. If not, its cells may fit when they are written.
    pub fn prefers_graft(&self, tree: &Quadtree) -> Result<bool, OverBudget> {
        let census = tree.forest.census(tree.root, States::OCCUPIED);
        let fits = self.kind.check_squares(census.leaves.saturating_mul(4)).is_ok();
        let is_large =
            census.leaves > MOST_LEAVES_EXPANDED && self.engine_wanted() != Engine::Direct;
        let is_wanted = self.engine_wanted() == Engine::HashLife;
        if self.obstacle().is_none() && (self.is_tree() || is_wanted || is_large || !fits) {
            return Ok(true);
        }
        self.kind.check_squares(census.fewest_squares()).map(|()| false)
    }

    /// Adds a tree's cells, newborn, each where `chart` takes it. HashLife must have no obstacle.
    pub fn graft(
        &mut self,
        tree: &Quadtree,
        states: Option<&StateMap>,
        chart: Chart,
    ) -> Result<(), OverBudget> {
        self.become_tree()?.lock().graft(tree, states, chart)
    }

    /// Holds the cells as a tree from now on, if HashLife has no obstacle, and says whether it does.
    pub fn hold_as_tree(&mut self) -> bool {
        self.obstacle().is_none() && self.become_tree().is_ok()
    }

    /// The highest age, unless `keep_going` stops the search for it.
    pub fn oldest_while(&self, keep_going: &mut dyn FnMut() -> bool) -> Option<u64> {
        match &self.kind {
            Kind::Tree(tree) => tree.oldest_while(keep_going),
            _ => Some(self.oldest()),
        }
    }

    /// A tree's present and past, which stand for all its cells and ages.
    pub fn record(&self) -> Option<Vec<EraRecord>> {
        if let Kind::Tree(tree) = &self.kind { Some(tree.record()) } else { None }
    }

    /// Becomes what was recorded, and says whether it could: see [`HashLife::from_record`].
    pub fn adopt_record(&mut self, eras: Vec<EraRecord>) -> bool {
        let tree = HashLife::from_record(eras, self.budget(), self.tuning());
        tree.map(|tree| self.adopt(Kind::Tree(tree))).is_some()
    }
}
