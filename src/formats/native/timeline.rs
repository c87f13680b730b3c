//! The section that holds a timeline. All that history relies on is checked as it is read.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::edits;
use super::fields::{FieldReader, FieldWriter, Fields, damaged};
use crate::formats::Info;
use crate::formats::error::FormatError;
use crate::formats::limits::Allowance;
use crate::formats::timeline::{Branch, Sample, Samples, SavedStep, TimedEdit, Timeline};
use crate::progress::Progress;
use crate::rule::Rule;
use crate::text::printable;
use crate::world::{Edit, World};

/// Several times what a plot keeps.
const MOST_SAMPLES: u64 = 1 << 13;

/// Things that many edits or steps share, numbered as they are met.
struct Numbered<'a, T> {
    numbers: FxHashMap<*const T, usize>,
    all: Vec<&'a T>,
}

impl<'a, T> Numbered<'a, T> {
    fn new() -> Self {
        Self { numbers: FxHashMap::default(), all: Vec::new() }
    }

    fn number_of(&mut self, thing: &'a T) -> usize {
        *self.numbers.entry(thing).or_insert_with(|| {
            self.all.push(thing);
            self.all.len() - 1
        })
    }
}

/// Returns the patterns that the file must also hold, in the order of their numbers.
pub fn write<'a>(
    timeline: &'a Timeline,
    rule_files: &[Rule],
    writer: &mut FieldWriter,
    progress: &Progress,
) -> Result<Vec<&'a World>, FormatError> {
    let (mut fields, mut patterns, mut infos) =
        (Fields::with_rule_files(rule_files), Numbered::new(), Numbered::new());
    let node_or_none = |node: Option<usize>| node.map_or(0, |node| node + 1);
    fields.number(timeline.edits.len());
    for TimedEdit { parent, generation, edit } in &timeline.edits {
        progress.check()?;
        fields.number(node_or_none(*parent)).number(*generation);
        edits::write(edit, &mut fields, |pattern| patterns.number_of(pattern));
        fields.send(writer)?;
    }
    let Branch { last_node, end, .. } = timeline.present;
    fields.number(last_node).number(end).number(node_or_none(timeline.reached));
    for steps in [&timeline.undo, &timeline.redo] {
        fields.number(steps.len());
        for SavedStep { name, branch, generation, info } in steps {
            fields.text(name).number(branch.last_node).number(branch.end).number(*generation);
            let known = infos.all.len();
            let number = infos.number_of(&**info);
            fields.number(number);
            if number == known {
                fields.info(info);
            }
            fields.send(writer)?;
        }
    }
    let steps = timeline.undo.iter().rev().chain(timeline.redo.iter().rev());
    let mut last: &[Sample] = &[];
    for branch in [&timeline.present].into_iter().chain(steps.map(|step| &step.branch)) {
        progress.check()?;
        let same = last.iter().zip(&*branch.plot).take_while(|(a, b)| a == b).count();
        fields.number(same).number(branch.plot.len() - same);
        for &(generation, population) in &branch.plot[same..] {
            fields.number(generation).number(population as u64).number((population >> 64) as u64);
        }
        fields.send(writer)?;
        last = &branch.plot;
    }
    Ok(patterns.all)
}

