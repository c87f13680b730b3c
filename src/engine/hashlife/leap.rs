//! Running forwards, in leaps that are as long as the memory allows.

use super::ages::Reading;
use super::era::Event;
use super::forest::{Merge, Root};
use super::kernel::Span;
use super::meter::{Halt, Meter};
use super::state::{Gait, State};
use super::stepper::Stepper;
use crate::engine::extent::Extent;
use crate::engine::grid::States;
use crate::engine::memory::Limit;
use crate::engine::turnover::Turnover;

impl Stepper {
    /// The first span of a way `generations` long, of at most this power. The short ones come first,
    /// while a pattern is smallest.
    pub fn next_span(&self, generations: u64, is_odd: bool, power: usize) -> Span {
        let generations = if self.rule.strobes() { (generations & !1).max(1) } else { generations };
        let power = power.min(generations.trailing_zeros() as usize).min(Span::HIGHEST_POWER);
        Span { power: if is_odd { 0 } else { power }, is_odd }
    }
}

impl State {
    /// One leap from the generation `from`, on a way that is `left` long, and no longer itself than
    /// `most`. Gives its length, which is 0 if it was stopped.
    pub fn leap(
        &mut self,
        from: u64,
        left: u64,
        most: u64,
        meter: &mut Meter,
    ) -> Result<u64, Limit> {
        let (last, limit) = (self.eras.len() - 1, self.limit());
        let is_odd = from % 2 == 1 && self.rule().strobes();
        loop {
            self.allow(last, limit, meter);
            let power = self.gait.power.min(most.ilog2() as usize);
            let era = self.present_mut();
            let (start, span) = (era.root, era.stepper.next_span(left, is_odd, power));
            let obstacle = match era.stepper.advance(start, span, meter) {
                Ok(end) if !self.is_in_reach(end) => Limit::Space,
                Ok(end) => {
                    self.land(Event::Run { start, generations: span.generations(), is_odd }, end);
                    return Ok(span.generations());
                }
                Err(Halt::Stopped) => return Ok(0),
                Err(Halt::Full) => Limit::Memory,
            };
            let Gait { bytes_before, has_collected, .. } = self.gait;
            let was_last_try = span.power == 0 && (obstacle == Limit::Space || has_collected);
            if obstacle == Limit::Space || has_collected || bytes_before < limit / 2 {
                self.gait.power = span.power.saturating_sub(1);
            }
            if obstacle == Limit::Memory {
                self.make_room();
            }
            if was_last_try {
                self.gait.has_collected = false;
                return Err(obstacle);
            }
        }
    }

    fn is_in_reach(&self, root: Root) -> bool {
        let bounds = || self.present().stepper.forest.bounds(root);
        root.level < Root::HIGHEST_LEVEL
            || bounds().is_none_or(|bounds| Extent::REACH.encloses(bounds))
    }

    fn land(&mut self, run: Event, end: Root) {
        let generations = run.generations();
        self.age_bound += generations;
        let era = self.present_mut();
        era.events.push(run);
        era.thin();
        self.set_root(end);

        let (bytes, limit) = (self.bytes(), self.limit());
        let taken = bytes.saturating_sub(self.gait.bytes_before);
        let grows = generations >> self.gait.power != 0 && taken < limit / 4;
        let power = (self.gait.power + usize::from(grows)).min(Span::HIGHEST_POWER);
        // A leap that the memory cuts short is wasted, and the next is likely to take as much.
        if bytes.saturating_add(taken) > limit {
            self.make_room();
        }
        self.gait = Gait { power, bytes_before: self.bytes(), has_collected: false };
    }

    pub fn make_room(&mut self) {
        self.collect();
        if self.bytes() > self.limit() / 4 {
            // Where a run began says all that happened in it.
            self.reading = Reading::default();
            self.eras.iter_mut().for_each(|era| era.join_runs(|_, _, _| true));
            self.collect();
        }
    }

    /// That of the leap that has just been made, which was of one generation from these cells.
    pub fn turnover_since_held(&mut self) -> Turnover {
        let (live, era) = (self.live(), self.present_mut());
        let (forest, before) =
            (&mut era.stepper.forest, std::mem::replace(&mut era.held, Root::EMPTY));
        let [before, after] = [before, era.root].map(|root| forest.only(root, live));
        let [births, deaths] = [(after, before), (before, after)].map(|(these, those)| {
            let only = Meter::unlimited(|meter| forest.merged(Merge::Without, these, those, meter));
            forest.census(only, States::OCCUPIED).cells
        });
        Turnover { births, deaths }
    }
}
