//! The cells of an RLE file: items of the form `[count]tag`.

use crate::formats::error::FormatError;
use crate::formats::golly::checked_state;
use crate::formats::lines::{Line, Lines};
use crate::formats::sink::CellSink;
use crate::rule::Rule;

/// How much of a long line is read between reports of progress.
const STRIDE: usize = 1 << 16;

pub struct Body {
    pub rule: Rule,
    /// The top-left of the encoded rectangle.
    pub corner: (i64, i64),
    /// Whether the capitals are numbered states, `A` being 1, and not `b` and `o` in upper case.
    pub uses_states: bool,
}

struct Cursor {
    x: i64,
    y: i64,
    /// The digits so far, which may run on into the next line.
    count: Option<i64>,
}

impl Body {
    /// Paints up to the `!`, and returns how many rows were begun.
    pub fn paint<'a>(
        &self,
        lines: impl Iterator<Item = Line<'a>>,
        total: usize,
        sink: &mut CellSink,
    ) -> Result<u64, FormatError> {
        let (x, y) = self.corner;
        let mut cursor = Cursor { x, y, count: None };
        let mut last_line = 1;
        for line in lines.filter(|line| !line.text.starts_with('#')) {
            last_line = line.number;
            let ended = self.paint_line(line, total, &mut cursor, sink);
            if ended.map_err(|fault| fault.at(line.number))? {
                cursor.count = None;
                break;
            }
        }
        match cursor.count {
            None => Ok(cursor.y.abs_diff(y).saturating_add(1)),
            Some(count) => Err(FormatError::new(format_args!(
                "expected b, o or $ after the count {count}, but the file ends there"
            ))
            .at(last_line)),
        }
    }

    /// Returns whether the line holds the `!`.
    fn paint_line(
        &self,
        line: Line,
        total: usize,
        cursor: &mut Cursor,
        sink: &mut CellSink,
    ) -> Result<bool, FormatError> {
        let mut tags = line.text.char_indices();
        while let Some((offset, tag)) = tags.next() {
            if offset % STRIDE == 0 {
                sink.report(line.remaining + line.text.len() - offset, total)?;
            }
            if let Some(digit) = tag.to_digit(10) {
                let tens = cursor.count.unwrap_or(0).saturating_mul(10);
                cursor.count = Some(tens.saturating_add(digit.into()));
                continue;
            }
            let count = cursor.count.unwrap_or(1);
            let state = match tag {
                '!' => return Ok(true),
                _ if count == 0 && !tag.is_whitespace() => {
                    return Err(line.expected_at(offset, "a count above 0 before the tag"));
                }
                'b' | '.' => 0,
                'o' => 1,
                '$' => {
                    let (x, y) = (self.corner.0, advanced(cursor.y, count));
                    *cursor = Cursor { x, y, count: None };
                    continue;
                }
                _ if tag.is_whitespace() => continue,
                'p'..='y' if tags.as_str().starts_with(|c| matches!(c, 'A'..='X')) => {
                    let capital = tags.next().map_or(0, |(_, capital)| place_of(capital));
                    checked_state(24 * (u64::from(tag) - u64::from('o')) + capital, self.rule)?
                }
                _ => self.state_of(tag, line, offset)?,
            };
            if state != 0 {
                sink.state_run(cursor.x, cursor.y, count, state)?;
            }
            cursor.x = advanced(cursor.x, count);
            cursor.count = None;
        }
        Ok(false)
    }

    /// For the less usual tags of one letter.
    fn state_of(&self, tag: char, line: Line, offset: usize) -> Result<u8, FormatError> {
        match tag {
            'B' if !self.uses_states => Ok(0),
            'O' | 'X' | 'Y' if !self.uses_states => Ok(1),
            'A' | 'p'..='z' => Ok(1),
            // A stray capital in a two-state file is more likely a slip than a state.
            'B'..='X' if self.rule.states() == 2 => {
                Err(line.expected_at(offset, "b or o, as the rule has only two states,"))
            }
            'B'..='X' => checked_state(place_of(tag), self.rule),
            _ if self.rule.states() > 2 => {
                Err(line.expected_at(offset, "a count, ., a state, $ or !"))
            }
            _ => Err(line.expected_at(offset, "a count, b, o, $ or !")),
        }
    }
}

/// Whether there is a capital that no two-state file has in place of `b` or `o`.
pub fn has_states(cells: &str) -> bool {
    cells.bytes().any(|tag| matches!(tag, b'A' | b'C'..=b'N' | b'P'..=b'W'))
}

/// In the alphabet, from 1.
fn place_of(capital: char) -> u64 {
    u64::from(capital) - u64::from('A') + 1
}

/// A count that has saturated is out of range wherever it starts from.
fn advanced(coordinate: i64, count: i64) -> i64 {
    if count == i64::MAX { count } else { coordinate.saturating_add(count) }
}

fn before_end(line: &str) -> &str {
    line.split_once('!').map_or(line, |(cells, _)| cells)
}

fn is_item(c: char) -> bool {
    c.is_whitespace()
        || matches!(c, '0'..='9' | '$' | '.' | 'A' | 'b' | 'B' | 'o' | 'O' | 'x' | 'y')
}

/// Whether a line is plainly several rows of RLE, which no title and no other format resembles.
pub fn is_rows(line: &str) -> bool {
    let cells = before_end(line);
    cells.contains('$') && cells.contains(['o', 'O', 'A']) && cells.chars().all(is_item)
}

/// Whether a text with no header is RLE all the same, and could not be plaintext, whole or broken.
pub fn is_headerless(text: &str) -> bool {
    let (mut has_cell, mut has_rows, mut has_runs, mut has_dots) = (false, false, false, false);
    let (mut lines, mut ended) = (0, false);
    for line in Lines::new(text).filled() {
        if line.text.starts_with('#') {
            continue;
        }
        let cells = before_end(line.text);
        if !cells.chars().all(is_item) {
            return false;
        }
        lines += 1;
        has_cell |= cells.contains(['o', 'O', 'A']);
        has_rows |= cells.contains('$');
        has_runs |= cells.contains(|c| matches!(c, '1'..='9' | 'b'));
        has_dots |= cells.contains(['.', 'B', 'O', 'x', 'y', ' ']);
        ended = cells.len() < line.text.len();
        if ended {
            break;
        }
    }
    // With no `$` there is one row, so the line ends must not be meant as rows.
    let is_one_row = !has_dots && if lines == 1 { has_runs || ended } else { has_runs && ended };
    has_cell && (has_rows || is_one_row)
}
