//! Runs a copy of a world in ever longer rounds, until it dies, settles or grows steadily.

use super::budgeted::BudgetedVec;
use super::collisions::stay_apart;
use super::decomposition::Decomposition;
use super::error::{Result, if_room, refuse_if_vast};
use super::growth::growth;
use super::identity::{Identity, Kind, Omitted};
use super::orbit::Orbit;
use super::repeat::{RepeatWatch, least_period};
use super::settle_time::SettleTime;
use super::space::{Space, has_died};
use super::trend::{MIN_SAMPLES, Slope, Trend};
use super::workspace::{Claim, Workspace};
use super::world_copy::{STRIDE, WorldCopy};
use crate::progress::Progress;
use crate::world::World;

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

/// Finds out what a world is, or what becomes of it within `max_generations`. The world and all
/// that is made from it keep within its memory budget.
pub fn identify(world: &World, max_generations: u64, progress: &Progress) -> Result<Identity> {
    refuse_if_vast(world)?;
    identify_in(world, max_generations, &Workspace::new(world, progress))
}

pub fn identify_in(world: &World, max_generations: u64, workspace: &Workspace) -> Result<Identity> {
    let plain = WorldCopy::without_layer(world, workspace)?;
    let world = plain.as_deref().unwrap_or(world);
    let (end, reached) = Search::new(world, max_generations, workspace)?.finish()?;
    let settle_time = SettleTime { start: world, reached, workspace };
    let identity = match end {
        End::Death => settle_time.death()?,
        End::Cycle { period, omitted } => Identity { omitted, ..settle_time.cycle(period)? },
        End::Objects { decomposition, exact_period } => {
            let of_objects = SettleTime { reached: decomposition.generation, ..settle_time };
            let identity = if_room(of_objects.objects(&decomposition, exact_period))?;
            drop(decomposition);
            match (identity, exact_period) {
                (Some(identity), _) => identity,
                (None, Some(period)) => {
                    Identity { omitted: Some(Omitted::Objects), ..settle_time.cycle(period)? }
                }
                (None, None) => return Err(workspace.out_of_memory()),
            }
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
        omitted: Option<Omitted>,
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
    now: WorldCopy,
    watch: RepeatWatch,
    watch_memory: Claim,
    max_generations: u64,
    workspace: &'a Workspace,
}

impl<'a> Search<'a> {
    fn new(start: &'a World, max_generations: u64, workspace: &'a Workspace) -> Result<Self> {
        let now = WorldCopy::of(start, workspace)?;
        let (watch, watch_memory) = (RepeatWatch::default(), workspace.claim());
        Ok(Self { start, now, watch, watch_memory, max_generations, workspace })
    }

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
                None if !Space::of(self.start).is_finite() && population > runaway => {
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
        self.now.advance_with(generations.next_multiple_of(STRIDE), |done| {
            // The step itself notices a cancel.
            let _ = self.workspace.progress().report(elapsed + done, limit);
        })
    }

    /// Watches the world for a while, and follows up whatever it seems to be doing.
    fn examine(&mut self, is_last: bool) -> Result<Option<End>> {
        let extent_before = extent(&self.now);
        let (populations, period) = self.sample()?;
        if has_died(&self.now) {
            return Ok(Some(End::Death));
        }
        let trend = Trend::of(&populations, self.workspace)?;
        if let Some(trend) = trend.filter(|trend| trend.slope != Slope::Level)
            && self.has_room_to_grow(extent_before, is_last)
            && let Some(identity) = growth(&self.now, trend, self.workspace)?
        {
            return Ok(Some(End::Open(identity)));
        }

        let level = trend.filter(|trend| trend.slope == Slope::Level);
        let level_period = level.map(|trend| trend.period * STRIDE);
        // A repeat cuts the samples short, and a ship's lap is far longer than its own period.
        let short_span = period.filter(|&period| period > LAST_RESORT_SPAN).map(|_| STRIDE);
        let spans = [level_period.or(short_span), period, is_last.then_some(LAST_RESORT_SPAN)];
        let mut omitted = (!Space::of(self.start).is_inert()).then_some(Omitted::Background);
        for span in spans.into_iter().flatten() {
            match if_room(self.lasting_objects(span, period))? {
                Some(Some(decomposition)) => {
                    return Ok(Some(End::Objects { decomposition, exact_period: period }));
                }
                Some(None) => {}
                None => omitted = Some(Omitted::Objects),
            }
        }
        match period {
            Some(period) => Ok(Some(End::Cycle { period, omitted })),
            // It may well have settled, so "unknown" would say more than was seen.
            None if is_last && omitted == Some(Omitted::Objects) => {
                Err(self.workspace.out_of_memory())
            }
            None => Ok(None),
        }
    }

    /// Whether it has spread along an endless side, with nothing in its way.
    fn has_room_to_grow(&self, before: [u64; 2], is_last: bool) -> bool {
        let (sides, now) = (Space::of(self.start).sides(), extent(&self.now));
        let crossed = self.elapsed() / GENERATIONS_TO_CROSS_A_CELL;
        let endless =
            |extent: [u64; 2]| (0..2).filter(move |&i| sides[i].is_none()).map(move |i| extent[i]);
        // What spreads across a strip or a tube has yet to reach the wall, or itself.
        let is_clear =
            |i: usize| sides[i].is_none_or(|side| now[i] <= before[i] || crossed >= side.into());
        endless(now).sum::<u64>() > endless(before).sum()
            && (0..2).all(is_clear)
            && (is_last || crossed >= extent(self.start).iter().sum())
    }

    /// The world as objects that never meet, if it is that.
    fn lasting_objects(&self, span: u64, period: Option<u64>) -> Result<Option<Decomposition>> {
        let objects = Decomposition::of(&self.now, span, self.workspace)?;
        // A world that is about to die is left for the next round.
        let Some(objects) = objects.filter(|found| found.orbits.iter().any(Orbit::has_live_cells))
        else {
            return Ok(None);
        };
        let lasts =
            stay_apart(&objects, self.workspace)? || self.holds_for_a_lap(&objects, period)?;
        Ok(lasts.then_some(objects))
    }

    /// In a world that repeats, a ship may be lapping it untouched, or may be only a part of
    /// an oscillator, on its way between two reflectors.
    fn holds_for_a_lap(&self, decomposition: &Decomposition, period: Option<u64>) -> Result<bool> {
        let Some(period) = period else {
            return Ok(false);
        };
        let mut later = WorldCopy::of(&self.now, self.workspace)?;
        // A twisted seam can disturb a ship for just a moment.
        let stride = if decomposition.space.is_twisted() { 1 } else { STRIDE };
        for _ in 0..period.div_ceil(stride) {
            later.advance(stride)?;
            if !decomposition.describes(&later, self.workspace)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The population at each stride, and the exact period if the world turns out to repeat.
    fn sample(&mut self) -> Result<(BudgetedVec<u64>, Option<u64>)> {
        let samples = (self.elapsed() / 4 / STRIDE).clamp(MIN_SAMPLES, MAX_SAMPLES);
        let mut populations = BudgetedVec::new(self.workspace);
        for _ in 0..samples {
            let population = self.now.population();
            populations.push(population)?;
            // A busy world seldom has the same population twice, which saves its fingerprint.
            if population == populations[0]
                && let Some(gap) = self.watch.observe_within(&self.now, &mut self.watch_memory)
                && let Some(period) = least_period(&self.now, gap, self.workspace)?
            {
                return Ok((populations, Some(period)));
            }
            self.now.advance(STRIDE)?;
            self.workspace.progress().report(self.elapsed(), self.max_generations)?;
        }
        Ok((populations, None))
    }
}

/// Width and height.
fn extent(world: &World) -> [u64; 2] {
    world.bounds().map_or([0; 2], |bounds| [bounds.width, bounds.height])
}
