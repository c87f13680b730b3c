//! The highest age.

use super::look_back::Next;
use super::unit::Cells;
use crate::engine::bits::ones;
use crate::engine::extent::Extent;
use crate::engine::grid::States;
use crate::engine::hashlife::era::Event;
use crate::engine::hashlife::forest::{Import, Merge, Root, mask_of};
use crate::engine::hashlife::meter::{Halt, Meter};
use crate::engine::hashlife::state::State;
use crate::engine::hashlife::stretches::Stretches;
use crate::engine::summary::KnownAge;

impl State {
    pub fn oldest(&mut self, meter: &mut Meter) -> Result<u64, Halt> {
        if self.finds_witness(meter)? { Ok(self.age_bound) } else { self.oldest_of_all(meter) }
    }

    /// Tries a few of the cells that were oldest when the past began, as most patterns have one that
    /// never changes, and none can be older than that.
    fn finds_witness(&mut self, meter: &mut Meter) -> Result<bool, Halt> {
        const MOST_LISTED: usize = 1 << 16;
        const MOST_LOOKED_AT: usize = 1024;
        const MOST_TRIED: usize = 48;
        let first = &self.eras[0];
        let places: Vec<_> = match &first.events[..] {
            [Event::Edit { ages, .. }, ..] if !ages.is_empty() => {
                let eldest = ages.cells().filter(|&(_, _, age)| age == ages.bound());
                eldest.map(|(x, y, _)| (x, y)).take(MOST_LISTED).collect()
            }
            [_, Event::Run { start, .. }, ..] => {
                let stretches =
                    Stretches::new(first.stepper.forest.extracted(*start), States::OCCUPIED);
                let cells = stretches
                    .flat_map(|(x, y, bits, _)| ones(bits).map(move |bit| (x + bit as i64, y)));
                cells.take(MOST_LISTED).collect()
            }
            _ => Vec::new(),
        };
        let mut tried = 0;
        for turn in 0..places.len().min(MOST_LOOKED_AT) {
            // Neighbours share their fate, so it goes by a prime stride.
            let (x, y) = places[turn * 104_729 % places.len()];
            match self.age(x, y, meter) {
                KnownAge::AtLeast(_) => return Err(Halt::Stopped),
                KnownAge::Exactly(age) if age == self.age_bound => return Ok(true),
                // Only a long search counts.
                KnownAge::Exactly(age) => tried += usize::from(age > 256),
            }
            if tried == MOST_TRIED {
                break;
            }
        }
        Ok(false)
    }

    /// Narrows a mask of the live cells, event by event, to those that have been steady, and halves
    /// the run in which the last of them began.
    fn oldest_of_all(&mut self, meter: &mut Meter) -> Result<u64, Halt> {
        let (live, mut holder) = (self.live(), self.eras.len() - 1);
        let (forest, root) = self.tree();
        let candidates = forest.only(root, live);
        if candidates.is_empty() {
            return Ok(0);
        }
        self.eras[holder].held = candidates;
        let (mut age, mut oldest) = (1, 1);
        let outcome = self.look_back(meter, &mut |state, era, event, meter| {
            if era != holder {
                let (older, newer) = state.eras.split_at_mut(holder);
                let held = std::mem::replace(&mut newer[0].held, Root::EMPTY);
                let mask = mask_of(States::OCCUPIED);
                let mut import = Import::mapping(&newer[0].stepper.forest, &mask);
                older[era].held = import.root(&mut older[era].stepper.forest, held);
                holder = era;
            }
            let era = &mut state.eras[era];
            let (held, stepper) = (era.held, &mut era.stepper);
            let steady = match event.span() {
                Some(span) => stepper.steady_tree(event.root(), span, meter)?,
                None => event.root(),
            };
            let left = stepper.forest.merged(Merge::Within, held, steady, meter)?;
            if let Event::Edit { ages, .. } = event {
                for (place, unit) in ages.units_in(Extent::ALL) {
                    let cells = Cells::of_tree(&stepper.forest, held, place, States::OCCUPIED);
                    let stored = unit.iter().filter(|&(cell, _)| cells.has(cell));
                    oldest = stored.fold(oldest, |oldest, (_, stored)| {
                        oldest.max(stored.saturating_add(age - 1))
                    });
                }
            }
            if left.is_empty() {
                return Ok(if event.generations() > 1 { Next::Halves } else { Next::Nothing });
            }
            (era.held, age) = (left, age + event.generations());
            Ok(Next::Earlier)
        });
        self.eras[holder].held = Root::EMPTY;
        outcome.map(|()| oldest.max(age))
    }
}
