//! Plaintext: `!` comments, and rows of `.` and `O`.

use super::comments::{self, rule_in};
use super::error::FormatError;
use super::golly::Preamble;
use super::limits::check_spelled_cells;
use super::lines::{Line, Lines};
use super::output::Encoded;
use super::{Document, Format, Opened, ReadOptions};
use crate::rule::Rule;
use crate::world::Rect;

fn is_comment(line: &Line) -> bool {
    line.text.starts_with(['!', '#'])
}

fn is_cell(c: char) -> bool {
    matches!(c, '.' | 'O' | 'o' | '*' | 'X' | 'x')
}

/// Whether most of a line is cells, so that it was meant as a row even if it has a slip in it.
fn resembles_row(line: &Line) -> bool {
    let marks = line.text.chars().filter(|c| !c.is_whitespace());
    let (cells, all) = marks.fold((0, 0), |(n, all), c| (n + usize::from(is_cell(c)), all + 1));
    cells * 2 > all
}

/// Whether a text is plaintext, whole or broken.
pub fn is_likely(text: &str) -> bool {
    let start = Lines::new(text).filled().filter(|l| !l.text.starts_with('#'));
    let is_telling = |line: Line| line.text.starts_with('!') || resembles_row(&line);
    start.take(5).any(is_telling)
}

pub fn read(text: &str, options: &ReadOptions) -> Result<Opened, FormatError> {
    // Only a comment below it tells a title from a row with a slip in it.
    let above_rows = Lines::new(text).take_while(|line| is_comment(line) || !resembles_row(line));
    let last_comment = above_rows.filter(is_comment).last();
    let is_remark =
        |line: &Line| is_comment(line) || last_comment.is_some_and(|last| line.is_before(last));
    comments::check_no_row_is_hidden(text)?;

    let mut preamble = Preamble::default();
    for line in Lines::new(text).filled().filter(is_remark) {
        match (line.text.strip_prefix('!'), rule_in(line.text)) {
            (Some(comment), _) => preamble.remarks.labelled(comment),
            (None, Some(rule)) => preamble.rule = Some((rule, line)),
            (None, None) => preamble.remarks.line(line.text),
        }
    }
    preamble.rule = preamble.rule.or_else(|| preamble.remarks.rule_among(Lines::new(text)));
    let rows =
        Lines::new(text).filter(|line| !is_remark(line)).skip_while(|line| line.text.is_empty());
    check_rows(rows.clone().filter(|line| !line.text.is_empty()))?;

    preamble.build(Format::Plaintext, options, |sink| {
        for (y, row) in (0..).zip(rows.clone()) {
            sink.report(row.remaining, text.len())?;
            for (x, cell) in (0..).zip(row.text.chars().filter(|&c| is_cell(c))) {
                sink.bits(x, y, u64::from(cell != '.'), 1)?;
            }
        }
        Ok(())
    })
}

/// White space is only layout, so this refuses a file in which it might stand for dead cells.
fn check_rows<'a>(rows: impl Iterator<Item = Line<'a>> + Clone) -> Result<(), FormatError> {
    let Some(first) = rows.clone().next() else {
        return Err(FormatError::new("expected rows of . and O, but found only comments"));
    };
    let has_dots = rows.clone().any(|row| row.text.contains('.'));
    let is_spaced_out = |row: Line| row.text.split(char::is_whitespace).all(|c| c.len() == 1);
    let allows_spaces = has_dots && rows.clone().all(is_spaced_out);
    // Beside O, an X marks some cell of note, which may be dead.
    let allows_x = !rows.clone().any(|row| row.text.contains(['O', 'o', '*']));
    let is_stray = |c: char| match c {
        'X' | 'x' => !allows_x,
        _ => !(is_cell(c) || allows_spaces && c.is_whitespace()),
    };
    let mut cells = 0;
    for row in rows {
        if let Some(offset) = row.text.find(is_stray) {
            return Err(row.expected_at(offset, ". (dead) or O (alive)"));
        }
        if !has_dots && row.indent != first.indent {
            return Err(row.expected("rows indented alike, with . and not a space for a dead cell"));
        }
        cells += row.text.matches(is_cell).count() as u128;
    }
    check_spelled_cells(Format::Plaintext, cells)
}

pub fn write(Document { world, info }: &Document, output: &mut Encoded) -> Result<(), FormatError> {
    let area = world.bounds().unwrap_or(Rect::new(0, 0, 1, 1));
    let cells = u128::from(area.width) * u128::from(area.height);
    check_spelled_cells(Format::Plaintext, cells)?;
    // The first comment that gives a rule is heeded, and the file is said to lose any but Life.
    let is_kept = !world.rule().is_born(0) && !comments::names_another_rule(info, world.rule());
    if !is_kept && comments::names_another_rule(info, Rule::LIFE) {
        output.line(format_args!("!Rule: {}", Rule::LIFE))?;
    }
    comments::write(info, ["!Name:", "!Author:", "!"], output)?;
    let mut runs = world.runs().peekable();
    for y in area.y..area.bottom() {
        output.reached(y, area)?;
        let row = output.bytes.len();
        output.bytes.resize(row + area.width as usize, b'.');
        while let Some(run) = runs.next_if(|run| run.y == y) {
            let start = row + (run.x - area.x) as usize;
            output.bytes[start..][..run.len as usize].fill(b'O');
        }
        output.end_line()?;
    }
    Ok(())
}
