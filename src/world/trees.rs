//! A world as quadtrees, for the files that hold it without listing its cells.

use super::{Edges, Rect, World, WorldError};
use crate::engine::{EraRecord, Quadtree, hashlife_obstacle};
use crate::topology::{Chart, Topology};

impl World {
    /// Its cells and marks, without their ages.
    pub(crate) fn quadtree(&self) -> Quadtree {
        self.store.quadtree(Rect::EVERYWHERE.extent())
    }

    /// Adds a tree's cells, newborn, each moved by (`dx`, `dy`). Their states must be the rule's.
    pub(crate) fn plant(&mut self, tree: Quadtree, dx: i64, dy: i64) -> Result<(), WorldError> {
        self.add_tree(tree, None, Chart::shift(dx, dy), Rect::EVERYWHERE)
    }

    /// Readies it for cells that are too scattered for [`Self::check_footprint`], and says whether
    /// there is any such way to hold them.
    pub(crate) fn hold_sparsely(&mut self) -> bool {
        self.store.hold_as_tree()
    }

    /// Has a direct store hold and run it from now on.
    pub(crate) fn hold_directly(&mut self) -> Result<(), WorldError> {
        let result = self.store.hold_directly();
        self.within_budget(result)
    }

    /// Its present and past as trees, if it has them at hand. They stand for all its cells and ages.
    pub(crate) fn record(&self) -> Option<Vec<EraRecord>> {
        self.store.record()
    }

    /// Takes the cells, the ages and the rule of a record, and says whether it could. It cannot if
    /// there is no era, if HashLife cannot run one, or if an age could pass 2^64 - 1.
    pub(crate) fn adopt_record(&mut self, eras: Vec<EraRecord>) -> bool {
        let can_run = |era: &EraRecord| hashlife_obstacle(era.rule, Topology::PLANE).is_none();
        self.edges == Edges::Plane && eras.iter().all(can_run) && self.store.adopt_record(eras)
    }
}