/// `generation` is that of the document's world.
pub fn read(
    mut reader: FieldReader,
    origin: World,
    patterns: &[Arc<World>],
    generation: u64,
    mut allowance: Allowance,
    progress: &Progress,
) -> Result<Timeline, FormatError> {
    let mut tree = Nodes(vec![NodePlace { parent: None, generation: origin.generation() }]);
    let edits = reader.list(&mut allowance, |reader, allowance| {
        progress.check()?;
        let (parent, generation) = (tree.read_node_or_none(reader)?, reader.number()?);
        let edit = edits::read(reader, patterns, allowance)?;
        let follows = match (parent, &edit) {
            (None, Edit::Restart { .. }) => generation == 0,
            (None, _) | (_, Edit::Restart { .. }) => false,
            (Some(parent), _) => generation >= tree.0[parent].generation,
        };
        check(follows, "an edit does not follow the one before it")?;
        tree.0.push(NodePlace { parent, generation });
        Ok(TimedEdit { parent, generation, edit })
    })?;

    let mut present = tree.read_branch(&mut reader)?;
    let reached = tree.read_node_or_none(&mut reader)?;
    let is_on_branch = reached.is_none_or(|reached| tree.leads_to(&present, reached, generation));
    check(is_on_branch, "its world is not on its timeline")?;

    let mut infos = Vec::new();
    let mut step = |reader: &mut FieldReader, allowance: &mut Allowance| {
        progress.check()?;
        let name = printable(&reader.text(allowance)?);
        let (branch, generation) = (tree.read_branch(reader)?, reader.number()?);
        let number = reader.index(infos.len() + 1, "a description")?;
        if number == infos.len() {
            allowance.take_items::<Info>(1)?;
            infos.push(Arc::new(reader.info(allowance)?));
        }
        Ok(SavedStep { name, branch, generation, info: Arc::clone(&infos[number]) })
    };
    let mut undo = reader.list(&mut allowance, &mut step)?;
    let mut redo = reader.list(&mut allowance, &mut step)?;

    let steps = undo.iter_mut().rev().chain(redo.iter_mut().rev());
    let mut plots = Plots::default();
    for branch in [&mut present].into_iter().chain(steps.map(|step| &mut step.branch)) {
        progress.check()?;
        branch.plot = plots.read_next(&mut reader, &mut allowance)?;
    }
    reader.finish("the timeline")?;
    Ok(Timeline { origin, edits, present, reached, undo, redo })
}

fn check(holds: bool, otherwise: &str) -> Result<(), FormatError> {
    if holds { Ok(()) } else { Err(damaged(otherwise)) }
}

struct NodePlace {
    parent: Option<usize>,
    generation: u64,
}

/// The nodes so far, by number.
struct Nodes(Vec<NodePlace>);

impl Nodes {
    fn read_node_or_none(&self, reader: &mut FieldReader) -> Result<Option<usize>, FormatError> {
        Ok(reader.index(self.0.len() + 1, "an edit")?.checked_sub(1))
    }

    /// Its plot comes later.
    fn read_branch(&self, reader: &mut FieldReader) -> Result<Branch, FormatError> {
        let (last_node, end) = (reader.index(self.0.len(), "an edit")?, reader.number()?);
        check(end >= self.0[last_node].generation, "a timeline ends before its last edit")?;
        Ok(Branch { last_node, end, plot: Samples::default(), bookmarks: Arc::default() })
    }

    /// Whether `branch` passes `generation` after `node`, and before the node that follows it.
    fn leads_to(&self, branch: &Branch, node: usize, generation: u64) -> bool {
        let mut latest = branch.end;
        for passed in std::iter::successors(Some(branch.last_node), |&at| self.0[at].parent) {
            if passed == node {
                return (self.0[node].generation..=latest).contains(&generation);
            }
            latest = self.0[passed].generation;
        }
        false
    }
}

/// Reads plots, each of which begins as the one before it does.
#[derive(Default)]
struct Plots {
    samples: Vec<Sample>,
    last: Samples,
}

impl Plots {
    fn read_next(
        &mut self,
        reader: &mut FieldReader,
        allowance: &mut Allowance,
    ) -> Result<Samples, FormatError> {
        let (same, more) = (reader.index(self.samples.len() + 1, "a sample")?, reader.number()?);
        check(more <= MOST_SAMPLES - same as u64, "a plot is too long")?;
        if same == self.samples.len() && more == 0 {
            return Ok(Arc::clone(&self.last));
        }
        self.samples.truncate(same);
        for _ in 0..more {
            let (generation, low, high) = (reader.number()?, reader.number()?, reader.number()?);
            let rises = self.samples.last().is_none_or(|&(earlier, _)| earlier < generation);
            check(rises, "a plot is out of order")?;
            self.samples.push((generation, u128::from(high) << 64 | u128::from(low)));
        }
        // A plot is not worth the edits: those of the farthest steps keep only their ends.
        let fits = allowance.take_items::<Sample>(self.samples.len() as u64).is_ok();
        self.last = match self.samples[..] {
            [first, .., last] if !fits => [first, last].into(),
            _ => self.samples.as_slice().into(),
        };
        Ok(Arc::clone(&self.last))
    }
}
