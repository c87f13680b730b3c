//! From the text of `@TREE` to a tree.

use super::fault::RuleFileError;
use super::limits;
use super::source::{Section, words};
use crate::rule::tree::{Tree, TreeBuilder};

struct Node {
    level: u8,
    /// What the builder calls it.
    built: u32,
}

fn is_setting(text: &str) -> bool {
    text.get(..4).is_some_and(|start| start.eq_ignore_ascii_case("num_"))
}

/// The number after `key`, which must be `what`, and its line.
fn setting(
    section: Section,
    key: &str,
    what: &str,
    is_allowed: impl Fn(usize) -> bool,
) -> Result<(usize, usize), RuleFileError> {
    let is_key = |text| words(text).next().is_some_and(|first| first.eq_ignore_ascii_case(key));
    let (line, text) =
        section.uncommented_lines().find(|&(_, text)| is_key(text)).ok_or_else(|| {
            RuleFileError::new(section.line, format_args!("the tree has no line \"{key}=\""))
        })?;
    let value = words(text).nth(1).unwrap_or("");
    let number = value.parse().ok().filter(|&number| is_allowed(number));
    Ok((number.ok_or_else(|| RuleFileError::expected(line, what, value))?, line))
}

pub fn read(section: Section) -> Result<Tree, RuleFileError> {
    let (states, _) =
        setting(section, "num_states", "from 2 to 256 states", |n| (2..=256).contains(&n))?;
    let (neighbours, _) =
        setting(section, "num_neighbors", "4 or 8 neighbours", |n| n == 4 || n == 8)?;
    let (count, count_line) = setting(section, "num_nodes", "a number of nodes", |n| n > 0)?;
    limits::check_entries(count.saturating_mul(states), count_line)?;

    let top = neighbours as u8 + 1;
    let mut builder = TreeBuilder::new(states as u16, neighbours as u8);
    let (mut nodes, mut last_line) = (Vec::<Node>::new(), count_line);
    for (line, text) in section.uncommented_lines().filter(|(_, text)| !is_setting(text)) {
        let mut words = words(text);
        let Some(first) = words.next() else { continue };
        let level = first.parse().ok().filter(|level| (1..=top).contains(level));
        let level = level.ok_or_else(|| {
            RuleFileError::expected(line, format_args!("a level from 1 to {top}"), first)
        })?;
        let entries = words.map(|word| {
            let number = word.parse::<usize>().ok();
            if level == 1 {
                let state = number.filter(|&state| state < states).map(|state| state as u32);
                state.ok_or_else(|| {
                    RuleFileError::expected(
                        line,
                        format_args!("a state from 0 to {}", states - 1),
                        word,
                    )
                })
            } else {
                let below = number
                    .and_then(|number| nodes.get(number))
                    .filter(|node| node.level == level - 1);
                let what = format_args!("the number of an earlier node of level {}", level - 1);
                below
                    .map(|node| node.built)
                    .ok_or_else(|| RuleFileError::expected(line, what, word))
            }
        });
        let entries = entries.collect::<Result<Vec<_>, _>>()?;
        if entries.len() != states {
            return Err(RuleFileError::expected(
                line,
                format_args!("a level and {states} entries"),
                text,
            ));
        }
        nodes.push(Node { level, built: builder.node(level, &entries) });
        last_line = line;
    }
    match nodes.last() {
        _ if nodes.len() != count => Err(RuleFileError::new(
            count_line,
            format_args!("num_nodes is {count}, but the tree has {}", nodes.len()),
        )),
        Some(root) if root.level == top => Ok(builder.finish(root.built)),
        _ => {
            Err(RuleFileError::new(last_line, format_args!("the last node must be of level {top}")))
        }
    }
}
