//! The ways in which rules are spelled, and the names of the kinds that Lichen does not run.

use std::str::FromStr;

use super::Rule;

/// Why some text is not a rule that Lichen can run.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("rule \"{shown}\": {problem}")]
pub struct RuleError {
    shown: String,
    problem: Problem,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Problem {
    #[error("expected birth and survival counts, such as B3/S23")]
    Shape,
    #[error("{0:?} does not belong here; expected counts from 0 to 8, such as B3/S23")]
    Character(char),
    #[error("a cell has 8 neighbours, so counts run from 0 to 8")]
    CountAbove8,
    #[error("the {0} counts are given twice; expected one B and one S, such as B3/S23")]
    Repeated(&'static str),
    #[error("{0} are not supported")]
    Unsupported(&'static str),
    #[error("rule tables and named rules are not supported; expected counts, such as B3/S23")]
    Named,
    #[error("edges belong to the world, not the rule; set them there and leave out the suffix")]
    Suffix,
    #[error("expected edges such as :T30,20 (a torus) or :P30,20 (bounded)")]
    EdgesShape,
    #[error("a side of a finite world is limited to {0} cells")]
    SideAbove(String),
}

impl RuleError {
    pub(crate) fn new(text: &str, problem: Problem) -> Self {
        const LONGEST: usize = 48;
        let mut characters = text.trim().chars();
        let start: String = characters.by_ref().take(LONGEST).collect();
        let more = characters.next().map_or("", |_| "...");
        let shown = format!("{}{more}", start.escape_debug());
        Self { shown, problem }
    }
}

impl FromStr for Rule {
    type Err = RuleError;

    /// Reads `B3/S23`, `S23/B3`, `b3s23`, `23/3` (survival first), `Life` and the like.
    fn from_str(text: &str) -> Result<Self, RuleError> {
        if text.contains(':') {
            return Err(RuleError::new(text, Problem::Suffix));
        }
        Self::from_spelling(text).map_err(|problem| RuleError::new(text, problem))
    }
}

impl Rule {
    pub(crate) fn from_spelling(text: &str) -> Result<Self, Problem> {
        let text = without_spaces(text)?.to_ascii_lowercase();
        if text == "life" {
            return Ok(Self::LIFE);
        }
        match other_family(&text) {
            Some(problem) => Err(problem),
            None => from_counts(&text),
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

/// Recognises the spellings of other families of rule, so that each is refused by its name.
fn other_family(text: &str) -> Option<Problem> {
    let is_digit = |c: char| c.is_ascii_digit();
    let digit_after = |letter: char| {
        let mut parts = text.split(letter).skip(1);
        parts.any(|part| part.starts_with(is_digit))
    };
    let is_hensel = |pair: &[u8]| pair[0].is_ascii_digit() && b"-cekainyqjrtwz".contains(&pair[1]);
    let after_letters = text.trim_start_matches(['b', 's']);

    let family = if text.starts_with("map") {
        "MAP rules"
    } else if text.matches(',').count() >= 3 && (text.starts_with('r') || !text.contains('/')) {
        "Larger than Life rules"
    } else if text.starts_with('g') && digit_after('g') {
        "Generations rules"
    } else if after_letters.starts_with(char::is_alphabetic) && !matches!(after_letters, "h" | "v")
    {
        return Some(Problem::Named);
    } else if text.ends_with("super") || text.ends_with("investigator") {
        "multi-state Super and Investigator rules"
    } else if text.matches('/').count() == 2 && text.ends_with(is_digit) {
        "Generations rules"
    } else if text.ends_with('h') {
        "hexagonal neighbourhoods (the suffix H)"
    } else if text.ends_with('v') {
        "von Neumann neighbourhoods (the suffix V)"
    } else if text.as_bytes().windows(2).any(is_hensel) {
        "Hensel letters (isotropic non-totalistic rules)"
    } else {
        return None;
    };
    Some(Problem::Unsupported(family))
}

fn from_counts(text: &str) -> Result<Rule, Problem> {
    let second_letter = || text.rfind(['b', 's']).filter(|&at| at > 0);
    let (first, second) = match text.split_once(['/', '_']) {
        Some(halves) => halves,
        None if text.starts_with(['b', 's']) => {
            text.split_at(second_letter().unwrap_or(text.len()))
        }
        None => return Err(Problem::Shape),
    };
    let (birth, survival) = match (first.chars().next(), second.chars().next()) {
        (Some('b'), Some('b')) => return Err(Problem::Repeated("birth")),
        (Some('s'), Some('s')) => return Err(Problem::Repeated("survival")),
        (Some('b'), _) | (_, Some('s')) => (first, second),
        _ => (second, first),
    };
    Ok(Rule::from_masks(mask(birth, 'b')?, mask(survival, 's')?))
}

fn mask(half: &str, letter: char) -> Result<u16, Problem> {
    let digits = half.strip_prefix(letter).unwrap_or(half);
    digits.chars().try_fold(0, |mask, c| match c.to_digit(10) {
        Some(9) => Err(Problem::CountAbove8),
        Some(count) => Ok(mask | 1 << count),
        None => Err(Problem::Character(c)),
    })
}
