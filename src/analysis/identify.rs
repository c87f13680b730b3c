//! Runs a copy of a world in ever longer rounds, until it dies, settles or grows steadily.

use super::collisions::stay_apart;
use super::decomposition::Decomposition;
use super::error::Result;
use super::growth::growth;
use super::identity::{Identity, Kind};
use super::repeat::{RepeatWatch, confirm_repeat};
use super::settle_time::SettleTime;
use super::trend::{MIN_SAMPLES, Slope, Trend};
use super::workspace::{STRIDE, advance};
use crate::progress::Progress;
use crate::world::{Edges, World};

/// Enough for every well-known methuselah.
pub const DEFAULT_MAX_GENERATIONS: u64 = 100_000;

const MAX_SAMPLES: u64 = 1 << 16;
/// The longest period looked for in a world whose population shows none.
const LAST_RESORT_SPAN: u64 = 512;
/// An explosion would take hours to reach the limit, so the run ends once the population is past
/// both this number and `RUNAWAY_FACTOR` times its first.
const RUNAWAY_POPULATION: u64 = 200_000;
const RUNAWAY_FACTOR: u64 = 16;
/// Growth is believed only once a slow ship has had time to cross the pattern and spoil it.
const GENERATIONS_TO_CROSS_A_CELL: u64 = 16;

/// Finds out what a world is, or what becomes of it within `max_generations`.
pub fn identify(world: &World, max_generations: u64, progress: &Progress) -> Result<Identity> {
    let watch = RepeatWatch::default();
    let search = Search { start: world, now: world.clone(), watch, max_generations, progress };
    let (end, reached) = search.finish()?;
    let settle_time = SettleTime { start: world, reached, progress };
    let identity = match end {
        End::Death => settle_time.death()?,
        End::Cycle { period } => settle_time.cycle(period)?,
        End::Objects { decomposition, exact_period } => {
            SettleTime { reached: decomposition.generation, ..settle_time }
                .objects(&decomposition, exact_period)?
        }
        End::Open(identity) => identity,
    };
    // A round looks ahead, and may have seen past the limit.
    let wait = identity.settles_at.map_or(0, |end| end - world.generation());
    Ok(if wait <= max_generations { identity } else { undecided(max_generations) })
}

fn undecided(limit: u64) -> Identity {
    unknown(format!("it has not died, settled or grown steadily in {limit} generations"))
}

fn unknown(evidence: String) -> Identity {
    Identity { evidence, ..Identity::new(Kind::Unknown) }
}

/// What a search came to.
enum End {
    Death,
    Cycle {
        period: u64,
    },
    Objects {
        decomposition: Decomposition,
        exact_period: Option<u64>,
    },
    /// It has no end in sight.
    Open(Identity),
}

struct Search<'a> {
    start: &'a World,
    now: World,
    watch: RepeatWatch,
    max_generations: u64,
    progress: &'a Progress,
}

impl Search<'_> {
    fn elapsed(&self) -> u64 {
        self.now.generation() - self.start.generation()
    }

    /// Also returns the generation reached.
    fn finish(mut self) -> Result<(End, u64)> {
        let runaway = RUNAWAY_POPULATION.max(self.start.population() * RUNAWAY_FACTOR);
        loop {
            let is_last = self.elapsed() >= self.max_generations;
            let end = self.examine(is_last)?;
            let (population, generation) = (self.now.population(), self.now.generation());
            let end = match end {
                Some(end) => end,
                None if is_last => End::Open(undecided(self.max_generations)),
                None if self.now.edges() == Edges::Plane && population > runaway => {
                    End::Open(unknown(format!(
                        "it has spread to {population} cells by generation {generation}, \
                         with no period in sight"
                    )))
                }
                None => {
                    self.skip()?;
                    continue;
                }
            };
            return Ok((end, generation));
        }
    }

    /// Runs on unwatched, which is several times faster than sampling.
    fn skip(&mut self) -> Result<()> {
        let (elapsed, limit) = (self.elapsed(), self.max_generations);
        let generations = (elapsed / 4).min(limit.saturating_sub(elapsed));
        self.now.step_with(generations.next_multiple_of(STRIDE), |done| {
            self.progress.report(elapsed + done, limit).is_ok()
        })?;
        Ok(self.progress.check()?)
    }

    /// Watches the world for a while, and follows up whatever it seems to be doing.
    fn examine(&mut self, is_last: bool) -> Result<Option<End>> {
        let extent_before = extent(&self.now);
        let (populations, period) = self.sample()?;
        if self.now.population() == 0 && !self.now.rule().is_born(0) {
            return Ok(Some(End::Death));
        }
        let trend = Trend::of(&populations);
        if let Some(trend) = trend.filter(|trend| trend.slope != Slope::Level)
            && self.start.edges() == Edges::Plane
            && extent(&self.now) > extent_before
            && (is_last || self.elapsed() / GENERATIONS_TO_CROSS_A_CELL >= extent(self.start))
            && let Some(identity) = growth(&self.now, trend, self.progress)?
        {
            return Ok(Some(End::Open(identity)));
        }

        let level = trend.filter(|trend| trend.slope == Slope::Level);
        let level_period = level.map(|trend| trend.period * STRIDE);
        let spans = [level_period, period, is_last.then_some(LAST_RESORT_SPAN)];
        for span in spans.into_iter().flatten() {
            if let Some(decomposition) = Decomposition::of(&self.now, span, self.progress)?
                && (stay_apart(&decomposition, self.progress)?
                    || self.holds_for_a_lap(&decomposition, period)?)
            {
                return Ok(Some(End::Objects { decomposition, exact_period: period }));
            }
        }
        Ok(period.map(|period| End::Cycle { period }))
    }

    /// In a world that repeats, a ship may be lapping a torus untouched, or may be only a part of
    /// an oscillator, on its way between two reflectors.
    fn holds_for_a_lap(&self, decomposition: &Decomposition, period: Option<u64>) -> Result<bool> {
        let Some(period) = period else {
            return Ok(false);
        };
        let mut later = self.now.clone();
        for _ in 0..period.div_ceil(STRIDE) {
            advance(&mut later, STRIDE, self.progress)?;
            if !decomposition.describes(&later) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The population at each stride, and the exact period if the world turns out to repeat.
    fn sample(&mut self) -> Result<(Vec<u64>, Option<u64>)> {
        let samples = (self.elapsed() / 4 / STRIDE).clamp(MIN_SAMPLES, MAX_SAMPLES);
        let mut populations = Vec::new();
        for _ in 0..samples {
            let population = self.now.population();
            populations.push(population);
            // A busy world seldom has the same population twice, which saves its fingerprint.
            if population == populations[0]
                && let Some(gap) = self.watch.observe(&self.now)
                && let Some(period) = confirm_repeat(&self.now, gap, self.progress)
            {
                return Ok((populations, Some(period)));
            }
            self.now.step(STRIDE)?;
            self.progress.report(self.elapsed(), self.max_generations)?;
        }
        Ok((populations, None))
    }
}

/// Width plus height.
fn extent(world: &World) -> u64 {
    world.bounds().map_or(0, |bounds| bounds.width + bounds.height)
}
