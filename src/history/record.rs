//! A history as a file holds it: recording one, and taking one up again.

use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::edit_tree::{Change, EditNode, EditTree, NodeId};
use super::plot::Plot;
use super::state::{History, Revision, SinceSnapshot, UndoStep};
use crate::formats::timeline::{Branch, Samples, SavedStep, TimedEdit};
use crate::formats::{self, Document, FileError, Format, Opened, Timeline};
use crate::progress::Progress;
use crate::world::World;

/// A history at one moment, to be saved on another thread.
pub struct Record {
    document: Document,
    nodes: EditTree,
    revision: Revision,
    reached: Option<NodeId>,
    end: u64,
    plot: Arc<Plot>,
    undo: Vec<UndoStep>,
    redo: Vec<UndoStep>,
}

impl History {
    /// Copies the world, and shares the rest.
    pub fn record(&self) -> Record {
        let is_on_line = self.applied > 0 && self.generation() <= self.end;
        Record {
            document: self.document.clone(),
            nodes: self.nodes.clone(),
            revision: self.revision(),
            reached: is_on_line.then(|| self.current_node()),
            end: self.end,
            plot: Arc::clone(&self.plot),
            undo: self.undo.clone(),
            redo: self.redo.clone(),
        }
    }

    /// Saves the world in the format that the path names. If it has bookmarks, a `.lichen` file
    /// gets them and the timeline. Gives the revision that the file holds, and what it dropped.
    pub fn save(
        &self,
        path: &Path,
        progress: &Progress,
    ) -> Result<(Revision, Vec<String>), FileError> {
        let has_bookmarks = !self.bookmarks.is_empty();
        if has_bookmarks && Format::for_path(path)? == Format::Lichen {
            self.record().save(path, progress)?;
            return Ok((self.revision(), Vec::new()));
        }
        let mut notices = formats::save(&self.document, path, progress)?;
        notices.extend(has_bookmarks.then(|| "Only a .lichen file keeps bookmarks.".to_owned()));
        Ok((self.revision_here(), notices))
    }

    /// Takes up the file's timeline where it was left, or begins one if it has none. The world's
    /// budget and tuning may have been changed since it was read, but nothing else in it.
    pub fn open(opened: Opened, budget: u64) -> Self {
        Self::resume(opened.document, opened.timeline, budget)
    }

    /// The same, for a document and the timeline that was read with it.
    pub fn resume(document: Document, timeline: Option<Box<Timeline>>, budget: u64) -> Self {
        let Document { world, info } = document;
        let Some(timeline) = timeline else {
            return Self::new(Document { world, info }, budget);
        };
        let Timeline { origin, edits, present, reached, undo, redo } = *timeline;
        let mut history = Self::new(Document { world: origin, info }, budget);
        history.since_snapshot = SinceSnapshot::at(world.generation());
        history.document.world = world;
        // A new history gives out its ids from 0 up, as the file numbers its nodes.
        for TimedEdit { parent, generation, edit } in edits {
            history.nodes.add(EditNode { parent, generation, change: Change::Edit(edit) });
        }
        history.line = history.nodes.line_to(present.last_node);
        history.applied = history.line.partition_point(|&id| Some(id) <= reached);
        (history.end, history.plot) = (present.end, Arc::new(Plot::from_samples(&present.plot)));
        history.bookmarks = present.bookmarks;
        (history.undo, history.redo) = (steps_from(&undo), steps_from(&redo));
        match reached {
            Some(node) => history.cache.keep_opened(node, &mut history.document.world),
            // It was recorded between an undo and the seek that follows. A failure here is met
            // again, and reported, at the next move.
            None => drop(history.travel(history.span().0, &mut || false)),
        }
        history
    }
}

fn steps_from(saved: &[SavedStep]) -> Vec<UndoStep> {
    let mut plots = FxHashMap::default();
    let step = |SavedStep { name, branch, generation, info }: &SavedStep| {
        let plot = plots.entry(branch.plot.as_ptr());
        UndoStep {
            name: name.clone(),
            revision: Revision {
                node: branch.last_node,
                info: Arc::clone(info),
                bookmarks: Arc::clone(&branch.bookmarks),
            },
            generation: *generation,
            end: branch.end,
            plot: Arc::clone(plot.or_insert_with(|| Arc::new(Plot::from_samples(&branch.plot)))),
        }
    };
    saved.iter().map(step).collect()
}

impl Record {
    /// Saves a `.lichen` file with the timeline, whole or not at all.
    pub fn save(self, path: &Path, progress: &Progress) -> Result<(), FileError> {
        formats::save_with_timeline(&self.document, self.timeline().as_ref(), path, progress)
    }

    /// `None` if the world is all that there is.
    fn timeline(&self) -> Option<Timeline> {
        let ids: Vec<NodeId> = self.nodes.iter().map(|(id, _)| id).collect();
        let has_run = self.end > self.nodes[ids[0]].generation;
        let has_steps = !(self.undo.is_empty() && self.redo.is_empty());
        if !has_run && !has_steps && self.revision.bookmarks.is_empty() {
            return None;
        }
        let number = |id: NodeId| ids.partition_point(|&earlier| earlier < id);
        let (mut origin, mut edits) = (World::plane(), Vec::new());
        origin.set_tuning(self.document.world.tuning());
        for (_, EditNode { parent, generation, change }) in self.nodes.iter() {
            match change {
                // The first step of Undo leads to it, so it is never freed and has the number 0.
                Change::Origin(snapshot) => origin.restore(snapshot),
                Change::Edit(edit) => edits.push(TimedEdit {
                    parent: parent.map(number),
                    generation: *generation,
                    edit: edit.clone(),
                }),
            }
        }
        let mut plots = FxHashMap::<_, Samples>::default();
        let mut branch = |revision: &Revision, end: u64, plot: &Arc<Plot>| {
            let samples = plots.entry(Arc::as_ptr(plot)).or_insert_with(|| plot.samples().into());
            Branch {
                last_node: number(revision.node),
                end,
                plot: Arc::clone(samples),
                bookmarks: Arc::clone(&revision.bookmarks),
            }
        };
        let present = branch(&self.revision, self.end, &self.plot);
        let [undo, redo] = [&self.undo, &self.redo].map(|steps| {
            let saved = |UndoStep { name, revision, generation, end, plot }: &UndoStep| SavedStep {
                name: name.clone(),
                branch: branch(revision, *end, plot),
                generation: *generation,
                info: Arc::clone(&revision.info),
            };
            steps.iter().map(saved).collect()
        });
        Some(Timeline { origin, edits, present, reached: self.reached.map(number), undo, redo })
    }
}
