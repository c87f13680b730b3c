//! From the lines of a macrocell file to its tree.

use super::tree::{Node, Quadtree};
use crate::formats::comments::{rule_in, tagged};
use crate::formats::detect::magic;
use crate::formats::error::FormatError;
use crate::formats::golly::{Preamble, checked_state};
use crate::formats::limits::Allowance;
use crate::formats::lines::{self, Line, Lines, after};
use crate::formats::{Format, Opened, ReadOptions};
use crate::rule::Rule;

/// Positions within the root must fit in an `i128`.
const MAX_LEVEL: u8 = 126;

/// Whether this many nodes can be read within a budget.
pub fn nodes_fit(count: usize, memory_budget: u64) -> bool {
    (count * size_of::<Node>()) as u64 <= Allowance::bytes_beside(memory_budget)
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

    let nodes = lines.filter(|line| !line.text.starts_with('#'));
    if !nodes_fit(nodes.clone().count(), options.memory_budget) {
        return Err(FormatError::over_budget("the file has too many nodes for the memory budget"));
    }
    let is_leaf = |line: &Line| line.text.starts_with(['.', '*', '$']);
    preamble.has_states = nodes.clone().next().is_some_and(|line| !is_leaf(&line));
    preamble.rule = preamble.rule.or_else(|| preamble.remarks.rule_among(Lines::new(text)));
    let rule = preamble.spec(options)?.rule;
    let mut tree = Quadtree::new();
    for line in nodes {
        options.progress.check()?;
        if is_leaf(&line) {
            tree.add_leaf(read_leaf(line)?);
        } else {
            read_branch(line, rule, &mut tree).map_err(|fault| fault.at(line.number))?;
        }
    }
    if tree.nodes().iter().any(|node| node.level > tree.root().level) {
        let message = "expected the last node to be the largest; the file may be truncated";
        return Err(FormatError::new(message));
    }
    preamble.build(Format::Macrocell, options, |sink| tree.paint(sink))
}

fn read_leaf(line: Line) -> Result<[u8; 8], FormatError> {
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
    Ok(rows)
}

fn read_branch(line: Line, rule: Rule, tree: &mut Quadtree) -> Result<(), FormatError> {
    let numbers = line.text.split_whitespace().take(6).map(str::parse::<u32>);
    let numbers: Vec<u32> = numbers.collect::<Result<_, _>>().unwrap_or_default();
    let [level, nw, ne, sw, se] = numbers[..] else {
        return Err(line.expected("a leaf, or a node as five numbers: level nw ne sw se"));
    };
    if !(1..=MAX_LEVEL.into()).contains(&level) {
        return Err(line.expected(format_args!("a level from 1 to {MAX_LEVEL}")));
    }
    let (level, quarters) = (level as u8, [nw, ne, sw, se]);
    for number in quarters.into_iter().filter(|&number| number != 0) {
        if level == 1 {
            checked_state(number.into(), rule)?;
        } else if tree.nodes().get(number as usize).is_none_or(|node| node.level != level - 1) {
            return Err(line.expected(format_args!("earlier nodes of level {}", level - 1)));
        }
    }
    tree.add_branch(level, quarters);
    Ok(())
}
