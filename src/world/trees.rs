//! A world as quadtrees, for the files that hold it without listing its cells.

use super::{Cell, Edges, Rect, World, WorldError};
use crate::engine::{EraRecord, Quadtree, hashlife_obstacle};
use crate::progress::{Cancelled, Progress};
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

    /// A copy for work that needs no ages, and so should not wait for them to be found.
    pub(crate) fn copy_without_past(&self) -> Result<Self, WorldError> {
        let Some(tree) = self.store.ready_quadtree(Rect::EVERYWHERE.extent(), false) else {
            return Ok(self.clone());
        };
        let mut store = self.store.successor(self.rule(), self.edges.topology());
        self.within_budget(store.graft(&tree, None, Chart::shift(0, 0)))?;
        Ok(Self { store, ..*self })
    }

    /// Whether its cells are more than `most`, over an area too large for the memory budget to hold cell
    /// by cell. Nothing then limits the time that listing them takes.
    pub(crate) fn is_vast(&self, most: u64) -> bool {
        let direct = self.store.successor(self.rule(), self.edges.topology());
        self.occupied_count() > most.into()
            && (self.occupied_bounds())
                .is_some_and(|at| direct.check_area(at.cell_count()).is_err())
    }

    /// As [`Self::oldest`], which on a tree may take as long as the run did.
    pub(crate) fn oldest_unless(&self, progress: &Progress) -> Result<u64, Cancelled> {
        self.store.oldest_while(&mut || progress.check().is_ok()).ok_or(Cancelled)
    }

    /// As [`Self::occupied_cells`], but it ends early if the search for an age is cancelled.
    pub(crate) fn occupied_cells_unless(&self, progress: &Progress) -> impl Iterator<Item = Cell> {
        let stretches = self.store.occupied_stretches(Rect::EVERYWHERE.extent());
        self.cells_of_while(stretches, || progress.check().is_ok()).map_while(|cell| cell)
    }

    /// Whether it has a [`Self::record`], which is a copy and so costs far more to ask for.
    pub(crate) fn has_record(&self) -> bool {
        self.store.is_tree()
    }

    /// Its present and past as trees, if it has them at hand. They stand for all its cells and ages.
    pub(crate) fn record(&self) -> Option<Vec<EraRecord>> {
        self.store.record()
    }

    /// Takes the cells, the ages and the rule of a record, and says whether it could. It cannot if
    /// there is no era, if HashLife cannot run one, or if its past is longer than can be counted.
    pub(crate) fn adopt_record(&mut self, eras: Vec<EraRecord>) -> bool {
        let can_run = |era: &EraRecord| hashlife_obstacle(era.rule, Topology::PLANE).is_none();
        self.edges == Edges::Plane && eras.iter().all(can_run) && self.store.adopt_record(eras)
    }
}
