//! What the world would come to with the stamp in it, worked out on a thread and a copy.

use std::sync::Arc;
use std::time::Duration;

use crate::analysis::{AnalysisError, identify};
use crate::channel::{Receiver, Sender, channel};
use crate::cores;
use crate::history::{Edit, Revision};
use crate::progress::Progress;
use crate::simulation::{Simulation, Wake};
use crate::world::{Blend, Pattern, Rect, Tuning, World};

/// With more cells, an answer would come long after the pointer had gone.
const MOST_CELLS: u128 = 100_000;
const MOST_GENERATIONS: u64 = 20_000;
/// A pointer that moves on sooner than this was only passing.
const REST: Duration = Duration::from_millis(25);

/// A stamp over its place.
#[derive(Clone)]
pub struct Held {
    pub pattern: Pattern,
    pub block: Rect,
    pub blend: Blend,
}

impl Held {
    pub fn edit(&self) -> Edit {
        let Self { pattern, block: Rect { x, y, .. }, blend } = self.clone();
        Edit::Place { pattern, x, y, blend }
    }

    fn is(&self, other: &Self) -> bool {
        std::ptr::eq(self.pattern.world(), other.pattern.world())
            && (self.block, self.blend) == (other.block, other.blend)
    }
}

pub struct Forecast {
    pub phrase: String,
    /// What would be left, and where.
    pub remains: (Pattern, Rect),
}

struct Question {
    edit: Edit,
    progress: Progress,
    answer: Sender<Forecast>,
}

/// Serves one generation of one timeline. Its thread ends when it is dropped.
pub struct Forecaster {
    moment: (Revision, u64),
    questions: Sender<Question>,
    asked: Option<(Held, Progress, Receiver<Forecast>)>,
    pub forecast: Option<Forecast>,
}

impl Forecaster {
    /// Keeps one in `slot` that is working on what is `held`, while the world is paused.
    pub fn update(
        slot: &mut Option<Self>,
        held: Option<Held>,
        simulation: &Simulation,
        wake: &Wake,
    ) {
        let frame = simulation.frame();
        let moment = (frame.revision.clone(), frame.generation);
        let is_still = !frame.is_moving() && !simulation.is_behind();
        slot.take_if(|old| !is_still || old.moment != moment);
        let is_small = |held: &Held| frame.scene.population + held.pattern.occupied() <= MOST_CELLS;
        match (held, slot) {
            (None, Some(forecaster)) => forecaster.give_up(),
            (Some(held), Some(forecaster)) if forecaster.has_been_asked(&held) => {
                forecaster.collect();
            }
            (Some(held), slot) if is_still && is_small(&held) => {
                slot.get_or_insert_with(|| Self::start(moment, simulation, wake)).ask(held);
            }
            (_, slot) => *slot = None,
        }
    }

    fn start(moment: (Revision, u64), simulation: &Simulation, wake: &Wake) -> Self {
        let world = simulation.glance(|history| history.world().clone());
        let ((questions, inbox), wake) = (channel::<Question>(), Arc::clone(wake));
        cores::spawn(move || {
            let Ok(mut world) = world.recv() else { return };
            // The other cores are left to the pointer.
            world.set_tuning(Tuning { threads: 1, ..world.tuning() });
            for Question { edit, progress, answer } in
                inbox.into_iter().filter(|asked| asked.progress.check().is_ok())
            {
                std::thread::sleep(REST);
                if let Ok(forecast) = forecast(&world, &edit, &progress) {
                    answer.send(forecast).ok();
                    wake();
                }
            }
        });
        Self { moment, questions, asked: None, forecast: None }
    }

    fn has_been_asked(&self, held: &Held) -> bool {
        self.asked.as_ref().is_some_and(|(asked, ..)| asked.is(held))
    }

    fn ask(&mut self, held: Held) {
        self.give_up();
        let (progress, (answer, answers)) = (Progress::default(), channel());
        self.questions
            .send(Question { edit: held.edit(), progress: progress.clone(), answer })
            .ok();
        self.asked = Some((held, progress, answers));
    }

    fn collect(&mut self) {
        let new = self.asked.as_ref().and_then(|(.., answers)| answers.try_recv().ok());
        self.forecast = new.or(self.forecast.take());
    }

    fn give_up(&mut self) {
        if let Some((_, progress, _)) = self.asked.take() {
            progress.cancel();
        }
        self.forecast = None;
    }
}

impl Drop for Forecaster {
    fn drop(&mut self) {
        self.give_up();
    }
}

fn forecast(world: &World, edit: &Edit, progress: &Progress) -> Result<Forecast, AnalysisError> {
    progress.check()?;
    let mut world = world.clone();
    edit.apply(&mut world, progress)?;
    let identity = identify(&world, MOST_GENERATIONS, progress)?;
    Ok(Forecast { phrase: identity.phrase(), remains: identity.remains_of(world, progress)? })
}
