//! When a frame is sent: only once the last has been shown, and seldom while the world hurries.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::frame::{Fate, Frame, Tally};
use super::motion::Motion;
use super::protocol::{Report, Reporter};
use super::scene::{Scene, SceneOptions};
use crate::history::History;

/// Flat out, frames come no oftener than this, and take no more than this share of the time.
const FLAT_OUT_FRAME: Duration = Duration::from_millis(33);
const RUNNING_PER_DRAWING: u32 = 20;

pub struct Publisher {
    pub handled: Tally,
    options: SceneOptions,
    hover: Option<(i64, i64)>,
    scene: Arc<Scene>,
    pub scene_is_stale: bool,
    /// Whether anything but the scene has changed since the last frame.
    pub has_changes: bool,
    pub frame_in_flight: bool,
    next_frame: Instant,
}

impl Publisher {
    pub fn new(scene: Arc<Scene>) -> Self {
        Self {
            handled: Tally::default(),
            options: SceneOptions::default(),
            hover: None,
            scene,
            scene_is_stale: false,
            has_changes: false,
            frame_in_flight: false,
            next_frame: Instant::now(),
        }
    }

    pub fn show(&mut self, options: SceneOptions) {
        self.handled.views += 1;
        (self.options, self.scene_is_stale) = (options, true);
        self.hasten();
    }

    pub fn hover(&mut self, cell: Option<(i64, i64)>) {
        self.handled.views += 1;
        (self.hover, self.has_changes) = (cell, true);
    }

    /// The person is waiting to see something, however the world hurries.
    pub fn hasten(&mut self) {
        self.next_frame = Instant::now();
    }

    pub fn is_due(&self) -> bool {
        (self.has_changes || self.scene_is_stale) && !self.frame_in_flight
    }

    /// Whether the screen has yet to show the world as it is.
    pub fn is_behind(&self) -> bool {
        self.frame_in_flight || self.scene_is_stale
    }

    pub fn publish(
        &mut self,
        history: &History,
        motion: &Motion,
        fate: Option<Fate>,
        reporter: &Reporter,
    ) {
        let started = Instant::now();
        let too_soon = motion.is_hurrying() && started < self.next_frame;
        if !self.is_due() || too_soon || motion.hides_the_way() {
            return;
        }
        if self.scene_is_stale {
            let running = motion.running().is_some();
            self.scene = Arc::new(Scene::of(history.world(), &self.options, running));
            self.options.camera = self.scene.camera;
        }
        reporter.send(Report::Frame(Box::new(Frame {
            handled: self.handled,
            running: motion.running(),
            generations_per_second: motion.speed(),
            fate,
            ..Frame::of(history, Arc::clone(&self.scene), self.hover)
        })));
        (self.frame_in_flight, self.has_changes, self.scene_is_stale) = (true, false, false);
        self.next_frame = started + FLAT_OUT_FRAME.max(started.elapsed() * RUNNING_PER_DRAWING);
    }
}
