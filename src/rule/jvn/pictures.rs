//! The names, colours and icons of the states.

use super::part::{Arrow, CONFLUENT, CROSSING_ALONG_COLUMN, CROSSING_ALONG_ROW, CROSSING_BOTH};
use crate::rule::looks::{Icons, Looks};

/// How far an icon reaches from its middle pixel.
const HALF: i32 = 15;

pub fn looks(states: u8) -> Looks {
    let listed: Vec<_> = (0..states).map(name_and_colour).collect();
    let rgba = (1..states).map(icon).collect();
    let icons = Icons::Images { side: 2 * HALF as usize + 1, rgba, is_tinted: true };
    Looks { icons, ..Looks::listed(&listed) }
}

fn name_and_colour(state: u8) -> (String, [u8; 3]) {
    if let Some(arrow) = Arrow::of(state) {
        let (kind, colour) = match (arrow.is_special, arrow.is_excited) {
            (false, false) => ("ordinary", [0x4f, 0x6b, 0xd8]),
            (false, true) => ("excited ordinary", [0x5e, 0xea, 0x8c]),
            (true, false) => ("special", [0xd0, 0x45, 0x4c]),
            (true, true) => ("excited special", [0xf0, 0x8c, 0xf5]),
        };
        let way = ["east", "north", "west", "south"][usize::from(arrow.direction)];
        // Each direction has a shade of its own, for when cells are too small for icons.
        return (format!("{kind} arrow {way}"), colour.map(|part| part - 12 * arrow.direction));
    }
    let (name, colour) = match state {
        0 => ("empty", [0; 3]),
        1 => ("sensitised", [0xff, 0x7a, 0x30]),
        // The number's bits below its highest are those that the cell has been sent.
        2..CONFLUENT => {
            let sent = format!("{state:b}").split_off(1);
            return (format!("sensitised {sent}"), [0xff, 0x7a + 12 * state, 0x30 + 10 * state]);
        }
        CONFLUENT => ("confluent", [0xb8, 0x8a, 0x1e]),
        26 => ("confluent with a signal coming", [0xe8, 0xc0, 0x30]),
        27 => ("confluent with a signal going", [0xff, 0xee, 0x70]),
        28 => ("confluent with two signals", [0xff, 0xfa, 0xc8]),
        CROSSING_ALONG_ROW => ("crossing with a signal east-west", [0x40, 0xd0, 0xd0]),
        CROSSING_ALONG_COLUMN => ("crossing with a signal north-south", [0x40, 0xb0, 0xf0]),
        _ => ("crossing with two signals", [0xb0, 0xf4, 0xf4]),
    };
    (name.to_owned(), colour)
}

fn icon(state: u8) -> Vec<[u8; 4]> {
    let pixels = (-HALF..=HALF).flat_map(|y| (-HALF..=HALF).map(move |x| (x, y)));
    pixels.map(|(x, y)| if is_inked(state, x, y) { [255; 4] } else { [0; 4] }).collect()
}

fn is_inked(state: u8, x: i32, y: i32) -> bool {
    if let Some(arrow) = Arrow::of(state) {
        let (along, across) = [(x, y), (-y, x), (-x, y), (y, x)][usize::from(arrow.direction)];
        let in_head = along >= 2 && along + across.abs() < HALF;
        let in_shaft = (1 - HALF..2).contains(&along) && across.abs() <= 4;
        // A split shaft tells a special arrow without its colour.
        return in_head || in_shaft && !(arrow.is_special && across.abs() <= 1);
    }
    let distance = x.abs() + y.abs();
    let (in_diamond, in_rim) = (distance <= HALF, (HALF - 3..=HALF).contains(&distance));
    let (in_row, in_column) = (in_diamond && y.abs() <= 2, in_diamond && x.abs() <= 2);
    match state {
        ..CONFLUENT => x * x + y * y <= (6 + 2 * state.ilog2() as i32).pow(2),
        CONFLUENT => in_rim,
        26 => in_rim || distance <= 5,
        27 => in_diamond && distance > 5,
        CROSSING_ALONG_ROW => in_rim || in_row,
        CROSSING_ALONG_COLUMN => in_rim || in_column,
        CROSSING_BOTH => in_rim || in_row || in_column,
        _ => in_diamond,
    }
}
