//! All that the panels know of the world.

use std::sync::Arc;

use super::contrast::Contrast;
use super::scene::Scene;
use crate::formats::Info;
use crate::history::{History, Plot, Revision};
use crate::rule::{Rule, explain};
use crate::world::{CellTree, Edges, Engine, Incomparable, KnownAge, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Forwards,
    Backwards,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Died,
    Repeats(u64),
}

/// The cell under the pointer.
#[derive(Clone, Debug)]
pub struct Probe {
    pub x: i64,
    pub y: i64,
    pub age: KnownAge,
    /// What will become of it, and why.
    pub explanation: String,
}

impl Probe {
    /// `None` outside the world. Its age is looked for while `keep_going`.
    pub(super) fn of(
        world: &World,
        (x, y): (i64, i64),
        keep_going: &mut dyn FnMut() -> bool,
    ) -> Option<Self> {
        (world.edges().locate(x, y) == Some((x, y))).then(|| Self {
            x,
            y,
            age: world.age_while(x, y, keep_going),
            explanation: explain(world.rule(), (x, y), &|dx, dy| world.true_state(x + dx, y + dy)),
        })
    }
}

/// A count of messages. The two kinds are kept apart, as one overtakes the other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub requests: u64,
    /// Changes of the scene's options or of the cell under the pointer.
    pub views: u64,
}

/// An edit, as the timeline shows it.
#[derive(Clone, Debug)]
pub struct EditLabel {
    pub generation: u64,
    pub name: String,
}

#[derive(Clone)]
pub struct Frame {
    /// What the worker had finished.
    pub handled: Tally,
    pub scene: Arc<Scene>,
    pub probe: Option<Probe>,
    pub generation: u64,
    pub rule: Rule,
    pub edges: Edges,
    pub info: Arc<Info>,
    pub running: Option<Direction>,
    /// The generation that it is going to, once that has taken a while.
    pub goal: Option<u64>,
    /// The engine at work.
    pub engine: Engine,
    /// Why HashLife cannot run this world, if it cannot.
    pub hashlife_obstacle: Option<&'static str>,
    pub generations_per_second: Option<f64>,
    pub fate: Option<Fate>,
    /// The timeline's first generation.
    pub start: u64,
    /// The last generation that the timeline has reached.
    pub end: u64,
    pub plot: Arc<Plot>,
    /// The timeline's edits from the last, thinned to what can be told apart.
    pub edits: Vec<EditLabel>,
    pub undo: Option<String>,
    pub redo: Option<String>,
    pub revision: Revision,
    /// Only if the options ask for them, and not on the way of a jump.
    pub cells: Option<Arc<CellTree>>,
    /// With the world that this one follows, while the two are at one generation.
    pub contrast: Option<Result<Arc<Contrast>, Incomparable>>,
}

impl Frame {
    /// The frame of a paused world.
    pub(super) fn of(history: &History, scene: Arc<Scene>, probe: Option<Probe>) -> Self {
        let (world, (start, end)) = (history.world(), history.span());
        let mut edits: Vec<_> = history.edits().collect();
        edits.reverse();
        edits.dedup_by_key(|(generation, _)| Plot::slot(*generation - start, end - start));
        let labels =
            edits.into_iter().map(|(generation, edit)| EditLabel { generation, name: edit.name() });
        Self {
            handled: Tally::default(),
            scene,
            probe,
            generation: world.generation(),
            rule: world.rule(),
            edges: world.edges(),
            info: Arc::clone(history.info()),
            running: None,
            goal: None,
            engine: world.engine_at_work(),
            hashlife_obstacle: world.hashlife_obstacle(),
            generations_per_second: None,
            fate: None,
            start,
            end,
            plot: Arc::clone(history.plot()),
            edits: labels.collect(),
            undo: history.undo_name().map(str::to_owned),
            redo: history.redo_name().map(str::to_owned),
            revision: history.revision(),
            cells: None,
            contrast: None,
        }
    }

    /// The generations since the start of the timeline.
    pub fn elapsed(&self) -> u64 {
        self.generation.saturating_sub(self.start)
    }

    /// Whether there is anything to pause.
    pub fn is_moving(&self) -> bool {
        self.running.is_some() || self.goal.is_some()
    }

    /// The generation of the latest edit before the one on show.
    pub fn edit_behind(&self) -> Option<u64> {
        self.edits.iter().map(|edit| edit.generation).find(|&made| made < self.generation)
    }

    /// The generation of the nearest bookmark in that direction.
    pub fn next_bookmark(&self, direction: Direction) -> Option<u64> {
        let mut all = self.revision.bookmarks().iter().map(|bookmark| bookmark.generation);
        match direction {
            Direction::Forwards => all.find(|&at| at > self.generation),
            Direction::Backwards => all.rfind(|&at| at < self.generation),
        }
    }

    /// The generation of the timeline's last edit, if the world has yet to reach it.
    pub fn edit_ahead(&self) -> Option<u64> {
        self.edits.first().map(|last| last.generation).filter(|&last| last > self.generation)
    }
}
