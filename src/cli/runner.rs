//! Running the generations of `lichen run`, and counting for `--stats` on the way.

use std::fmt;

use super::failure::{Failure, with_hint};
use super::stats::Stats;
use super::terminal;
use crate::progress::Progress;
use crate::world::{TurnoverCounter, World, WorldError};

/// The most rows written between looks at whether to stop.
const ROWS_AT_ONCE: u64 = 4096;

/// Why a run ended early. The world is whole, and can still be saved.
pub enum Stop {
    Interrupted,
    World(WorldError),
    ClosedPipe,
    /// The statistics have failed, and nothing else was asked for.
    NoOutput,
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Interrupted => f.write_str("the run was interrupted"),
            Self::World(error) => f.write_str(&with_hint(error)),
            Self::ClosedPipe => f.write_str("the statistics are no longer being read"),
            Self::NoOutput => f.write_str("the statistics could not be written"),
        }
    }
}

/// How a run ended.
#[derive(Default)]
pub struct Ending {
    pub stop: Option<Stop>,
    pub stats_failure: Option<Failure>,
}

pub struct Runner<'a> {
    stats: Option<Stats<'a>>,
    counter: TurnoverCounter,
    has_other_output: bool,
    done: u64,
    total: u64,
    progress: &'a Progress,
    ending: Ending,
}

impl<'a> Runner<'a> {
    /// A runner for `total` generations. If `has_other_output`, it outlives its statistics.
    pub fn new(
        total: u64,
        stats: Result<Option<Stats<'a>>, Failure>,
        has_other_output: bool,
        progress: &'a Progress,
    ) -> Self {
        let (counter, ending) = (TurnoverCounter::default(), Ending::default());
        let mut runner =
            Self { stats: None, counter, has_other_output, done: 0, total, progress, ending };
        match stats {
            Ok(stats) => runner.stats = stats,
            Err(failure) => runner.lose_stats(failure),
        }
        runner
    }

    /// Runs `generations`, and returns whether they were all run.
    pub fn advance(&mut self, world: &mut World, generations: u64) -> bool {
        let goal = self.done + generations;
        while self.done < goal && self.ending.stop.is_none() {
            if self.progress.report(self.done, self.total).is_err() {
                self.ending.stop = Some(Stop::Interrupted);
            } else if let Err(error) = self.step(world, goal - self.done) {
                self.ending.stop = Some(Stop::World(error));
            }
        }
        self.done == goal
    }

    /// Runs whatever is left, and completes the statistics.
    pub fn finish(mut self, world: &mut World) -> Ending {
        self.advance(world, self.total - self.done);
        if let Some(Err(failure)) = self.stats.map(Stats::finish) {
            self.ending.stats_failure = Some(failure);
        }
        self.ending
    }

    /// Runs some generations, and no more than `most`.
    fn step(&mut self, world: &mut World, most: u64) -> Result<(), WorldError> {
        let Some(stats) = &mut self.stats else {
            let keep_going = |done| self.progress.report(self.done + done, self.total).is_ok();
            self.done += world.step_with(most, keep_going)?;
            return Ok(());
        };
        let done = world.step_counting(&mut self.counter, most.min(ROWS_AT_ONCE))?;
        self.done += done;
        let written =
            self.counter.turnovers().take(done as usize).try_for_each(|row| stats.record(row));
        if let Err(failure) = written {
            self.lose_stats(failure);
        }
        Ok(())
    }

    fn lose_stats(&mut self, failure: Failure) {
        self.stats = None;
        if self.done < self.total && self.progress.check().is_ok() {
            if matches!(failure, Failure::ClosedPipe) {
                self.ending.stop = Some(Stop::ClosedPipe);
            } else if self.has_other_output {
                terminal::say("note: The statistics cannot be written; the run goes on.");
            } else {
                self.ending.stop = Some(Stop::NoOutput);
            }
        }
        self.ending.stats_failure = Some(failure);
    }
}
