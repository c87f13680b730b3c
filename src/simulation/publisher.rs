//! When a frame is sent: only once the last has been shown, and seldom while the world hurries.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::ages::AgeSearch;
use super::contrast::Contrasting;
use super::frame::{Fate, Frame, Tally};
use super::motion::Motion;
use super::protocol::{Report, Reporter};
use super::scene::{Scene, SceneOptions};
use crate::history::History;
use crate::world::{CellTree, World};

/// Flat out, frames come no oftener than this, and take no more than this share of the time.
const FLAT_OUT_FRAME: Duration = Duration::from_millis(33);
const RUNNING_PER_DRAWING: u32 = 20;

pub struct Publisher {
    pub handled: Tally,
    /// `None` while the world is hidden.
    options: Option<SceneOptions>,
    hover: Option<(i64, i64)>,
    scene: Arc<Scene>,
    pub scene_is_stale: bool,
    /// Whether anything but the scene has changed since the last frame.
    pub has_changes: bool,
    pub frame_in_flight: bool,
    next_frame: Instant,
    ages: AgeSearch,
    contrasting: Contrasting,
}

impl Publisher {
    /// Also gives the first frame, which waits for nothing.
    pub fn new(history: &History) -> (Self, Frame) {
        let (options, mut ages) = (SceneOptions::default(), AgeSearch::default());
        let draw = |_: &mut dyn FnMut() -> bool| {
            Scene::of(history.world(), &options, false, &mut || false)
        };
        let scene = Arc::new(ages.draw(true, options.shading.cap, draw));
        let first = Frame::of(history, Arc::clone(&scene), None);
        let publisher = Self {
            handled: Tally::default(),
            options: Some(options),
            hover: None,
            scene,
            scene_is_stale: false,
            has_changes: false,
            frame_in_flight: false,
            next_frame: Instant::now(),
            ages,
            contrasting: Contrasting::default(),
        };
        (publisher, first)
    }

    pub fn show(&mut self, options: SceneOptions) {
        self.handled.views += 1;
        (self.options, self.scene_is_stale) = (Some(options), true);
        self.hasten();
    }

    pub fn hide(&mut self) {
        self.handled.views += 1;
        (self.options, self.hover, self.has_changes) = (None, None, true);
        self.ages = AgeSearch::default();
    }

    pub fn compare_with(&mut self, other: Option<Arc<CellTree>>) {
        self.contrasting.set_other(other);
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

    /// Whether the last frame, which is of the world as it is, lacks ages.
    pub fn seeks_ages(&self) -> bool {
        !self.scene_is_stale && self.ages.is_open()
    }

    /// Seeks them a little longer, and has a frame sent if any have come.
    pub fn seek_ages(&mut self, world: &World, motion: &Motion) {
        // In a run they would only flicker, but they make those of the next frames quick to find.
        self.scene_is_stale |= self.ages.finds_shades(world) && motion.is_at_rest();
        self.scene_is_stale |= self.ages.finds_numbers(world) && motion.is_at_rest();
        self.has_changes |= self.ages.finds_age(world);
    }

    /// Drawing may be what failed, so it is not tried again until something changes.
    pub fn give_up_drawing(&mut self) {
        (self.scene_is_stale, self.has_changes) = (false, true);
        (self.hover, self.ages) = (None, AgeSearch::default());
        self.options.iter_mut().for_each(|options| options.compared = false);
    }

    pub fn publish(
        &mut self,
        history: &History,
        motion: &Motion,
        fate: Option<Fate>,
        reporter: &Reporter,
    ) {
        let (started, world) = (Instant::now(), history.world());
        let too_soon = motion.is_hurrying() && started < self.next_frame;
        if !self.is_due() || too_soon || motion.hides_the_way() {
            return;
        }
        if let Some(options) = self.options.filter(|_| self.scene_is_stale) {
            self.draw(world, options, motion);
        }
        let (mut cells, mut contrast) = (None, None);
        match self.options {
            Some(SceneOptions { compared: false, .. }) => self.contrasting = Contrasting::default(),
            Some(SceneOptions { camera, .. }) if !motion.has_goal() => {
                cells = Some(self.contrasting.cells(history));
                contrast = self.contrasting.draw(history, camera.visible(), camera.shrink);
            }
            _ => {}
        }
        let probe = self.ages.probe(world, self.hover);
        reporter.send(Report::Frame(Box::new(Frame {
            handled: self.handled,
            running: motion.running(),
            goal: motion.shown_goal(),
            generations_per_second: motion.speed(),
            fate,
            cells,
            contrast,
            ..Frame::of(history, Arc::clone(&self.scene), probe)
        })));
        (self.frame_in_flight, self.has_changes, self.scene_is_stale) = (true, false, false);
        self.next_frame = started + FLAT_OUT_FRAME.max(started.elapsed() * RUNNING_PER_DRAWING);
    }

    fn draw(&mut self, world: &World, options: SceneOptions, motion: &Motion) {
        let is_running = motion.running().is_some();
        let scene = self.ages.draw(motion.is_at_rest(), options.shading.cap, |keep_going| {
            Scene::of(world, &options, is_running, keep_going)
        });
        self.options = Some(SceneOptions { camera: scene.camera, ..options });
        self.scene = Arc::new(scene);
    }
}
