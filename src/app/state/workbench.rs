//! Trying the stamp in hand before it is placed: its forecast, and the search for its placements.

use super::editor::Editor;
use super::forecast::{Forecast, Forecaster, Held};
use super::placements::Placements;
use super::viewport::Viewport;
use crate::analysis::Meeting;
use crate::app::command::Command;
use crate::simulation::{Simulation, Wake};
use crate::world::{Blend, Edges, Rect};

#[derive(Default)]
pub struct Workbench {
    forecaster: Option<Forecaster>,
    pub placements: Option<Placements>,
}

impl Workbench {
    pub fn update(
        &mut self,
        editor: &Editor,
        viewport: &Viewport,
        simulation: &Simulation,
        wake: &Wake,
    ) {
        self.placements.take_if(|search| editor.stamp.is_none() || !search.collect(simulation));
        let held = self.held(editor, viewport, simulation.frame().edges);
        Forecaster::update(&mut self.forecaster, held, simulation, wake);
        self.forecaster.take_if(|_| editor.stamp.is_none());
    }

    pub fn forecast(&self) -> Option<&Forecast> {
        self.forecaster.as_ref()?.forecast.as_ref()
    }

    /// What a click would place: the stamp under the pointer, or the lit placement nearest to it.
    pub fn held(&self, editor: &Editor, viewport: &Viewport, edges: Edges) -> Option<Held> {
        let (stamp, cell) = (editor.stamp.as_ref()?, viewport.pointed_cell()?);
        if let Some(meeting) = self.nearest(cell) {
            return Some(Held {
                pattern: meeting.pose.clone(),
                block: meeting.block(),
                blend: Blend::Add,
            });
        }
        let held = Held {
            pattern: stamp.pattern.clone(),
            block: stamp.block_at(cell),
            blend: editor.blend,
        };
        edges.region().contains(cell.0, cell.1).then_some(held)
    }

    fn nearest(&self, cell: (i64, i64)) -> Option<&Meeting> {
        self.placements.as_ref()?.nearest(cell)
    }

    /// Makes the lit placement nearest to a cell, if any is lit, and puts the stamp away.
    pub fn make_nearest(&mut self, cell: (i64, i64), editor: &mut Editor) -> Option<Command> {
        let edit = self.nearest(cell)?.edit();
        (self.placements, editor.stamp) = (None, None);
        Some(Command::edit(edit))
    }

    /// Starts a search, or closes the one that there is.
    pub fn toggle_search(&mut self, editor: &Editor, simulation: &mut Simulation, wake: &Wake) {
        let stamp = editor.stamp.as_ref().filter(|_| self.placements.is_none());
        let start = |pattern| Placements::start(simulation, pattern, editor.selection, wake);
        self.placements = stamp.map(|stamp| stamp.pattern.clone()).map(start);
    }

    pub fn choose(&mut self, phrase: Option<String>, viewport: &mut Viewport) {
        let Some(search) = &mut self.placements else { return };
        search.chosen = phrase;
        if let Some(all) = search.lit().map(Meeting::block).reduce(Rect::union) {
            viewport.bring_into_view(all);
        }
    }
}
