//! A world with its past and its undone futures.
//!
//! The truth is a tree of *marks*: each is an [`Edit`] at a generation, after its parent. A
//! timeline is the path from a root to one mark, and the world at a generation is what comes of
//! running along it and making each edit on the way. Undo only chooses another path, so nothing
//! is ever lost, and snapshots are a cache that fits any budget.

mod cache;
mod edit;
mod plot;
#[cfg(test)]
mod tests;
mod travel;

use std::sync::Arc;

pub use edit::Edit;
pub use plot::Plot;

use crate::formats::{Document, Info};
use crate::progress::Progress;
use crate::world::{Snapshot, World, WorldError};
use cache::Cache;

/// A mark's place in the order in which they were made.
type MarkId = usize;

/// Edits made under one gesture, such as a stroke or the drag of a slider, are one step of Undo.
pub type Gesture = u64;

enum Change {
    /// The world that the history began with.
    Origin(Snapshot),
    Edit(Edit),
}

struct Mark {
    parent: Option<MarkId>,
    generation: u64,
    change: Change,
}

/// Tells whether there are edits since some earlier time. Running and seeking do not change it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Revision(MarkId, Arc<Info>);

/// What Undo or Redo goes back to.
struct Bookmark {
    /// The step that leads to it or from it.
    name: String,
    revision: Revision,
    generation: u64,
    end: u64,
    plot: Arc<Plot>,
}

/// A world that can be taken back to any generation that it has passed, and edited there.
pub struct History {
    document: Document,
    info: Arc<Info>,
    marks: Vec<Mark>,
    /// The present timeline, from its root.
    line: Vec<MarkId>,
    /// How many of `line` the world has been through; 0 if it must be rebuilt.
    applied: usize,
    /// The last generation that the timeline has reached.
    end: u64,
    plot: Arc<Plot>,
    cache: Cache,
    /// The work of getting here from the last snapshot, and that snapshot's generation.
    since_snapshot: (u64, u64),
    work_since_sample: u64,
    /// Less work than this is not worth a snapshot: about a millisecond.
    least_work: u64,
    undo: Vec<Bookmark>,
    redo: Vec<Bookmark>,
    gesture: Option<Gesture>,
}

impl History {
    /// Begins at the document's generation, with `budget` bytes for snapshots.
    pub fn new(mut document: Document, budget: u64) -> Self {
        let cache = Cache::new(budget);
        let generation = document.world.generation();
        let change = Change::Origin(document.world.snapshot(&cache.counter));
        let mut history = Self {
            info: Arc::new(document.info.clone()),
            document,
            marks: vec![Mark { parent: None, generation, change }],
            line: vec![0],
            applied: 1,
            end: generation,
            plot: Arc::default(),
            cache,
            since_snapshot: (0, generation),
            work_since_sample: 0,
            least_work: 20_000,
            undo: Vec::new(),
            redo: Vec::new(),
            gesture: None,
        };
        history.sample();
        history
    }

    /// The world as it is now.
    pub fn world(&self) -> &World {
        &self.document.world
    }

    pub fn budget(&self) -> u64 {
        self.cache.budget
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
        (self.marks[self.line[0]].generation, self.end)
    }

    pub fn plot(&self) -> &Arc<Plot> {
        &self.plot
    }

    /// The edits on the timeline, in order, with their generations.
    pub fn edits(&self) -> impl Iterator<Item = (u64, &Edit)> {
        self.line[1..].iter().filter_map(|&id| match &self.marks[id] {
            Mark { generation, change: Change::Edit(edit), .. } => Some((*generation, edit)),
            _ => None,
        })
    }

    pub fn revision(&self) -> Revision {
        Revision(self.line[self.line.len() - 1], Arc::clone(&self.info))
    }

    /// Stays the same for as long as the world only runs.
    pub fn current_mark(&self) -> usize {
        self.line[self.applied.saturating_sub(1)]
    }

