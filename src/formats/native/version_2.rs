//! Version 2: sections, which hold a list of worlds, the words and perhaps a timeline.
//!
//! The first world is the document's. The second is its timeline's origin, and the rest are the
//! patterns that its edits place.

use std::sync::Arc;

use super::cells::{self, CellFields};
use super::fields::{FieldReader, Fields, damaged};
use super::sections::{self, Section, Tag};
use super::{bookmarks, record, rule_files, timeline};
use crate::formats::error::FormatError;
use crate::formats::limits::Allowance;
use crate::formats::output::Encoded;
use crate::formats::{Document, Format, Opened, ReadOptions, Timeline, sink};
use crate::rule::Rule;
use crate::world::{EraRecord, Rect, World};

const INFO: Tag = *b"INFO";
/// The text of a rule file.
const RULE_FILE: Tag = *b"RULE";
/// Begins a world, with its rule, edges and generation.
const WORLD: Tag = *b"WRLD";
/// The cells of the world that was last begun.
const CELLS: Tag = *b"CELL";
/// In place of `CELLS`, under a rule of more than two states.
const STATES: Tag = *b"STAT";
/// In place of either, for cells that are too many to list.
const TREES: Tag = *b"TREE";
const TIMELINE: Tag = *b"time";
const BOOKMARKS: Tag = *b"mark";

pub struct Writer<'a, 'b> {
    pub file: &'a mut Vec<u8>,
    /// The rules from files, in the order of their sections.
    pub rules: Vec<Rule>,
    /// The most cells that are listed where trees could stand for them.
    pub most: u64,
    pub output: &'a mut Encoded<'b>,
}

impl Writer<'_, '_> {
    /// `trees` are those that stand for the document's cells, if any do.
    pub fn write(
        mut self,
        Document { world, info }: &Document,
        trees: Option<Vec<EraRecord>>,
        timeline: Option<&Timeline>,
    ) -> Result<(), FormatError> {
        sections::write(self.file, INFO, |writer| Fields::default().info(info).send(writer))?;
        rule_files::used_by(world, timeline).into_iter().try_for_each(|rule| self.hold(rule))?;
        self.world(world, trees)?;
        let Some(timeline) = timeline else {
            return Ok(());
        };
        let mut patterns = Vec::new();
        sections::write(self.file, TIMELINE, |writer| {
            patterns = timeline::write(timeline, &self.rules, writer, self.output.progress)?;
            Ok(())
        })?;
        if bookmarks::are_in(timeline) {
            sections::write(self.file, BOOKMARKS, |writer| bookmarks::write(timeline, writer))?;
        }
        let mut worlds = [&timeline.origin].into_iter().chain(patterns);
        worlds.try_for_each(|world| self.world(world, record::in_place_of_cells(world, self.most)))
    }

    /// Writes a rule's file, if it has one that is not yet written.
    fn hold(&mut self, rule: Rule) -> Result<(), FormatError> {
        if rule.file_text().is_none() || self.rules.contains(&rule) {
            return Ok(());
        }
        self.rules.push(rule);
        sections::write(self.file, RULE_FILE, |writer| rule_files::write(rule, writer))
    }

    fn world(&mut self, world: &World, trees: Option<Vec<EraRecord>>) -> Result<(), FormatError> {
        let progress = self.output.progress;
        trees.iter().flatten().try_for_each(|era| self.hold(era.rule))?;
        sections::write(self.file, WORLD, |writer| {
            Fields::with_rule_files(&self.rules)
                .rule(world.rule(), world.edges())
                .number(world.generation())
                .send(writer)
        })?;
        if let Some(eras) = trees {
            self.output.is_near_budget |= record::bytes(&eras) > world.memory_budget() / 2;
            return sections::write(self.file, TREES, |writer| {
                record::write(&eras, &self.rules, writer, progress)
            });
        }
        let (tag, fields) = match world.rule().states() {
            2 => (CELLS, CellFields::Age),
            _ => (STATES, CellFields::StateAndAge),
        };
        sections::write(self.file, tag, |writer| {
            Fields::default().number(world.occupied_count() as u64).send(writer)?;
            cells::write(world, fields, writer, progress)
        })
    }
}

/// The sections of one world, still compressed.
#[derive(Clone, Copy)]
struct PackedWorld<'a> {
    settings: &'a [u8],
    cells: Option<&'a [u8]>,
    /// That of `cells`.
    tag: Tag,
}

/// A file's sections, still compressed.
#[derive(Default)]
struct PackedFile<'a> {
    info: Option<&'a [u8]>,
    rule_files: Vec<&'a [u8]>,
    worlds: Vec<PackedWorld<'a>>,
    timeline: Option<&'a [u8]>,
    bookmarks: Option<&'a [u8]>,
    /// About the first section that was passed over.
    notice: Option<String>,
}

