//! The text of a rule file: its name and its sections, before any of them is understood.

use super::fault::RuleFileError;
use super::limits::{self, MAX_RULE_FILE_BYTES};
use crate::text::printable;

const LOOKS: [&str; 3] = ["@COLORS", "@NAMES", "@ICONS"];
/// With `.rule`, as long as a file's name can be.
const LONGEST_NAME: usize = 250;

/// A rule file's text, with plain line ends. Lines above `@RULE` are blank, and keep their numbers.
#[derive(Clone, Debug)]
pub struct RuleSource {
    text: String,
    name: String,
}

#[derive(Clone, Copy)]
pub struct Section<'a> {
    /// The number of the heading's line.
    pub line: usize,
    /// From the heading to the last line's end.
    text: &'a str,
}

impl<'a> Section<'a> {
    pub fn is(&self, heading: &str) -> bool {
        self.text
            .split(|c: char| c.is_whitespace() || c == '#')
            .next()
            .is_some_and(|first| first.eq_ignore_ascii_case(heading))
    }

    /// Those below the heading that are not blank, each with its number.
    pub fn lines(self) -> impl Iterator<Item = (usize, &'a str)> {
        (self.line..)
            .zip(self.text.lines().map(str::trim))
            .skip(1)
            .filter(|(_, text)| !text.is_empty())
    }

    /// The same, without what follows a `#`.
    pub fn uncommented_lines(self) -> impl Iterator<Item = (usize, &'a str)> {
        self.lines()
            .map(|(number, text)| (number, uncommented(text)))
            .filter(|(_, text)| !text.is_empty())
    }
}

pub fn uncommented(line: &str) -> &str {
    line.split_once('#').map_or(line, |(before, _)| before).trim()
}

/// The words of a line, whichever of the usual marks is between them.
pub fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| c.is_whitespace() || ",;=:{}".contains(c)).filter(|word| !word.is_empty())
}

impl RuleSource {
    pub fn new(text: &str) -> Result<Self, RuleFileError> {
        limits::check(text.len(), MAX_RULE_FILE_BYTES, "bytes of text", 1)?;
        let is_blank = |c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\x1a');
        let (mut plain, mut name) = (String::with_capacity(text.len()), None);
        for (number, line) in (1..).zip(text.replace("\r\n", "\n").split(['\n', '\r'])) {
            let line = line.trim_matches(is_blank);
            if name.is_some() {
                plain.push_str(line);
            } else if let Some(found) = Self::name_in(line) {
                if !Self::is_name(found) {
                    let what = "a name after @RULE, with no : ; or = in it";
                    return Err(RuleFileError::expected(number, what, found));
                }
                // Golly knows only this spelling.
                plain.push_str("@RULE ");
                plain.push_str(found);
                name = Some(found.to_owned());
            }
            plain.push('\n');
        }
        let first = text.trim_start().lines().next().unwrap_or("");
        let name = name.ok_or_else(|| RuleFileError::expected(1, "\"@RULE\" and a name", first))?;
        plain.truncate(plain.trim_end().len() + 1);
        Ok(Self { text: plain, name })
    }

    /// The name that a line gives, if it is the `@RULE` line.
    pub fn name_in(line: &str) -> Option<&str> {
        let mut words = line.split_whitespace();
        words.next()?.eq_ignore_ascii_case("@RULE").then(|| words.next().unwrap_or(""))
    }

    /// Whether an RLE's header and a terminal would both show this as it is.
    pub fn is_name(name: &str) -> bool {
        (1..=LONGEST_NAME).contains(&name.len())
            && !name.contains(|c: char| c.is_whitespace() || ":;=".contains(c))
            && name.trim_matches(',') == name
            && printable(name) == name
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// Has no effect unless `name` is one that a rule can have.
    pub fn rename(&mut self, name: &str) {
        if Self::is_name(name) {
            self.text =
                self.text.replacen(&format!("@RULE {}", self.name), &format!("@RULE {name}"), 1);
            name.clone_into(&mut self.name);
        }
    }

    /// From the `@RULE` line on.
    pub fn text(&self) -> &str {
        self.text.trim_start()
    }

    /// The number of the `@RULE` line.
    pub(super) fn first_line(&self) -> usize {
        1 + self.text.len() - self.text().len()
    }

    pub(super) fn line(&self, number: usize) -> Option<&str> {
        self.text.lines().nth(number - 1)
    }

    pub(super) fn sections(&self) -> impl Iterator<Item = Section<'_>> {
        let (mut rest, mut line) = (self.text(), self.first_line());
        std::iter::from_fn(move || {
            let text;
            (text, rest) = rest.split_at(rest.find("\n@").map_or(rest.len(), |end| end + 1));
            let section = Section { line, text };
            line += text.lines().count();
            (!text.is_empty()).then_some(section)
        })
    }

    /// The first of `@TABLE` and `@TREE`.
    pub(super) fn transitions(&self) -> Option<Section<'_>> {
        self.sections().find(|section| section.is("@TABLE") || section.is("@TREE"))
    }

    /// The last with this heading, so that one that is added replaces any other.
    pub(super) fn section(&self, heading: &str) -> Option<Section<'_>> {
        self.sections().filter(|section| section.is(heading)).last()
    }

    /// Whether this has no table or tree, and so can only lend its looks to another.
    pub fn is_only_looks(&self) -> bool {
        self.transitions().is_none()
    }

    /// Adds the colours, names and icons that `other` has: all of them, or those that this lacks.
    /// They become part of the text, which is then all that anyone needs.
    pub fn take_looks(&mut self, other: &Self, replaces: bool) {
        for heading in LOOKS {
            if let Some(section) = other.section(heading)
                && (replaces || self.section(heading).is_none())
            {
                self.text = format!("{}\n{}\n", self.text, section.text.trim_end());
            }
        }
    }
}