    pub fn undo_name(&self) -> Option<&str> {
        self.undo.last().map(|bookmark| bookmark.name.as_str())
    }

    pub fn redo_name(&self) -> Option<&str> {
        self.redo.last().map(|bookmark| bookmark.name.as_str())
    }

    /// Makes an edit at the present generation, which starts a new future. If it fails, the world
    /// is as it was.
    pub fn edit(
        &mut self,
        edit: Edit,
        gesture: Option<Gesture>,
        progress: &Progress,
    ) -> Result<(), WorldError> {
        let before = self.bookmark(edit.name());
        if let Err(error) = edit.apply(&mut self.document.world, progress) {
            if !matches!(edit, Edit::Rule(_) | Edit::Edges(_)) {
                self.rebuild(before.generation)?;
            }
            return Err(error);
        }
        self.begin_step(before, gesture);
        if matches!(edit, Edit::Restart { .. }) {
            (self.applied, self.since_snapshot) = (0, (0, 0));
        }
        self.since_snapshot.0 += edit.work(self.world());
        self.line.truncate(self.applied);
        self.end = self.generation();
        self.marks.push(Mark {
            parent: self.line.last().copied(),
            generation: self.end,
            change: Change::Edit(edit),
        });
        self.line.push(self.marks.len() - 1);
        self.applied += 1;
        self.sample();
        self.snapshot_if_due();
        Ok(())
    }

    /// Changes the name, author and comments, which belong to no generation.
    pub fn describe(&mut self, info: Info, gesture: Option<Gesture>) {
        self.begin_step(self.bookmark("description".to_owned()), gesture);
        self.set_info(Arc::new(info));
    }

    fn set_info(&mut self, info: Arc<Info>) {
        self.document.info = Info::clone(&info);
        self.info = info;
    }

    fn begin_step(&mut self, before: Bookmark, gesture: Option<Gesture>) {
        match self.undo.last_mut() {
            Some(step) if gesture.is_some() && gesture == self.gesture => step.name = before.name,
            _ => self.undo.push(before),
        }
        self.gesture = gesture;
        self.redo.clear();
    }

    fn bookmark(&self, name: String) -> Bookmark {
        let plot = Arc::clone(&self.plot);
        Bookmark {
            name,
            revision: self.revision(),
            generation: self.generation(),
            end: self.end,
            plot,
        }
    }

    /// Returns to the timeline before the last step, and gives the generation to seek on it.
    pub fn undo(&mut self) -> Option<u64> {
        let bookmark = self.undo.pop()?;
        self.redo.push(self.bookmark(bookmark.name.clone()));
        Some(self.return_to(bookmark))
    }

    /// Takes back an [`Self::undo`], and gives the generation to seek.
    pub fn redo(&mut self) -> Option<u64> {
        let bookmark = self.redo.pop()?;
        self.undo.push(self.bookmark(bookmark.name.clone()));
        Some(self.return_to(bookmark))
    }

    fn return_to(&mut self, bookmark: Bookmark) -> u64 {
        let (Revision(tip, info), current_mark) = (bookmark.revision, self.current_mark());
        self.line = std::iter::successors(Some(tip), |&id| self.marks[id].parent).collect();
        self.line.reverse();
        let passed_next = |id: &MarkId| self.marks[*id].generation < self.generation();
        let still_on_line = self.applied > 0
            && self.line.get(self.applied - 1) == Some(&current_mark)
            && !self.line.get(self.applied).is_some_and(passed_next);
        if !still_on_line {
            self.applied = 0;
        }
        (self.end, self.plot, self.gesture) = (bookmark.end, bookmark.plot, None);
        self.set_info(info);
        bookmark.generation
    }

    fn sample(&mut self) {
        let (generation, population) = (self.generation(), self.world().population());
        Arc::make_mut(&mut self.plot).record(generation, population);
        self.work_since_sample = 0;
    }
}
