//! A world as trees: its present cells, and as much of its past as gives their ages.

use std::sync::Arc;

use super::fields::{FieldReader, FieldWriter, Fields, damaged};
use super::forest::{self, Content, beyond_space};
use crate::formats::ReadOptions;
use crate::formats::error::FormatError;
use crate::formats::limits::Allowance;
use crate::formats::room::fits_cell_by_cell;
use crate::progress::Progress;
use crate::rule::Rule;
use crate::world::{Edges, EraRecord, Event, Forest, Rect, Root, StoredAges, World};

const EVEN_RUN: usize = 0;
const ODD_RUN: usize = 1;
const EDIT: usize = 2;

/// The trees that a file holds, if the world has them and its cells are more than `most`, or are too
/// scattered to be read back one by one within its budget.
pub fn in_place_of_cells(world: &World, most: u64) -> Option<Vec<EraRecord>> {
    let is_needed = || {
        world.occupied_count() > most.into()
            || !fits_cell_by_cell(world, world.rule(), world.edges(), (0, 0))
    };
    (world.has_record() && is_needed()).then(|| world.record())?
}

/// The memory that the eras take.
pub fn bytes(eras: &[EraRecord]) -> u64 {
    let of_event = |event: &Event| match event {
        Event::Run { .. } => 0,
        Event::Edit { ages, .. } => ages.bytes(),
    };
    eras.iter().map(|era| era.forest.bytes() + era.events.iter().map(of_event).sum::<u64>()).sum()
}

pub fn write(
    eras: &[EraRecord],
    rules: &[Rule],
    writer: &mut FieldWriter,
    progress: &Progress,
) -> Result<(), FormatError> {
    let mut fields = Fields::with_rule_files(rules);
    fields.number(eras.len());
    for EraRecord { rule, forest, root, events } in eras {
        fields.rule(*rule, Edges::Plane).send(writer)?;
        let (mut trees, mut masks) = (vec![*root], Vec::new());
        for event in events {
            if let Event::Run { .. } = event { &mut trees } else { &mut masks }.push(event.root());
        }
        forest::write(forest, &trees, Content::States(*rule), writer, progress)?;
        forest::write(forest, &masks, Content::Mask, writer, progress)?;
        for event in events {
            match event {
                Event::Run { generations, is_odd, .. } => {
                    fields.number(if *is_odd { ODD_RUN } else { EVEN_RUN }).number(*generations);
                }
                Event::Edit { ages, .. } => {
                    fields.number(EDIT).number(ages.cells().count());
                    let mut last = (0, 0);
                    for (x, y, age) in ages.cells() {
                        progress.check()?;
                        fields.number(x - last.0).number(y - last.1).number(age).send(writer)?;
                        last = (x, y);
                    }
                }
            }
        }
    }
    fields.send(writer)
}

/// Fills an empty world. Whether its past really leads to its present is not checked, as that would
/// take the whole run again.
pub fn read(
    mut reader: FieldReader,
    world: &mut World,
    options: &ReadOptions,
) -> Result<(), FormatError> {
    let mut allowance = Allowance::new("the world", options.memory_budget);
    let eras = reader
        .list(&mut allowance, |reader, allowance| read_era(reader, allowance, &options.progress))?;
    reader.finish("the last era")?;
    let Some((_, earlier)) = eras.split_last().filter(|(last, _)| last.rule == world.rule()) else {
        return Err(damaged("its last era does not have the rule of its world"));
    };
    if earlier.iter().any(|era| !era.root.is_empty()) {
        return Err(damaged("an era before the last has present cells"));
    }
    if !world.adopt_record(eras) {
        return Err(damaged("its past is not one that HashLife can run"));
    }
    Ok(options.progress.report(1, 1)?)
}

fn read_era(
    reader: &mut FieldReader,
    allowance: &mut Allowance,
    progress: &Progress,
) -> Result<EraRecord, FormatError> {
    let (rule, Edges::Plane) = reader.rule()? else {
        return Err(damaged("an era has edges"));
    };
    let mut forest = Forest::for_rule(rule);
    allowance.take(forest.bytes())?;
    let trees = forest::read(reader, &mut forest, Content::States(rule), allowance, progress)?;
    let masks = forest::read(reader, &mut forest, Content::Mask, allowance, progress)?;
    let count = (trees.len() + masks.len()).saturating_sub(1) as u64;
    allowance.take_items::<Event>(count)?;
    allowance.take_items::<StoredAges>(masks.len() as u64)?;

    let (mut trees, mut masks) = (trees.into_iter(), masks.into_iter());
    let next = |roots: &mut std::vec::IntoIter<Root>| {
        roots.next().ok_or_else(|| damaged("an era has too few trees"))
    };
    let root = next(&mut trees)?;
    let alternates = rule.strobes();
    let events = (0..count).map(|_| match reader.index(EDIT + 1, "a kind of event")? {
        EDIT => {
            let ages = Arc::new(read_ages(reader, allowance, progress)?);
            Ok(Event::Edit { kept: next(&mut masks)?, ages })
        }
        ODD_RUN if !alternates => Err(damaged("a run is odd under a rule that never alternates")),
        kind => match reader.number()? {
            0 => Err(damaged("a run has no length")),
            generations => {
                Ok(Event::Run { start: next(&mut trees)?, generations, is_odd: kind == ODD_RUN })
            }
        },
    });
    Ok(EraRecord { rule, forest, root, events: events.collect::<Result<_, _>>()? })
}

fn read_ages(
    reader: &mut FieldReader,
    allowance: &mut Allowance,
    progress: &Progress,
) -> Result<StoredAges, FormatError> {
    let (mut ages, mut x, mut y) = (StoredAges::default(), 0i64, 0i64);
    for _ in 0..reader.number()? {
        progress.check()?;
        x = x.saturating_add(reader.signed()?);
        y = y.saturating_add(reader.signed()?);
        let (age, before) = (reader.number()?, ages.bytes());
        if !Rect::EVERYWHERE.contains(x, y) {
            return Err(beyond_space());
        }
        if age < 2 {
            return Err(damaged("an age is given for a cell that is not old"));
        }
        ages.set(x, y, age);
        allowance.take(ages.bytes() - before)?;
    }
    Ok(ages)
}
