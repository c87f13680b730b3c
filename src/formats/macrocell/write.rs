//! Builds the quadtree of a world from its leaves up, and writes each node when it is first met.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::tree::{LEAF_LEVEL, Square};
use crate::formats::error::FormatError;
use crate::formats::output::Encoded;
use crate::formats::{Document, RuleSpec, comments, golly};
use crate::rule::{Family, Rule};
use crate::world::World;

/// An occupied square, placed in units of its own side.
#[derive(Clone, Copy)]
struct PlacedNode {
    column: i64,
    row: i64,
    number: u32,
}

#[derive(PartialEq, Eq, Hash)]
enum NodeLine {
    Leaf([u8; 8]),
    Branch { level: u8, quarters: [u32; 4] },
}

struct NodeWriter<'a, 'b> {
    output: &'a mut Encoded<'b>,
    numbers: FxHashMap<NodeLine, u32>,
    has_leaves: bool,
}

pub fn write(Document { world, info }: &Document, output: &mut Encoded) -> Result<(), FormatError> {
    let rule = world.rule();
    output.notices.extend(golly::walls_notice(world));
    if rule.family() == Family::LargerThanLife || rule.background(0) != rule.background(1) {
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

    let mut writer = NodeWriter { output, numbers: <_>::default(), has_leaves: has_leaves(rule) };
    let mut nodes = writer.leaves(&*golly::foreground(world)?)?;
    let mut level = LEAF_LEVEL + 1;
    let touches_origin = |node: &PlacedNode| matches!((node.column, node.row), (-1..=0, -1..=0));
    while !nodes.iter().all(touches_origin) {
        nodes = writer.parents(level, nodes)?;
        level += 1;
    }
    // The root alone is centred on the origin, and does not start there.
    for node in &mut nodes {
        (node.column, node.row) = (node.column + 1, node.row + 1);
    }
    writer.parents(level, nodes).map(drop)
}

/// Golly's algorithms for many states read no leaves, even under a rule that has only two.
fn has_leaves(rule: Rule) -> bool {
    rule.states() == 2 && !matches!(rule.family(), Family::Generations | Family::Tree)
}

impl NodeWriter<'_, '_> {
    /// Goes through the cells eight rows at a time.
    fn leaves(&mut self, world: &World) -> Result<Vec<PlacedNode>, FormatError> {
        let Some(area) = world.occupied_bounds() else {
            return Ok(Vec::new());
        };
        let (left, top) = golly::origin(world.edges());
        // The four quarters of a root meet below Golly's row 0.
        let top = top + 1;
        let (mut leaves, mut runs) = (Vec::new(), world.occupied_runs().peekable());
        while let Some(first) = runs.peek() {
            self.output.reached(first.y, area)?;
            let row = (first.y - top) >> 3;
            let mut band = BTreeMap::<i64, Square>::new();
            while let Some(run) = runs.next_if(|run| (run.y - top) >> 3 == row) {
                for x in (run.x - left..).take(run.len as usize) {
                    let square = band.entry(x >> 3).or_default();
                    square[(run.y - top) as usize & 7][x as usize & 7] = run.state;
                }
            }
            for (column, square) in band {
                let number = if self.has_leaves {
                    let bits = |row: [u8; 8]| row.iter().rfold(0, |bits, cell| bits << 1 | cell);
                    self.number_of(NodeLine::Leaf(square.map(bits)))?
                } else {
                    self.part_of(&square, LEAF_LEVEL, 0, 0)?
                };
                leaves.push(PlacedNode { column, row, number });
            }
        }
        Ok(leaves)
    }

    /// The number of a part of a square, or at level 0 the state of its cell.
    fn part_of(
        &mut self,
        square: &Square,
        level: u8,
        x: usize,
        y: usize,
    ) -> Result<u32, FormatError> {
        let Some(below) = level.checked_sub(1) else {
            return Ok(square[y][x].into());
        };
        let mut quarters = [0; 4];
        for (index, quarter) in quarters.iter_mut().enumerate() {
            let (x, y) = (x + ((index % 2) << below), y + ((index / 2) << below));
            *quarter = self.part_of(square, below, x, y)?;
        }
        if quarters == [0; 4] {
            Ok(0)
        } else {
            self.number_of(NodeLine::Branch { level, quarters })
        }
    }

    fn parents(
        &mut self,
        level: u8,
        mut children: Vec<PlacedNode>,
    ) -> Result<Vec<PlacedNode>, FormatError> {
        let parent_of = |child: &PlacedNode| (child.row >> 1, child.column >> 1);
        children.sort_unstable_by_key(parent_of);
        let families = children.chunk_by(|a, b| parent_of(a) == parent_of(b));
        let parents = families.map(|siblings| {
            self.output.progress.check()?;
            let mut quarters = [0; 4];
            for child in siblings {
                quarters[(2 * (child.row & 1) + (child.column & 1)) as usize] = child.number;
            }
            let (row, column) = parent_of(&siblings[0]);
            let number = self.number_of(NodeLine::Branch { level, quarters })?;
            Ok(PlacedNode { column, row, number })
        });
        parents.collect()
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
