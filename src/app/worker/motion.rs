//! Running and seeking, a few milliseconds at a time so that requests are heard between.

use std::time::{Duration, Instant};

use super::Worker;
use super::protocol::{Busy, Direction, Playback, Report};
use crate::progress::Progress;

const SLICE: Duration = Duration::from_millis(4);
/// A seek that takes longer than this shows its progress, and the world on the way.
const PATIENCE: Duration = Duration::from_millis(250);
/// A settled world would otherwise run flat out to generation 2^64 in a blink.
const MOST_GENERATIONS_PER_SLICE: u64 = 1 << 18;

/// A generation that the world is on its way to.
pub struct Goal {
    generation: u64,
    since: Instant,
    /// The generation at which it began to show, and its progress.
    shown: Option<(u64, Progress)>,
}

impl Goal {
    pub fn is_shown(&self) -> bool {
        self.shown.is_some()
    }
}

/// Measures generations a second.
pub struct Speedometer {
    since: (Instant, u64),
    pub reading: Option<f64>,
}

impl Speedometer {
    pub fn new(generation: u64) -> Self {
        Self { since: (Instant::now(), generation), reading: None }
    }

    fn note(&mut self, generation: u64) {
        let seconds = self.since.0.elapsed().as_secs_f64();
        if seconds > 0.5 {
            let reading = Some(generation.abs_diff(self.since.1) as f64 / seconds);
            *self = Self { reading, ..Self::new(generation) };
        }
    }
}

impl Worker {
    /// Where the world is, or will be once it has arrived.
    fn destination(&self) -> u64 {
        self.goal.as_ref().map_or(self.history.generation(), |goal| goal.generation)
    }

    pub(super) fn set_goal(&mut self, generation: u64) {
        match &mut self.goal {
            Some(goal) => goal.generation = generation,
            None => self.goal = Some(Goal { generation, since: Instant::now(), shown: None }),
        }
    }

    fn drop_goal(&mut self) {
        if self.goal.take().is_some_and(|goal| goal.is_shown()) {
            (self.report)(Report::Busy(None));
        }
    }

    /// A run may take a million generations a frame, and a pause or an edit must not wait for them.
    pub(super) fn cut_long_step_short(&mut self) {
        let is_long = |goal: &Goal| goal.since.elapsed() > 4 * SLICE;
        if self.runs_forwards() && self.goal.as_ref().is_some_and(is_long) {
            self.drop_goal();
        }
    }

    pub(super) fn set_playback(&mut self, playback: Playback) {
        if playback.stop_after != self.playback.stop_after {
            self.stop_at =
                playback.stop_after.map(|more| self.history.generation().saturating_add(more));
        }
        self.next_step = self.next_step.min(Instant::now() + playback.wait());
        self.playback = playback;
    }

    pub(super) fn play(&mut self, direction: Option<Direction>) {
        if direction.is_none() && self.goal.as_ref().is_some_and(Goal::is_shown) {
            self.drop_goal();
        }
        if direction.is_some() && self.stop_at.is_none_or(|stop| stop < self.destination()) {
            self.stop_at =
                self.playback.stop_after.map(|more| self.destination().saturating_add(more));
        }
        self.running = direction;
        self.next_step = Instant::now() + self.playback.wait().min(Duration::from_millis(100));
        self.speed = Speedometer::new(self.destination());
        self.scene_is_stale = true;
    }

    /// Sets off for the generation that is `generations` away, or "stop after" if that is nearer.
    pub(super) fn step(&mut self, direction: Direction, generations: u64) {
        let from = self.destination();
        self.set_goal(match direction {
            // At the last generation that can be counted, travelling on is what reports it.
            Direction::Forwards => {
                let stop = self.stop_at.filter(|&stop| stop >= from).unwrap_or(u64::MAX);
                from.saturating_add(generations).min(stop)
            }
            Direction::Backwards => from.saturating_sub(generations).max(self.history.span().0),
        });
    }

    /// When a run next wants to move; `None` while it waits for the window.
    pub(super) fn next_move(&self) -> Option<Instant> {
        let waiting = !self.is_flat_out() && (self.frame_in_flight || self.scene_is_stale);
        (self.running.is_some() && !waiting).then_some(self.next_step)
    }

    pub(super) fn is_flat_out(&self) -> bool {
        self.playback.flat_out && self.runs_forwards()
    }

    pub(super) fn runs_forwards(&self) -> bool {
        self.running == Some(Direction::Forwards)
    }

    /// Takes the run's next step, if it is due.
    pub(super) fn keep_running(&mut self) {
        let now = Instant::now();
        let (Some(direction), true) =
            (self.running, self.next_move().is_some_and(|due| due <= now))
        else {
            return;
        };
        if self.is_flat_out() {
            self.step(direction, self.history.world().aligned(MOST_GENERATIONS_PER_SLICE));
            self.next_step = now + SLICE;
            self.approach_goal();
            return self.drop_goal();
        }
        self.step(direction, self.playback.generations_per_frame);
        // Counting from when the step was due keeps the delay from drifting; after a stall, the
        // run starts afresh and does not rush to catch up.
        let delay = self.playback.wait();
        let stalled = now - self.next_step > delay + Duration::from_millis(100);
        self.next_step = if stalled { now } else { self.next_step } + delay;
    }

    pub(super) fn approach_goal(&mut self) {
        let (target, deadline) = (self.destination(), Instant::now() + SLICE);
        let outcome = self.history.travel(target, &mut || Instant::now() < deadline);
        let generation = self.history.generation();
        self.scene_is_stale = true;
        self.speed.note(generation);
        match outcome {
            Ok(false) => self.show_progress(generation),
            Ok(true) => self.arrive(generation),
            Err(error) => {
                self.drop_goal();
                self.running = None;
                (self.report)(Report::Failed(format!(
                    "Stopped at generation {generation}: {error}"
                )));
            }
        }
    }

    fn arrive(&mut self, generation: u64) {
        self.drop_goal();
        let last = if self.running == Some(Direction::Backwards) {
            self.history.span().0
        } else {
            u64::MAX
        };
        if generation == last {
            self.running = None;
        }
        if self.stop_at == Some(generation) {
            (self.running, self.stop_at) = (None, None);
            (self.report)(Report::Stopped);
        }
    }

    fn show_progress(&mut self, generation: u64) {
        let Some(goal) = self.goal.as_mut().filter(|goal| goal.since.elapsed() > PATIENCE) else {
            return;
        };
        let (from, progress) = goal.shown.get_or_insert_with(|| {
            let busy =
                Busy { label: "Going to the generation".to_owned(), progress: Progress::default() };
            (self.report)(Report::Busy(Some(busy.clone())));
            (generation, busy.progress)
        });
        if progress
            .report(generation.saturating_sub(*from), goal.generation.saturating_sub(*from))
            .is_err()
        {
            self.running = None;
            self.drop_goal();
        }
    }
}
