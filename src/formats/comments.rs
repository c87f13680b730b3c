//! The name, author and comments, which every text format carries in lines of its own style.

use super::error::FormatError;
use super::limits::MAX_COMMENTS;
use super::lines::{Line, Lines, after, point};
use super::output::Encoded;
use super::{Info, RuleSpec};
use crate::rule::Rule;
use crate::text::{grouped, printable, quoted};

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

    pub fn another_pattern(&mut self, line: usize) {
        self.notices
            .push(format!("Only the first pattern was read; another starts on line {line}."));
    }

    /// For a file with no line of its own for the rule: the rule that a comment gives. Words that
    /// may or may not be a rule's name get a notice.
    pub fn rule_among<'a>(
        &mut self,
        lines: impl Iterator<Item = Line<'a>>,
    ) -> Option<(&'a str, Line<'a>)> {
        let mut doubtful = None;
        for line in lines {
            let comment = match tagged(line.text) {
                Some(('C' | 'D', comment)) => comment,
                Some(('R', words)) if !words.trim().is_empty() && point(words.trim()).is_none() => {
                    doubtful = doubtful.or(Some(line));
                    continue;
                }
                _ => line.text.strip_prefix(['!', '#']).unwrap_or(""),
            };
            match rule_in_comment(comment) {
                Some(rule) => return Some((rule, line)),
                None if after_rule_label(comment).is_some() => doubtful = doubtful.or(Some(line)),
                None => {}
            }
        }
        self.notices.extend(doubtful.map(|Line { number, text, .. }| {
            format!(
                "Line {number}, {}, names no rule that Lichen knows, so the rule is Life.",
                quoted(text)
            )
        }));
        None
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
    // A comment that begins with the R-pentomino is not a rule.
    let is_meant = has_counts || is_tagged && !is_prose(rule);
    known_rule(rule)
        .filter(|_| has_gap || is_tagged)
        .or((is_meant && !rule.is_empty()).then_some(rule))
}

/// The rule that a text is, or begins with before a remark, as in `B36/S23 (HighLife)`.
fn known_rule(text: &str) -> Option<&str> {
    let starts =
        [" (", ", ", "; ", " - "].into_iter().filter_map(|mark| Some(text.split_once(mark)?.0));
    let is_known = |rule: &&str| !rule.is_empty() && rule.parse::<RuleSpec>().is_ok();
    // The start of a faulty notation may be a sound one.
    let is_remark = |start: &&str| {
        text[start.len()..].split_whitespace().nth(1).is_none_or(|word| !is_notation(word))
            || text[start.len()..].starts_with(" (")
    };
    Some(text).filter(is_known).or_else(|| starts.filter(is_remark).find(is_known))
}

fn is_notation(word: &str) -> bool {
    word.contains(|c: char| c == '/' || c.is_ascii_digit())
}

/// Whether a text is several words, of which the first is no rule's notation.
fn is_prose(text: &str) -> bool {
    text.split_once(char::is_whitespace).is_some_and(|(first, _)| !is_notation(first))
}

fn after_rule_label(comment: &str) -> Option<&str> {
    let rest =
        ["rulestring", "rules", "rule"].iter().find_map(|label| after(comment.trim(), label))?;
    Some(rest.strip_prefix([':', '='])?.trim())
}

/// The rule in `Rule: HighLife`, `rule B36/S23` or a bare `B36/S23`. After a label, a faulty
/// notation counts too, so that it is refused.
fn rule_in_comment(comment: &str) -> Option<&str> {
    let comment = comment.trim();
    if let Some(rule) = after_rule_label(comment) {
        let is_faulty = || is_notation(rule) && !rule.contains(char::is_whitespace);
        return known_rule(rule).or_else(|| is_faulty().then_some(rule));
    }
    let rule = after(comment, "rule").unwrap_or(comment);
    let is_counts = rule.starts_with(['B', 'b']) && (rule.contains("/S") || rule.contains("/s"));
    Some(rule).filter(|rule| is_counts && rule.parse::<RuleSpec>().is_ok())
}

/// Whether a comment would be read back as a rule other than this, in a file that names none.
pub fn names_another_rule(info: &Info, rule: Rule) -> bool {
    let lines = info.comments.iter().flat_map(|comment| comment.split(['\r', '\n']));
    let is_other = |text: &str| {
        !text.parse().is_ok_and(|spec: RuleSpec| spec.rule == rule && spec.edges.is_none())
    };
    lines.map(printable).any(|line| rule_in_comment(&line).is_some_and(is_other))
}

/// Some people draw live cells as `#`, and a row that begins with one would pass for a comment.
pub fn check_no_row_is_hidden(text: &str) -> Result<(), FormatError> {
    let is_drawing = |line: &str| line.chars().all(|c| "#.Oo*Xx".contains(c));
    let (mut has_rows, mut follows_row, mut follows_comment) = (false, false, false);
    let mut suspect = None;
    for line in Lines::new(text).filled() {
        let is_hashed = line.text.starts_with('#');
        if !is_drawing(line.text) {
            // A rule of hashes may close a heading.
            follows_comment = is_hashed && !matches!(tagged(line.text), Some(('P', _)));
            (suspect, follows_row) = (None, false);
            continue;
        }
        let is_border = follows_comment && !has_rows && line.text.chars().all(|c| c == '#');
        if !is_hashed {
            (has_rows, follows_row) = (true, true);
        } else if !is_border {
            suspect = suspect.or(Some(line));
        }
        if let Some(line) = suspect.filter(|_| follows_row) {
            return Err(line.expected("a row that does not begin with #, which starts a comment, or a comment with words in it"));
        }
    }
    Ok(())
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
