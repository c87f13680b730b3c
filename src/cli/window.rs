//! `lichen` with no command: the world is made here, and handed to the window.

use super::args::WindowArgs;
use super::failure::{Failure, refuse_if};
use super::output::Output;
use super::setup::Recipe;

pub fn open(args: &WindowArgs) -> Result<(), Failure> {
    let (recipe, output) = (Recipe::new(&args.world)?, Output::asked_by(&args.goal)?);
    refuse_if(
        matches!(output, Some(Output::Stdout)),
        "the window cannot save to standard output; use 'lichen run'",
    )?;
    for (option, is_given) in [("-o", output.is_some()), ("--quit", args.quit)] {
        refuse_if(
            is_given && args.goal.iterations.is_none(),
            format_args!("the window runs for ever, so {option} needs -n N (-n 0 is at once)"),
        )?;
    }
    show(args, &recipe, output)
}

#[cfg(not(feature = "gui"))]
fn show(_: &WindowArgs, _: &Recipe, _: Option<Output>) -> Result<(), Failure> {
    Err(Failure::Error("this build of Lichen has no window; use 'lichen run' instead".to_owned()))
}

#[cfg(feature = "gui")]
fn show(args: &WindowArgs, recipe: &Recipe, output: Option<Output>) -> Result<(), Failure> {
    use super::output::{check_writable, left_alone};
    use crate::launch::{Launch, Pace, WindowError};

    let path = output.and_then(Output::path);
    path.map_or(Ok(()), check_writable)?;
    let mut start = recipe.make()?;
    output.map_or(Ok(()), |output| output.check_fits(&start.document))?;
    let pace = if let Ok(milliseconds) = u64::try_from(args.framedelay) {
        start.option("delay", format_args!("{milliseconds} ms"));
        Pace::Delay(std::time::Duration::from_millis(milliseconds))
    } else {
        start.option("delay", "wait for a key");
        Pace::OnKey
    };
    start.announce();

    let launch = Launch {
        document: start.document,
        // A counted run ends as it does with no window, where it meets no later edits.
        timeline: start.timeline.filter(|_| args.goal.iterations.is_none()),
        path: args.world.file.clone().filter(|_| !recipe.reads_standard_input()),
        notices: start.notices,
        soup: recipe.soup,
        size: recipe.shape.size(),
        pace,
        paused: args.paused,
        iterations: args.goal.iterations,
        output: args.goal.output.clone(),
        force: args.goal.force,
        quit: args.quit,
        palette: args.goal.palette.map(Into::into),
        engine: args.world.engine,
        scale: args.goal.scale,
        history_budget: args.history_memory,
        rule_folders: args.world.read_options().rule_folders,
    };
    crate::app::run(launch).map_err(|error| match error {
        WindowError::Declined(path) => left_alone(&path),
        WindowError::Failed(message) => Failure::Error(message),
    })
}
