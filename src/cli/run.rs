//! `lichen run`.

use std::path::Path;
use std::time::Duration;

use super::aliases::refuse_aliases;
use super::args::RunArgs;
use super::failure::{Failure, refuse_if};
use super::interrupt::Interrupt;
use super::output::{Output, check_writable, confirm_replacing};
use super::runner::{Ending, Runner, Stop};
use super::setup::{Recipe, Start};
use super::stats::Stats;
use super::summary::Summary;
use super::terminal::{self, is_standard_stream, say, shown, standard_output, with_bar};
use crate::export::{self, Export, ExportError, LEAST_SCALE_FOR_WHY, PictureKind};
use crate::formats::{self, Document, Format};
use crate::progress::Progress;
use crate::render;
use crate::rule::Rule;
use crate::text::counted;
use crate::world::{World, WorldError};

pub fn run(args: &RunArgs) -> Result<(), Failure> {
    let (recipe, output) = (Recipe::new(&args.world)?, Output::asked_by(&args.goal)?);
    check_options(args, output)?;
    refuse_aliases(args)?;
    let stats_file = args.stats.as_deref().filter(|path| !is_standard_stream(path));
    for path in output.and_then(Output::path).into_iter().chain(stats_file) {
        check_writable(path)?;
        if !args.goal.force {
            confirm_replacing(path, !recipe.reads_standard_input())?;
        }
    }

    // Until there is a world, a signal has nothing to save, and ends the program as usual.
    let mut start = recipe.make()?;
    let interrupt = Interrupt::catch()?;
    announce(args, &mut start, output);
    let mut document = start.document;
    let gif = prepare(args, &mut document, output, &interrupt.run)?;

    // From here on no failure returns early, since each output is owed whatever befalls another.
    let first_generation = document.world.generation();
    let (ending, gif_saved) = play(args, &mut document.world, gif, &interrupt);
    let generation = document.world.generation();
    let mut failures = Vec::new();
    match ending.stop {
        Some(Stop::ClosedPipe) if output.is_none() => return Err(Failure::ClosedPipe),
        Some(why) => {
            let sentence = format!("Stopped at generation {generation}: {why}.");
            failures.push(Failure::Unfinished(sentence));
        }
        None => {}
    }
    failures.extend(ending.stats_failure);
    if let Some(output) = output {
        let saved = gif_saved.and_then(|()| save(args, &mut document, output, &interrupt.save));
        if let Err(failure) = saved {
            let is_lost = matches!(failure, Failure::Error(_)) && generation > first_generation;
            failures.push(failure);
            failures.extend(is_lost.then(|| rescue(&document, output, &interrupt.save)));
        }
    }
    failures.extend(describe(args, &document.world, &interrupt.save).err());
    // The program is about to end, and freeing a large world piece by piece would only delay that.
    std::mem::forget(document);
    if failures.is_empty() { Ok(()) } else { Err(Failure::Several(failures)) }
}

fn check_options(args: &RunArgs, output: Option<Output>) -> Result<(), Failure> {
    let is_picture = matches!(output, Some(Output::Picture(..)));
    let pictures_only =
        [("--palette", args.goal.palette.is_some()), ("--grid", args.grid), ("--why", args.why)];
    for (option, is_given) in pictures_only {
        refuse_if(
            is_given && !is_picture,
            format_args!("{option} is for pictures, and needs -o FILE.png or -o FILE.gif"),
        )?;
    }
    let gif_only = [
        ("--framedelay", args.framedelay.is_some()),
        ("--calm", args.calm.is_some()),
        ("--loop", args.looped),
    ];
    for (option, is_given) in gif_only {
        refuse_if(
            is_given && !matches!(output, Some(Output::Picture(_, PictureKind::Gif))),
            format_args!("with no window, {option} is only for a GIF, and needs -o FILE.gif"),
        )?;
    }
    refuse_if(
        args.why && args.goal.scale.is_some_and(|scale| scale < LEAST_SCALE_FOR_WHY),
        format_args!("--why needs a --scale of {LEAST_SCALE_FOR_WHY} or more"),
    )?;
    if let [first, second, ..] = users_of_standard_output(args)[..] {
        let message = format!("{first} and {second} cannot both write to standard output");
        return Err(Failure::Usage(message));
    }
    Ok(())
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
    let (tuning, flashes) = (world.tuning(), render::flashes(world.rule(), world.edges()));
    start.option(
        "run",
        format_args!("generation {from} to {}", u128::from(from) + u128::from(more)),
    );
    if let Some(Output::Picture(_, PictureKind::Gif)) = output {
        start.option("delay", format_args!("{} ms", delay(args).as_millis()));
        if args.calm.unwrap_or(flashes) {
            start.option("calm", "on: a mostly live frame is shown as its negative");
        }
    }
    start.option("vector", tuning.vector.name);
    start.option("threads", tuning.threads);
    start.announce();
}

/// A GIF to be written as the world runs.
struct Recording<'a> {
    path: &'a Path,
    export: Export,
}

