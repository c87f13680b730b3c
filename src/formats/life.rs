//! Life 1.05, which has blocks of `.` and `*`, and Life 1.06, which lists coordinates.
//!
//! Real files have the wrong version, so as in Golly either may hold both kinds of line.

use super::comments::{self, rule_in, tagged};
use super::detect::magic;
use super::error::FormatError;
use super::golly::Preamble;
use super::limits::check_spelled_cells;
use super::lines::{Line, Lines, point};
use super::output::Encoded;
use super::sink::CellSink;
use super::{Document, Format, Opened, ReadOptions};
use crate::rule::Rule;
use crate::world::World;

pub fn read(text: &str, format: Format, options: &ReadOptions) -> Result<Opened, FormatError> {
    let magic_line = Lines::new(text).find(|line| magic(line.text).is_some());
    let is_title = |line: &Line| {
        magic_line.is_some_and(|magic| line.is_before(magic))
            && !line.text.starts_with('#')
            && point(line.text).is_none()
    };

    let mut preamble = Preamble::default();
    let mut cells = 0;
    for line in Lines::new(text).filled() {
        if !line.text.starts_with('#') && !is_title(&line) {
            cells += if is_row(&line) { line.text.len() } else { 1 };
        } else if let Some(rule) = rule_in(line.text) {
            preamble.rule = Some((rule, line));
        } else if line.text.eq_ignore_ascii_case("#n") {
            // "Normal" rules.
            preamble.rule = Some(("Life", line));
        } else if magic(line.text).is_none() && block_start(&line).is_none() {
            preamble.remarks.line(line.text);
        }
    }
    check_spelled_cells(format, cells as u128)?;
    comments::check_no_row_is_hidden(text)?;
    preamble.rule = preamble.rule.or_else(|| preamble.remarks.rule_among(Lines::new(text)));

    preamble.build(format, options, |sink| {
        let mut next_row = (0, 0);
        for line in Lines::new(text).filled().filter(|line| !is_title(line)) {
            sink.report(line.remaining, text.len())?;
            paint_line(line, format, &mut next_row, sink).map_err(|f| f.at(line.number))?;
        }
        Ok(())
    })
}

fn is_row(line: &Line) -> bool {
    line.text.starts_with(['.', '*', 'O', 'o'])
}

/// What follows `#P`.
fn block_start<'a>(line: &Line<'a>) -> Option<&'a str> {
    tagged(line.text).and_then(|(tag, rest)| (tag == 'P').then(|| rest.trim()))
}

fn paint_line(
    line: Line,
    format: Format,
    next_row: &mut (i64, i64),
    sink: &mut CellSink,
) -> Result<(), FormatError> {
    if let Some(corner) = block_start(&line).filter(|corner| !corner.is_empty()) {
        *next_row = point(corner).ok_or_else(|| line.expected("\"#P x y\" with whole numbers"))?;
    } else if is_row(&line) {
        let (left, y) = *next_row;
        for (offset, cell) in line.text.bytes().enumerate() {
            match cell {
                b'.' => {}
                b'*' | b'O' | b'o' => sink.bits(left.saturating_add(offset as i64), y, 1, 1)?,
                _ => return Err(line.expected_at(offset, ". (dead) or * (alive)")),
            }
        }
        next_row.1 = y.saturating_add(1);
    } else if !line.text.starts_with('#') {
        let (x, y) = point(line.text).ok_or_else(|| match format {
            Format::Life105 => line.expected("a row of . (dead) and * (alive)"),
            _ => line.expected("a cell as \"x y\", two whole numbers at most 10^18 from 0"),
        })?;
        sink.bits(x, y, 1, 1)?;
    }
    Ok(())
}

/// The file opens on the plane at generation 0. Under Birth 0, its cells are there taken for those
/// that differ from the background.
pub fn keeps_rule(world: &World) -> bool {
    let rule = world.rule();
    let has_same_background = rule.background(world.generation()) == rule.background(0);
    !rule.is_born(0) || world.edges().area().is_none() && has_same_background
}

pub fn write(Document { world, info }: &Document, output: &mut Encoded) -> Result<(), FormatError> {
    check_spelled_cells(Format::Life106, world.wide_population())?;
    output.line("#Life 1.06")?;
    // `#N` is not a name here: it sets the rule to Life.
    comments::write(info, ["#D Name:", "#D Author:", "#D"], output)?;
    if world.rule() != Rule::LIFE && keeps_rule(world) {
        output.line(format_args!("#R {}", world.rule()))?;
    } else if comments::names_another_rule(info, Rule::LIFE) {
        output.line("#N")?;
    }
    let Some(area) = world.bounds() else {
        return Ok(());
    };
    for run in world.runs() {
        output.reached(run.y, area)?;
        for x in (run.x..).take(run.len as usize) {
            output.line(format_args!("{x} {}", run.y))?;
        }
    }
    Ok(())
}
