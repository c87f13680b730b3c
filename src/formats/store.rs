//! From a document to a stream or a path, saying what the format could not keep.

use std::borrow::Cow;
use std::io::Write;
use std::path::Path;

use flate2::Compression;
use flate2::write::GzEncoder;

use super::atomic::write_cancellably;
use super::error::{FileError, FormatError};
use super::format::has_extension;
use super::limits::Allowance;
use super::output::Encoded;
use super::room::fits_cell_by_cell;
use super::{
    Document, Format, Info, ReadOptions, Timeline, datafile, golly, life, load, macrocell, native,
    plaintext, rle, rule_search, unpack,
};
use crate::progress::Progress;
use crate::rule::Rule;
use crate::world::{Edges, Rect, World};

/// How much is written between looks at whether the work should stop.
const CHUNK: usize = 1 << 20;

impl Document {
    /// Saves in the format that the extension names, gzipped if `.gz` follows, and returns
    /// sentences for the user about anything that the format could not keep.
    ///
    /// # Errors
    /// If the extension is unknown, the world is too large for the format, or the file cannot be
    /// written. A file that was already there is then left as it was.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<Vec<String>, FileError> {
        save(self, path.as_ref(), &Progress::default())
    }

    /// Writes to a stream, and returns the same sentences as [`Document::save`].
    ///
    /// # Errors
    /// If the format is only read, the world is too large for it, or the stream fails.
    pub fn write(&self, format: Format, sink: impl Write) -> Result<Vec<String>, FileError> {
        write(self, format, sink, &Progress::default())
    }
}

/// Saves a `.lichen` file, whatever the path's extension, that also holds a timeline.
pub fn save_with_timeline(
    document: &Document,
    timeline: Option<&Timeline>,
    path: &Path,
    progress: &Progress,
) -> Result<(), FileError> {
    let mut output = Encoded::new(progress);
    let written = native::write(document, timeline, &mut output);
    written.map_err(|fault| fault.saving(&path.to_string_lossy()))?;
    replace_file(path, &output.bytes, progress)
}

/// Fails if the format has no way to hold the world's rule, however the world runs.
pub fn check_rule_fits(world: &World, format: Format) -> Result<(), FileError> {
    let checked = rule_for(world.rule(), format).and_then(|rule| match format {
        Format::Datafile => datafile::check_rule(rule, world.edges()),
        _ => Ok(()),
    });
    checked.map_err(|fault| fault.saving("the world"))
}

/// The rule under which a format holds a world. If that has marks and trails beside its live
/// cells, a format of two states holds those cells alone.
fn rule_for(rule: Rule, format: Format) -> Result<Rule, FormatError> {
    if rule.states() == 2
        || !matches!(format, Format::Datafile | Format::Plaintext | Format::Life106)
    {
        return Ok(rule);
    }
    rule.without_marks().ok_or_else(|| {
        FormatError::new(format_args!(
            "the {} format holds two states, and the rule has {}; .rle, .mc and .lichen hold them all",
            format.name(),
            rule.states()
        ))
    })
}

/// Returns what was dropped or changed.
pub fn save(
    document: &Document,
    path: &Path,
    progress: &Progress,
) -> Result<Vec<String>, FileError> {
    let format = Format::for_path(path)?;
    let explain = |fault: FormatError| fault.saving(&path.to_string_lossy());
    let output = encode(document, format, progress).map_err(explain)?;
    replace_file(path, &output.bytes, progress)?;
    Ok(output.notices)
}

fn replace_file(path: &Path, bytes: &[u8], progress: &Progress) -> Result<(), FileError> {
    write_cancellably(path, progress, |file| {
        if has_extension(path, "gz") {
            let mut zipped = GzEncoder::new(file, Compression::default());
            send(bytes, &mut zipped, progress).and_then(|()| Ok(zipped.try_finish()?))
        } else {
            send(bytes, file, progress)
        }
        .map_err(|fault| fault.saving(&path.to_string_lossy()))
    })
}

/// Returns what was dropped or changed.
pub fn write(
    document: &Document,
    format: Format,
    mut sink: impl Write,
    progress: &Progress,
) -> Result<Vec<String>, FileError> {
    let explain = |fault: FormatError| fault.saving("the world");
    let output = encode(document, format, progress).map_err(explain)?;
    send(&output.bytes, &mut sink, progress).map_err(explain)?;
    sink.flush().map_err(|error| explain(error.into()))?;
    Ok(output.notices)
}

/// The RLE of a rectangle that holds all the cells, with its empty margin.
pub fn rle_of_block(
    document: &Document,
    block: Rect,
    progress: &Progress,
) -> Result<Vec<u8>, FileError> {
    let mut output = Encoded::new(progress);
    rle::write(document, Some(block), &mut output)
        .map_err(|fault| fault.saving("the selection"))?;
    Ok(output.bytes)
}

fn send(bytes: &[u8], sink: &mut dyn Write, progress: &Progress) -> Result<(), FormatError> {
    for chunk in bytes.chunks(CHUNK) {
        progress.check()?;
        sink.write_all(chunk)?;
    }
    Ok(())
}

