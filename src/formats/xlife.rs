//! Xlife: lists of cells, pictures, and named blocks that are placed only where they are included.

use std::collections::HashMap;

use super::comments::{check_no_row_is_hidden, rule_in, tagged};
use super::error::FormatError;
use super::golly::Preamble;
use super::limits::{Allowance, MAX_SPELLED_CELLS};
use super::lines::{Line, Lines, after, point};
use super::sink::CellSink;
use super::{Format, Opened, ReadOptions};
use crate::text::{grouped, quoted};

/// How deeply blocks may include one another.
const MAX_DEPTH: usize = 64;

/// What a line that starts with `#` does, if it is more than a comment.
enum Directive<'a> {
    /// `#P` or `#R`: what follows is measured from here.
    Offset(i64, i64),
    /// `#A`: what follows is measured from the world's origin.
    Absolute,
    Begin(&'a str),
    End,
    /// The name, and then as many as are given of: x, y, rotation, flip and delay.
    Include(&'a str, Vec<i64>),
}

fn directive(line: &str) -> Option<Directive<'_>> {
    let (tag, rest) = tagged(line)?;
    let rest = rest.trim();
    match tag {
        'P' | 'R' if rest.is_empty() => Some(Directive::Offset(0, 0)),
        'P' | 'R' => point(rest).map(|(x, y)| Directive::Offset(x, y)),
        'A' if rest.is_empty() => Some(Directive::Absolute),
        'B' if !rest.is_empty() && !rest.contains(char::is_whitespace) => {
            Some(Directive::Begin(rest))
        }
        'E' if !rest.contains(char::is_whitespace) => Some(Directive::End),
        'I' => {
            let mut words = rest.split_whitespace();
            let name = words.next()?;
            let numbers: Option<Vec<_>> = words.take(6).map(|word| word.parse().ok()).collect();
            numbers
                .filter(|numbers| numbers.len() <= 5)
                .map(|numbers| Directive::Include(name, numbers))
        }
        _ => None,
    }
}

/// Whether a line includes a block, or sets out to.
fn is_include(line: &str) -> bool {
    let is_meant = |rest: &str| {
        rest.trim_start().starts_with(':')
            || rest.split_whitespace().nth(1).is_some_and(|x| x.parse::<i64>().is_ok())
    };
    matches!(tagged(line), Some(('I', rest)) if is_meant(rest))
        || matches!(directive(line), Some(Directive::Include(..)))
}

/// Whether a text defines or includes blocks, which any other reader would take for comments.
pub fn has_blocks(text: &str) -> bool {
    let mut is_open = false;
    // Finding the rare `#` is much quicker than going through every line of a long file.
    let hashes = text.match_indices('#').map(|(at, _)| text.split_at(at));
    let starts_line = |before: &str| {
        before.chars().rev().take_while(|c| !"\r\n".contains(*c)).all(char::is_whitespace)
    };
    let mut lines = hashes
        .filter(|(before, _)| starts_line(before))
        .filter_map(|(_, rest)| Lines::new(rest).next());
    lines.any(|line| match directive(line.text) {
        Some(Directive::Begin(_)) => {
            is_open = true;
            false
        }
        Some(Directive::End) => is_open,
        _ => is_include(line.text),
    })
}

/// Whether `#R` or `#A` starts a list of cells, as it does in no other format.
pub fn has_list(text: &str) -> bool {
    let mut is_list = false;
    Lines::new(text).filled().any(|line| {
        if directive(line.text).is_some() {
            is_list = matches!(tagged(line.text), Some(('R' | 'A', _)));
        }
        is_list && point(line.text).is_some()
    })
}

/// The blocks of a file, by name.
struct Blocks<'a>(HashMap<&'a str, Block<'a>>);

#[derive(Clone)]
struct Block<'a> {
    /// From its first on.
    lines: Lines<'a>,
    /// In bytes, with its `#E`.
    length: usize,
}

