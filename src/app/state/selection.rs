//! The selected cells apart from their world: on the clipboard, or in a file.

use std::path::Path;

use super::file::file_name;
use crate::app::command::Command;
use crate::app::jobs::Failure;
use crate::formats::{self, Document, Format};
use crate::progress::Progress;
use crate::render::flashes;
use crate::text::brief;
use crate::world::{Edges, MOST_CELLS_WITH_AGES, Pattern, Rect, World, WorldError};

/// More cells than this are copied as a macrocell pattern, which does not list them.
const MOST_COPIED_AS_RLE: u64 = 1_000_000;

/// `verb` is what was done to the selection.
pub fn newborn_notice(verb: &str) -> String {
    let most = brief(MOST_CELLS_WITH_AGES);
    format!("The selection has over {most} cells, so they were {verb} as newborn cells.")
}

/// A pattern from `world`, in a world of its own.
fn apart(world: &World, pattern: &Pattern) -> Result<Document, WorldError> {
    let rule = world.rule();
    if !flashes(rule, world.edges()) && Edges::Plane.supports(rule) {
        let mut block = pattern.to_world(rule)?;
        // Under Birth 0 the generation says what the background is.
        block.set_generation(if rule.is_born(0) { world.generation() } else { 0 });
        return Ok(Document::new(block));
    }
    // These are true cells, which the plane would take for their negative.
    let side = |cells: u64| cells.try_into().unwrap_or(u32::MAX);
    let edges = Edges::Torus { rows: side(pattern.height()), cols: side(pattern.width()) };
    let mut block = world.blank(rule, edges)?;
    block.place(pattern, 0, 0).map(|()| Document::new(block))
}

/// For the clipboard, which has no use for ages.
pub fn cut_out(world: &World, selection: Rect) -> Result<Document, WorldError> {
    apart(world, &Pattern::newborn_from_region(world, selection)?)
}

/// The work of a job. `then` is done once the copy is safe.
pub fn copy(
    cells: &Document,
    selection: Rect,
    then: Option<Command>,
    progress: &Progress,
) -> Result<Command, Failure> {
    let is_vast = cells.world.occupied_count() > MOST_COPIED_AS_RLE.into();
    let mut text = Vec::new();
    if is_vast {
        formats::write(cells, Format::Macrocell, &mut text, progress)?;
    } else {
        text = formats::rle_of_block(cells, Rect { x: 0, y: 0, ..selection }, progress)?;
    }
    let notice = is_vast.then(|| {
        Command::notice(format!(
            "Over {} cells are copied as a macrocell pattern, which Golly reads too. \
             They will be pasted as newborn cells.",
            brief(MOST_COPIED_AS_RLE)
        ))
    });
    Ok(Command::CopyText(String::from_utf8(text)?, then.into_iter().chain(notice).collect()))
}

/// The work of a job, which gives the news of it.
pub fn save_selection(
    world: &World,
    selection: Rect,
    path: &Path,
    progress: &Progress,
) -> Result<String, Failure> {
    let keeps_ages = matches!(Format::for_path(path), Ok(Format::Lichen | Format::Datafile));
    let cells = if keeps_ages {
        apart(world, &Pattern::from_region_with(world, selection, progress)?)?
    } else {
        cut_out(world, selection)?
    };
    let mut lines = vec![format!("Saved the selection as {}.", file_name(path))];
    lines.extend(formats::save(&cells, path, progress)?);
    if keeps_ages && cells.world.occupied_count() > MOST_CELLS_WITH_AGES.into() {
        lines.push(newborn_notice("saved"));
    }
    Ok(lines.join("\n"))
}

/// The smallest rectangle round a selection's cells.
pub fn shrunk(world: &World, selection: Rect) -> Result<Option<Rect>, WorldError> {
    let cells = Pattern::newborn_from_region(world, selection)?.world().occupied_bounds();
    Ok(cells.map(|cells| cells.moved(selection.x, selection.y)))
}
