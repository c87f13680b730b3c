//! Lines that were run together, as a chat or a search box leaves them.

use super::signs::{is_comment, is_heading, is_pattern, is_runs};
use crate::formats::comments::tagged;
use crate::formats::lines::{Line, Lines, SOFT_BREAK, after};
use crate::formats::rle;

/// Programs wrap RLE at about 70 characters, and no word of a header is this long but a MAP.
const LONG_WORD: usize = 30;

/// Where in a text a line should be broken. Each is an offset of the whole text.
pub struct Joined {
    start: usize,
    kind: Kind,
}

enum Kind {
    Rle { header: usize, cells: Option<usize> },
    Rows { end: usize },
}

pub fn find(text: &str) -> Option<Joined> {
    let lines = Lines::new(text).filled();
    let offset = |part: &str| part.as_ptr().addr() - text.as_ptr().addr();
    let first = lines.clone().find(|line| is_pattern(line.text));
    let mut plain = lines.clone().filter(|line| !is_comment(line.text));
    let (only, second) = (plain.next(), plain.next());

    let header = match first {
        Some(line) if rle::is_header(line.text) => Some((line, line.text)),
        Some(line) if is_heading(line.text) => None,
        // A comment may quote a header, so one counts there only if its cells are there too.
        _ => lines
            .take_while(|line| first.is_none_or(|first| line.is_before(first)))
            .filter_map(|line| Some((line, header_within(line.text)?)))
            .find(|(line, header)| {
                !is_comment(line.text) || first.is_none() && cells_within(header).is_some()
            }),
    };
    if let Some((line, header)) = header {
        let (start, cells) = (offset(line.text), cells_within(header).map(offset));
        let header = offset(header);
        return (header > start || cells.is_some())
            .then_some(Joined { start, kind: Kind::Rle { header, cells } });
    }
    let start = offset(only.filter(|line| second.is_none() && is_rows(line))?.text);
    Some(Joined { start, kind: Kind::Rows { end: start + only?.text.len() } })
}

/// Rows of plaintext. Only if they are all of one length can the spaces not be dead cells.
fn is_rows(line: &Line) -> bool {
    let mut rows = line.text.split(' ');
    let width = rows.clone().next().map_or(0, str::len);
    (2..line.text.len()).contains(&width)
        && line.text.contains('.')
        && line.text.contains(['O', 'o', '*'])
        && rows.all(|row| row.len() == width && row.chars().all(|c| ".Oo*".contains(c)))
}

/// A line from its `x = 3, y =` on.
fn header_within(line: &str) -> Option<&str> {
    let is_header = |text: &&str| {
        let width = after(text, "x").and_then(|rest| after(rest, "="));
        let rest = width
            .map(|rest| rest.trim_start_matches(|c: char| c.is_ascii_digit() || ", ".contains(c)));
        rest.and_then(|rest| after(rest, "y")).is_some_and(|rest| rest.starts_with('='))
    };
    let starts = line
        .match_indices(['x', 'X'])
        .filter(|(at, _)| !line[..*at].ends_with(char::is_alphanumeric));
    starts.map(|(at, _)| &line[at..]).find(is_header)
}

/// The first word of cells on a header's line.
fn cells_within(header: &str) -> Option<&str> {
    let words = header.split_whitespace();
    let awaits_value = |word: &str| {
        word.ends_with(['=', '/', ':']) && !word.ends_with("==")
            || word.eq_ignore_ascii_case("rule")
    };
    let is_cells = |word: &str| {
        let is_plain = word.ends_with(['b', 'o'])
            && word.chars().all(|c| c.is_ascii_digit() || "bo".contains(c));
        is_runs(word) && (is_plain || word.contains(['$', '!']) || word.len() >= LONG_WORD)
    };
    let mut pairs = words.clone().zip(words.skip(1));
    pairs.find(|&(before, word)| !awaits_value(before) && is_cells(word)).map(|(_, word)| word)
}

impl Joined {
    pub fn broken_up(&self, text: &str) -> String {
        let mut broken = String::with_capacity(text.len() + 2);
        broken.push_str(&text[..self.start]);
        match self.kind {
            Kind::Rows { end } => {
                let rows = text[self.start..end].split(' ');
                broken.extend(rows.flat_map(|row| [SOFT_BREAK, row]).skip(1));
                broken.push_str(&text[end..]);
            }
            Kind::Rle { header, cells } => {
                for word in text[self.start..header].split_inclusive(char::is_whitespace) {
                    if tagged(word).is_some() || after(word, "#cxrle").is_some() {
                        broken.push_str(SOFT_BREAK);
                    }
                    broken.push_str(word);
                }
                let (head, rest) = text[header..].split_at(cells.unwrap_or(header) - header);
                broken.extend([SOFT_BREAK, head, SOFT_BREAK]);
                // An error's column is counted from the start of the line as it was.
                let column = text[self.start..header].chars().count() + head.chars().count();
                broken.extend(std::iter::repeat_n(' ', column));
                broken.push_str(rest);
            }
        }
        broken
    }
}
