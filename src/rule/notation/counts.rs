//! Birth and survival counts, perhaps with Hensel's letters or with `H` or `V` at the end.

use std::fmt::{self, Write};

use crate::rule::arrangement::Arrangement;
use crate::rule::block::{Half, Neighbourhood};
use crate::rule::definition::{Definition, Family};
use crate::rule::error::Problem;

/// One half of a rule, as it was written.
#[derive(Default)]
struct Conditions {
    /// Bit `n` stands for a bare `n`.
    counts: u16,
    /// What the counts with letters add.
    arrangements: Vec<Arrangement>,
}

impl Conditions {
    fn holds(&self, arrangement: Arrangement) -> bool {
        self.counts >> arrangement.count() & 1 == 1 || self.arrangements.contains(&arrangement)
    }
}

/// `text` is in lower case, with no spaces.
pub fn read(text: &str) -> Result<Definition, Problem> {
    let (text, neighbourhood) = match (text.strip_suffix('h'), text.strip_suffix('v')) {
        (Some(text), _) => (text, Neighbourhood::Hexagonal),
        (_, Some(text)) => (text, Neighbourhood::VonNeumann),
        _ => (text, Neighbourhood::Moore),
    };
    let second_letter = || text.rfind(['b', 's']).filter(|&at| at > 0);
    let starts_with_count = text.starts_with(|c: char| c.is_ascii_digit());
    let (first, second) = match text.split_once(['/', '_']) {
        Some(halves) => halves,
        None if text.starts_with(['b', 's']) || starts_with_count && second_letter().is_some() => {
            text.split_at(second_letter().unwrap_or(text.len()))
        }
        None => return Err(Problem::Shape),
    };
    let (birth, survival) = match (first.chars().next(), second.chars().next()) {
        (Some('b'), Some('b')) => return Err(Problem::Repeated(Half::Birth.name())),
        (Some('s'), Some('s')) => return Err(Problem::Repeated(Half::Survival.name())),
        (Some('b'), _) | (_, Some('s')) => (first, second),
        _ => (second, first),
    };
    let birth = read_half(birth, Half::Birth, neighbourhood)?;
    let survival = read_half(survival, Half::Survival, neighbourhood)?;
    if birth.arrangements.is_empty() && survival.arrangements.is_empty() {
        return Ok(Definition::counting(neighbourhood, birth.counts, survival.counts));
    }
    Ok(Definition::isotropic(|block| match Half::of(block) {
        Half::Birth => birth.holds(Arrangement::of(block)),
        Half::Survival => survival.holds(Arrangement::of(block)),
    }))
}

fn read_half(text: &str, half: Half, neighbourhood: Neighbourhood) -> Result<Conditions, Problem> {
    let mut rest = text.strip_prefix(half.letter().to_ascii_lowercase()).unwrap_or(text);
    let mut conditions = Conditions::default();
    let (mut seen, mut seen_with_minus) = (0u16, 0u16);
    while let Some(digit) = rest.chars().next() {
        let count = digit.to_digit(10).ok_or(Problem::Character(digit))? as u8;
        if count > neighbourhood.size() {
            return Err(Problem::CountAbove { count, most: neighbourhood.size() });
        }
        let (has_minus, after) =
            rest[1..].strip_prefix('-').map_or((false, &rest[1..]), |after| (true, after));
        let letters;
        (letters, rest) =
            after.split_at(after.find(|c: char| !c.is_ascii_lowercase()).unwrap_or(after.len()));

        let bit = 1 << count;
        seen_with_minus |= if has_minus { bit } else { 0 };
        if seen & seen_with_minus & bit != 0 {
            return Err(Problem::BothWays { half: half.letter(), count });
        }
        seen |= bit;

        if letters.is_empty() {
            conditions.counts |= bit;
            continue;
        }
        check_letters(letters, half, count, neighbourhood)?;
        for arrangement in Arrangement::all(count) {
            let is_listed = arrangement.letter().is_some_and(|letter| letters.contains(letter));
            if is_listed != has_minus && !conditions.holds(arrangement) {
                conditions.arrangements.push(arrangement);
            }
        }
    }
    Ok(conditions)
}

fn check_letters(
    given: &str,
    half: Half,
    count: u8,
    neighbourhood: Neighbourhood,
) -> Result<(), Problem> {
    let letters: String = Arrangement::all(count).filter_map(Arrangement::letter).collect();
    let half = half.letter();
    match (neighbourhood, given.chars().find(|&letter| !letters.contains(letter))) {
        (Neighbourhood::Hexagonal, _) => Err(Problem::OnlyCounts("hexagonal")),
        (Neighbourhood::VonNeumann, _) => Err(Problem::OnlyCounts("von Neumann")),
        (Neighbourhood::Moore, None) => Ok(()),
        (Neighbourhood::Moore, _) if letters.is_empty() => Err(Problem::NoLetters { half, count }),
        (Neighbourhood::Moore, Some(letter)) => {
            Err(Problem::Letter { half, count, letter, letters })
        }
    }
}

pub fn write(definition: &Definition, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    write_halves(definition, [("B", Half::Birth), ("/S", Half::Survival)], f)?;
    f.write_str(suffix(definition))
}

pub fn write_generations(
    base: &Definition,
    states: u16,
    f: &mut fmt::Formatter<'_>,
) -> fmt::Result {
    write_halves(base, [("", Half::Survival), ("/", Half::Birth)], f)?;
    write!(f, "/{states}{}", suffix(base))
}

fn write_halves(
    definition: &Definition,
    halves: [(&str, Half); 2],
    f: &mut fmt::Formatter<'_>,
) -> fmt::Result {
    for (start, half) in halves {
        f.write_str(start)?;
        let counts = definition.counts(half);
        for count in 0..=8 {
            if counts >> count & 1 == 1 {
                f.write_char(char::from(b'0' + count))?;
            } else if definition.family() == Family::Isotropic {
                write_letters(definition, half, count, f)?;
            }
        }
    }
    Ok(())
}

fn suffix(definition: &Definition) -> &'static str {
    match definition.neighbourhood() {
        Neighbourhood::Moore => "",
        Neighbourhood::Hexagonal => "H",
        Neighbourhood::VonNeumann => "V",
    }
}

fn write_letters(
    definition: &Definition,
    half: Half,
    count: u8,
    f: &mut fmt::Formatter<'_>,
) -> fmt::Result {
    let letters = |on: bool| -> String {
        Arrangement::all(count)
            .filter(|arrangement| definition.next(arrangement.block() | half.centre()) == on)
            .filter_map(Arrangement::letter)
            .collect()
    };
    match (letters(true), letters(false)) {
        (on, _) if on.is_empty() => Ok(()),
        (on, off) if off.len() + 1 < on.len() => write!(f, "{count}-{off}"),
        (on, _) => write!(f, "{count}{on}"),
    }
}
