//! Edits and files, done between generations.

use std::error::Error;
use std::path::Path;

use super::Worker;
use super::protocol::{Busy, Report, Task};
use crate::formats::{self, Document, ReadOptions};
use crate::history::{Edit, History};
use crate::progress::Progress;
use crate::rule::Rule;
use crate::world::Edges;

/// The world that File > New makes.
const NEW_EDGES: Edges = Edges::Torus { rows: 80, cols: 120 };

impl Task {
    /// What to call it while it runs, if it can take long.
    fn label(&self) -> Option<&'static str> {
        match self {
            Self::Edit(Edit::Fill(..) | Edit::Restart { .. }, _) => Some("Filling"),
            Self::Open(_) | Self::Recover(_) => Some("Opening"),
            Self::Save(_) => Some("Saving"),
            _ => None,
        }
    }
}

impl Worker {
    pub(super) fn perform(&mut self, task: Task) {
        let (progress, label) = (Progress::default(), task.label());
        if let Some(label) = label {
            (self.report)(Report::Busy(Some(Busy {
                label: label.to_owned(),
                progress: progress.clone(),
            })));
        }
        match self.attempt(task, &progress) {
            Ok(()) => {}
            Err(_) if progress.check().is_err() => (self.report)(Report::Cancelled),
            Err(error) => (self.report)(Report::Failed(error.to_string())),
        }
        if label.is_some() {
            (self.report)(Report::Busy(None));
        }
    }

    fn attempt(&mut self, task: Task, progress: &Progress) -> Result<(), Box<dyn Error>> {
        self.scene_is_stale |= !matches!(task, Task::Look(_) | Task::Save(_) | Task::Describe(..));
        match task {
            Task::Edit(edit, gesture) => {
                if matches!(edit, Edit::Restart { .. }) {
                    self.stop_at = None;
                }
                self.history.edit(edit, gesture, progress)?;
            }
            Task::ResizeHarmlessly(edges) => match self.history.world().cut_off_by(edges) {
                0 => self.history.edit(Edit::Edges(edges), None, progress)?,
                cells => (self.report)(Report::WouldCutOff { edges, cells }),
            },
            Task::Describe(info, gesture) => self.history.describe(info, gesture),
            Task::Undo => self.change_timeline(History::undo),
            Task::Redo => self.change_timeline(History::redo),
            Task::New => {
                let world = self.history.world().blank(Rule::LIFE, NEW_EDGES)?;
                self.adopt(Document::new(world));
                (self.report)(Report::Opened {
                    path: None,
                    notices: Vec::new(),
                    saved: Some(self.history.revision()),
                });
            }
            Task::Open(path) => {
                let report = match self.open(&path, progress) {
                    Ok(notices) => {
                        let saved = Some(self.history.revision());
                        Report::Opened { path: Some(path), notices, saved }
                    }
                    Err(error) if error.is_cancelled() => Report::Cancelled,
                    Err(error) => Report::NotOpened(path, error.to_string()),
                };
                (self.report)(report);
            }
            Task::Recover(path) => {
                let notices = self.open(&path, progress)?;
                (self.report)(Report::Opened { path: None, notices, saved: None });
            }
            Task::Save(path) => {
                let notices = formats::save(self.history.document(), &path, progress)?;
                (self.report)(Report::Saved { path, notices, revision: self.history.revision() });
            }
            Task::Look(look) => look(&self.history),
        }
        Ok(())
    }

    fn change_timeline(&mut self, change: fn(&mut History) -> Option<u64>) {
        if let Some(generation) = change(&mut self.history) {
            self.running = None;
            self.set_goal(generation);
        }
    }

    fn open(
        &mut self,
        path: &Path,
        progress: &Progress,
    ) -> Result<Vec<String>, formats::FileError> {
        let memory_budget = self.history.world().memory_budget();
        let options =
            ReadOptions { memory_budget, progress: progress.clone(), ..ReadOptions::default() };
        let opened = formats::open(path, &options)?;
        self.adopt(opened.document);
        Ok(opened.notices)
    }

    fn adopt(&mut self, mut document: Document) {
        document.world.set_tuning(self.history.world().tuning());
        self.history = History::new(document, self.history.budget());
        (self.running, self.stop_at) = (None, None);
        self.watch.reset();
    }
}
