//! Version 1: one stream, of the settings, the words and then the cells.

use super::cells::{self, CellFields};
use super::fields::{FieldReader, Fields, compress};
use crate::formats::comments::Remarks;
use crate::formats::error::FormatError;
use crate::formats::limits::{Allowance, MAX_COMMENTS, MAX_TEXT_BYTES};
use crate::formats::{Document, Format, Opened, ReadOptions, sink};
use crate::progress::Progress;
use crate::world::{Edges, MOST_CELLS_WITH_AGES, Rect};

/// More than the rule and the numbers beside it can take.
const HEAD_ROOM: usize = 256;

/// Whether Lichen 1.0 would open all of the document from a file of this version.
pub fn serves(Document { world, info }: &Document) -> bool {
    let runs_in_1_0 = match world.edges() {
        Edges::Torus { .. } | Edges::Bounded { .. } => true,
        Edges::Plane => !world.rule().is_born(0),
        Edges::Surface(_) => false,
    };
    runs_in_1_0
        && world.rule().is_totalistic()
        && world.population() <= MOST_CELLS_WITH_AGES
        && world.bounds().is_none_or(|bounds| Rect::PLACEABLE.encloses(bounds))
        && info.comments.len() <= MAX_COMMENTS
        && info.bytes() <= (MAX_TEXT_BYTES - HEAD_ROOM) as u64
}

pub fn write(
    Document { world, info }: &Document,
    file: &mut Vec<u8>,
    progress: &Progress,
) -> Result<(), FormatError> {
    compress(file, |writer| {
        let mut head = Fields::default();
        head.rule(world.rule(), world.edges()).number(world.generation());
        head.number(world.population()).info(info).send(writer)?;
        cells::write(world, CellFields::Age, writer, progress)
    })
}

pub fn read(content: &[u8], options: &ReadOptions) -> Result<Opened, FormatError> {
    let mut reader = FieldReader::new(content);
    let ((rule, edges), generation) = (reader.rule()?, reader.number()?);
    let population = reader.number()?;
    let Remarks { info, mut notices, .. } = read_remarks(&mut reader, options)?;
    let mut world = options.empty_world(rule, edges, generation)?;
    let dropped = sink::fill(&mut world, (0, 0), Rect::PLACEABLE, &options.progress, |sink| {
        cells::paint(past_the_head(content)?, population, CellFields::Age, rule, sink)
    })?;
    notices.extend(sink::dropped_notice(dropped, world.edges()));
    Ok(Opened {
        document: Document { world, info },
        format: Format::Lichen,
        notices,
        block: None,
        names_rule: true,
        timeline: None,
    })
}

fn read_remarks(reader: &mut FieldReader, options: &ReadOptions) -> Result<Remarks, FormatError> {
    let mut allowance = Allowance::new("the text", options.memory_budget);
    let mut remarks = Remarks::default();
    remarks.info.name = reader.text(&mut allowance)?;
    remarks.info.author = reader.text(&mut allowance)?;
    let comments = reader.number()?;
    allowance.take_items::<String>(comments.min(MAX_COMMENTS as u64))?;
    // Those past the limit are dropped, but take time.
    allowance.take(comments.saturating_sub(MAX_COMMENTS as u64))?;
    for _ in 0..comments {
        options.progress.check()?;
        remarks.comment(&reader.text(&mut allowance)?);
    }
    Ok(remarks)
}

fn past_the_head(content: &[u8]) -> Result<FieldReader<'_>, FormatError> {
    let mut reader = FieldReader::new(content);
    let _settings = (reader.rule()?, reader.number()?, reader.number()?);
    let _name_and_author = (reader.skip_text()?, reader.skip_text()?);
    for _ in 0..reader.number()? {
        reader.skip_text()?;
    }
    Ok(reader)
}
