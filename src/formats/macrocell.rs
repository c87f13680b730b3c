//! Golly's macrocell format: a quadtree whose equal squares are written once.

use super::comments::{rule_in, tagged};
use super::detect::magic;
use super::error::FormatError;
use super::golly::{Preamble, is_alive};
use super::lines::{self, Line, Lines, after};
use super::sink::{CellSink, too_far};
use super::{Format, Opened, ReadOptions, RuleSpec};

/// A leaf is 8 cells on a side.
const LEAF_LEVEL: u8 = 3;
/// Positions within the root must fit in an `i128`.
const MAX_LEVEL: u8 = 126;

/// A square of side `2^level`.
#[derive(Clone, Copy)]
struct Node {
    level: u8,
    /// How many leaves within it hold a live cell.
    leaves: u64,
    content: Content,
}

#[derive(Clone, Copy)]
enum Content {
    /// Up to `LEAF_LEVEL`: a byte a row, with the leftmost cell in the lowest bit.
    Rows([u8; 8]),
    /// North-west, north-east, south-west and south-east, by number; 0 is empty.
    Quarters([u32; 4]),
}

impl Node {
    fn from_rows(level: u8, rows: [u8; 8]) -> Self {
        Self { level, leaves: u64::from(rows != [0; 8]), content: Content::Rows(rows) }
    }
}

pub fn read(text: &str, options: &ReadOptions) -> Result<Opened, FormatError> {
    let mut preamble = Preamble::default();
    let mut lines = Lines::new(text).filled();
    for title in lines.by_ref().take_while(|line| magic(line.text).is_none()) {
        preamble.remarks.line(title.text);
    }
    for line in lines.clone().filter(|line| line.text.starts_with('#')) {
        if let Some(rule) = rule_in(line.text) {
            preamble.rule = Some((rule, line));
        } else if let Some(('G', number)) = tagged(line.text) {
            preamble.generation =
                lines::generation(number.trim()).map_err(|f| f.at(line.number))?;
        } else if after(line.text, "#frames").is_some() {
            return Err(FormatError::new("Golly's timelines are not supported").at(line.number));
        } else {
            preamble.remarks.line(line.text);
        }
    }

    let spec = preamble.spec(options)?;
    let mut tree = Tree(vec![Node::from_rows(0, [0; 8])]);
    for line in lines.filter(|line| !line.text.starts_with('#')) {
        options.progress.check()?;
        let node = if line.text.starts_with(['.', '*', '$']) {
            read_leaf(line)
        } else {
            tree.read_branch(line, spec)
        };
        tree.0.push(node.map_err(|fault| fault.at(line.number))?);
        if (tree.0.len() * size_of::<Node>()) as u64 > options.memory_budget / 2 {
            return Err(FormatError::over_budget(
                "the file has too many nodes for the memory budget",
            ));
        }
    }

    let root = tree.0[tree.0.len() - 1];
    if tree.0.iter().any(|node| node.level > root.level) {
        let message = "expected the last node to be the largest; the file may be truncated";
        return Err(FormatError::new(message));
    }
    let half = (1i128 << root.level) / 2;
    preamble.build(Format::Macrocell, options, |sink| {
        sink.check_room(u128::from(root.leaves) * 64)?;
        let mut remaining = root.leaves as usize;
        tree.paint(root, -half, 1 - half, &mut |x, y, rows| {
            remaining -= 1;
            sink.report(remaining, root.leaves as usize)?;
            paint_leaf(x, y, rows, sink)
        })
    })
}

fn read_leaf(line: Line) -> Result<Node, FormatError> {
    let mut rows = [0; 8];
    let (mut x, mut y) = (0, 0);
    for (offset, cell) in line.text.bytes().enumerate() {
        match cell {
            b'$' => (x, y) = (0, y + 1),
            b'.' | b'*' if x < 8 && y < 8 => {
                rows[y] |= u8::from(cell == b'*') << x;
                x += 1;
            }
            _ => return Err(line.expected_at(offset, "a leaf of 8 x 8 cells in ., * and $")),
        }
    }
    Ok(Node::from_rows(LEAF_LEVEL, rows))
}

fn paint_leaf(x: i128, y: i128, rows: [u8; 8], sink: &mut CellSink) -> Result<(), FormatError> {
    let narrow = |coordinate| i64::try_from(coordinate).map_err(|_| too_far());
    for (y, row) in (y..).zip(rows) {
        sink.bits(narrow(x)?, narrow(y)?, row.into(), 1)?;
    }
    Ok(())
}

/// The nodes by number, from the empty node 0.
struct Tree(Vec<Node>);

impl Tree {
    fn read_branch(&self, line: Line, spec: RuleSpec) -> Result<Node, FormatError> {
        let numbers = line.text.split_whitespace().take(6).map(str::parse::<u32>);
        let numbers: Vec<u32> = numbers.collect::<Result<_, _>>().unwrap_or_default();
        let [level, nw, ne, sw, se] = numbers[..] else {
            return Err(line.expected("a leaf, or a node as five numbers: level nw ne sw se"));
        };
        if !(1..=MAX_LEVEL.into()).contains(&level) {
            return Err(line.expected(format_args!("a level from 1 to {MAX_LEVEL}")));
        }
        let (level, quarters) = (level as u8, [nw, ne, sw, se]);

        let mut rows = [0; 8];
        let mut leaves = 0u64;
        for (index, number) in quarters.into_iter().enumerate() {
            // A multi-state file has no leaves: its level 1 holds the states of four cells.
            let quarter = if level == 1 {
                let cell = u8::from(is_alive(number.into(), spec)?);
                Node::from_rows(0, [cell, 0, 0, 0, 0, 0, 0, 0])
            } else {
                let earlier = self.0.get(number as usize).copied();
                earlier.filter(|node| number == 0 || node.level == level - 1).ok_or_else(|| {
                    line.expected(format_args!("earlier nodes of level {}", level - 1))
                })?
            };
            leaves = leaves.saturating_add(quarter.leaves);
            if let (..=LEAF_LEVEL, Content::Rows(part)) = (level, quarter.content) {
                let half = 1 << (level - 1);
                for (row, bits) in rows[index / 2 * half..].iter_mut().zip(part) {
                    *row |= bits << (index % 2 * half);
                }
            }
        }
        Ok(match level {
            ..=LEAF_LEVEL => Node::from_rows(level, rows),
            _ => Node { level, leaves, content: Content::Quarters(quarters) },
        })
    }

    fn paint(
        &self,
        node: Node,
        x: i128,
        y: i128,
        leaf: &mut impl FnMut(i128, i128, [u8; 8]) -> Result<(), FormatError>,
    ) -> Result<(), FormatError> {
        match node.content {
            _ if node.leaves == 0 => Ok(()),
            Content::Rows(rows) => leaf(x, y, rows),
            Content::Quarters(quarters) => (0..).zip(quarters).try_for_each(|(index, number)| {
                let half = 1i128 << (node.level - 1);
                let (x, y) = (x + index % 2 * half, y + index / 2 * half);
                self.paint(self.0[number as usize], x, y, leaf)
            }),
        }
    }
}
