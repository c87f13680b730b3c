//! What a history is made of, and the questions that it answers.

use std::sync::Arc;

use super::cache::Cache;
use super::edit_tree::{Change, EditNode, EditTree, NodeId};
use super::plot::Plot;
use crate::formats::timeline::Bookmarks;
use crate::formats::{Document, Info};
use crate::world::{Edit, Engine, Tuning, World};

/// Edits made under one gesture, such as a stroke or the drag of a slider, are one step of Undo.
pub type Gesture = u64;

/// Tells whether there are edits since some earlier time. Running and seeking do not change it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Revision {
    pub(super) node: NodeId,
    pub(super) info: Arc<Info>,
    pub(super) bookmarks: Bookmarks,
}

impl Revision {
    pub fn bookmarks(&self) -> &Bookmarks {
        &self.bookmarks
    }

    /// Whether two revisions of one history have the same cells at every generation.
    pub fn runs_as(&self, other: &Self) -> bool {
        self.node == other.node
    }
}

/// What Undo or Redo goes back to.
#[derive(Clone)]
pub(super) struct UndoStep {
    /// The step that leads to it or from it.
    pub(super) name: String,
    pub(super) revision: Revision,
    pub(super) generation: u64,
    pub(super) end: u64,
    pub(super) plot: Arc<Plot>,
}

/// The work of getting here from the last snapshot, and that snapshot's generation.
#[derive(Clone, Copy)]
pub(super) struct SinceSnapshot {
    pub(super) work: u64,
    pub(super) generation: u64,
}

impl SinceSnapshot {
    pub(super) fn at(generation: u64) -> Self {
        Self { work: 0, generation }
    }
}

/// A world that can be taken back to any generation that it has passed, and edited there.
pub struct History {
    pub(super) document: Document,
    pub(super) info: Arc<Info>,
    pub(super) bookmarks: Bookmarks,
    pub(super) nodes: EditTree,
    /// The present timeline, from its root.
    pub(super) line: Vec<NodeId>,
    /// How many of `line` the world has been through; 0 if it must be rebuilt.
    pub(super) applied: usize,
    /// The last generation that the timeline has reached.
    pub(super) end: u64,
    pub(super) plot: Arc<Plot>,
    pub(super) cache: Cache,
    pub(super) since_snapshot: SinceSnapshot,
    pub(super) work_since_sample: u64,
    /// Less work than this is not worth a snapshot: about a millisecond.
    pub(super) least_work: u64,
    pub(super) undo: Vec<UndoStep>,
    pub(super) redo: Vec<UndoStep>,
    pub(super) gesture: Option<Gesture>,
}

impl History {
    /// Begins at the document's generation, with `budget` bytes for snapshots.
    pub fn new(mut document: Document, budget: u64) -> Self {
        let cache = Cache::new(budget);
        let generation = document.world.generation();
        let change = Change::Origin(document.world.snapshot(&cache.counter));
        let mut nodes = EditTree::default();
        let origin = nodes.add(EditNode { parent: None, generation, change });
        let mut history = Self {
            info: Arc::new(document.info.clone()),
            bookmarks: Bookmarks::default(),
            document,
            nodes,
            line: vec![origin],
            applied: 1,
            end: generation,
            plot: Arc::default(),
            cache,
            since_snapshot: SinceSnapshot::at(generation),
            work_since_sample: 0,
            least_work: 20_000,
            undo: Vec::new(),
            redo: Vec::new(),
            gesture: None,
        };
        history.sample();
        history
    }

    /// Another with the same past and the same steps of Undo, which goes its own way from here.
    pub fn fork(&self) -> Self {
        let (mut document, mut cache) = (self.document.clone(), Cache::new(self.cache.budget));
        if self.applied > 0 {
            cache.keep_opened(self.current_node(), &mut document.world);
        }
        Self {
            document,
            cache,
            info: Arc::clone(&self.info),
            bookmarks: Arc::clone(&self.bookmarks),
            nodes: self.nodes.clone(),
            line: self.line.clone(),
            plot: Arc::clone(&self.plot),
            since_snapshot: SinceSnapshot::at(self.generation()),
            undo: self.undo.clone(),
            redo: self.redo.clone(),
            gesture: None,
            ..*self
        }
    }

    /// The world as it is now.
    pub fn world(&self) -> &World {
        &self.document.world
    }

    /// This is no edit, as it changes no result.
    pub fn set_engine(&mut self, engine: Engine) {
        let world = &mut self.document.world;
        world.set_tuning(Tuning { engine, ..world.tuning() });
    }

    pub fn document(&self) -> &Document {
        &self.document
    }

    pub fn info(&self) -> &Arc<Info> {
        &self.info
    }

    pub fn generation(&self) -> u64 {
        self.document.world.generation()
    }

    /// The timeline's first and last generations.
    pub fn span(&self) -> (u64, u64) {
        (self.nodes[self.line[0]].generation, self.end)
    }

    pub fn plot(&self) -> &Arc<Plot> {
        &self.plot
    }

    /// The edits on the timeline, in order, with their generations.
    pub fn edits(&self) -> impl Iterator<Item = (u64, &Edit)> {
        self.line[1..].iter().filter_map(|&id| match &self.nodes[id] {
            EditNode { generation, change: Change::Edit(edit), .. } => Some((*generation, edit)),
            _ => None,
        })
    }

    /// That of the whole timeline.
    pub fn revision(&self) -> Revision {
        Revision { node: self.line[self.line.len() - 1], ..self.revision_here() }
    }

    /// That of the world as it is now: [`Self::revision`], unless edits lie later on the timeline.
    pub fn revision_here(&self) -> Revision {
        Revision {
            node: self.current_node(),
            info: Arc::clone(&self.info),
            bookmarks: Arc::clone(&self.bookmarks),
        }
    }

    /// Stays the same for as long as the world only runs.
    pub fn current_node(&self) -> usize {
        self.line[self.applied.saturating_sub(1)]
    }

    pub fn undo_name(&self) -> Option<&str> {
        self.undo.last().map(|step| step.name.as_str())
    }

    pub fn redo_name(&self) -> Option<&str> {
        self.redo.last().map(|step| step.name.as_str())
    }

    pub(super) fn sample(&mut self) {
        let (generation, population) = (self.generation(), self.world().wide_population());
        Arc::make_mut(&mut self.plot).record(generation, population);
        self.work_since_sample = 0;
    }
}
