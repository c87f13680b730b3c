//! Running and seeking, a few milliseconds at a time so that requests are heard between.

use std::time::{Duration, Instant};

use super::forecast::Forecast;
use super::frame::Direction;
use super::playback::Playback;
use super::protocol::{Busy, News, Report, Reporter};
use crate::history::History;
use crate::progress::Progress;
use crate::text::grouped;

const SLICE: Duration = Duration::from_millis(4);
/// A seek that takes longer than this shows its progress, and the world on the way.
const PATIENCE: Duration = Duration::from_millis(250);
/// A settled world would otherwise run flat out to generation 2^64 in a blink.
const MOST_GENERATIONS_PER_SLICE: u64 = 1 << 18;
/// Progress is reported in these parts of the whole.
const PARTS: u64 = 10_000;

/// A generation that the world is on its way to.
struct Goal {
    generation: u64,
    since: Instant,
    /// The earliest generation on the way, as one in the past is reached from a snapshot.
    from: u64,
    forecast: Forecast,
    shown: Option<Progress>,
}

/// Measures generations a second.
struct Speedometer {
    since: Instant,
    from: u64,
    reading: Option<f64>,
}

impl Speedometer {
    fn new(generation: u64) -> Self {
        Self { since: Instant::now(), from: generation, reading: None }
    }

    fn note(&mut self, generation: u64) {
        let seconds = self.since.elapsed().as_secs_f64();
        if seconds > 0.5 {
            let reading = Some(generation.abs_diff(self.from) as f64 / seconds);
            *self = Self { reading, ..Self::new(generation) };
        }
    }
}

/// Where the world is going, and when it next moves.
pub struct Motion {
    playback: Playback,
    running: Option<Direction>,
    goal: Option<Goal>,
    stop_at: Option<u64>,
    next_step: Instant,
    speedometer: Speedometer,
    reporter: Reporter,
}

impl Motion {
    pub fn new(playback: Playback, generation: u64, reporter: Reporter) -> Self {
        Self {
            playback,
            running: None,
            goal: None,
            stop_at: playback.stop_after.map(|more| generation.saturating_add(more)),
            next_step: Instant::now(),
            speedometer: Speedometer::new(generation),
            reporter,
        }
    }

    pub fn running(&self) -> Option<Direction> {
        self.running
    }

    pub fn speed(&self) -> Option<f64> {
        self.running.and(self.speedometer.reading)
    }

    pub fn runs_forwards(&self) -> bool {
        self.running == Some(Direction::Forwards)
    }

    pub fn pauses_on_repeat(&self) -> bool {
        self.playback.pause_on_repeat && self.runs_forwards()
    }

    fn is_flat_out(&self) -> bool {
        self.playback.flat_out && self.runs_forwards()
    }

    pub fn has_goal(&self) -> bool {
        self.goal.is_some()
    }

    /// The generation that the world is going to, once its progress shows.
    pub fn shown_goal(&self) -> Option<u64> {
        self.goal.as_ref().filter(|goal| goal.shown.is_some()).map(|goal| goal.generation)
    }

    pub fn is_at_rest(&self) -> bool {
        self.running.is_none() && !self.has_goal()
    }

    pub fn is_hurrying(&self) -> bool {
        self.is_flat_out() || self.has_goal()
    }

    /// A short seek shows only where it arrives.
    pub fn hides_the_way(&self) -> bool {
        self.goal.as_ref().is_some_and(|goal| goal.shown.is_none())
    }

    /// Where the world is, or will be once it has arrived.
    fn destination(&self, history: &History) -> u64 {
        self.goal.as_ref().map_or(history.generation(), |goal| goal.generation)
    }

    fn set_goal(&mut self, generation: u64) {
        let new = || Goal {
            generation,
            since: Instant::now(),
            from: u64::MAX,
            forecast: Forecast::default(),
            shown: None,
        };
        let goal = self.goal.get_or_insert_with(new);
        (goal.generation, goal.forecast) = (generation, Forecast::default());
    }

    fn drop_goal(&mut self) {
        if self.goal.take().is_some_and(|goal| goal.shown.is_some()) {
            self.reporter.send(Report::Busy(None));
        }
    }

    /// Stays wherever the world now is.
    pub fn halt(&mut self) {
        self.running = None;
        self.drop_goal();
    }

    /// A new timeline counts "stop after" from its next run.
    pub fn forget_stop(&mut self) {
        self.stop_at = None;
    }

    /// A run may take any number of generations a frame, and a pause or an edit must not wait for them.
    pub fn cut_long_step_short(&mut self) {
        let is_long = |goal: &Goal| goal.since.elapsed() > 4 * SLICE;
        if self.runs_forwards() && self.goal.as_ref().is_some_and(is_long) {
            self.drop_goal();
        }
    }

