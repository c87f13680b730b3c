//! From the text of `@TABLE` to its transitions.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::fault::RuleFileError;
use super::limits::{self, MAX_TRANSITIONS};
use super::source::{Section, words};
use super::state_set::{SetId, SetList, StateSet};
use super::symmetry::SHAPES;
use super::table::{Table, Transition};

const SETTINGS: [&str; 3] = ["n_states", "neighborhood", "symmetries"];

/// Which of [`SETTINGS`] a line gives, and its value.
fn setting(text: &str) -> Option<(usize, &str)> {
    let mut words = words(text);
    let key = words.next()?;
    let key = if key.eq_ignore_ascii_case("neighbourhood") { SETTINGS[1] } else { key };
    let which = SETTINGS.iter().position(|known| known.eq_ignore_ascii_case(key))?;
    Some((which, words.next().unwrap_or("")))
}

pub fn read(section: Section) -> Result<Table, RuleFileError> {
    let mut reader = TableReader { table: empty_table(section)?, variables: FxHashMap::default() };
    for (line, text) in section.uncommented_lines().filter(|(_, text)| setting(text).is_none()) {
        match words(text).next() {
            Some(first) if first.eq_ignore_ascii_case("var") => reader.variable(line, text)?,
            Some(_) => reader.transition(line, text)?,
            None => {}
        }
    }
    Ok(reader.table)
}

fn empty_table(section: Section) -> Result<Table, RuleFileError> {
    let mut given: [Option<(usize, &str)>; 3] = [None; 3];
    for (line, text) in section.uncommented_lines() {
        if let Some((which, value)) = setting(text) {
            let (earlier, kept) = *given[which].get_or_insert((line, value));
            if !kept.eq_ignore_ascii_case(value) {
                let key = SETTINGS[which];
                let message =
                    format_args!("a table has one \"{key}\", and line {earlier} gave another");
                return Err(RuleFileError::new(line, message));
            }
        }
    }
    let value = |which: usize| {
        let message = format!("the table has no line \"{}:\"", SETTINGS[which]);
        given[which].ok_or_else(|| RuleFileError::new(section.line, message))
    };
    let one_of = |names: Vec<&str>| format!("one of {}", names.join(", "));

    let (line, text) = value(0)?;
    let states = text.parse().ok().filter(|states| (2..=256).contains(states));
    let states =
        states.ok_or_else(|| RuleFileError::expected(line, "from 2 to 256 states", text))?;

    let (line, text) = value(1)?;
    let shape =
        SHAPES.iter().find(|shape| shape.name.eq_ignore_ascii_case(text)).ok_or_else(|| {
            RuleFileError::expected(
                line,
                one_of(SHAPES.iter().map(|shape| shape.name).collect()),
                text,
            )
        })?;

    let (line, text) = value(2)?;
    let found = shape.symmetries().find(|(name, _)| name.eq_ignore_ascii_case(text));
    let (_, symmetry) = found.ok_or_else(|| {
        RuleFileError::expected(
            line,
            one_of(shape.symmetries().map(|(name, _)| name).collect()),
            text,
        )
    })?;
    Ok(Table { states, shape, symmetry, sets: SetList::new(states), transitions: Vec::new() })
}

struct Variable {
    /// As written, which is the order of a bound variable's choices.
    states: Vec<u8>,
    set: SetId,
}

struct TableReader<'a> {
    table: Table,
    variables: FxHashMap<&'a str, Variable>,
}

impl<'a> TableReader<'a> {
    fn state(&self, line: usize, word: &str) -> Result<u8, RuleFileError> {
        let last = self.table.states - 1;
        word.parse().ok().filter(|&state| u16::from(state) <= last).ok_or_else(|| {
            let what = format_args!("a state from 0 to {last} or a variable that is defined above");
            RuleFileError::expected(line, what, word)
        })
    }

    fn variable(&mut self, line: usize, text: &'a str) -> Result<(), RuleFileError> {
        let mut words = words(text).skip(1);
        let name = words.next();
        let (mut states, mut set) = (Vec::new(), StateSet::default());
        for word in words {
            let listed = match self.variables.get(word) {
                Some(earlier) => &earlier.states[..],
                None => &[self.state(line, word)?],
            };
            states.extend(listed.iter().filter(|&&state| set.insert(state)));
        }
        let name = name.filter(|_| !states.is_empty());
        let name =
            name.ok_or_else(|| RuleFileError::expected(line, "\"var a={0,1}\" or the like", text))?;
        self.variables.insert(name, Variable { states, set: self.table.sets.id(set) });
        Ok(())
    }

    /// The centre, the neighbours and the output.
    fn entries(&self, line: usize, text: &'a str) -> Result<Vec<&'a str>, RuleFileError> {
        let count = self.table.shape.cells.len() + 2;
        let is_digits = self.table.states <= 10 && self.variables.is_empty() && !text.contains(',');
        let entries: Vec<_> = if is_digits {
            words(text).flat_map(|word| word.split_inclusive(|_| true)).take(count).collect()
        } else {
            words(text).take(count).collect()
        };
        if entries.len() < count {
            let what = format_args!(
                "{count} entries: a cell, its {} neighbours and its next state",
                count - 2
            );
            return Err(RuleFileError::expected(line, what, text));
        }
        Ok(entries)
    }

    fn transition(&mut self, line: usize, text: &'a str) -> Result<(), RuleFileError> {
        let entries = self.entries(line, text)?;
        let last = entries.len() - 1;
        let mut sets = Vec::new();
        // In ASCII order, in which the first changes fastest.
        let mut bound = BTreeMap::new();
        for (place, &entry) in entries.iter().enumerate() {
            let Some(variable) = self.variables.get(entry) else {
                sets.push(SetId::from(self.state(line, entry)?));
                continue;
            };
            if entries.iter().filter(|&&other| other == entry).count() > 1 {
                bound.insert(entry, &variable.states);
            } else if place == last && variable.states.len() > 1 {
                let what = "a next state, or a variable that is also among the line's cells";
                return Err(RuleFileError::expected(line, what, entry));
            }
            sets.push(variable.set);
        }

        let choices = bound.values().fold(1usize, |product, states| product * states.len());
        let what = "transitions, counting each choice of bound variables";
        limits::check(self.table.transitions.len() + choices, MAX_TRANSITIONS, what, line)?;
        for mut choice in 0..choices {
            for (name, states) in &bound {
                for (set, _) in sets.iter_mut().zip(&entries).filter(|(_, entry)| *entry == name) {
                    *set = states[choice % states.len()].into();
                }
                choice /= states.len();
            }
            let mut neighbours = [0; 8];
            neighbours[..last - 1].copy_from_slice(&sets[1..last]);
            let (line, centre, output) = (line as u32, sets[0], sets[last] as u8);
            self.table.transitions.push(Transition { line, centre, neighbours, output });
        }
        Ok(())
    }
}
