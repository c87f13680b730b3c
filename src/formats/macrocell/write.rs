//! Writes each different square of a world's tree when it is first met, its quarters before it.

use rustc_hash::FxHashMap;

use super::nodes::{LEAF_LEVEL, inner_corners, middle_of_root, nodes_fit};
use crate::formats::error::FormatError;
use crate::formats::output::Encoded;
use crate::formats::{Document, RuleSpec, comments, golly};
use crate::rule::Rule;
use crate::world::{Forest, Quadtree, Root, SQUARE_LEVEL, Square};

#[derive(PartialEq, Eq, Hash)]
enum NodeLine {
    Leaf([u8; 8]),
    Branch { level: usize, quarters: [u32; 4] },
}

struct NodeWriter<'a, 'b> {
    output: &'a mut Encoded<'b>,
    forest: &'a Forest,
    /// Those of the lines that are written.
    numbers: FxHashMap<NodeLine, u32>,
    /// The same by level and id, for the nodes of the forest.
    visited: FxHashMap<(usize, u32), u32>,
    has_leaves: bool,
}

pub fn write(Document { world, info }: &Document, output: &mut Encoded) -> Result<(), FormatError> {
    let rule = world.rule();
    output.notices.extend(golly::walls_notice(world));
    if !rule.is_hashed_by_golly() {
        output
            .notices
            .push("Golly opens this rule from RLE, but not from a macrocell file.".into());
    }
    output.line("[M2] (lichen)")?;
    output.line(format_args!("#R {}", RuleSpec { rule, edges: Some(world.edges()) }))?;
    if world.generation() > 0 {
        output.line(format_args!("#G {}", world.generation()))?;
    }
    comments::write(info, ["#N", "#O", "#C"], output)?;

    let (x, y) = middle_of_root(world.edges());
    let Quadtree { forest, root } = &golly::foreground(world)?.quadtree().moved(-x, -y);
    let (numbers, visited) = <_>::default();
    let mut writer = NodeWriter { output, forest, numbers, visited, has_leaves: has_leaves(rule) };
    writer.root(*root)?;
    // A reader holds the tree more than once while it moves it into place.
    let (budget, bytes) = (world.memory_budget(), 4 * forest.bytes());
    output.is_near_budget = bytes > budget || !nodes_fit(writer.numbers.len(), bytes, budget);
    Ok(output.progress.report(1, 1)?)
}

/// Golly's algorithms for many states read no leaves, even under a rule that has only two.
fn has_leaves(rule: Rule) -> bool {
    !rule.has_many_states_in_golly()
}

/// How many cells of a part of a square are not in state 0.
fn occupied(square: &Square, level: usize, x: usize, y: usize) -> usize {
    let rows = square[y..][..1 << level].iter();
    rows.flat_map(|row| &row[x..][..1 << level]).filter(|&&state| state != 0).count()
}

impl NodeWriter<'_, '_> {
    /// The smallest that holds the cells, and has quarters no smaller than a leaf.
    fn root(&mut self, Root { mut level, id }: Root) -> Result<u32, FormatError> {
        let mut four = self.forest.quarters(level, id);
        if let Some(inner) = inner_corners(four.map(|id| self.forest.quarters(level - 1, id))) {
            (level, four) = (level - 1, inner);
        }
        if level - 1 > SQUARE_LEVEL {
            return self.branch(level, |writer, index| writer.node(level - 1, four[index]));
        }
        let squares = four.map(|id| self.forest.square(id));
        let corner = |index: usize, level: usize| {
            [index % 2, index / 2].map(|half| (1 - half) * ((1 << SQUARE_LEVEL) - (1 << level)))
        };
        let holds_all = |&level: &usize| {
            squares.iter().enumerate().all(|(index, square)| {
                let [x, y] = corner(index, level);
                occupied(square, level, x, y) == occupied(square, SQUARE_LEVEL, 0, 0)
            })
        };
        let below = (LEAF_LEVEL..SQUARE_LEVEL).find(holds_all).unwrap_or(SQUARE_LEVEL);
        self.branch(below + 1, |writer, index| {
            let [x, y] = corner(index, below);
            writer.part_of(&squares[index], below, x, y)
        })
    }

    fn node(&mut self, level: usize, id: u32) -> Result<u32, FormatError> {
        if id == 0 {
            return Ok(0);
        }
        if let Some(&number) = self.visited.get(&(level, id)) {
            return Ok(number);
        }
        self.output.progress.check()?;
        let number = if level == SQUARE_LEVEL {
            self.part_of(&self.forest.square(id), level, 0, 0)?
        } else {
            let quarters = self.forest.quarters(level, id);
            self.branch(level, |writer, index| writer.node(level - 1, quarters[index]))?
        };
        self.visited.insert((level, id), number);
        Ok(number)
    }

    /// The number of a part of a square, or at level 0 the state of its cell.
    fn part_of(
        &mut self,
        square: &Square,
        level: usize,
        x: usize,
        y: usize,
    ) -> Result<u32, FormatError> {
        let Some(below) = level.checked_sub(1) else {
            return Ok(square[y][x].into());
        };
        if level == LEAF_LEVEL && self.has_leaves {
            let bits = |row: &[u8]| row.iter().rfold(0, |bits, cell| bits << 1 | cell);
            let rows = std::array::from_fn(|row| bits(&square[y + row][x..x + 8]));
            return if rows == [0; 8] { Ok(0) } else { self.number_of(NodeLine::Leaf(rows)) };
        }
        self.branch(level, |writer, index| {
            writer.part_of(square, below, x + ((index % 2) << below), y + ((index / 2) << below))
        })
    }

    /// The number of a node, from that which `quarter` gives for each index.
    fn branch(
        &mut self,
        level: usize,
        mut quarter: impl FnMut(&mut Self, usize) -> Result<u32, FormatError>,
    ) -> Result<u32, FormatError> {
        match [quarter(self, 0)?, quarter(self, 1)?, quarter(self, 2)?, quarter(self, 3)?] {
            [0, 0, 0, 0] => Ok(0),
            quarters => self.number_of(NodeLine::Branch { level, quarters }),
        }
    }

    fn number_of(&mut self, node: NodeLine) -> Result<u32, FormatError> {
        if let Some(&number) = self.numbers.get(&node) {
            return Ok(number);
        }
        match node {
            NodeLine::Leaf(rows) => {
                let height = rows.iter().rposition(|&row| row != 0).map_or(0, |last| last + 1);
                for row in &rows[..height] {
                    let width = u8::BITS - row.leading_zeros();
                    let cells = (0..width).map(|x| if row >> x & 1 == 1 { b'*' } else { b'.' });
                    self.output.bytes.extend(cells.chain([b'$']));
                }
                self.output.end_line()?;
            }
            NodeLine::Branch { level, quarters: [nw, ne, sw, se] } => {
                self.output.line(format_args!("{level} {nw} {ne} {sw} {se}"))?;
            }
        }
        let number = self.numbers.len() as u32 + 1;
        self.numbers.insert(node, number);
        Ok(number)
    }
}
