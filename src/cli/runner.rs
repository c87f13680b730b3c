//! Running the generations of `lichen run`, and writing `--stats` on the way.

use std::fmt;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::Path;

use super::failure::Failure;
use super::terminal::{is_standard_stream, output_failure};
use crate::formats::{FileError, write_atomically};
use crate::progress::Progress;
use crate::world::{Turnover, World, WorldError};

/// Why a run ended early. The world is whole, and can still be saved.
pub enum Stop {
    Interrupted,
    World(WorldError),
    ClosedPipe,
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Interrupted => f.write_str("the run was interrupted"),
            Self::World(error) => error.fmt(f),
            Self::ClosedPipe => f.write_str("the statistics are no longer being read"),
        }
    }
}

pub struct Runner<'a> {
    stats: Option<(&'a Path, &'a mut dyn Write)>,
    /// Kept up from the births and deaths, which is quicker than counting again.
    population: u64,
    done: u64,
    total: u64,
    progress: &'a Progress,
    stop: Option<Stop>,
}

impl Runner<'_> {
    /// Lends `work` a runner for `total` generations, and returns why it stopped if that was early.
    pub fn lend(
        world: &mut World,
        total: u64,
        stats_path: Option<&Path>,
        progress: &Progress,
        work: impl FnOnce(&mut Runner, &mut World) -> Result<(), Failure>,
    ) -> Result<Option<Stop>, Failure> {
        let run = |stats: Option<&mut dyn Write>| {
            let stats = stats_path.zip(stats.map(|sink| sink as &mut dyn Write));
            let mut runner = Runner { stats, population: 0, done: 0, total, progress, stop: None };
            if runner.stats.is_some() {
                runner.population = world.population();
                runner.record(|sink| writeln!(sink, "generation,population,births,deaths"))?;
                runner.record_row(world, Turnover { births: 0, deaths: 0 })?;
            }
            work(&mut runner, world)?;
            runner.record(|sink| sink.flush())?;
            Ok(runner.stop)
        };
        match stats_path {
            None => run(None),
            Some(path) if is_standard_stream(path) => run(Some(&mut BufWriter::new(io::stdout()))),
            Some(path) => write_atomically(path, |file| run(Some(file))),
        }
    }

    /// Runs `generations`, and returns whether they were all run.
    pub fn advance(&mut self, world: &mut World, generations: u64) -> Result<bool, Failure> {
        let goal = self.done + generations;
        while self.done < goal && self.stop.is_none() {
            if self.progress.report(self.done, self.total).is_err() {
                self.stop = Some(Stop::Interrupted);
            } else if self.stats.is_some() {
                match world.step_counting() {
                    Ok(turnover) => {
                        self.done += 1;
                        self.record_row(world, turnover)?;
                    }
                    Err(error) => self.stop = Some(Stop::World(error)),
                }
            } else {
                let keep_going = |done| self.progress.report(self.done + done, self.total).is_ok();
                match world.step_with(goal - self.done, keep_going) {
                    Ok(done) => self.done += done,
                    Err(error) => self.stop = Some(Stop::World(error)),
                }
            }
        }
        Ok(self.done == goal)
    }

    fn record_row(&mut self, world: &World, turnover: Turnover) -> Result<(), Failure> {
        let Turnover { births, deaths } = turnover;
        self.population = self.population + births - deaths;
        let (generation, population) = (world.generation(), self.population);
        self.record(|sink| writeln!(sink, "{generation},{population},{births},{deaths}"))
    }

    fn record(
        &mut self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Failure> {
        let Some((path, sink)) = &mut self.stats else {
            return Ok(());
        };
        match write(*sink) {
            Ok(()) => Ok(()),
            Err(error) if !is_standard_stream(path) => Err(FileError::saving(path, error).into()),
            Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(output_failure(&error)),
            Err(_) => {
                if self.done < self.total {
                    self.stop.get_or_insert(Stop::ClosedPipe);
                }
                Ok(())
            }
        }
    }
}
