//! The rule's verdict on one cell, in words.

use super::mark::Mark;
use super::reasons::{Prospect, Reasons, TOP_ROW};
use crate::rule::{Arrangement, CENTRE, Family, FarRule, Half, Kind, Layer, Neighbourhood, Rule};
use crate::text::printable;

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

/// What happens next to a cell, and why, from the true states at offsets from it:
/// "4 neighbours: dies of overcrowding, survival needs 2 or 3", or with more states
/// "alive, with 1 live neighbour: becomes trail through loneliness, as survival needs 2 or 3".
pub fn explain(rule: Rule, cell: (i64, i64), state_at: &dyn Fn(i64, i64) -> u8) -> String {
    let (state, Prospect { next, mark, .. }) =
        (state_at(0, 0), Reasons::of(rule).prospect(cell, state_at));
    let ailment = |preposition: &str| match mark {
        Some(Mark::Loneliness) => format!(" {preposition} loneliness"),
        Some(Mark::Overcrowding) => format!(" {preposition} overcrowding"),
        _ => String::new(),
    };
    let grounds = match (rule.kind(), rule.layer()) {
        (Kind::TwoState, _) if rule.family() == Family::Wolfram => {
            return explain_wolfram(rule, rule.block(state_at));
        }
        (Kind::Tree(_), _) => {
            let line = rule.matched_line(state_at);
            Grounds::only(
                line.map(|(number, text)| format!("by line {number}: {}", printable(&text))),
            )
        }
        (_, Some(layer)) => grounds_of_layer(rule, layer, state_at),
        _ if state > 1 => Grounds::regardless(),
        (Kind::Far(far), _) => grounds_of_count(far, state, far.count(cell, state_at)),
        _ => grounds_of_block(rule, rule.block(state_at)),
    };
    if rule.states() == 2 && rule.family() != Family::Tree {
        return verdict(state != 0, next != 0, &ailment("of"), &grounds);
    }
    let name = |state| printable(&rule.state_name(state));
    let seen = grounds.seen.map_or(String::new(), |seen| {
        format!(", with {}", seen.replacen("neighbour", "live neighbour", 1))
    });
    let fate = if next == state {
        "stays".to_owned()
    } else {
        format!("becomes {}{}", name(next), ailment("through"))
    };
    let because = grounds.lack.map(|lack| format!("as {lack}")).or(grounds.cause);
    format!(
        "{}{seen}: {fate}{}",
        name(state),
        because.map_or(String::new(), |why| format!(", {why}"))
    )
}

/// What decides a cell's fate, in words.
#[derive(Default)]
struct Grounds {
    /// What the rule counts, such as "4 neighbours".
    seen: Option<String>,
    /// Why that does not give a live cell, if it does not.
    lack: Option<String>,
    /// What decides, where no count does.
    cause: Option<String>,
}

impl Grounds {
    fn counted(seen: String, is_on: bool, lack: String) -> Self {
        Self { seen: Some(seen), lack: (!is_on).then_some(lack), cause: None }
    }

    fn only(cause: Option<String>) -> Self {
        Self { cause, ..Self::default() }
    }

    fn regardless() -> Self {
        Self::only(Some("whatever its neighbours".to_owned()))
    }
}

/// By the rule's own table, or by that of its base.
fn grounds_of_block(rule: Rule, block: u16) -> Grounds {
    let (half, neighbourhood) = (Half::of(block), rule.neighbourhood());
    let (base, count) = (rule.base().unwrap_or(rule), neighbourhood.count(block));
    let mut seen = neighbours(count);
    let mut name_them = |code: String| {
        if (1..neighbourhood.size()).contains(&count) {
            seen = format!("{seen}, {}{code}", directions(block, neighbourhood));
        }
    };
    let lack = match base.family() {
        _ if base.is_born(0) != rule.is_born(0) => {
            "the rule's negative gives a dead cell".to_owned()
        }
        Family::Isotropic => {
            name_them(format!(" ({})", Arrangement::of(block)));
            let may_live = |&count: &u8| Arrangement::all(count).any(|a| base.has(half, a));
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
        _ => needs(half, (0..=8).filter(|count| base.counts(half) >> count & 1 == 1)),
    };
    Grounds::counted(seen, rule.next(block), lack)
}

/// The base rule decides, unless the cell's own state or a neighbour's overrules it.
fn grounds_of_layer(rule: Rule, layer: Layer, state_at: &dyn Fn(i64, i64) -> u8) -> Grounds {
    let (state, present) = (state_at(0, 0), rule.present(state_at));
    let outcomes = |present| [false, true].map(|is_on| layer.next(state, present, is_on));
    let ([off, on], alone) = (outcomes(present), outcomes(0));
    if off != on {
        return grounds_of_block(rule, rule.block(state_at));
    }
    let overrules = |other: &u8| present >> other & 1 == 1 && outcomes(1 << other) == [on; 2];
    match (0..32).find(overrules).filter(|_| alone != [on; 2]) {
        Some(other) => Grounds::only(Some(format!("as a neighbour is {}", rule.state_name(other)))),
        None => Grounds::regardless(),
    }
}

fn grounds_of_count(far: &FarRule, state: u8, count: i64) -> Grounds {
    /// A longer list would not fit in a line.
    const MOST_INTERVALS: usize = 6;
    let half = if state == 0 { Half::Birth } else { Half::Survival };
    let counts_itself = far.weight(0, 0, false) != 0 && far.state_weight(state) != 0;
    let seen =
        format!("a count of {count}{}", if counts_itself { ", itself included" } else { "" });
    let choices = far.intervals(half).iter().map(|counts| match (counts.start(), counts.end()) {
        (start, end) if start == end => start.to_string(),
        (start, end) => format!("{start} to {end}"),
    });
    let lack = match choices.len() {
        ..=MOST_INTERVALS => needs(half, choices),
        _ => format!("{} needs another count", half.name()),
    };
    Grounds::counted(seen, far.holds(half, count), lack)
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
    let lack = needs(Half::Birth, fertile.map(|row| format!("{row:03b}")));
    verdict(false, rule.next(block), "", &Grounds::counted(seen, rule.next(block), lack))
}

/// For a rule of two states.
fn verdict(is_alive: bool, will_live: bool, ailment: &str, grounds: &Grounds) -> String {
    let [seen, lack] = [&grounds.seen, &grounds.lack].map(|words| words.as_deref().unwrap_or(""));
    match (is_alive, will_live) {
        (true, true) => format!("{seen}: survives"),
        (false, true) => format!("{seen}: is born"),
        (true, false) => format!("{seen}: dies{ailment}, {lack}"),
        (false, false) => format!("{seen}: stays dead, {lack}"),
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
