//! Which notation some text is in, and which a definition is printed in.

use std::fmt;

use super::{counts, map};
use crate::rule::definition::{Definition, Family};
use crate::rule::error::Problem;

pub fn read(text: &str) -> Result<Definition, Problem> {
    let text = text.trim();
    if let Some((start, digits)) = text.split_at_checked(3)
        && start.eq_ignore_ascii_case("map")
    {
        return map::read(digits).map_err(|problem| with_more_states(text).unwrap_or(problem));
    }
    let text = without_spaces(text)?.to_ascii_lowercase();
    if text == "life" {
        return counts::read("b3/s23");
    }
    if let Some(number) = text.strip_prefix('w')
        && number.bytes().all(|byte| byte.is_ascii_digit())
    {
        let number = number.parse::<u8>().ok().filter(|number| number % 2 == 0);
        return number.map(Definition::wolfram).ok_or(Problem::WolframNumber);
    }
    match with_more_states(&text).or_else(|| other_kind(&text)) {
        Some(problem) => Err(problem),
        None => counts::read(&text),
    }
}

impl fmt::Display for Definition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.family() {
            Family::Totalistic | Family::Isotropic | Family::Hexagonal | Family::VonNeumann => {
                counts::write(self, f)
            }
            Family::Map => map::write(self, f),
            Family::Wolfram => write!(f, "W{}", self.wolfram_number().unwrap_or_default()),
        }
    }
}

/// A space between digits is refused: closing it up would turn `B3 23` into `B23/S`.
fn without_spaces(text: &str) -> Result<String, Problem> {
    let is_digit = |c: char| c.is_ascii_digit();
    let mut joined = String::new();
    for word in text.split_whitespace() {
        if joined.ends_with(is_digit) && word.starts_with(is_digit) {
            return Err(Problem::Character(' '));
        }
        joined.push_str(word);
    }
    Ok(joined)
}

/// The endings that add states to any rule of two.
fn with_more_states(text: &str) -> Option<Problem> {
    let text = text.to_ascii_lowercase();
    let has_more = ["history", "super", "investigator"].iter().any(|end| text.ends_with(end));
    has_more.then_some(Problem::Unsupported("multi-state History, Super and Investigator rules"))
}

/// Recognises the spellings of other kinds of rule, so that each is refused by its name.
fn other_kind(text: &str) -> Option<Problem> {
    let is_digit = |c: char| c.is_ascii_digit();
    let after_letters = text.trim_start_matches(['b', 's']);
    let has_three_parts = text.matches(['/', '_']).count() == 2
        && text.trim_end_matches(['h', 'v']).ends_with(is_digit);

    let kind = if text.matches(',').count() >= 3 && (text.starts_with('r') || !text.contains('/')) {
        "Larger than Life rules"
    } else if text.strip_prefix('g').is_some_and(|rest| rest.starts_with(is_digit)) {
        "Generations rules"
    } else if after_letters.starts_with(char::is_alphabetic) && !matches!(after_letters, "h" | "v")
    {
        return Some(Problem::Named);
    } else if has_three_parts {
        "Generations rules"
    } else {
        return None;
    };
    Some(Problem::Unsupported(kind))
}
