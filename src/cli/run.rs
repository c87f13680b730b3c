//! `lichen run`.

use std::io;
use std::path::absolute;
use std::time::Duration;

use super::args::RunArgs;
use super::failure::{Failure, refuse_if};
use super::output::{Output, check_writable, confirm_replacing};
use super::runner::{Runner, Stop};
use super::setup::{Recipe, Start};
use super::summary::Summary;
use super::terminal::{self, Interrupt, is_standard_stream, say, shown, with_bar};
use crate::export::{self, Export, PictureKind};
use crate::formats::{self, Document, Format};
use crate::progress::Progress;
use crate::world::{World, WorldError};

pub fn run(args: &RunArgs) -> Result<(), Failure> {
    let (recipe, output) = (Recipe::new(&args.world)?, Output::asked_by(&args.goal)?);
    check_options(args, output)?;
    let stats_file = args.stats.as_deref().filter(|path| !is_standard_stream(path));
    for path in output.and_then(Output::path).into_iter().chain(stats_file) {
        check_writable(path)?;
        if !args.goal.force {
            confirm_replacing(path, !recipe.reads_standard_input())?;
        }
    }

    let mut start = recipe.make()?;
    let interrupt = Interrupt::catch()?;
    announce(args, &mut start, output);
    let mut document = start.document;
    let stop = play(args, &mut document, output, &interrupt.run)?;
    let generation = document.world.generation();
    let stopped = match stop {
        Some(Stop::ClosedPipe) if output.is_none() => return Err(Failure::ClosedPipe),
        stop => stop.map(|why| format!("Stopped at generation {generation}: {why}.")),
    };

    let result = finish(args, &mut document, output, &interrupt.save);
    match (stopped, result) {
        (None, result) => result,
        (Some(sentence), Ok(()) | Err(Failure::ClosedPipe)) => Err(Failure::Unfinished(sentence)),
        (Some(sentence), Err(failure)) => {
            say(sentence);
            Err(failure)
        }
    }
}

fn check_options(args: &RunArgs, output: Option<Output>) -> Result<(), Failure> {
    let is_picture = matches!(output, Some(Output::Picture(..)));
    for (option, is_given) in [("--palette", args.goal.palette.is_some()), ("--grid", args.grid)] {
        refuse_if(
            is_given && !is_picture,
            format_args!("{option} is for pictures, and needs -o FILE.png or -o FILE.gif"),
        )?;
    }
    let gif_only = [("--framedelay", args.framedelay.is_some()), ("--calm", args.calm.is_some())];
    for (option, is_given) in gif_only {
        refuse_if(
            is_given && !matches!(output, Some(Output::Picture(_, PictureKind::Gif))),
            format_args!("with no window, {option} is only for a GIF, and needs -o FILE.gif"),
        )?;
    }
    if let [first, second, ..] = users_of_standard_output(args)[..] {
        let message = format!("{first} and {second} cannot both write to standard output");
        return Err(Failure::Usage(message));
    }
    let whole = |path: &Option<_>| path.as_ref().and_then(|path| absolute(path).ok());
    refuse_if(
        args.stats.is_some() && whole(&args.stats) == whole(&args.goal.output),
        "-o and --stats name the same file",
    )
}

fn users_of_standard_output(args: &RunArgs) -> Vec<&'static str> {
    let users = [
        ("--json", args.json),
        ("-o -", args.goal.output.as_deref().is_some_and(is_standard_stream)),
        ("--stats -", args.stats.as_deref().is_some_and(is_standard_stream)),
    ];
    users.into_iter().filter_map(|(option, uses)| uses.then_some(option)).collect()
}

fn announce(args: &RunArgs, start: &mut Start, output: Option<Output>) {
    let world = &start.document.world;
    let (from, more) = (world.generation(), args.goal.iterations.unwrap_or(0));
    let (tuning, has_birth_0) = (world.tuning(), world.rule().is_born(0));
    start.option(
        "run",
        format_args!("generation {from} to {}", u128::from(from) + u128::from(more)),
    );
    if let Some(Output::Picture(_, PictureKind::Gif)) = output {
        start.option("delay", format_args!("{} ms", delay(args).as_millis()));
        if args.calm.unwrap_or(has_birth_0) {
            start.option("calm", "on: a mostly live frame is shown as its negative");
        }
    }
    start.option("vector", tuning.vector.name);
    start.option("threads", tuning.threads);
    start.announce();
}

