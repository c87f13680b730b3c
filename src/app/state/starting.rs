//! From what the command line asked for to the first world.

use super::batch::BatchRun;
use super::document::OpenDocument;
use super::loader::Loader;
use crate::app::command::{SoupRecipe, Suggestion};
use crate::app::recovery::Recovery;
use crate::app::settings::{Home, Settings};
use crate::history::History;
use crate::launch::{Launch, Pace};
use crate::simulation::{Direction, Playback, Request, Wake};
use crate::world::{Soup, Tuning};

/// With it comes the loader of all later worlds, which get the same limits.
pub fn first_document(
    launch: Launch,
    settings: &Settings,
    home: Option<&Home>,
    wake: &Wake,
) -> (OpenDocument, Loader) {
    let mut playback = Playback { stop_after: launch.iterations, ..Playback::default() };
    if let Pace::Delay(delay) = launch.pace {
        playback.delay = delay;
    }
    let (world, history_budget) = (&launch.document.world, launch.history_budget);
    let engine = launch.engine.unwrap_or(settings.engine);
    let loader = Loader {
        memory_budget: world.memory_budget(),
        history_budget,
        tuning: Tuning { engine, ..world.tuning() },
        rule_folders: launch.rule_folders,
        own_rules: home.map(|home| home.rules.clone()),
    };
    // The command line has already taken the rule's suggestion, unless it was given a density.
    let suggestion = (world.rule().soup_density())
        .map(|density| Suggestion { density, in_place_of: Soup::DEFAULT_DENSITY });
    let recipe = SoupRecipe { size: launch.size, soup: launch.soup, keep_seed: false, suggestion };
    let mut history = History::resume(launch.document, launch.timeline, history_budget);
    history.set_engine(engine);
    let mut document = OpenDocument::new(history, launch.path, playback, recipe, wake.clone());
    let Launch { output, force, quit, scale, .. } = launch;
    document.batch = launch.iterations.map(|_| BatchRun { output, force, quit, scale });
    document.recovery = home.map(|home| Recovery::new(home.recovery.clone()));
    document.step_on_key = launch.pace == Pace::OnKey;
    if launch.iterations == Some(0) || !(launch.paused || document.step_on_key) {
        document.simulation.request(Request::Play(Some(Direction::Forwards)));
    }
    (document, loader)
}
