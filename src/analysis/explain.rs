//! The rule's verdict on one cell, in words.

use crate::rule::Rule;

/// What happens to a cell next, and why: "4 neighbours: dies, survival needs 2 or 3".
pub fn explain(rule: Rule, alive: bool, neighbours: u8) -> String {
    let fate = match alive {
        true if rule.survives(neighbours) => "survives".to_owned(),
        false if rule.is_born(neighbours) => "is born".to_owned(),
        true => match list(|count| rule.survives(count)) {
            Some(counts) => format!("dies, survival needs {counts}"),
            None => "dies, nothing survives under this rule".to_owned(),
        },
        false => match list(|count| rule.is_born(count)) {
            Some(counts) => format!("stays dead, birth needs {counts}"),
            None => "stays dead, nothing is born under this rule".to_owned(),
        },
    };
    let plural = if neighbours == 1 { "" } else { "s" };
    format!("{neighbours} neighbour{plural}: {fate}")
}

/// The counts that pass, as "3, 6 or 8".
fn list(passes: impl Fn(u8) -> bool) -> Option<String> {
    let mut counts: Vec<String> =
        (0..=8).filter(|&count| passes(count)).map(|count| count.to_string()).collect();
    let last = counts.pop()?;
    Some(if counts.is_empty() { last } else { format!("{} or {last}", counts.join(", ")) })
}
