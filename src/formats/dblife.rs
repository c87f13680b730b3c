//! David Bell's dbLife: `!` comments, and rows of `.` and `O` with counts, as in `23.O15.3O`.

use super::error::FormatError;
use super::golly::Preamble;
use super::lines::{Line, Lines};
use super::sink::CellSink;
use super::{Format, Opened, ReadOptions};

fn is_comment(line: &Line) -> bool {
    line.text.starts_with('!')
}

fn is_mark(c: char) -> bool {
    matches!(c, '.' | 'O' | 'o' | '*')
}

/// Whether a line moves the cursor to where the rows begin, as `1k7h@!` does.
fn is_commands(line: &str) -> bool {
    let is_move = |c: char| c.is_ascii_digit() || "hjkl".contains(c.to_ascii_lowercase());
    line.trim_end_matches('!').strip_suffix('@').is_some_and(|moves| moves.chars().all(is_move))
}

/// Whether a line could be of no other format. In plaintext, a 0 or a 1 is a slip for a cell.
pub fn is_telling(line: &str) -> bool {
    let is_counted_row = line.contains(|c| matches!(c, '2'..='9'))
        && line.ends_with(['O', 'o', '*'])
        && line.chars().all(|c| c.is_ascii_digit() || is_mark(c));
    is_counted_row || is_commands(line)
}

pub fn is_likely(text: &str) -> bool {
    let mut lines = Lines::new(text).filled();
    lines.by_ref().take(5).any(|line| is_comment(&line)) && lines.any(|line| is_telling(line.text))
}

pub fn read(text: &str, options: &ReadOptions) -> Result<Opened, FormatError> {
    let is_title = |line: &Line| {
        !is_comment(line) && !line.text.chars().all(|c| c.is_ascii_digit() || is_mark(c))
    };
    let titles = Lines::new(text).filled().take_while(is_title);
    let last_title = titles.last();
    let is_remark =
        |line: &Line| is_comment(line) || last_title.is_some_and(|last| !last.is_before(*line));

    let mut preamble = Preamble::default();
    let remarks = Lines::new(text).filled().filter(is_remark);
    for line in remarks.clone() {
        preamble.remarks.labelled(line.text.strip_prefix('!').unwrap_or(line.text));
    }
    preamble.rule = preamble.remarks.rule_among(remarks);
    let rows = Lines::new(text)
        .filter(|line| !is_remark(line))
        .skip_while(|line| line.text.is_empty() || is_commands(line.text));
    if rows.clone().next().is_none() {
        return Err(FormatError::new("expected rows of . and O, but the file ends before any"));
    }
    preamble.build(Format::DbLife, options, |sink| {
        for (y, row) in (0..).zip(rows.clone()) {
            sink.report(row.remaining, text.len())?;
            paint_row(row, y, sink).map_err(|fault| fault.at(row.number))?;
        }
        Ok(())
    })
}

fn paint_row(row: Line, y: i64, sink: &mut CellSink) -> Result<(), FormatError> {
    if is_commands(row.text) {
        return Err(row.expected("a row, as the cursor may be moved only before the first"));
    }
    let (mut x, mut start) = (0i64, 0);
    for (offset, mark) in row.text.char_indices().filter(|(_, c)| !c.is_ascii_digit()) {
        if !is_mark(mark) {
            return Err(row.expected_at(offset, "a count, . (dead) or O (alive)"));
        }
        let count = match &row.text[start..offset] {
            "" => 1,
            digits if digits.starts_with('0') => {
                return Err(row.expected_at(start, "a count above 0"));
            }
            digits => digits.parse().unwrap_or(i64::MAX),
        };
        if mark != '.' {
            sink.state_run(x, y, count, 1)?;
        }
        (x, start) = (x.saturating_add(count), offset + 1);
    }
    if start < row.text.len() {
        return Err(row.expected_at(start, "a count with . or O after it"));
    }
    Ok(())
}
