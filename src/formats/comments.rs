//! The name, author and comments, which every text format carries in lines of its own style.

use super::error::FormatError;
use super::limits::MAX_COMMENTS;
use super::lines::after;
use super::output::Encoded;
use super::{Info, RuleSpec};
use crate::text::{grouped, printable};

/// Golly cuts a line at 20,000 bytes and would take the rest of a comment for cells. Spelling out
/// control characters can make a line six times longer.
const LONGEST_LINE: usize = 3000;

/// Collects what a file says about itself, and what the reader has to say about the file.
#[derive(Default)]
pub struct Remarks {
    pub info: Info,
    pub notices: Vec<String>,
    overflowed: bool,
}

impl Remarks {
    pub fn name(&mut self, text: &str) {
        if self.info.name.is_empty() {
            text.trim().clone_into(&mut self.info.name);
        } else {
            self.comment(text.trim());
        }
    }

    pub fn author(&mut self, text: &str) {
        if self.info.author.is_empty() {
            text.trim().clone_into(&mut self.info.author);
        } else {
            self.comment(text.trim());
        }
    }

    pub fn comment(&mut self, text: &str) {
        if self.info.comments.len() < MAX_COMMENTS {
            self.info.comments.push(text.to_owned());
        } else if !std::mem::replace(&mut self.overflowed, true) {
            let limit = grouped(MAX_COMMENTS as u128);
            let notice = format!("Only the first {limit} lines of comments were kept.");
            self.notices.push(notice);
        }
    }

    /// Takes what follows a comment's mark. One space is dropped; any more may be a drawing.
    pub fn marked(&mut self, text: &str) {
        self.comment(text.strip_prefix([' ', '\t']).unwrap_or(text));
    }

    /// The same, in a format where `Name:` and `Author:` are labels within a comment.
    pub fn labelled(&mut self, text: &str) {
        match (after(text.trim(), "name:"), after(text.trim(), "author:")) {
            (Some(name), _) if self.info.name.is_empty() => self.name(name),
            (_, Some(author)) if self.info.author.is_empty() => self.author(author),
            _ => self.marked(text),
        }
    }

    /// Takes a whole line that starts with `#`, or any other line of prose.
    pub fn line(&mut self, line: &str) {
        match tagged(line) {
            Some(('N', name)) => self.name(name),
            Some(('O', author)) => self.author(author),
            Some(('C', text)) => self.marked(text),
            Some(('D', text)) => self.labelled(text),
            _ => self.marked(line.strip_prefix('#').unwrap_or(line)),
        }
    }
}

/// Splits `#N glider` into its tag, in upper case, and the rest. A word such as `#Note` is no tag.
pub fn tagged(line: &str) -> Option<(char, &str)> {
    let mut characters = line.strip_prefix('#')?.chars();
    let tag = characters.next().filter(char::is_ascii_alphabetic)?;
    let rest = characters.as_str();
    (!rest.starts_with(char::is_alphabetic)).then_some((tag.to_ascii_uppercase(), rest))
}

/// The rule in a line such as `#r 23/3`, `#RB3/S23`, `#Rule: HighLife` or `rule = B3/S23`.
pub fn rule_in(line: &str) -> Option<&str> {
    let labelled = after(line, "#rule").or_else(|| after(line, "rule"));
    let rule = match labelled.and_then(|rest| rest.strip_prefix(['=', ':'])) {
        Some(rule) => rule.trim(),
        None => after(line, "#rule").or_else(|| after(line, "#r"))?,
    };
    let is_tagged = matches!(tagged(line), Some(('R', _)));
    let has_counts = rule.contains('/') && !rule.contains(' ');
    // Without a gap, `#Rules` would give the rule `S`.
    let has_gap =
        !line.trim_end().strip_suffix(rule).is_some_and(|s| s.ends_with(char::is_alphabetic));
    let is_known = || has_gap && rule.parse::<RuleSpec>().is_ok();
    (!rule.is_empty() && (is_tagged || has_counts || is_known())).then_some(rule)
}

/// Writes each line after its mark, so that nothing in the text can be taken for anything else.
pub fn write(info: &Info, marks: [&str; 3], output: &mut Encoded) -> Result<(), FormatError> {
    let [name_mark, author_mark, comment_mark] = marks;
    for (mark, text) in [(name_mark, &info.name), (author_mark, &info.author)] {
        let text = text.replace("\r\n", " ").replace(['\r', '\n'], " ");
        if !text.trim().is_empty() {
            write_wrapped(mark, text.trim(), output)?;
        }
    }
    for comment in &info.comments {
        for line in comment.replace("\r\n", "\n").split(['\r', '\n']) {
            write_wrapped(comment_mark, line, output)?;
        }
    }
    Ok(())
}

fn write_wrapped(mark: &str, text: &str, output: &mut Encoded) -> Result<(), FormatError> {
    let mut rest = text;
    loop {
        let (line, more) = rest.split_at(rest.floor_char_boundary(LONGEST_LINE));
        output.line(format!("{mark} {}", printable(line)).trim_end())?;
        if more.is_empty() {
            return Ok(());
        }
        rest = more;
    }
}
