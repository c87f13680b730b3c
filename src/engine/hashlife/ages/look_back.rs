//! Going through the past from its end, within the memory budget.

use crate::engine::hashlife::era::Event;
use crate::engine::hashlife::forest::Root;
use crate::engine::hashlife::meter::{Halt, Meter};
use crate::engine::hashlife::state::State;

/// What a question wants after an event.
pub enum Next {
    Earlier,
    /// The same run again, in two parts.
    Halves,
    /// The same event again, after a collection: the memory is full, but it was getting on.
    Again,
    Nothing,
}

/// Given the era and the event, which if it is a run has a span. If it halts it is asked again, so
/// it must not have changed its answer.
pub type Visit<'a> = dyn FnMut(&mut State, usize, &Event, &mut Meter) -> Result<Next, Halt> + 'a;

impl State {
    /// Visits the events, newest first. It fails only if it is stopped: a question has to be
    /// answered, so it passes the budget once nothing smaller is left to try.
    pub(super) fn look_back(&mut self, meter: &mut Meter, visit: &mut Visit) -> Result<(), Halt> {
        let mut limit = self.limit();
        for era in (0..self.eras.len()).rev() {
            let mut end = self.eras[era].events.len();
            while let Some(index) = end.checked_sub(1) {
                let event = self.eras[era].events[index].clone();
                self.allow(era, limit, meter);
                let is_irregular = event.generations() > 0 && event.span().is_none();
                let next =
                    if is_irregular { Ok(Next::Halves) } else { visit(self, era, &event, meter) };
                match next {
                    Ok(Next::Earlier) => end = index,
                    Ok(Next::Again) => self.collect(),
                    Ok(Next::Nothing) => return Ok(()),
                    Ok(Next::Halves) => end += self.halve(era, index, &mut limit, meter)?,
                    Err(Halt::Stopped) => return Err(Halt::Stopped),
                    Err(Halt::Full) => {
                        self.collect();
                        limit = limit.max(2 * self.bytes());
                        if event.generations() > 1 {
                            end += self.halve(era, index, &mut limit, meter)?;
                        } else {
                            limit = limit.saturating_add(limit / 4);
                        }
                    }
                }
            }
        }
        Ok(())
    }

    /// Parts a run of several generations in two, the later a power of two long, as leaps come. Gives how
    /// many events it has added. If it is stopped, they part wherever it had got to.
    fn halve(
        &mut self,
        era: usize,
        index: usize,
        limit: &mut u64,
        meter: &mut Meter,
    ) -> Result<usize, Halt> {
        let Event::Run { generations, is_odd, .. } = self.eras[era].events[index] else {
            return Ok(0);
        };
        let wanted = if is_odd { 1 } else { generations - (1 << (generations - 1).ilog2()) };
        let (mut done, mut power) = (0, usize::MAX);
        while done < wanted {
            self.allow(era, *limit, meter);
            let (events, stepper) = (&self.eras[era].events, &self.eras[era].stepper);
            let start = events[index + usize::from(done > 0)].root();
            let is_odd = |done: u64| stepper.rule.strobes() && is_odd != (done % 2 == 1);
            let span = stepper.next_span(wanted - done, is_odd(done), power);
            let is_odd = is_odd(done + span.generations());
            match self.eras[era].stepper.advance(start, span, meter) {
                Ok(start) => {
                    // Only a file that lies about its past leads out of space.
                    let start = if start.level > Root::HIGHEST_LEVEL { Root::EMPTY } else { start };
                    let events = &mut self.eras[era].events;
                    let replaced = index + 1..index + 1 + usize::from(done > 0);
                    (done, power) = (done + span.generations(), power.saturating_add(1));
                    let later = Event::Run { start, generations: generations - done, is_odd };
                    events.splice(replaced, [later]);
                    if let Event::Run { generations, .. } = &mut events[index] {
                        *generations = done;
                    }
                }
                Err(Halt::Stopped) => return Err(Halt::Stopped),
                Err(Halt::Full) => {
                    self.collect();
                    power = span.power.saturating_sub(1);
                    let more = if span.power == 0 { *limit / 4 } else { 0 };
                    *limit = limit.saturating_add(more).max(2 * self.bytes());
                }
            }
        }
        Ok(1)
    }
}