    pub fn set_playback(&mut self, playback: Playback, history: &History) {
        if playback.stop_after != self.playback.stop_after {
            self.stop_at =
                playback.stop_after.map(|more| history.generation().saturating_add(more));
        }
        self.next_step = self.next_step.min(Instant::now() + playback.wait());
        self.playback = playback;
    }

    pub fn play(&mut self, direction: Option<Direction>, history: &History) {
        if direction.is_none() && !self.hides_the_way() {
            self.drop_goal();
        }
        let from = self.destination(history);
        if direction.is_some() && self.stop_at.is_none_or(|stop| stop < from) {
            self.stop_at = self.playback.stop_after.map(|more| from.saturating_add(more));
        }
        self.running = direction;
        self.next_step = Instant::now() + self.playback.wait().min(Duration::from_millis(100));
        self.speedometer = Speedometer::new(from);
    }

    pub fn seek(&mut self, generation: u64) {
        self.running = None;
        self.set_goal(generation);
    }

    pub fn step_once(&mut self, direction: Direction, history: &History) {
        self.running = None;
        self.step(direction, self.step_length(history), history);
    }

    fn step_length(&self, history: &History) -> u64 {
        self.playback.step(self.destination(history).saturating_sub(history.span().0))
    }

    /// Sets off for the generation that is `generations` away, or "stop after" if that is nearer.
    fn step(&mut self, direction: Direction, generations: u64, history: &History) {
        let from = self.destination(history);
        self.set_goal(match direction {
            // At the last generation that can be counted, travelling on is what reports it.
            Direction::Forwards => {
                let stop = self.stop_at.filter(|&stop| stop >= from).unwrap_or(u64::MAX);
                from.saturating_add(generations).min(stop)
            }
            Direction::Backwards => from.saturating_sub(generations).max(history.span().0),
        });
    }

    /// When a run next wants to move; `None` while it waits for the screen to catch up.
    pub fn next_move(&self, screen_is_behind: bool) -> Option<Instant> {
        let waiting = screen_is_behind && !self.is_flat_out();
        (self.running.is_some() && !waiting).then_some(self.next_step)
    }

    /// Moves the world for a slice of time, if a move is due, and says whether one was.
    pub fn advance(&mut self, history: &mut History, screen_is_behind: bool) -> bool {
        let now = Instant::now();
        let is_due = self.next_move(screen_is_behind).is_some_and(|due| due <= now);
        match self.running.filter(|_| is_due) {
            _ if self.has_goal() => self.approach_goal(history),
            Some(direction) if self.is_flat_out() => {
                let most = history.world().aligned(MOST_GENERATIONS_PER_SLICE);
                self.step(direction, most.max(self.step_length(history)), history);
                self.next_step = now + SLICE;
                self.approach_goal(history);
                self.drop_goal();
            }
            Some(direction) => {
                self.step(direction, self.step_length(history), history);
                // Counting from when the step was due keeps the delay from drifting; after a
                // stall, the run starts afresh and does not rush to catch up.
                let delay = self.playback.wait();
                let stalled = now - self.next_step > delay + Duration::from_millis(100);
                self.next_step = if stalled { now } else { self.next_step } + delay;
                self.approach_goal(history);
            }
            None => return false,
        }
        true
    }

    fn approach_goal(&mut self, history: &mut History) {
        let (target, deadline) = (self.destination(history), Instant::now() + SLICE);
        let outcome = history.travel(target, &mut || Instant::now() < deadline);
        let generation = history.generation();
        self.speedometer.note(generation);
        match outcome {
            Ok(false) => self.show_progress(generation),
            Ok(true) => self.arrive(history),
            Err(error) => {
                let reason = format!("Stopped at generation {}: {error}", grouped(generation));
                self.reporter.tell(if self.runs_forwards() {
                    News::Halted { generation, reason }
                } else {
                    News::Failed(reason)
                });
                self.halt();
            }
        }
    }

    fn arrive(&mut self, history: &History) {
        self.drop_goal();
        let is_backwards = self.running == Some(Direction::Backwards);
        if history.generation() == if is_backwards { history.span().0 } else { u64::MAX } {
            self.running = None;
        }
        if self.stop_at == Some(history.generation()) {
            (self.running, self.stop_at) = (None, None);
            self.reporter.tell(News::Stopped { generation: history.generation() });
        }
    }

    fn show_progress(&mut self, generation: u64) {
        let Some(goal) = &mut self.goal else {
            return;
        };
        goal.from = goal.from.min(generation);
        let time = goal.since.elapsed();
        if time <= PATIENCE {
            return;
        }
        let progress = goal.shown.get_or_insert_with(|| {
            let busy = Busy::new("Going to the generation");
            self.reporter.send(Report::Busy(Some(busy.clone())));
            busy.progress
        });
        let (done, total) = (generation - goal.from, goal.generation.saturating_sub(goal.from));
        let share = goal.forecast.share(time.as_secs_f64(), done, total);
        if progress.report((share * PARTS as f64) as u64, PARTS).is_err() {
            self.halt();
        }
    }
}
