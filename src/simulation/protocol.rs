//! What a simulation and its worker say to each other.

use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use super::frame::{Direction, Frame};
use super::scene::SceneOptions;
use crate::formats::Info;
use crate::history::{Edit, Gesture, History};
use crate::progress::Progress;
use crate::world::Edges;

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
    pub const MOST_PER_FRAME: u64 = 1_000_000;
    const DELAYS: [u64; 9] = [0, 10, 20, 50, 100, 200, 500, 1000, 2000];

    /// The time between frames. A flat-out run has none, whatever the delay is set to.
    pub fn wait(&self) -> Duration {
        if self.flat_out { Duration::ZERO } else { self.delay }
    }

    /// With a shorter delay or, when there is none left, a longer step.
    pub fn faster(mut self) -> Self {
        match Self::DELAYS.map(Duration::from_millis).into_iter().rfind(|&d| d < self.delay) {
            Some(shorter) => self.delay = shorter,
            None => {
                self.generations_per_frame =
                    Self::MOST_PER_FRAME.min(2 * self.generations_per_frame);
            }
        }
        self
    }

    pub fn slower(mut self) -> Self {
        if self.flat_out {
            self.flat_out = false;
        } else if self.generations_per_frame > 1 {
            self.generations_per_frame /= 2;
        } else {
            let mut delays = Self::DELAYS.map(Duration::from_millis).into_iter();
            self.delay = delays.find(|&longer| longer > self.delay).unwrap_or(self.delay);
        }
        self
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

/// What the worker does in the order in which it was asked.
pub enum Request {
    Playback(Playback),
    Play(Option<Direction>),
    Seek(u64),
    Step(Direction),
    Task(Task),
}

/// Work that needs the world to have arrived where it was sent.
pub enum Task {
    Edit(Edit, Option<Gesture>),
    /// Changes the edges, unless that would cut off cells.
    ResizeHarmlessly(Edges),
    Describe(Info, Option<Gesture>),
    Undo,
    Redo,
    Look(Box<dyn FnOnce(&History) + Send>),
}

/// All that reaches the worker. Only a request ever waits behind a seek.
pub enum Message {
    Request(Request),
    Show(SceneOptions),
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
        cells: u64,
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
