//! The line `x = 3, y = 3, rule = B3/S23`, and the `#CXRLE` line above it.

use crate::formats::RuleSpec;
use crate::formats::error::FormatError;
use crate::formats::lines::{self, after, point};

pub struct RleHeader<'a> {
    /// Width and height. They only place the pattern, since real files get them wrong.
    pub size: (u64, u64),
    pub rule: Option<&'a str>,
}

pub fn is_header(line: &str) -> bool {
    after(line, "x").is_some_and(|rest| rest.starts_with('='))
}

impl<'a> RleHeader<'a> {
    pub fn parse(line: &'a str) -> Result<Self, FormatError> {
        let malformed =
            || FormatError::expected("a header such as \"x = 3, y = 3, rule = B3/S23\"", line);
        // Golly needs no `=` after "rule".
        let rule_at = line.to_ascii_lowercase().find("rule");
        let (sizes, rule) = line.split_at(rule_at.unwrap_or(line.len()));
        let rule =
            after(rule, "rule").map(|rest| next_value(rest.trim_start_matches(['=', ':'])).0);

        let (mut width, mut height) = (None, None);
        for (key, value) in fields(sizes) {
            if key.eq_ignore_ascii_case("x") {
                width = value.parse().ok();
            } else if key.eq_ignore_ascii_case("y") {
                height = value.parse().ok();
            } else if rule.is_none() && value.parse::<RuleSpec>().is_ok() {
                return Err(FormatError::expected("\"rule =\" before the rule", key));
            }
        }
        Ok(Self {
            size: width.zip(height).ok_or_else(malformed)?,
            rule: rule.filter(|rule| !rule.is_empty()),
        })
    }
}

/// Reads `Pos=x,y` and `Gen=n`.
pub fn read_extension(
    line: &str,
    position: &mut Option<(i64, i64)>,
    generation: &mut u64,
) -> Result<(), FormatError> {
    for (key, value) in fields(line) {
        if key.eq_ignore_ascii_case("pos") {
            let malformed = || FormatError::expected("Pos=x,y, each at most 10^18 from 0", value);
            *position = Some(point(value).ok_or_else(malformed)?);
        } else if key.eq_ignore_ascii_case("gen") {
            *generation = lines::generation(value)?;
        }
    }
    Ok(())
}

/// The `key = value` pairs of a line.
fn fields(mut rest: &str) -> impl Iterator<Item = (&str, &str)> {
    std::iter::from_fn(move || {
        let (key, after_key) = rest.split_once('=')?;
        let value;
        (value, rest) = next_value(after_key);
        Some((key.trim(), value))
    })
}

/// Splits off a value. It may hold commas and spaces, so it runs up to the word before the next `=`.
fn next_value(text: &str) -> (&str, &str) {
    let is_separator = |c: char| c == ',' || c == ';' || c.is_whitespace();
    // A MAP may end in `==`.
    let is_alone = |&at: &usize| !text[..at].ends_with('=') && !text[at + 1..].starts_with('=');
    let end = text.match_indices('=').map(|(at, _)| at).find(is_alone).and_then(|at| {
        let value = text[..at].trim_end().trim_end_matches(|c| !is_separator(c));
        (!value.trim().is_empty()).then_some(value.len())
    });
    let (value, rest) = text.split_at(end.unwrap_or(text.len()));
    (value.trim_matches(is_separator), rest)
}