/// Runs the generations, writing whatever is written along the way: statistics, and a GIF.
fn play(
    args: &RunArgs,
    document: &mut Document,
    output: Option<Output>,
    progress: &Progress,
) -> Result<Option<Stop>, Failure> {
    let generations = args.goal.iterations.unwrap_or(0);
    output.map_or(Ok(()), |output| output.check_size(document))?;
    let world = &mut document.world;
    if world.headroom(generations) < generations {
        return Err(WorldError::Overflow.into());
    }
    let gif = match output {
        Some(Output::Picture(path, kind @ PictureKind::Gif)) => {
            let frames = generations.saturating_add(1);
            let export =
                with_bar("Framing", progress, || plan(args, world, kind, frames, progress));
            Some((path, export?))
        }
        // A finite world's picture will be the same size afterwards, so it can be refused now.
        Some(Output::Picture(_, kind)) if world.edges().area().is_some() => {
            plan(args, world, kind, 1, progress).map(|_| None)?
        }
        _ => None,
    };
    with_bar("Running", progress, || {
        Runner::lend(world, generations, args.stats.as_deref(), progress, |runner, world| match gif
        {
            Some((path, export)) => {
                export::save_gif(world, &export, path, |world| runner.advance(world, 1))
            }
            None => runner.advance(world, generations).map(drop),
        })
    })
}

fn delay(args: &RunArgs) -> Duration {
    args.framedelay.map_or(Export::DEFAULT_DELAY, |ms| Duration::from_millis(ms.unsigned_abs()))
}

fn plan(
    args: &RunArgs,
    world: &World,
    kind: PictureKind,
    frames: u64,
    progress: &Progress,
) -> Result<Export, Failure> {
    let mut export = Export::whole(world, kind, frames, progress)?;
    export.scale = args.goal.scale.unwrap_or(export.scale);
    export.shading.palette = args.goal.palette.unwrap_or_default();
    export.calm = args.calm.unwrap_or(export.calm);
    (export.grid, export.delay) = (args.grid, delay(args));
    export.check(kind)?;
    Ok(export)
}

/// Saves and describes the generation reached.
fn finish(
    args: &RunArgs,
    document: &mut Document,
    output: Option<Output>,
    progress: &Progress,
) -> Result<(), Failure> {
    if let Some(output) = output {
        terminal::note(&with_bar("Saving", progress, || save(args, document, output, progress))?);
        say_saved(output, document.world.generation());
    }
    let world = &document.world;
    if args.json {
        terminal::print_json(&Summary::of(world))
    } else if users_of_standard_output(args).is_empty() {
        let (generation, population) = (world.generation(), world.population());
        terminal::print(format_args!("generation {generation}, population {population}"))
    } else {
        Ok(())
    }
}

/// Returns sentences about what the format could not keep.
fn save(
    args: &RunArgs,
    document: &mut Document,
    output: Output,
    progress: &Progress,
) -> Result<Vec<String>, Failure> {
    match output {
        Output::World(path, _) => Ok(formats::save(document, path, progress)?),
        Output::Stdout => match formats::write(document, Format::Rle, io::stdout(), progress) {
            Err(error) if error.is_broken_pipe() => Err(Failure::ClosedPipe),
            result => Ok(result?),
        },
        Output::Picture(path, kind @ PictureKind::Png) => {
            let export = plan(args, &document.world, kind, 1, progress)?;
            export::save(&mut document.world, &export, kind, path, progress)?;
            Ok(Vec::new())
        }
        Output::Picture(_, PictureKind::Gif) => Ok(Vec::new()),
    }
}

fn say_saved(output: Output, generation: u64) {
    let which = match output {
        Output::Picture(_, PictureKind::Gif) => "the frames up to generation",
        _ => "generation",
    };
    if let Some(name) = output.path().map(shown) {
        say(format_args!("Saved {which} {generation} to {name}."));
    }
}
