//! Cuts a text at its tags, code fences and quotation marks.

use super::signs::{is_comment, may_be_cells};
use crate::formats::lines::{Line, Lines};

/// In `[code]` or `<code>` form.
const TAGS: [&str; 11] =
    ["code", "pre", "quote", "blockquote", "spoiler", "rle", "tt", "samp", "textarea", "div", "p"];
/// Room for a tag's attributes.
const LONGEST_TAG: usize = 300;
const QUOTES: [(char, char); 6] =
    [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’'), ('„', '“'), ('«', '»')];

/// A line, or as much of one as lies between two marks.
#[derive(Clone, Copy)]
pub struct Segment<'a> {
    pub line: usize,
    /// The same, but counting soft breaks too.
    pub row: usize,
    /// How many columns of white space and mail's quote marks come before the text.
    pub indent: usize,
    pub text: &'a str,
    /// Segments that were wrapped or quoted together have one number. It is 0 for bare text.
    pub part: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Wrapper {
    Tag,
    Fence(&'static str),
    Quote(char, char),
}

#[derive(Clone)]
pub struct Segments<'a> {
    lines: Lines<'a>,
    /// What is left of the current line.
    rest: Option<&'a str>,
    line: usize,
    row: usize,
    indent: usize,
    /// How many of mail's quote marks lead the line.
    depth: usize,
    /// What is open, and since which line.
    open: Option<(Wrapper, usize)>,
    /// The line on which a wrapper last both opened and closed, if nothing has come since.
    wrapped_line: Option<usize>,
    part: usize,
    /// Whether a rule file has begun, whose prose and icons have quotation marks of their own.
    in_rule: bool,
}

impl<'a> Segments<'a> {
    pub fn new(text: &'a str) -> Self {
        let lines = Lines::new(text);
        Self {
            lines,
            rest: None,
            line: 0,
            row: 0,
            indent: 0,
            depth: 0,
            open: None,
            wrapped_line: None,
            part: 0,
            in_rule: false,
        }
    }

    fn begin_line(&mut self, line: Line<'a>) -> &'a str {
        let text =
            line.text.trim_start_matches(|c: char| matches!(c, '>' | '|') || c.is_whitespace());
        let marks = &line.text[..line.text.len() - text.len()];
        let depth = marks.matches(['>', '|']).count();
        if depth != self.depth && !line.text.is_empty() {
            // A fence goes on through a line that a mailer wrapped, or that a comment begins with `>`.
            self.part += usize::from(self.open.is_none());
            self.depth = depth;
        }
        (self.line, self.indent) =
            (line.number, line.indent.chars().count() + marks.chars().count());
        self.row += 1;
        self.in_rule |= text.starts_with("@RULE");
        text
    }

    /// The first mark in a text: where it starts and ends, and what it opens if it does not close.
    fn next_mark(&self, text: &str) -> Option<(usize, usize, Option<Wrapper>)> {
        let open = self.open.map(|(wrapper, _)| wrapper);
        let is_prose = self.in_rule || is_comment(text);
        match open {
            Some(Wrapper::Fence(fence)) => {
                let start = text.find(fence)?;
                let rest = text[start..].trim_start_matches(&fence[..1]);
                return Some((start, text.len() - rest.len(), None));
            }
            Some(Wrapper::Quote(left, right)) => {
                // A comment may have quotations of its own.
                let start = if is_prose {
                    text.strip_suffix(right)
                        .filter(|s| s.matches([left, right]).count() % 2 == 0)?
                        .len()
                } else {
                    text.find(right)?
                };
                return Some((start, start + right.len_utf8(), None));
            }
            None if is_prose => return None,
            None | Some(Wrapper::Tag) => {}
        }
        if let Some(&(left, right)) =
            QUOTES.iter().find(|(left, _)| open.is_none() && text.starts_with(*left))
        {
            return Some((0, left.len_utf8(), Some(Wrapper::Quote(left, right))));
        }
        if text.starts_with("~~~") && !text.starts_with("~~~~") {
            return Some((0, 3, Some(Wrapper::Fence("~~~"))));
        }
        text.match_indices(['[', '<', '`']).find_map(|(start, _)| {
            let rest = &text[start..];
            let (length, opens) = match rest.len() - rest.trim_start_matches('`').len() {
                0 => tag(rest)?,
                _ if is_prose => return None,
                length @ (1 | 2) => (length, Some(Wrapper::Quote('`', '`'))),
                length => (length, Some(Wrapper::Fence("```"))),
            };
            (opens.is_none() || !is_prose).then_some((start, start + length, opens))
        })
    }
}

/// The length of the tag that starts a text, and what it opens.
fn tag(text: &str) -> Option<(usize, Option<Wrapper>)> {
    let bracket = if text.starts_with('[') { b']' } else { b'>' };
    let length = text.bytes().take(LONGEST_TAG).position(|byte| byte == bracket)?;
    let inside = &text[1..length];
    let name = inside.trim_start_matches('/').split([' ', '=', ':']).next()?;
    let opens = (!inside.starts_with('/')).then_some(Wrapper::Tag);
    TAGS.iter().any(|known| known.eq_ignore_ascii_case(name)).then_some((length + 1, opens))
}

impl<'a> Iterator for Segments<'a> {
    type Item = Segment<'a>;

    fn next(&mut self) -> Option<Segment<'a>> {
        let rest = match self.rest.take() {
            Some(rest) => rest,
            None => self.lines.next().map(|line| self.begin_line(line))?,
        };
        let mark = self.next_mark(rest);
        let text = mark.map_or(rest, |(start, ..)| rest[..start].trim_end());
        let part = if self.open.is_some() || self.depth > 0 { self.part } else { 0 };
        let segment = Segment { line: self.line, row: self.row, indent: self.indent, text, part };
        // Bare text ends a series of lines that were wrapped one by one.
        if !text.is_empty() && self.open.is_none() && self.wrapped_line.take().is_some() {
            self.part += 1;
        }
        let Some((_, end, opens)) = mark else {
            return Some(Segment { part: if part == 0 { 0 } else { self.part }, ..segment });
        };
        let mut after = rest[end..].trim_start();
        if let Some(wrapper) = opens {
            // Lines that are wrapped one by one belong together.
            let goes_on = self.wrapped_line.is_some_and(|line| self.line <= line + 1);
            self.part += usize::from(!goes_on);
            self.open = Some((wrapper, self.line));
            let is_language = after.chars().all(char::is_alphanumeric)
                && !may_be_cells(after)
                && !after.starts_with(['X', 'x']);
            if matches!(wrapper, Wrapper::Fence(_)) && is_language {
                after = "";
            }
        } else if let Some((_, since)) = self.open.take() {
            self.wrapped_line = (since == self.line).then_some(since);
            self.part += usize::from(self.wrapped_line.is_none());
        }
        self.rest = Some(after).filter(|after| !after.is_empty());
        Some(segment)
    }
}
