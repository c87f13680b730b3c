//! Some trees of a forest, with each different node once, from the squares of 32 x 32 cells up.

use rustc_hash::FxHashMap;

use super::fields::{FieldReader, FieldWriter, Fields, damaged};
use crate::formats::error::FormatError;
use crate::formats::limits::Allowance;
use crate::progress::Progress;
use crate::rule::Rule;
use crate::world::{Forest, MASKED, Rect, Root, SQUARE_LEVEL, Square};

const NODES_BETWEEN_CHECKS: u64 = 256;

/// What the cells of the trees stand for.
#[derive(Clone, Copy)]
pub enum Content {
    States(Rule),
    /// They only pick cells out.
    Mask,
}

impl Content {
    /// The state of each cell that is not 0, unless the file gives it.
    fn only_state(self) -> Option<u8> {
        match self {
            Self::States(rule) => (rule.states() == 2).then_some(1),
            Self::Mask => Some(MASKED),
        }
    }

    fn has(self, state: u8) -> bool {
        matches!(self, Self::States(rule) if (1..rule.states()).contains(&state.into()))
    }
}

/// The nodes of one level that are to be written.
#[derive(Clone, Default)]
struct Numbering {
    ids: Vec<u32>,
    numbers: FxHashMap<u32, u32>,
}

impl Numbering {
    /// From 1, in the order in which they are first asked for.
    fn number_of(&mut self, id: u32) -> u32 {
        if id == 0 {
            return 0;
        }
        *self.numbers.entry(id).or_insert_with(|| {
            self.ids.push(id);
            self.ids.len() as u32
        })
    }
}

pub fn write(
    forest: &Forest,
    roots: &[Root],
    content: Content,
    writer: &mut FieldWriter,
    progress: &Progress,
) -> Result<(), FormatError> {
    let mut levels = vec![Numbering::default(); Root::HIGHEST_LEVEL + 1];
    let mut tail = Fields::default();
    tail.number(roots.len());
    for root in roots {
        tail.number(root.level).number(levels[root.level].number_of(root.id));
    }
    let mut branches = Vec::new();
    for level in (SQUARE_LEVEL + 1..=Root::HIGHEST_LEVEL).rev() {
        progress.check()?;
        let (ids, mut fields) = (std::mem::take(&mut levels[level]).ids, Fields::default());
        fields.number(ids.len());
        for quarter in ids.into_iter().flat_map(|id| forest.quarters(level, id)) {
            fields.number(levels[level - 1].number_of(quarter));
        }
        branches.push(fields);
    }

    let (squares, mut fields) = (&levels[SQUARE_LEVEL].ids, Fields::default());
    fields.number(squares.len()).send(writer)?;
    for &id in squares {
        progress.check()?;
        for row in forest.square(id) {
            let bits = row.iter().rfold(0, |bits, &state| bits << 1 | u32::from(state != 0));
            fields.bytes(&bits.to_le_bytes());
            for state in row.into_iter().filter(|&it| it != 0 && content.only_state().is_none()) {
                fields.bytes(&[state]);
            }
        }
        fields.send(writer)?;
    }
    branches.into_iter().rev().chain([tail]).try_for_each(|mut fields| fields.send(writer))
}

/// Adds the trees to `forest`, and gives their roots.
pub fn read(
    reader: &mut FieldReader,
    forest: &mut Forest,
    content: Content,
    allowance: &mut Allowance,
    progress: &Progress,
) -> Result<Vec<Root>, FormatError> {
    let mut counted = forest.bytes();
    let mut charge = |forest: &Forest, allowance: &mut Allowance| {
        progress.check()?;
        let bytes = forest.bytes();
        allowance.take(bytes - std::mem::replace(&mut counted, bytes))
    };
    // The ids by level and number.
    let mut levels = vec![vec![0]; Root::HIGHEST_LEVEL + 1];
    for level in SQUARE_LEVEL..=Root::HIGHEST_LEVEL {
        let count = reader.number()?;
        allowance.take_items::<u32>(count)?;
        for number in 1..=count {
            let id = if level == SQUARE_LEVEL {
                forest.add_square(&read_square(reader, content)?)
            } else {
                let mut quarter = || read_id(reader, &levels[level - 1]);
                forest.join(level, [quarter()?, quarter()?, quarter()?, quarter()?])
            };
            levels[level].push(id);
            if number % NODES_BETWEEN_CHECKS == 0 || number == count {
                charge(forest, allowance)?;
            }
        }
    }
    let mut in_reach = FxHashMap::default();
    reader.list(allowance, |reader, _| {
        progress.check()?;
        let level = reader.index(levels.len(), "a level")?;
        if level < Root::EMPTY.level {
            return Err(damaged("a root is too small"));
        }
        let root = Root { level, id: read_id(reader, &levels[level])? };
        let is_in_reach = || {
            let bounds = forest.bounds(root).map(Rect::from_extent);
            bounds.is_none_or(|bounds| Rect::EVERYWHERE.encloses(bounds))
        };
        // Only the largest roots are wider than space.
        if level == Root::HIGHEST_LEVEL && !*in_reach.entry(root.id).or_insert_with(is_in_reach) {
            return Err(beyond_space());
        }
        Ok(root)
    })
}

pub fn beyond_space() -> FormatError {
    damaged("a cell lies beyond the end of space")
}

fn read_id(reader: &mut FieldReader, ids: &[u32]) -> Result<u32, FormatError> {
    Ok(ids[reader.index(ids.len(), "a node")?])
}

fn read_square(reader: &mut FieldReader, content: Content) -> Result<Square, FormatError> {
    let mut square = Square::default();
    for row in &mut square {
        let mut bits = u32::from_le_bytes(reader.bytes()?);
        while bits != 0 {
            row[bits.trailing_zeros() as usize] = match content.only_state() {
                Some(state) => state,
                None => Some(reader.bytes::<1>()?[0])
                    .filter(|&state| content.has(state))
                    .ok_or_else(|| damaged("a cell has a state that its rule lacks"))?,
            };
            bits &= bits - 1;
        }
    }
    Ok(square)
}
