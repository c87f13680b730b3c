//! A search for the stamp's placements, whose outcomes come in as they are found.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use crate::analysis::{
    AnalysisError, DEFAULT_COLLISION_GENERATIONS, Meeting, Outcome, Outcomes, PlacementSearch,
    Within,
};
use crate::channel::{Receiver, Sender, channel};
use crate::cores;
use crate::history::Revision;
use crate::progress::Progress;
use crate::simulation::{Simulation, Wake};
use crate::world::{Pattern, Rect, World};

enum Report {
    /// The timeline and the generation that are being searched.
    Begun(Revision, u64),
    /// With what it leaves, if it is the first with its phrase.
    Found(Box<Outcome>, Option<Pattern>),
    /// How far ahead it looked.
    Ended(Result<u64, String>),
}

pub struct Placements {
    pub progress: Progress,
    reports: Receiver<Report>,
    moment: Option<(Revision, u64)>,
    pub outcomes: Outcomes,
    /// By the phrase.
    pub pictures: HashMap<String, Pattern>,
    /// The generations that it looked ahead, once it has ended.
    pub ending: Option<Result<u64, String>>,
    pub is_within_selection: bool,
    /// The phrase of the outcome whose placements are lit up.
    pub chosen: Option<String>,
}

impl Placements {
    pub fn start(
        simulation: &mut Simulation,
        stamp: Pattern,
        selection: Option<Rect>,
        wake: &Wake,
    ) -> Self {
        simulation.pause();
        let copy = simulation.look(|history| (history.world().clone(), history.revision()));
        let (progress, (sender, reports), wake) =
            (Progress::default(), channel(), Arc::clone(wake));
        let (within, own) = (selection.map_or(Within::Anywhere, Within::Whole), progress.clone());
        cores::spawn(move || {
            let Ok((world, revision)) = copy.recv() else { return };
            sender.send(Report::Begun(revision, world.generation())).ok();
            let ending = search(&world, &stamp, within, &own, &sender, &wake);
            sender.send(Report::Ended(ending.map_err(|error| error.to_string()))).ok();
            wake();
        });
        Self {
            progress,
            reports,
            moment: None,
            outcomes: Outcomes::default(),
            pictures: HashMap::new(),
            ending: None,
            is_within_selection: selection.is_some(),
            chosen: None,
        }
    }

    /// Takes what has been found, and says whether the world is still the one that was searched.
    pub fn collect(&mut self, simulation: &Simulation) -> bool {
        for report in self.reports.try_iter() {
            match report {
                Report::Begun(revision, generation) => self.moment = Some((revision, generation)),
                Report::Found(outcome, picture) => {
                    self.pictures
                        .extend(picture.map(|picture| (outcome.identity.phrase(), picture)));
                    self.outcomes.add(*outcome);
                }
                Report::Ended(ending) => self.ending = Some(ending),
            }
        }
        let frame = simulation.frame();
        let is_now = |(revision, generation): &(Revision, u64)| {
            (revision, *generation) == (&frame.revision, frame.generation)
        };
        simulation.is_behind() || self.moment.as_ref().is_none_or(is_now)
    }

    /// Those of the chosen outcome.
    pub fn lit(&self) -> impl Iterator<Item = &Meeting> {
        let outcomes = self.chosen.iter().flat_map(|chosen| {
            self.outcomes.all().iter().filter(move |outcome| outcome.identity.phrase() == *chosen)
        });
        outcomes.flat_map(|outcome| &outcome.meetings)
    }

    /// The lit one whose middle is nearest to a cell.
    pub fn nearest(&self, (x, y): (i64, i64)) -> Option<&Meeting> {
        self.lit().min_by_key(|meeting| {
            let (across, down) = meeting.middle();
            u128::from(across.abs_diff(x)).pow(2) + u128::from(down.abs_diff(y)).pow(2)
        })
    }
}

impl Drop for Placements {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

fn search(
    world: &World,
    stamp: &Pattern,
    within: Within,
    progress: &Progress,
    reports: &Sender<Report>,
    wake: &Wake,
) -> Result<u64, AnalysisError> {
    let (search, mut pictured) =
        (PlacementSearch::new(world, stamp, within, progress)?, HashSet::new());
    search.run(DEFAULT_COLLISION_GENERATIONS, progress, &mut |outcome| {
        let remains =
            || outcome.identity.remains_of(outcome.meetings[0].start(search.world())?, progress);
        let picture = pictured.insert(outcome.identity.phrase()).then(remains).and_then(Result::ok);
        reports.send(Report::Found(Box::new(outcome), picture.map(|(pattern, _)| pattern))).ok();
        wake();
    })?;
    Ok(search.looked_ahead)
}