/// Refuses a run whose save is sure to fail, and frames a GIF.
fn prepare<'a>(
    args: &RunArgs,
    document: &mut Document,
    output: Option<Output<'a>>,
    progress: &Progress,
) -> Result<Option<Recording<'a>>, Failure> {
    let generations = args.goal.iterations.unwrap_or(0);
    output.map_or(Ok(()), |output| output.check_fits(document))?;
    let world = &mut document.world;
    if world.headroom(generations) < generations {
        return Err(WorldError::Overflow.into());
    }
    match output {
        Some(Output::Picture(path, kind @ PictureKind::Gif)) if !args.looped => {
            let frames = generations.saturating_add(1);
            let framed =
                with_bar("Framing", progress, || plan(args, world, kind, frames, progress));
            let export = match framed {
                // The run will stop before its first generation, so there is only one frame.
                Err(ExportError::Cancelled(_)) => plan(args, world, kind, 1, &Progress::default()),
                framed => framed,
            }?;
            terminal::note(&shrink_notice(&export));
            Ok(Some(Recording { path, export }))
        }
        Some(Output::Picture(_, kind @ PictureKind::Png)) => {
            // Whatever the cells do, the picture will be no smaller than with none.
            plan(args, &world.blank(world.rule(), world.edges())?, kind, 1, progress)?;
            Ok(None)
        }
        _ => Ok(None),
    }
}

/// Runs the generations, writing the statistics and the GIF on the way, and returns how the run
/// and the GIF ended.
fn play(
    args: &RunArgs,
    world: &mut World,
    gif: Option<Recording>,
    Interrupt { run, save, .. }: &Interrupt,
) -> (Ending, Result<(), Failure>) {
    let stats = args.stats.as_deref().map(|path| Stats::begin(path, world, save)).transpose();
    let has_other_output = args.goal.output.is_some() || args.json;
    let mut runner = Runner::new(args.goal.iterations.unwrap_or(0), stats, has_other_output, run);
    with_bar("Running", run, || {
        let gif_saved = gif.map_or(Ok(()), |Recording { path, export }| {
            let (worlds, kind) = (std::slice::from_mut(world), PictureKind::Gif);
            export::save_with(worlds, &export, kind, path, save, |worlds| {
                Ok(runner.advance(&mut worlds[0], 1))
            })
        });
        (runner.finish(world), gif_saved.map_err(Failure::from))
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
) -> Result<Export, ExportError> {
    let frame = if args.goal.scale.is_some() { Export::whole } else { Export::whole_or_shrunk };
    with_looks(args, frame(world, kind, frames, progress)?, world.rule(), kind)
}

fn with_looks(
    args: &RunArgs,
    framed: Export,
    rule: Rule,
    kind: PictureKind,
) -> Result<Export, ExportError> {
    let mut export = if args.why { framed.with_why([rule]) } else { framed };
    export.scale = args.goal.scale.unwrap_or(export.scale);
    export.shading.palette = args.goal.palette.map(Into::into).unwrap_or_default();
    export.calm = args.calm.unwrap_or(export.calm);
    (export.grid, export.delay) = (args.grid, delay(args));
    export.check(kind)?;
    Ok(export)
}

fn shrink_notice(Export { shrink, .. }: &Export) -> Vec<String> {
    Vec::from_iter((*shrink > 0).then(|| format!("Each pixel is 2^{shrink} cells on a side.")))
}

/// Saves the generation reached, and says so.
fn save(
    args: &RunArgs,
    document: &mut Document,
    output: Output,
    progress: &Progress,
) -> Result<(), Failure> {
    terminal::note(&with_bar("Saving", progress, || write(args, document, output, progress))?);
    let which = match output {
        Output::Picture(..) if args.looped => "the loop of generation",
        Output::Picture(_, PictureKind::Gif) => "the frames up to generation",
        _ => "generation",
    };
    if let Some(name) = output.path().map(shown) {
        say(format_args!("Saved {which} {} to {name}.", document.world.generation()));
    }
    Ok(())
}

/// Returns sentences about what the format could not keep.
fn write(
    args: &RunArgs,
    document: &mut Document,
    output: Output,
    progress: &Progress,
) -> Result<Vec<String>, Failure> {
    match output {
        Output::World(path, _) => Ok(formats::save(document, path, progress)?),
        Output::Stdout => {
            match formats::write(document, Format::Rle, standard_output(progress)?, progress) {
                Err(error) if error.is_broken_pipe() => Err(Failure::ClosedPipe),
                result => Ok(result?),
            }
        }
        Output::Picture(path, kind @ PictureKind::Png) => {
            let export = plan(args, &document.world, kind, 1, progress)?;
            export::save(&mut document.world, &export, kind, path, progress)?;
            Ok(shrink_notice(&export))
        }
        Output::Picture(path, kind @ PictureKind::Gif) if args.looped => {
            let (mut world, framed) = export::find_loop(&document.world, progress)?;
            let export = with_looks(args, framed, world.rule(), kind)?;
            export::save(&mut world, &export, kind, path, progress)?;
            Ok(vec![format!("The loop has {}.", counted(export.frames, "frame"))])
        }
        Output::Picture(_, PictureKind::Gif) => Ok(Vec::new()),
    }
}

/// Keeps a run whose save has failed. Even when that works, what was asked for is not done.
fn rescue(document: &Document, output: Output, progress: &Progress) -> Failure {
    let beside = output.path().unwrap_or(Path::new("world"));
    match with_bar("Saving", progress, || formats::save_beside(document, beside, progress)) {
        Ok(path) => {
            let (generation, name) = (document.world.generation(), shown(&path));
            Failure::Unfinished(format!("Saved generation {generation} to {name} instead."))
        }
        Err(error) => error.into(),
    }
}

fn describe(args: &RunArgs, world: &World, progress: &Progress) -> Result<(), Failure> {
    let text = if args.json {
        let interrupted = "Interrupted while finding the oldest age, so there is no JSON.";
        let summary = Summary::of(world, progress);
        terminal::json(&summary.map_err(|_| Failure::Unfinished(interrupted.to_owned()))?)?
    } else if users_of_standard_output(args).is_empty() {
        format!("generation {}, population {}", world.generation(), world.wide_population())
    } else {
        return Ok(());
    };
    terminal::print_to(standard_output(progress)?, text)
}
