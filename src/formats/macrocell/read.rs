//! From the lines of a macrocell file to its tree.

use super::nodes::{Nodes, middle_of_root, nodes_fit};
use crate::formats::comments::{rule_in, tagged};
use crate::formats::detect::magic;
use crate::formats::error::FormatError;
use crate::formats::golly::{Preamble, checked_state};
use crate::formats::lines::{self, Line, Lines, after};
use crate::formats::sink::too_far;
use crate::formats::{Format, Opened, ReadOptions};
use crate::rule::Rule;
use crate::world::{Quadtree, Rect, World};

/// Far more than a world can fill, since Golly may leave wide margins.
const MAX_LEVEL: u8 = 126;
const LINES_BETWEEN_CHECKS: usize = 256;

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
    let count = nodes.clone().count();
    let is_leaf = |line: &Line| line.text.starts_with(['.', '*', '$']);
    preamble.has_states = nodes.clone().next().is_some_and(|line| !is_leaf(&line));
    preamble.rule = preamble.rule.or_else(|| preamble.remarks.rule_among(Lines::new(text)));
    let rule = preamble.spec(options)?.rule;
    let mut tree = Nodes::new(rule);
    for (done, line) in nodes.enumerate() {
        if done % LINES_BETWEEN_CHECKS == 0 {
            options.progress.report(done as u64, count as u64)?;
            if !nodes_fit(count, tree.forest_bytes(), options.memory_budget) {
                let message = "the file has too many nodes for the memory budget";
                return Err(FormatError::over_budget(message));
            }
        }
        if is_leaf(&line) {
            tree.add_leaf(read_leaf(line)?);
        } else {
            read_branch(line, rule, &mut tree).map_err(|fault| fault.at(line.number))?;
        }
    }
    options.progress.report(count as u64, count as u64)?;
    let tree = tree.finish()?;
    preamble.build_with(Format::Macrocell, options, |world| plant(tree, world))
}

/// Returns how many cells fell outside the world's edges.
fn plant(tree: Quadtree, world: &mut World) -> Result<u128, FormatError> {
    let (dx, dy) = middle_of_root(world.edges());
    let is_too_far = |bounds: Rect| !Rect::PLACEABLE.encloses(bounds.moved(0, 1));
    if tree.bounds().map(Rect::from_extent).is_some_and(is_too_far) {
        return Err(too_far());
    }
    let area = world.edges().region_within(Rect::EVERYWHERE).moved(-dx, -dy).extent();
    let (tree, dropped) = tree.cropped(area);
    world.plant(tree, dx, dy)?;
    Ok(dropped)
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

fn read_branch(line: Line, rule: Rule, tree: &mut Nodes) -> Result<(), FormatError> {
    let mut numbers = line.text.split_whitespace().map(|word| word.parse::<u32>().ok());
    let five = [(); 5].map(|()| numbers.next().flatten());
    let ([Some(level), Some(nw), Some(ne), Some(sw), Some(se)], None) = (five, numbers.next())
    else {
        return Err(line.expected("a leaf, or a node as five numbers: level nw ne sw se"));
    };
    if !(1..=MAX_LEVEL.into()).contains(&level) {
        return Err(line.expected(format_args!("a level from 1 to {MAX_LEVEL}")));
    }
    let (level, quarters) = (level as u8, [nw, ne, sw, se]);
    for number in quarters.into_iter().filter(|&number| number != 0) {
        if level == 1 {
            checked_state(number.into(), rule)?;
        } else if tree.level_of(number) != Some(level - 1) {
            return Err(line.expected(format_args!("earlier nodes of level {}", level - 1)));
        }
    }
    tree.add_branch(level, quarters);
    Ok(())
}
