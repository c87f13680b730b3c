//! Reading the present cells.

use super::forest::{Census, Import, Quadtree, StateMap};
use super::state::State;
use super::stretches::Stretches;
use crate::engine::extent::Extent;
use crate::engine::grid::States;

impl State {
    pub fn state(&mut self, x: i64, y: i64) -> u8 {
        let (forest, root) = self.tree();
        let [column, row] = [x, y].map(|cell| cell as usize % forest.packing.side());
        forest.packing.state(forest.leaf_at(root, x, y), column, row)
    }

    pub fn state_counts(&mut self) -> Vec<u128> {
        let states = self.rule().states();
        let (forest, root) = self.tree();
        forest.state_counts(root, states)
    }

    pub fn bounds(&mut self, states: States) -> Option<Extent> {
        let (forest, root) = self.tree();
        let root = forest.only(root, states);
        forest.bounds(root)
    }

    pub fn census_in(&mut self, extent: Extent, states: States) -> Census {
        let (forest, root) = self.tree();
        let part = forest.cropped(root, extent, true);
        forest.census(part, states)
    }

    pub fn quadtree(&mut self, extent: Extent) -> Quadtree {
        let (forest, root) = self.tree();
        let part = forest.cropped(root, extent, true);
        forest.extracted(part)
    }

    pub fn stretches(&mut self, extent: Extent, states: States) -> Stretches {
        self.reading.begin(extent);
        Stretches::new(self.quadtree(extent), states)
    }

    /// What is left of each state when cells are compared.
    fn compared(&self) -> StateMap {
        let compared = States::compared_under(self.rule());
        std::array::from_fn(|state| state as u8 & compared.bits)
    }

    pub fn fingerprint(&mut self) -> u64 {
        let compared = self.compared();
        let (forest, root) = self.tree();
        let root = forest.mapped(root, &compared);
        forest.fingerprint(root)
    }

    pub fn same_cells(&mut self, other: &Quadtree) -> bool {
        let compared = self.compared();
        let (forest, root) = self.tree();
        forest.mapped(root, &compared)
            == Import::mapping(&other.forest, &compared).root(forest, other.root)
    }
}
