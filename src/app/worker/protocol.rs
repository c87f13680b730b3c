//! What the window and its worker say to each other.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use crate::app::camera::Camera;
use crate::formats::Info;
use crate::history::{Edit, Gesture, History, Plot, Revision};
use crate::progress::Progress;
use crate::render::{Picture, Shading};
use crate::rule::Rule;
use crate::world::{Edges, Rect};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Forwards,
    Backwards,
}

/// How a run goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Playback {
    pub delay: Duration,
    pub generations_per_frame: u64,
    pub flat_out: bool,
    pub stop_after: Option<u64>,
    pub pause_on_repeat: bool,
}

impl Playback {
    /// The time between frames. A flat-out run has none, whatever the delay is set to.
    pub fn wait(&self) -> Duration {
        if self.flat_out { Duration::ZERO } else { self.delay }
    }
}

impl Default for Playback {
    fn default() -> Self {
        Self {
            delay: Duration::from_millis(100),
            generations_per_frame: 1,
            flat_out: false,
            stop_after: None,
            pause_on_repeat: false,
        }
    }
}

/// What the window wants to see.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct View {
    pub camera: Camera,
    pub follow: bool,
    pub shading: Shading,
    /// `None` leaves it to the rule: calm under Birth 0.
    pub calm: Option<bool>,
    pub counts: bool,
}

pub enum Request {
    View(View),
    Hover(Option<(i64, i64)>),
    /// The last frame is on the screen, so the next may come.
    Shown,
    Playback(Playback),
    Play(Option<Direction>),
    Seek(u64),
    Step(Direction),
    /// The world, in the run with this number, has been seen to repeat.
    Repeats {
        run: u64,
        period: u64,
    },
    Task(Task),
    Quit,
}

/// Work that needs the world to have arrived where it was sent.
pub enum Task {
    Edit(Edit, Option<Gesture>),
    /// Changes the edges, unless that would cut off cells.
    ResizeHarmlessly(Edges),
    Describe(Info, Option<Gesture>),
    Undo,
    Redo,
    New,
    Open(PathBuf),
    Recover(PathBuf),
    Save(PathBuf),
    Look(Box<dyn FnOnce(&History) + Send>),
}

/// Work that shows its progress and can be cancelled.
#[derive(Clone)]
pub struct Busy {
    pub label: String,
    pub progress: Progress,
}

pub enum Report {
    Frame(Box<Frame>),
    Busy(Option<Busy>),
    /// There is a new history; `saved` is false if it holds recovered work.
    Opened {
        path: Option<PathBuf>,
        notices: Vec<String>,
        saved: Option<Revision>,
    },
    Saved {
        path: PathBuf,
        notices: Vec<String>,
        revision: Revision,
    },
    WouldCutOff {
        edges: Edges,
        cells: u64,
    },
    /// The generations of "stop after" have passed.
    Stopped,
    NotOpened(PathBuf, String),
    Failed(String),
    Cancelled,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Died,
    Repeats(u64),
}

/// The cell under the pointer.
#[derive(Clone, Copy, Debug)]
pub struct Probe {
    pub x: i64,
    pub y: i64,
    pub age: u64,
    pub neighbours: u8,
}

/// The part of the world that is in view.
pub struct Scene {
    pub picture: Picture,
    /// Whether calm mode has drawn the dead cells in place of the live ones.
    pub negative: bool,
    /// Each pixel's live neighbours, if the view asked for them.
    pub counts: Vec<u8>,
    /// The camera, after following the pattern.
    pub camera: Camera,
    pub population: u64,
    pub bounds: Option<Rect>,
}

/// All that the panels know of the world.
#[derive(Clone)]
pub struct Frame {
    /// How many requests the worker had finished.
    pub handled: u64,
    pub scene: Arc<Scene>,
    pub probe: Option<Probe>,
    pub generation: u64,
    pub rule: Rule,
    pub edges: Edges,
    pub info: Arc<Info>,
    pub running: Option<Direction>,
    pub generations_per_second: Option<f64>,
    pub fate: Option<Fate>,
    pub span: (u64, u64),
    pub plot: Arc<Plot>,
    /// The timeline's edits, thinned to what can be told apart.
    pub marks: Vec<(u64, String)>,
    pub undo: Option<String>,
    pub redo: Option<String>,
    pub revision: Revision,
}
