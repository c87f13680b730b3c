//! `MAP` and a truth table in base64, whose length says which neighbours it reads.

use std::fmt;

use base64::Engine;
use base64::alphabet::STANDARD;
use base64::engine::general_purpose::{GeneralPurpose, NO_PAD};

use crate::rule::block::{CENTRE, E, N, NE, NW, Neighbourhood, S, SE, SW, W};
use crate::rule::definition::Definition;
use crate::rule::error::Problem;

/// The last character has spare bits, which some programs leave set.
const BASE64: GeneralPurpose =
    GeneralPurpose::new(&STANDARD, NO_PAD.with_decode_allow_trailing_bits(true));

/// The cells that spell an entry's number, from its high bit to its low.
const fn cells(neighbourhood: Neighbourhood) -> &'static [u16] {
    match neighbourhood {
        Neighbourhood::Moore => &[NW, N, NE, W, CENTRE, E, SW, S, SE],
        // Not reading order, but it is what Golly runs.
        Neighbourhood::Hexagonal => &[S, SE, W, CENTRE, E, NW, N],
        Neighbourhood::VonNeumann => &[N, W, CENTRE, E, S],
    }
}

fn entry_of(block: u16, neighbourhood: Neighbourhood) -> usize {
    cells(neighbourhood).iter().fold(0, |entry, cell| entry << 1 | usize::from(block & cell != 0))
}

fn neighbourhood_of(digits: &str) -> Option<Neighbourhood> {
    match digits.len() {
        86 => Some(Neighbourhood::Moore),
        22 => Some(Neighbourhood::Hexagonal),
        6 => Some(Neighbourhood::VonNeumann),
        _ => None,
    }
}

fn unpadded(digits: &str) -> &str {
    digits.strip_suffix("==").unwrap_or(digits)
}

/// `text` is what follows `MAP`.
pub fn read(text: &str) -> Result<Definition, Problem> {
    let digits = unpadded(text.trim_start());
    if let Some((table, states)) = digits.rsplit_once('/')
        && neighbourhood_of(unpadded(table)).is_some()
        && states.parse::<u16>().is_ok()
        && neighbourhood_of(digits).is_none()
    {
        return Err(Problem::Unsupported("Generations rules"));
    }
    if let Some(stray) = digits.chars().find(|&c| !STANDARD.as_str().contains(c)) {
        return Err(Problem::MapCharacter(stray));
    }
    let neighbourhood = neighbourhood_of(digits).ok_or(Problem::MapLength(digits.len()))?;
    let bytes = BASE64.decode(digits).map_err(|_| Problem::MapLength(digits.len()))?;
    Ok(Definition::map(neighbourhood, |block| {
        let entry = entry_of(block, neighbourhood);
        bytes[entry / 8] & 0x80 >> (entry % 8) != 0
    }))
}

pub fn write(definition: &Definition, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let neighbourhood = definition.neighbourhood();
    let mut bytes = vec![0u8; (1 << cells(neighbourhood).len()) / 8];
    for block in (0..512).filter(|&block| definition.next(block)) {
        let entry = entry_of(block, neighbourhood);
        bytes[entry / 8] |= 0x80 >> (entry % 8);
    }
    write!(f, "MAP{}", BASE64.encode(bytes))
}
