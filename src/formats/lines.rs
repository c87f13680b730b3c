//! Text from a file: its lines and its numbers.

use super::error::FormatError;

/// Ends a line without counting as a line end, where cleaning has split one in two.
pub const SOFT_BREAK: &str = "\x1e";

/// A line without its line end or the white space around it.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    /// Counted from 1.
    pub number: usize,
    pub text: &'a str,
    /// The white space before `text`.
    pub indent: &'a str,
    /// How many bytes of the file follow, by which progress is measured.
    pub remaining: usize,
}

impl Line<'_> {
    /// The halves of a line that was split have one number, so numbers do not give the order.
    pub fn is_before(&self, other: Line) -> bool {
        self.text.as_ptr() < other.text.as_ptr()
    }

    pub fn expected(&self, what: impl std::fmt::Display) -> FormatError {
        FormatError::expected(what, self.text).at(self.number)
    }

    /// Blames the character at a byte offset into `text`.
    pub fn expected_at(&self, offset: usize, what: &str) -> FormatError {
        let (before, rest) = self.text.split_at(offset);
        let column = self.indent.chars().count() + before.chars().count() + 1;
        FormatError::expected(format_args!("{what} in column {column}"), rest).at(self.number)
    }
}

/// The lines of a text, which end in any mixture of LF, CRLF and CR.
#[derive(Clone)]
pub struct Lines<'a> {
    rest: &'a str,
    /// That of the next line.
    number: usize,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text, number: 1 }
    }

    pub fn filled(self) -> impl Iterator<Item = Line<'a>> + Clone {
        self.filter(|line| !line.text.is_empty())
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        if self.rest.is_empty() {
            return None;
        }
        let end = self.rest.bytes().position(|b| matches!(b, b'\n' | b'\r' | b'\x1e'));
        let (whole, rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
        self.rest = rest.strip_prefix("\r\n").or(rest.get(1..)).unwrap_or("");
        let number = self.number;
        self.number += usize::from(!rest.starts_with(SOFT_BREAK));
        let text = whole.trim_start_matches(is_blank);
        Some(Line {
            number,
            text: text.trim_end_matches(is_blank),
            indent: &whole[..whole.len() - text.len()],
            remaining: self.rest.len(),
        })
    }
}

/// Besides spaces: a byte-order mark left inside joined files, and the Ctrl+Z that ends DOS files.
fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\x1a')
}

/// What follows a prefix in any letter case, without the white space between.
pub fn after<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then(|| rest.trim_start())
}

/// Reads `x y` or `x,y`.
pub fn point(text: &str) -> Option<(i64, i64)> {
    let (x, y) = text.split_once(',').or_else(|| text.split_once(char::is_whitespace))?;
    Some((x.trim().parse().ok()?, y.trim().parse().ok()?))
}

/// Reads a generation, in which Golly allows commas.
pub fn generation(text: &str) -> Result<u64, FormatError> {
    let parsed = text.replace(',', "").parse();
    parsed.map_err(|_| {
        FormatError::expected(format_args!("a generation from 0 to {}", u64::MAX), text)
    })
}