fn encode<'a>(
    document: &Document,
    format: Format,
    progress: &'a Progress,
) -> Result<Encoded<'a>, FormatError> {
    let mut output = Encoded::new(progress);
    let (rule, mut document) = (rule_for(document.world.rule(), format)?, Cow::Borrowed(document));
    if rule != document.world.rule() {
        let world = &mut document.to_mut().world;
        world.set_rule(rule)?;
        // Under Birth 0, History holds what a file of Golly's does, and not the true cells.
        golly::inverted_area(world).map_or(Ok(()), |area| world.invert(area))?;
        output.notices.push(format!(
            "The {} format holds two states, so the live cells were saved as a world of {rule}; \
             .rle, .mc and .lichen keep the marks and trails.",
            format.name()
        ));
    }
    let document = &*document;
    if matches!(format, Format::Rle | Format::Life106 | Format::Macrocell) {
        output.notices.extend(golly::check_position(&document.world, format)?);
    }
    match format {
        Format::Datafile => datafile::write(&document.world, &mut output)?,
        Format::Rle => rle::write(document, None, &mut output)?,
        Format::Plaintext => plaintext::write(document, &mut output)?,
        Format::Life106 => life::write(document, &mut output)?,
        Format::Lichen => native::write(document, None, &mut output)?,
        Format::Macrocell => macrocell::write(document, &mut output)?,
        Format::Life105 | Format::MCell | Format::DbLife | Format::Xlife | Format::Apgcode => {
            let name = format.name();
            return Err(FormatError::new(format!("{name} files can be read but not written")));
        }
    }
    if let Some((last, others)) = dropped(document, format, progress)?.split_last() {
        let list = match others {
            [] => (*last).to_owned(),
            _ => format!("{} or {last}", others.join(", ")),
        };
        output.notices.push(format!(
            "The {} format does not keep {list}; a .lichen file keeps everything.",
            format.name()
        ));
    }
    output.notices.extend(rule_file_notice(document.world.rule(), format));
    let keeps_background = match format {
        Format::Plaintext => false,
        Format::Life106 => life::keeps_rule(&document.world),
        _ => true,
    };
    if document.world.background() && !keeps_background {
        output.notices.push(
            "The cells that were written as alive are the dead ones on a live background."
                .to_owned(),
        );
    }
    if !opens_within_budget(document, format, &output) {
        output.notices.push(format!(
            "In the {} format this needs a larger memory budget to be opened again.",
            format.name()
        ));
    }
    Ok(output)
}

/// For a format that gives only the name of a rule that came from a file.
fn rule_file_notice(rule: Rule, format: Format) -> Option<String> {
    let only_names = match format {
        Format::Rle => !rule.is_embedded(),
        Format::Macrocell | Format::Life106 => true,
        _ => false,
    };
    (only_names && rule.needs_file()).then(|| {
        format!(
            "This file only names its rule, so {} is needed to open it; a .lichen file holds the \
             rule too.",
            rule_search::file_name(&rule.to_string())
        )
    })
}

/// Words may have come under a larger budget. A format that lists the cells, moves them, or drops
/// the rule or the edges, may spread them over more memory; where it may, the file is tried.
fn opens_within_budget(
    Document { world, info }: &Document,
    format: Format,
    file: &Encoded,
) -> bool {
    let budget = world.memory_budget();
    let is_moved = match format {
        Format::Plaintext => true,
        Format::Datafile => world.edges().area().is_none(),
        _ => false,
    };
    let (rule, edges) = match format {
        Format::Life106 if life::keeps_rule(world) => (world.rule(), Edges::Plane),
        Format::Plaintext | Format::Life106 => (Rule::LIFE, Edges::Plane),
        _ => (world.rule(), world.edges()),
    };
    let corner = world.bounds().filter(|_| is_moved).map_or((0, 0), |bounds| (bounds.x, bounds.y));
    let has_trees = matches!(format, Format::Lichen | Format::Macrocell);
    let is_sure =
        || !file.is_near_budget && (has_trees || fits_cell_by_cell(world, rule, edges, corner));
    let is_refused = || {
        let (memory_budget, progress) = (budget, file.progress.clone());
        let options = ReadOptions { memory_budget, progress, ..ReadOptions::default() };
        load::read(&file.bytes[..], "", &options).is_err_and(|error| error.is_over_budget())
    };
    unpack::check_size(&file.bytes, 0, budget).is_ok()
        && (format != Format::Lichen || info.bytes() <= Allowance::bytes_beside(budget))
        && (is_sure() || !is_refused())
}

/// What a format has no place for, leaving out whatever would read back the same without it.
fn dropped(
    Document { world, info }: &Document,
    format: Format,
    progress: &Progress,
) -> Result<Vec<&'static str>, FormatError> {
    let ages = || {
        world.find_ages_while(Rect::EVERYWHERE, 2, &mut || progress.check().is_ok());
        progress.check().map(|()| ("ages", world.has_ages()))
    };
    let edges = ("the edges", world.edges() != Edges::Plane);
    let generation = ("the generation", world.generation() > 0);
    let candidates = match format {
        Format::Datafile => vec![("a name, author or comments", *info != Info::default())],
        Format::Rle | Format::Macrocell => vec![ages()?],
        Format::Plaintext => {
            let is_moved = world.bounds().is_some_and(|b| (b.x, b.y) != (0, 0));
            let rule = ("the rule", world.rule() != Rule::LIFE);
            vec![ages()?, rule, edges, generation, ("the position", is_moved)]
        }
        Format::Life106 => {
            let rule = ("a rule with Birth 0", !life::keeps_rule(world));
            vec![ages()?, rule, edges, generation]
        }
        _ => vec![],
    };
    let lost = candidates.into_iter().filter(|&(_, is_lost)| is_lost);
    Ok(lost.map(|(what, _)| what).collect())
}
