//! Identify: its work, on a copy of the world, and its answer.

use std::sync::Arc;

use crate::analysis::{self, CensusRow};
use crate::app::command::{DocumentCommand, Identified};
use crate::app::jobs::Failure;
use crate::progress::Progress;
use crate::simulation::{Frame, Simulation};
use crate::world::Rect;

/// The work of a job. The world is taken out of its edges if it `is_lifted`.
pub fn identify_job(
    simulation: &mut Simulation,
    selection: Option<Rect>,
    is_lifted: bool,
) -> impl FnOnce(&Progress) -> Result<DocumentCommand, Failure> + use<> {
    let copy = simulation.look(|history| (history.world().clone(), history.revision()));
    move |progress| {
        let (mut world, revision) = copy.recv()?;
        if let Some(selection) = selection {
            world.clear_outside(selection)?;
        }
        if is_lifted {
            world = analysis::on_the_plane(&world)?;
        }
        let identity = analysis::identify(&world, analysis::DEFAULT_MAX_GENERATIONS, progress)?;
        let of_selection = selection.is_some();
        let found = Identified { identity, world, of_selection, is_lifted, revision };
        Ok(DocumentCommand::Identified(Arc::new(found)))
    }
}

pub struct IdentifyResult {
    pub found: Arc<Identified>,
    /// The row of the census whose objects are marked.
    pub chosen: Option<usize>,
}

impl IdentifyResult {
    /// Marks a row or unmarks it, and gives the generation at which its objects can be seen.
    pub fn choose_row(&mut self, row: usize, frame: &Frame) -> Option<u64> {
        if self.found.is_lifted {
            return None;
        }
        let is_marked = self.marked_row(frame).is_some() && self.chosen == Some(row);
        self.chosen = (!is_marked).then_some(row);
        Some(self.found.identity.census.as_ref()?.generation)
    }

    pub fn marked_row(&self, frame: &Frame) -> Option<&CensusRow> {
        let (found, census) = (&self.found, self.found.identity.census.as_ref()?);
        let is_current = census.generation == frame.generation && found.revision == frame.revision;
        census.rows.get(self.chosen.filter(|_| is_current)?)
    }
}
