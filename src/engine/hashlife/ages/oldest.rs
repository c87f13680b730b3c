//! The highest age.

use super::look_back::Next;
use super::unit::Cells;
use crate::engine::extent::Extent;
use crate::engine::grid::States;
use crate::engine::hashlife::era::Event;
use crate::engine::hashlife::forest::{Import, Merge, Root, mask_of};
use crate::engine::hashlife::meter::{Halt, Meter};
use crate::engine::hashlife::state::State;

impl State {
    /// Narrows a mask of the live cells, event by event, to those that have been steady, and halves
    /// the run in which the last of them began.
    pub fn oldest(&mut self, meter: &mut Meter) -> Result<u64, Halt> {
        let (live, mut holder) = (mask_of(self.live()), self.eras.len() - 1);
        let (forest, root) = self.tree();
        let candidates = forest.mapped(root, &live);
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
                    oldest =
                        stored.fold(oldest, |oldest, (_, stored)| oldest.max(age - 1 + stored));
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
