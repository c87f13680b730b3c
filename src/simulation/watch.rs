//! Noticing that a running world has died or repeats, without slowing it.

use super::frame::Fate;
use super::protocol::Message;
use crate::analysis::{RepeatWatch, confirm_repeat, has_died};
use crate::channel::Sender;
use crate::history::History;
use crate::progress::Progress;

/// A look is a scan of the world, so this keeps looking to a few per cent of the work.
const SCANS_BETWEEN_LOOKS: u64 = 32;
/// A world that takes less work than this to scan is looked at whenever it has moved.
const SLIGHT_WORK: u64 = 1024;
/// More cells than this are not watched if they are also far apart: some rules would list them.
const MOST_SCATTERED: u64 = 1_000_000;

/// Where the world was when it was looked at.
#[derive(Clone, Copy)]
struct Sighting {
    node: usize,
    generation: u64,
    work: u64,
}

#[derive(Default)]
pub struct Watch {
    pub fate: Option<Fate>,
    /// Numbers the unbroken runs, so that an answer about an earlier one is not believed.
    run: u64,
    last: Option<Sighting>,
    repeats: RepeatWatch,
    confirming: Option<Progress>,
}

impl Watch {
    fn reset(&mut self) {
        let run = self.run + 1;
        *self = Self::default();
        self.run = run;
    }

    /// A suspicion is checked on a copy in another thread, which answers through `answers`.
    pub fn observe(&mut self, history: &History, answers: &Sender<Message>) {
        let world = history.world();
        let now = Sighting {
            node: history.current_node(),
            generation: world.generation(),
            work: world.work(),
        };
        match self.last {
            Some(last) if last.node != now.node || last.generation > now.generation => self.reset(),
            Some(last) => {
                let (work, scan) = (now.work.wrapping_sub(last.work), world.scan_work());
                let too_soon =
                    scan > SLIGHT_WORK && (1..SCANS_BETWEEN_LOOKS * scan).contains(&work);
                if last.generation == now.generation || too_soon {
                    return;
                }
            }
            None => {}
        }
        let has_run = self.last.replace(now).is_some();
        if self.fate.is_some() || self.confirming.is_some() {
            return;
        }
        if has_died(world) {
            self.fate = has_run.then_some(Fate::Died);
        } else if !world.is_vast(MOST_SCATTERED)
            && let Some(suspected) = self.repeats.observe(world)
        {
            let (world, answers, run) = (world.clone(), answers.clone(), self.run);
            let progress = self.confirming.insert(Progress::default()).clone();
            std::thread::spawn(move || {
                let period = confirm_repeat(&world, suspected, &progress)?;
                answers.send(Message::Repeats { run, period }).ok()
            });
        }
    }

    pub fn confirm(&mut self, run: u64, period: u64) {
        if run == self.run {
            self.fate = Some(Fate::Repeats(period));
        }
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        if let Some(confirming) = &self.confirming {
            confirming.cancel();
        }
    }
}
