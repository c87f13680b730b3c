//! Which notation some text is in, and which a definition is printed in.

use std::fmt;

use super::map::Order;
use super::{counts, far, map};
use crate::rule::definition::{Definition, Family};
use crate::rule::error::Problem;
use crate::rule::jvn::Jvn;
use crate::rule::layer::Layer;

const LIFE: Definition = Definition::Totalistic { birth: 0b1000, survival: 0b1100 };

pub fn read(text: &str) -> Result<Definition, Problem> {
    let text = text.trim();
    // The digits of a MAP can spell "Super", so its length has the first word.
    let plain = read_unlayered(text, Order::Plain);
    match Layer::split(text) {
        Some((base, layer)) if plain.is_err() => match base.trim_end() {
            // Real files have this for `LifeHistory`.
            "" if layer == Layer::History => Definition::layered(layer, LIFE),
            "" => Err(Problem::Named),
            base => Definition::layered(layer, read_unlayered(base, Order::WithStates)?),
        },
        _ => plain,
    }
}

fn read_unlayered(text: &str, order: Order) -> Result<Definition, Problem> {
    if let Some((start, digits)) = text.split_at_checked(3)
        && start.eq_ignore_ascii_case("map")
    {
        return map::read(digits, order);
    }
    let text = without_spaces(text)?.to_ascii_lowercase();
    if text == "life" {
        return Ok(LIFE);
    }
    if let Some(jvn) = Jvn::find(&text) {
        return Ok(Definition::Jvn(jvn));
    }
    if let Some(number) = text.strip_prefix('w')
        && number.bytes().all(|byte| byte.is_ascii_digit())
    {
        let number = number.parse::<u8>().ok().filter(|number| number % 2 == 0);
        return number.map(Definition::wolfram).ok_or(Problem::WolframNumber);
    }
    if far::is_far(&text) {
        return Ok(Definition::Far(Box::new(far::read(&text)?)));
    }
    if let Some((states, halves)) = states_first(&text) {
        return Definition::generations(counts::read(halves)?, states);
    }
    let after_letters = text.trim_start_matches(['b', 's']);
    if after_letters.starts_with(char::is_alphabetic) && !matches!(after_letters, "h" | "v") {
        return Err(Problem::Named);
    }
    match states_last(&text) {
        Some((states, halves)) => Definition::generations(counts::read(&halves)?, states),
        None => counts::read(&text),
    }
}

/// The number that `text` starts with, and the rest.
fn leading_number(text: &str) -> Option<(u32, &str)> {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let digits = &text[..text.len() - rest.len()];
    (!digits.is_empty()).then(|| (digits.parse().unwrap_or(u32::MAX), rest))
}

/// The states and the two-state rule in `g4b2s345`.
fn states_first(text: &str) -> Option<(u32, &str)> {
    leading_number(text.strip_prefix('g')?).filter(|(_, rest)| rest.starts_with(['b', 's']))
}

/// The states and the two-state rule in `345/2/4`, `b2/s345/c4` or `12/2/5h`.
fn states_last(text: &str) -> Option<(u32, String)> {
    let (halves, last) = text.rsplit_once(['/', '_'])?;
    let (states, suffix) = leading_number(last.strip_prefix(['c', 'g']).unwrap_or(last))?;
    let has_three_parts = halves.contains(['/', '_']) && matches!(suffix, "" | "h" | "v");
    has_three_parts.then(|| (states, format!("{halves}{suffix}")))
}

impl fmt::Display for Definition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Totalistic { .. } | Self::Table { .. } => write_two_state(self, Order::Plain, f),
            Self::Generations { base, states } if base.family() == Family::Map => {
                map::write(base, Order::WithStates, f)?;
                write!(f, "/{states}")
            }
            Self::Generations { base, states } => counts::write_generations(base, *states, f),
            Self::Layered { layer, base } if **base == LIFE => write!(f, "Life{}", layer.name()),
            Self::Layered { layer, base } => {
                write_two_state(base, Order::WithStates, f)?;
                f.write_str(layer.name())
            }
            Self::Jvn(jvn) => f.write_str(jvn.name()),
            Self::Far(rule) => far::write(rule, f),
            Self::File { file, .. } => f.write_str(file.source.name()),
        }
    }
}

fn write_two_state(rule: &Definition, order: Order, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    match rule.wolfram_number() {
        Some(number) => write!(f, "W{number}"),
        None if rule.family() == Family::Map => map::write(rule, order, f),
        None => counts::write(rule, f),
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
