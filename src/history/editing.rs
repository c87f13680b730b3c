//! Making edits, and taking them back.

use std::sync::Arc;

use super::edit_tree::{Change, EditNode, NodeId};
use super::state::{Gesture, History, Revision, SinceSnapshot, UndoStep};
use crate::formats::Info;
use crate::formats::timeline::Bookmark;
use crate::progress::Progress;
use crate::world::{Edit, WorldError};

impl History {
    /// Makes an edit at the present generation, which starts a new future. If it fails, the world
    /// is as it was.
    pub fn edit(
        &mut self,
        edit: Edit,
        gesture: Option<Gesture>,
        progress: &Progress,
    ) -> Result<(), WorldError> {
        let mut keep_going = || progress.check().is_ok();
        if self.applied == 0 && !self.travel(self.generation().min(self.end), &mut keep_going)? {
            return Err(WorldError::Cancelled);
        }
        let before = self.step_back_here(edit.name());
        if let Err(error) = edit.apply(&mut self.document.world, progress) {
            if !matches!(edit, Edit::Rule(_) | Edit::Edges(_)) {
                self.rebuild(before.generation)?;
            }
            return Err(error);
        }
        self.begin_step(before, gesture);
        if matches!(edit, Edit::Restart { .. }) {
            (self.applied, self.since_snapshot) = (0, SinceSnapshot::at(0));
            self.bookmarks = Arc::default();
        }
        self.since_snapshot.work += edit.work(self.world());
        let leaves_nodes = self.applied < self.line.len();
        self.line.truncate(self.applied);
        self.end = self.generation();
        let id = self.nodes.add(EditNode {
            parent: self.line.last().copied(),
            generation: self.end,
            change: Change::Edit(edit),
        });
        self.line.push(id);
        self.applied += 1;
        if leaves_nodes {
            self.free_unreachable();
        }
        self.sample();
        self.snapshot_if_due();
        Ok(())
    }

    /// Changes the name, author and comments, which belong to no generation.
    pub fn describe(&mut self, info: Info, gesture: Option<Gesture>) {
        self.begin_step(self.step_back_here("description".to_owned()), gesture);
        self.set_info(Arc::new(info));
    }

    /// Names a generation, or with `None` takes its name away. False if there are too many.
    pub fn bookmark(&mut self, generation: u64, name: Option<&str>) -> bool {
        let mut bookmarks = Vec::clone(&self.bookmarks);
        bookmarks.retain(|bookmark| bookmark.generation != generation);
        bookmarks.extend(name.map(|name| Bookmark::new(generation, name)));
        tiny_sort::stable::sort_by_key(&mut bookmarks, |bookmark| bookmark.generation);
        let fits = bookmarks.len() <= Bookmark::MOST;
        if fits && bookmarks != *self.bookmarks {
            self.begin_step(self.step_back_here("bookmark".to_owned()), None);
            self.bookmarks = Arc::new(bookmarks);
        }
        fits
    }

    fn set_info(&mut self, info: Arc<Info>) {
        self.document.info = Info::clone(&info);
        self.info = info;
    }

    fn begin_step(&mut self, before: UndoStep, gesture: Option<Gesture>) {
        match self.undo.last_mut() {
            Some(step) if gesture.is_some() && gesture == self.gesture => step.name = before.name,
            _ => self.undo.push(before),
        }
        self.gesture = gesture;
        if !self.redo.is_empty() {
            self.redo.clear();
            self.free_unreachable();
        }
    }

    /// Frees the nodes to which no step leads any more, and their snapshots.
    fn free_unreachable(&mut self) {
        let tips = self.undo.iter().chain(&self.redo).map(|step| step.revision.node);
        self.nodes.keep_lines_to(tips.chain(self.line.last().copied()));
        self.cache.retain(|id| self.nodes.contains(id));
    }

    fn step_back_here(&self, name: String) -> UndoStep {
        let plot = Arc::clone(&self.plot);
        UndoStep {
            name,
            revision: self.revision(),
            generation: self.generation(),
            end: self.end,
            plot,
        }
    }

    /// Returns to the timeline before the last step, and gives the generation to seek on it.
    pub fn undo(&mut self) -> Option<u64> {
        let step = self.undo.pop()?;
        self.redo.push(self.step_back_here(step.name.clone()));
        Some(self.return_to(step))
    }

    /// Takes back an [`Self::undo`], and gives the generation to seek.
    pub fn redo(&mut self) -> Option<u64> {
        let step = self.redo.pop()?;
        self.undo.push(self.step_back_here(step.name.clone()));
        Some(self.return_to(step))
    }

    fn return_to(&mut self, step: UndoStep) -> u64 {
        let (Revision { node, info, bookmarks }, current_node) =
            (step.revision, self.current_node());
        self.line = self.nodes.line_to(node);
        let passed_next = |id: &NodeId| self.nodes[*id].generation < self.generation();
        let still_on_line = self.applied > 0
            && self.line.get(self.applied - 1) == Some(&current_node)
            && !self.line.get(self.applied).is_some_and(passed_next);
        if !still_on_line {
            self.applied = 0;
        }
        (self.end, self.plot, self.gesture) = (step.end, step.plot, None);
        self.set_info(info);
        self.bookmarks = bookmarks;
        step.generation
    }
}
