//! The file behind a world, and how much of the world it holds.

use std::path::{Path, PathBuf};

use crate::app::command::{Purpose, Saved};
use crate::formats::{Format, split_zip_entry};
use crate::history::Revision;
use crate::simulation::Simulation;
use crate::text::printable;

pub fn file_name(path: &Path) -> String {
    printable(&path.file_name().unwrap_or(path.as_os_str()).to_string_lossy())
}

#[derive(Default)]
pub struct SavedFile {
    pub path: Option<PathBuf>,
    /// The revision that is on disk, or was there from the start.
    revision: Option<Revision>,
    /// The number of the simulation's request that last saved every edit.
    request: u64,
    /// What the last save dropped, which is not said again; `None` until this window has saved.
    notices: Option<Vec<String>>,
}

impl SavedFile {
    pub fn new(path: Option<PathBuf>, revision: Revision) -> Self {
        Self { path, revision: Some(revision), ..Self::default() }
    }

    /// That of a fork, which has no file, and is unsaved wherever it differs from this one's.
    pub fn forked(&self) -> Self {
        Self { revision: self.revision.clone(), ..Self::default() }
    }

    /// An edit counts from when it is asked for, and not from when a frame shows it.
    pub fn lacks_edits_of(&self, simulation: &Simulation) -> bool {
        match simulation.unshown_edit() {
            Some(request) => request > self.request,
            None => self.revision.as_ref() != Some(&simulation.frame().revision),
        }
    }

    /// Where Save writes without asking for a path.
    pub fn writable_path(&self) -> Option<&Path> {
        let is_writable =
            |path: &&Path| Format::for_path(path).is_ok() && split_zip_entry(path).is_none();
        self.path.as_deref().filter(is_writable)
    }

    /// Whether this window made the file, and so may save over it without asking.
    pub fn was_written_at(&self, path: &Path) -> bool {
        self.notices.is_some() && self.path.as_deref() == Some(path)
    }

    /// Notes a save, and gives the lines that tell of it.
    pub fn record(&mut self, saved: Saved) -> Vec<String> {
        let mut lines = vec![format!("Saved {}.", file_name(&saved.path))];
        if !self.was_written_at(&saved.path) || self.notices.as_ref() != Some(&saved.notices) {
            lines.extend(saved.notices.iter().cloned());
        }
        if !saved.is_whole {
            lines.push("The edits at later generations are not in it.".to_owned());
        }
        *self = Self {
            path: Some(saved.path),
            revision: Some(saved.revision),
            request: if saved.is_whole { saved.request } else { 0 },
            notices: Some(saved.notices),
        };
        lines
    }

    /// A path for `purpose` beside this file or else `recent`, with the extension that suits it.
    pub fn suggestion(&self, purpose: &Purpose, recent: Option<&PathBuf>) -> PathBuf {
        let near = self.path.clone().or_else(|| Some(recent?.with_file_name("world")));
        let near = near.unwrap_or_else(|| "world".into());
        // Nothing is ever written into a zip.
        let near = split_zip_entry(&near).map_or(near, |(zip, _)| zip);
        let near = std::path::absolute(near).unwrap_or_default();
        match purpose {
            Purpose::Picture { request, .. } => near.with_extension(request.kind.extension()),
            Purpose::SaveSelection => near.with_file_name("selection.rle"),
            _ if self.writable_path().is_some() => near,
            _ => near.with_extension("lichen"),
        }
    }
}