pub fn read(text: &str, options: &ReadOptions) -> Result<Opened, FormatError> {
    check_no_row_is_hidden(text)?;
    let mut preamble = Preamble::default();
    let mut lines = Lines::new(text);
    let is_title =
        |line: &Line| !line.text.starts_with('#') && !is_row(line) && point(line.text).is_none();
    while let Some(title) = lines.clone().next().filter(is_title) {
        lines.next();
        if !title.text.is_empty() {
            preamble.remarks.line(title.text);
        }
    }
    let is_remark = |line: &Line| line.text.starts_with('#') && directive(line.text).is_none();
    for line in lines.clone().filter(is_remark) {
        match (tagged(line.text), rule_in(line.text)) {
            (Some(('P', _)), _) => return Err(line.expected("\"#P x y\" with whole numbers")),
            _ if is_include(line.text) => {
                return Err(line.expected("\"#I :name x y\" with whole numbers"));
            }
            (Some(('U', rule)), _) => preamble.rule = Some((rule.trim(), line)),
            (_, Some(rule)) => preamble.rule = Some((rule, line)),
            _ if after(line.text, "#life").is_some() => {}
            _ => preamble.remarks.line(line.text),
        }
    }
    preamble.rule = preamble.rule.or_else(|| preamble.remarks.rule_among(Lines::new(text)));

    let blocks = Blocks::find(lines.clone(), options)?;
    blocks.measure(
        Block { lines: lines.clone(), length: 0 },
        &mut Vec::new(),
        &mut HashMap::new(),
    )?;
    let mut opened = preamble.build(Format::Xlife, options, |sink| {
        blocks.paint(lines.clone(), None, text.len(), sink)
    })?;
    if opened.document.world.population() == 0 && !blocks.0.is_empty() {
        opened.notices.push("The file defines blocks, but no #I line places any cells.".to_owned());
    }
    Ok(opened)
}

fn is_row(line: &Line) -> bool {
    !line.text.is_empty() && line.text.chars().all(|c| matches!(c, '.' | '*' | 'O' | 'o'))
}