impl<'a> PackedFile<'a> {
    fn find(mut content: &'a [u8]) -> Result<Self, FormatError> {
        let mut parts = Self::default();
        while !content.is_empty() {
            let section = Section::take(&mut content)?;
            let place = match section.tag {
                INFO => &mut parts.info,
                TIMELINE => &mut parts.timeline,
                BOOKMARKS => &mut parts.bookmarks,
                CELLS | STATES | TREES => {
                    let world = parts.worlds.last_mut();
                    let world = world.ok_or_else(|| damaged("it has cells before any world"))?;
                    world.tag = section.tag;
                    &mut world.cells
                }
                RULE_FILE => {
                    parts.rule_files.push(section.compressed);
                    continue;
                }
                WORLD => {
                    parts.worlds.push(PackedWorld {
                        settings: section.compressed,
                        cells: None,
                        tag: CELLS,
                    });
                    continue;
                }
                _ => {
                    parts.notice.get_or_insert(section.pass_over()?);
                    continue;
                }
            };
            if place.replace(section.compressed).is_some() {
                return Err(damaged("it has a section twice"));
            }
        }
        Ok(parts)
    }
}

pub fn read(content: &[u8], options: &ReadOptions) -> Result<Opened, FormatError> {
    let parts = PackedFile::find(content)?;
    let (Some(info), [present, others @ ..]) = (parts.info, &parts.worlds[..]) else {
        return Err(damaged("a section is missing"));
    };
    let mut reader = FieldReader::new(info);
    let info = reader.info(&mut Allowance::new("the text", options.memory_budget))?;
    reader.finish("the comments")?;
    let mut allowance = Allowance::new("the text of the rules", options.memory_budget);
    let mut rules = Vec::new();
    for compressed in parts.rule_files {
        options.progress.check()?;
        rules.push(rule_files::read(compressed, &mut allowance)?);
    }
    let world = present.read(&rules, options)?;
    let mut notices = Vec::from_iter(parts.notice);

    // Under another rule, the world is no longer the one to which the timeline leads.
    let packed = parts.timeline.filter(|_| !options.rule_will_change);
    let read = |packed| -> Result<Timeline, FormatError> {
        let mut timeline = read_timeline(packed, others, &rules, &world, options)?;
        if let Some(packed) = parts.bookmarks {
            let allowance = Allowance::new("the timeline", options.memory_budget);
            bookmarks::read(packed, &mut timeline, allowance)?;
        }
        Ok(timeline)
    };
    let timeline = match packed.map(read) {
        Some(Err(error)) if error.is_over_budget() => {
            notices.push(
                "The file's timeline is too large for the memory budget, so only its present \
                 world was opened."
                    .to_owned(),
            );
            None
        }
        timeline => timeline.transpose()?.map(Box::new),
    };
    let document = Document { world, info };
    Ok(Opened {
        document,
        format: Format::Lichen,
        notices,
        block: None,
        names_rule: true,
        timeline,
    })
}

fn read_timeline(
    compressed: &[u8],
    worlds: &[PackedWorld],
    rules: &[Rule],
    present: &World,
    options: &ReadOptions,
) -> Result<Timeline, FormatError> {
    /// What even an empty world takes, with the first slot of each of its arrays.
    const BYTES_PER_PATTERN: u64 = 1024;
    let (origin, packed) =
        worlds.split_first().ok_or_else(|| damaged("its timeline has no start"))?;
    let origin = origin.read(rules, options)?;
    let mut allowance = Allowance::new("the timeline", options.memory_budget);
    let mut patterns = Vec::new();
    for pattern in packed {
        allowance.take(BYTES_PER_PATTERN)?;
        let within = ReadOptions { memory_budget: allowance.left(), ..options.clone() };
        let mut pattern = pattern.read(rules, &within)?;
        allowance.take(pattern.memory_used())?;
        pattern.set_memory_budget(options.memory_budget);
        patterns.push(Arc::new(pattern));
    }
    let reader = FieldReader::with_rule_files(compressed, rules);
    timeline::read(reader, origin, &patterns, present.generation(), allowance, &options.progress)
}

impl PackedWorld<'_> {
    fn read(self, rules: &[Rule], options: &ReadOptions) -> Result<World, FormatError> {
        let mut reader = FieldReader::with_rule_files(self.settings, rules);
        let ((rule, edges), generation) = (reader.rule()?, reader.number()?);
        reader.finish("a generation")?;
        let mut world = options.empty_world(rule, edges, generation)?;
        let compressed = self.cells.ok_or_else(|| damaged("a world has no cells"))?;
        let fields = match self.tag {
            TREES => {
                record::read(FieldReader::with_rule_files(compressed, rules), &mut world, options)?;
                return Ok(world);
            }
            STATES => CellFields::StateAndAge,
            _ => CellFields::Age,
        };
        let mut count = 0;
        sink::fill(&mut world, (0, 0), Rect::EVERYWHERE, &options.progress, |sink| {
            let mut reader = FieldReader::new(compressed);
            count = reader.number()?;
            cells::paint(reader, count, fields, rule, sink)
        })?;
        if world.occupied_count() != count.into() {
            return Err(damaged("its cells do not add up to its population"));
        }
        Ok(world)
    }
}
