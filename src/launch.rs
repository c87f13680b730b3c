//! What the command line hands to the window, and what it may get back.

use std::path::PathBuf;
use std::time::Duration;

use crate::formats::{Document, Timeline};
use crate::render::Palette;
use crate::world::{Engine, Soup};

/// When the next generation comes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    Delay(Duration),
    OnKey,
}

/// A world ready to show, and what to do with it.
pub struct Launch {
    pub document: Document,
    /// How it came about, if its file says.
    pub timeline: Option<Box<Timeline>>,
    /// The file that it came from.
    pub path: Option<PathBuf>,
    /// What reading that file had to say.
    pub notices: Vec<String>,
    /// What the World panel's Random starts from.
    pub soup: Soup,
    /// The rows and columns that a random world fills on the plane.
    pub size: (u32, u32),
    pub pace: Pace,
    pub paused: bool,
    /// Stop after this many generations.
    pub iterations: Option<u64>,
    /// Save here once they are done.
    pub output: Option<PathBuf>,
    /// Replace `output` without asking.
    pub force: bool,
    /// Close once the generations and the save are done.
    pub quit: bool,
    /// In place of the remembered one.
    pub palette: Option<Palette>,
    /// The same.
    pub engine: Option<Engine>,
    /// Pixels a cell, if `output` is a picture.
    pub scale: Option<u32>,
    /// Bytes for the snapshots behind the timeline.
    pub history_budget: u64,
    /// Where rule files are looked for last: each `--rules DIR`, and then the user's own folder.
    pub rule_folders: Vec<PathBuf>,
}

/// Why the window did not do what it was launched for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum WindowError {
    /// The person answered No to replacing this file.
    Declined(PathBuf),
    Failed(String),
}
