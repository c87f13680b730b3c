//! The rule's verdict on one cell, in words.

use crate::rule::{Arrangement, CENTRE, Family, Half, Neighbourhood, Rule};

/// Each neighbour's bit in a block and its name, clockwise.
const COMPASS: [(u16, &str); 8] = [
    (0b010_000_000, "north"),
    (0b001_000_000, "north-east"),
    (0b000_001_000, "east"),
    (0b000_000_001, "south-east"),
    (0b000_000_010, "south"),
    (0b000_000_100, "south-west"),
    (0b000_100_000, "west"),
    (0b100_000_000, "north-west"),
];
/// The same as hexagons are drawn, with each row half a cell to the left of the one above.
const HEXAGONAL_COMPASS: [(u16, &str); 6] = [
    (0b010_000_000, "north-east"),
    (0b000_001_000, "east"),
    (0b000_000_001, "south-east"),
    (0b000_000_010, "south-west"),
    (0b000_100_000, "west"),
    (0b100_000_000, "north-west"),
];
/// How far up a block its top row lies.
const TOP_ROW: u16 = 6;

/// What happens next to the centre of a block of true cells, and why:
/// "4 neighbours: dies, survival needs 2 or 3".
pub fn explain(rule: Rule, block: u16) -> String {
    let (half, neighbourhood) = (Half::of(block), rule.neighbourhood());
    let count = neighbourhood.count(block);
    let mut seen = neighbours(count);
    let mut name_them = |code: String| {
        if (1..neighbourhood.size()).contains(&count) {
            seen = format!("{seen}, {}{code}", directions(block, neighbourhood));
        }
    };
    let reason = match rule.family() {
        Family::Totalistic | Family::Hexagonal | Family::VonNeumann => {
            needs(half, (0..=8).filter(|count| rule.counts(half) >> count & 1 == 1))
        }
        Family::Isotropic => {
            name_them(format!(" ({})", Arrangement::of(block)));
            let may_live = |&count: &u8| Arrangement::all(count).any(|a| rule.has(half, a));
            if may_live(&count) {
                format!("{} on {count} needs another arrangement", half.name())
            } else {
                needs(half, (0..=8).filter(may_live))
            }
        }
        Family::Map => {
            name_them(String::new());
            "the rule's table gives a dead cell for just these".to_owned()
        }
        _ => return explain_wolfram(rule, block),
    };
    verdict(&seen, rule, block, &reason)
}

/// One way in which an arrangement's live neighbours can lie, such as "north and north-east".
pub fn describe(arrangement: Arrangement) -> String {
    directions(arrangement.block(), Neighbourhood::Moore)
}

/// Only the row above matters, and only to a dead cell.
fn explain_wolfram(rule: Rule, block: u16) -> String {
    if block & CENTRE != 0 {
        return "Alive: survives, as every cell does under this rule".to_owned();
    }
    let row = block >> TOP_ROW;
    let seen = match row.count_ones() as u8 {
        0 => "0 neighbours above (000)".to_owned(),
        count => {
            let names = directions(row << TOP_ROW, Neighbourhood::Moore);
            format!("{} above, {names} ({row:03b})", neighbours(count))
        }
    };
    let fertile = (0..8).filter(|row| rule.next(row << TOP_ROW));
    verdict(&seen, rule, block, &needs(Half::Birth, fertile.map(|row| format!("{row:03b}"))))
}

/// `reason` is given only if the cell will be dead.
fn verdict(seen: &str, rule: Rule, block: u16, reason: &str) -> String {
    match (Half::of(block), rule.next(block)) {
        (Half::Survival, true) => format!("{seen}: survives"),
        (Half::Birth, true) => format!("{seen}: is born"),
        (Half::Survival, false) => format!("{seen}: dies, {reason}"),
        (Half::Birth, false) => format!("{seen}: stays dead, {reason}"),
    }
}

fn neighbours(count: u8) -> String {
    format!("{count} neighbour{}", if count == 1 { "" } else { "s" })
}

fn needs(half: Half, choices: impl Iterator<Item = impl ToString>) -> String {
    match (list(choices, "or"), half) {
        (Some(choices), _) => format!("{} needs {choices}", half.name()),
        (None, Half::Birth) => "nothing is born under this rule".to_owned(),
        (None, Half::Survival) => "nothing survives under this rule".to_owned(),
    }
}

/// The live neighbours, or the dead ones if they are fewer.
fn directions(block: u16, neighbourhood: Neighbourhood) -> String {
    let compass = match neighbourhood {
        Neighbourhood::Hexagonal => &HEXAGONAL_COMPASS[..],
        Neighbourhood::Moore | Neighbourhood::VonNeumann => &COMPASS,
    };
    let named = |cells: u16| {
        let points = compass.iter().filter(|(bit, _)| cells & neighbourhood.mask() & bit != 0);
        list(points.map(|(_, name)| name), "and")
    };
    if 2 * neighbourhood.count(block) <= neighbourhood.size() {
        named(block).unwrap_or_else(|| "none".to_owned())
    } else {
        named(!block).map_or("all".to_owned(), |dead| format!("all but {dead}"))
    }
}

/// As "3, 6 or 8".
fn list(items: impl Iterator<Item = impl ToString>, conjunction: &str) -> Option<String> {
    let mut items: Vec<String> = items.map(|item| item.to_string()).collect();
    let last = items.pop()?;
    Some(if items.is_empty() { last } else { format!("{} {conjunction} {last}", items.join(", ")) })
}
