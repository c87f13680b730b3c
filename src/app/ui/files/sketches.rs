//! The thumbnails of files, each asked for when its row comes into view.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use eframe::egui::Context;

use crate::app::command::{Command, FileCommand, Sketch};
use crate::app::ui::thumbnail::Thumbnail;
use crate::progress::Progress;
use crate::render::Shading;

/// So that one slow file does not hold up the rest.
const AT_ONCE: usize = 3;
/// With more than this, those that are out of view are dropped.
const MOST_KEPT: usize = 1000;

pub struct Known {
    pub sketch: Sketch,
    pub thumbnail: Option<Thumbnail>,
    /// It is then shown until a new one comes, so that the list does not blink.
    is_in_doubt: bool,
}

#[derive(Default)]
pub struct Sketches {
    known: HashMap<PathBuf, Known>,
    /// One that is cancelled stays until it ends, which limits the threads.
    asked: HashMap<PathBuf, Progress>,
    shading: Shading,
}

impl Sketches {
    pub fn get(&self, path: &Path) -> Option<&Known> {
        self.known.get(path)
    }

    /// Asks for the first few of these that are missing, and calls off all others.
    pub fn want(&mut self, in_view: &[&Path], shading: Shading, commands: &mut Vec<Command>) {
        if std::mem::replace(&mut self.shading, shading) != shading {
            self.doubt_all();
        }
        if self.known.len() > MOST_KEPT {
            self.known.retain(|path, _| in_view.contains(&path.as_path()));
        }
        let unwanted = self.asked.iter().filter(|(path, _)| !in_view.contains(&path.as_path()));
        unwanted.for_each(|(_, progress)| progress.cancel());
        for &path in in_view {
            let is_missing = self.get(path).is_none_or(|known| known.is_in_doubt);
            if is_missing && self.asked.len() < AT_ONCE && !self.asked.contains_key(path) {
                let progress = Progress::default();
                self.asked.insert(path.to_owned(), progress.clone());
                commands.push(FileCommand::Sketch(path.to_owned(), progress).into());
            }
        }
    }

    pub fn receive(&mut self, ctx: &Context, path: PathBuf, sketch: Sketch) {
        if self.asked.remove(&path).is_none_or(|progress| progress.check().is_err()) {
            return;
        }
        let thumbnail = match &sketch {
            Sketch::Cells { picture, rule, .. } => {
                Some(Thumbnail::new(ctx, picture, &self.shading.colours_for(*rule), *rule))
            }
            Sketch::Undrawn(_) | Sketch::Fault(_) => None,
        };
        self.known.insert(path, Known { sketch, thumbnail, is_in_doubt: false });
    }

    pub fn doubt_all(&mut self) {
        self.asked.values().for_each(Progress::cancel);
        self.known.values_mut().for_each(|known| known.is_in_doubt = true);
    }

    /// If a file that was marked has opened after all, a rule that others need may have been found.
    pub fn note_opened(&mut self, path: &Path) {
        if self.get(path).is_some_and(|known| matches!(known.sketch, Sketch::Fault(_))) {
            self.doubt_all();
        }
    }
}
