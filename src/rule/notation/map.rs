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

/// Golly reads a hexagonal table in one order when it is the whole rule, and otherwise in another.
#[derive(Clone, Copy)]
pub enum Order {
    Plain,
    WithStates,
}

/// The cells that spell an entry's number, from its high bit to its low.
const fn cells(neighbourhood: Neighbourhood, order: Order) -> &'static [u16] {
    match (neighbourhood, order) {
        (Neighbourhood::Moore, _) => &[NW, N, NE, W, CENTRE, E, SW, S, SE],
        (Neighbourhood::Hexagonal, Order::Plain) => &[S, SE, W, CENTRE, E, NW, N],
        (Neighbourhood::Hexagonal, Order::WithStates) => &[NW, N, W, CENTRE, E, S, SE],
        (Neighbourhood::VonNeumann, _) => &[N, W, CENTRE, E, S],
    }
}

fn entry_of(block: u16, cells: &[u16]) -> usize {
    cells.iter().fold(0, |entry, cell| entry << 1 | usize::from(block & cell != 0))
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
pub fn read(text: &str, order: Order) -> Result<Definition, Problem> {
    let digits = unpadded(text.trim_start());
    if let Some((table, states)) = digits.rsplit_once('/')
        && neighbourhood_of(unpadded(table)).is_some()
        && let Ok(states) = states.parse::<u32>()
        && neighbourhood_of(digits).is_none()
    {
        return Definition::generations(read_table(unpadded(table), Order::WithStates)?, states);
    }
    read_table(digits, order)
}

fn read_table(digits: &str, order: Order) -> Result<Definition, Problem> {
    if let Some(stray) = digits.chars().find(|&c| !STANDARD.as_str().contains(c)) {
        return Err(Problem::MapCharacter(stray));
    }
    let neighbourhood = neighbourhood_of(digits).ok_or(Problem::MapLength(digits.len()))?;
    let bytes = BASE64.decode(digits).map_err(|_| Problem::MapLength(digits.len()))?;
    Ok(Definition::map(neighbourhood, |block| {
        let entry = entry_of(block, cells(neighbourhood, order));
        bytes[entry / 8] & 0x80 >> (entry % 8) != 0
    }))
}

pub fn write(definition: &Definition, order: Order, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let cells = cells(definition.neighbourhood(), order);
    let mut bytes = vec![0u8; (1 << cells.len()) / 8];
    for block in (0..512).filter(|&block| definition.next(block)) {
        let entry = entry_of(block, cells);
        bytes[entry / 8] |= 0x80 >> (entry % 8);
    }
    write!(f, "MAP{}", BASE64.encode(bytes))
}
