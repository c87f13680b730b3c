//! Noticing that a running world has died or repeats, without slowing it.

use std::sync::mpsc::Sender;

use super::protocol::{Fate, Request};
use crate::analysis::{RepeatWatch, confirm_repeat};
use crate::history::History;
use crate::progress::Progress;

/// One look costs less than a visit a patch.
const WORK_BETWEEN_LOOKS: u64 = 32;
const SMALL_WORLD: u64 = 1024;

#[derive(Default)]
pub struct Watch {
    pub fate: Option<Fate>,
    /// Numbers the unbroken runs, so that an answer about an earlier one is not believed.
    run: u64,
    /// The history's current_mark and generation, and the world's work, at the last look.
    last: Option<(usize, u64, u64)>,
    repeats: RepeatWatch,
    confirming: Option<Progress>,
}

impl Watch {
    pub fn reset(&mut self) {
        if let Some(confirming) = &self.confirming {
            confirming.cancel();
        }
        *self = Self { run: self.run + 1, ..Self::default() };
    }

    /// A suspicion is checked on a copy in another thread, which answers through `answers`.
    pub fn observe(&mut self, history: &History, answers: &Sender<Request>) {
        let world = history.world();
        let now = (history.current_mark(), world.generation(), world.work());
        match self.last {
            Some(last) if last.0 != now.0 || last.1 > now.1 => self.reset(),
            Some(last) => {
                let (work, patches) = (now.2.wrapping_sub(last.2), world.scan_work());
                let too_soon =
                    patches > SMALL_WORLD && (1..WORK_BETWEEN_LOOKS * patches).contains(&work);
                if last.1 == now.1 || too_soon {
                    return;
                }
            }
            None => {}
        }
        let has_run = self.last.replace(now).is_some();
        if self.fate.is_some() || self.confirming.is_some() {
            return;
        }
        if world.bounds().is_none() && !world.rule().is_born(0) {
            self.fate = has_run.then_some(Fate::Died);
        } else if let Some(suspected) = self.repeats.observe(world) {
            let (world, answers, run) = (world.clone(), answers.clone(), self.run);
            let progress = self.confirming.insert(Progress::default()).clone();
            std::thread::spawn(move || {
                let period = confirm_repeat(&world, suspected, &progress)?;
                answers.send(Request::Repeats { run, period }).ok()
            });
        }
    }

    pub fn confirm(&mut self, run: u64, period: u64) {
        if run == self.run {
            self.fate = Some(Fate::Repeats(period));
        }
    }
}