/// The lines of the file's top level or of one block, without the blocks that lie among them.
fn own_lines(mut lines: Lines<'_>) -> impl Iterator<Item = Line<'_>> {
    let is_end = |line: &Line| matches!(directive(line.text), Some(Directive::End));
    std::iter::from_fn(move || {
        let line = lines.next().filter(|line| !is_end(line))?;
        if let Some(Directive::Begin(_)) = directive(line.text) {
            lines.find(is_end);
        }
        Some(line)
    })
}

impl<'a> Blocks<'a> {
    fn find(mut lines: Lines<'a>, options: &ReadOptions) -> Result<Self, FormatError> {
        let mut allowance = Allowance::new("the list of blocks", options.memory_budget);
        let (mut blocks, mut open) = (HashMap::new(), None);
        while let Some(line) = lines.next() {
            match (directive(line.text), open.clone()) {
                (Some(Directive::Begin(_)), Some(_)) => {
                    return Err(line.expected("#E before another block"));
                }
                (Some(Directive::Begin(name)), None) => {
                    // Two tables, each up to half empty.
                    allowance.take_items::<(&str, Block)>(4)?;
                    if blocks.contains_key(name) {
                        return Err(line.expected("a name that no earlier block has"));
                    }
                    open = Some((name, line, lines.clone()));
                }
                (Some(Directive::End), None) => {
                    return Err(line.expected("\"#B name\" before the end of a block"));
                }
                (Some(Directive::End), Some((name, begin, lines))) => {
                    blocks.insert(name, Block { lines, length: begin.remaining - line.remaining });
                    open = None;
                }
                (Some(Directive::Absolute), Some(_)) => {
                    return Err(line.expected("#R or #P within a block"));
                }
                _ => {}
            }
        }
        match open {
            Some((_, line, _)) => {
                Err(FormatError::new("the block has no #E to end it").at(line.number))
            }
            None => Ok(Self(blocks)),
        }
    }

    /// The block that a line includes, with its name and offset.
    fn included(&self, line: Line<'a>) -> Result<Option<Inclusion<'a>>, FormatError> {
        let Some(Directive::Include(name, numbers)) = directive(line.text) else {
            return Ok(None);
        };
        let number = |index: usize| numbers.get(index).copied().unwrap_or(0);
        let refusal = |what: &str| {
            let message = format!("an #I {what} is not supported, as in {}", quoted(line.text));
            Err(FormatError::new(message).at(line.number))
        };
        match name.strip_prefix(':') {
            None => refusal("of another file"),
            _ if number(2) % 4 != 0 => refusal("with a rotation"),
            _ if number(3) == -1 => refusal("with a flip"),
            _ if number(4) > 0 => refusal("with a delay"),
            Some(name) => {
                let block = self.0.get(name).cloned();
                let block =
                    block.ok_or_else(|| line.expected("the name of a block in this file"))?;
                Ok(Some(Inclusion { name, block, x: number(0), y: number(1) }))
            }
        }
    }

    /// Blocks that include each other twice over can describe any amount of work in a few lines, so
    /// this adds it up first. `within` names the blocks that are being measured.
    fn measure(
        &self,
        block: Block<'a>,
        within: &mut Vec<&'a str>,
        known: &mut HashMap<&'a str, Extent>,
    ) -> Result<Extent, FormatError> {
        let mut total = Extent { characters: block.length as u128, depth: 0 };
        for line in own_lines(block.lines) {
            let refusal = |message: String| Err(FormatError::new(message).at(line.number));
            let Some(Inclusion { name, block, .. }) = self.included(line)? else {
                continue;
            };
            if within.contains(&name) {
                return refusal(format!("the block {} includes itself", quoted(name)));
            }
            if !known.contains_key(name) && within.len() < MAX_DEPTH {
                within.push(name);
                let extent = self.measure(block, within, known)?;
                known.insert(name, extent);
                within.pop();
            }
            let Some(extent) = known.get(name).filter(|e| within.len() + e.depth < MAX_DEPTH)
            else {
                return refusal(format!(
                    "blocks include one another beyond the limit of {MAX_DEPTH} deep"
                ));
            };
            total.depth = total.depth.max(extent.depth + 1);
            total.characters += extent.characters;
            if total.characters > MAX_SPELLED_CELLS {
                let limit = grouped(MAX_SPELLED_CELLS);
                return refusal(format!(
                    "the included blocks come to more than the limit of {limit} characters"
                ));
            }
        }
        Ok(total)
    }

    /// `place` is where a block is included, and `None` at the top level.
    fn paint(
        &self,
        lines: Lines<'a>,
        place: Option<(i64, i64)>,
        total: usize,
        sink: &mut CellSink,
    ) -> Result<(), FormatError> {
        let moved =
            |from: (i64, i64), x: i64, y: i64| (from.0.saturating_add(x), from.1.saturating_add(y));
        let origin = place.unwrap_or_default();
        let (mut corner, mut rows) = (origin, 0);
        for line in own_lines(lines).filter(|line| !line.text.is_empty()) {
            if place.is_none() {
                sink.report(line.remaining, total)?;
            }
            let mut paint_cell = |x, y| {
                let (x, y) = moved(corner, x, y);
                sink.bits(x, y, 1, 1).map_err(|fault| fault.at(line.number))
            };
            if is_row(&line) {
                for (x, _) in line.text.bytes().enumerate().filter(|&(_, cell)| cell != b'.') {
                    paint_cell(x as i64, rows)?;
                }
                rows += 1;
            } else if !line.text.starts_with('#') {
                let (x, y) = point(line.text)
                    .ok_or_else(|| line.expected("a row of . and *, or a cell as \"x y\""))?;
                paint_cell(x, y)?;
            } else if let Some(Inclusion { block, x, y, .. }) = self.included(line)? {
                self.paint(block.lines, Some(moved(origin, x, y)), total, sink)?;
            } else {
                (corner, rows) = match directive(line.text) {
                    Some(Directive::Offset(x, y)) => (moved(origin, x, y), 0),
                    Some(Directive::Absolute) => (origin, 0),
                    _ => (corner, rows),
                };
            }
        }
        Ok(())
    }
}

struct Inclusion<'a> {
    name: &'a str,
    block: Block<'a>,
    x: i64,
    y: i64,
}

/// What a block comes to with all that it includes.
#[derive(Clone, Copy)]
struct Extent {
    characters: u128,
    depth: usize,
}
