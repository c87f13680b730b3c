//! Making a world ready to show, within the limits that the command line set.

use std::path::{Path, PathBuf};

use crate::app::command::{FileCommand, Loaded, Origin};
use crate::formats::{self, Document, FileError, Opened, ReadOptions};
use crate::history::History;
use crate::progress::{Cancelled, Progress};
use crate::rule::Rule;
use crate::world::{Edges, Tuning, World, WorldError};

#[derive(Clone)]
pub struct Loader {
    pub memory_budget: u64,
    pub history_budget: u64,
    pub tuning: Tuning,
    pub rule_folders: Vec<PathBuf>,
    /// Where a rule file that the person has found is copied to.
    pub own_rules: Option<PathBuf>,
}

impl Loader {
    pub fn read_options(&self, progress: &Progress) -> ReadOptions {
        let (memory_budget, progress) = (self.memory_budget, progress.clone());
        let rule_folders = self.rule_folders.clone();
        let engine = self.tuning.engine;
        ReadOptions { memory_budget, engine, progress, rule_folders, ..ReadOptions::default() }
    }

    pub fn empty(&self, edges: Edges) -> Result<Box<Loaded>, WorldError> {
        Ok(self.fresh(Document::new(World::new(Rule::LIFE, edges)?), Vec::new()))
    }

    /// A world that no file holds.
    pub fn fresh(&self, mut document: Document, notices: Vec<String>) -> Box<Loaded> {
        document.world.set_memory_budget(self.memory_budget);
        document.world.set_tuning(self.tuning);
        let history = History::new(document, self.history_budget);
        Box::new(Loaded { history, origin: Origin::New, notices })
    }

    pub fn open(
        &self,
        path: &Path,
        origin: fn(PathBuf) -> Origin,
        progress: &Progress,
    ) -> Result<Box<Loaded>, FileError> {
        Ok(self.ready(formats::open(path, &self.read_options(progress))?, origin(path.to_owned())))
    }

    pub fn ready(&self, mut opened: Opened, origin: Origin) -> Box<Loaded> {
        opened.document.world.set_tuning(self.tuning);
        let notices = std::mem::take(&mut opened.notices);
        let history = History::open(opened, self.history_budget);
        Box::new(Loaded { history, origin, notices })
    }

    /// Opens each of these recovery files that is whole.
    pub fn recover(
        &self,
        paths: Vec<PathBuf>,
        progress: &Progress,
    ) -> Result<FileCommand, Cancelled> {
        let (mut damaged, mut loaded) = (Vec::new(), Vec::new());
        for path in paths {
            match self.open(&path, Origin::Recovery, progress) {
                Ok(world) => loaded.push(*world),
                Err(error) => damaged.push((path, error.to_string())),
            }
            progress.check()?;
        }
        Ok(FileCommand::Recovered { damaged, loaded })
    }
}
