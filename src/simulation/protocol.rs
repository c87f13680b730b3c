//! What a simulation and its worker say to each other.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::frame::{Direction, Frame};
use super::playback::Playback;
use super::scene::SceneOptions;
use crate::channel::Sender;
use crate::formats::Info;
use crate::history::{Edit, Gesture, History};
use crate::progress::Progress;
use crate::rule::Rule;
use crate::world::{CellTree, Edges, Engine};

/// What the worker does in the order in which it was asked.
pub enum Request {
    Playback(Playback),
    Engine(Engine),
    Play(Option<Direction>),
    Seek(u64),
    /// Seeks, and compares the world with these cells of another.
    Follow(u64, Option<Arc<CellTree>>),
    Step(Direction),
    Task(Task),
}

/// Work that needs the world to have arrived where it was sent.
pub enum Task {
    Edit(Edit, Option<Gesture>),
    /// Changes the edges, unless that would cut off cells.
    ResizeHarmlessly(Edges),
    /// Changes whichever of the two differs, as one step of Undo. It too cuts off no cells.
    Adopt(Rule, Edges, Gesture),
    Describe(Info, Option<Gesture>),
    /// Names a generation, or takes its name away.
    Bookmark(u64, Option<String>),
    Undo,
    Redo,
    Look(Look),
}

pub type Look = Box<dyn FnOnce(&History) + Send>;

/// All that reaches the worker. Only a request ever waits behind a seek.
pub enum Message {
    Request(Request),
    /// Stay wherever the world now is, and forget the moves that have been asked for.
    Halt,
    /// A look at the world wherever it is, even on its way.
    Glance(Look),
    Show(SceneOptions),
    /// Nothing is drawn until the next `Show`.
    Hide,
    Hover(Option<(i64, i64)>),
    /// The last frame is on the screen, so the next may come.
    Shown,
    /// The world, in the run with this number, has been seen to repeat.
    Repeats {
        run: u64,
        period: u64,
    },
    Quit,
}

/// Work that shows its progress and can be cancelled.
#[derive(Clone)]
pub struct Busy {
    pub label: &'static str,
    pub progress: Progress,
    since: Instant,
}

impl Busy {
    pub fn new(label: &'static str) -> Self {
        Self { label, progress: Progress::default(), since: Instant::now() }
    }

    /// Work that ends in a blink is never shown.
    pub fn is_noticeable(&self) -> bool {
        self.since.elapsed() > Duration::from_millis(150)
    }
}

/// What happened that a frame does not show.
#[derive(Debug, PartialEq, Eq)]
pub enum News {
    WouldCutOff {
        edges: Edges,
        cells: u128,
    },
    /// The generations of "stop after" have passed.
    Stopped {
        generation: u64,
    },
    /// The world cannot be run any further.
    Halted {
        generation: u64,
        reason: String,
    },
    /// A block had too many cells to be moved with its ages.
    MovedAsNewborn,
    Failed(String),
}

pub enum Report {
    Frame(Box<Frame>),
    Busy(Option<Busy>),
    News(News),
}

/// Tells whoever owns the simulation that there is something to collect.
pub type Wake = Arc<dyn Fn() + Send + Sync>;

#[derive(Clone)]
pub struct Reporter {
    pub sender: Sender<Report>,
    pub wake: Wake,
}

impl Reporter {
    pub fn send(&self, report: Report) {
        if self.sender.send(report).is_ok() {
            (self.wake)();
        }
    }

    pub fn tell(&self, news: News) {
        self.send(Report::News(news));
    }
}
