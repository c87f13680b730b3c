//! `lichen patterns`.

use serde::Serialize;
use serde_json::{Value, json};

use super::failure::Failure;
use super::terminal::{note, print, print_json};
use crate::catalog::{self, Circuit, Entry, Query, Signal};
use crate::rule::Rule;
use crate::text::quoted;

#[derive(Serialize)]
struct Listing {
    name: &'static str,
    title: &'static str,
    group: &'static str,
    description: &'static str,
    behaviour: &'static str,
    rule: String,
    width: u64,
    height: u64,
    population: u64,
    discoverer: Option<&'static str>,
    circuit: Option<Value>,
}

impl Listing {
    fn of(entry: &'static Entry) -> Self {
        Self {
            name: entry.name,
            title: &entry.title,
            group: entry.group,
            description: &entry.description,
            behaviour: &entry.behaviour,
            rule: entry.rule.to_string(),
            width: entry.pattern.width(),
            height: entry.pattern.height(),
            population: entry.pattern.population(),
            discoverer: entry.discoverer.as_deref(),
            circuit: entry.circuit.as_ref().map(|Circuit { input, output, delay, repeat }| {
                let [input, output] = [input, output]
                    .map(|Signal { rle, x, y, .. }| json!({ "rle": rle, "x": x, "y": y }));
                json!({ "input": input, "output": output, "delay": delay, "repeat": repeat })
            }),
        }
    }
}

pub fn list(words: &str, json: bool) -> Result<(), Failure> {
    let query = Query::new(words);
    let entries = catalog::search(&query);
    if entries.is_empty() {
        note(&[format!("No built-in pattern matches {}.", quoted(words))]);
    }
    if json {
        return print_json(&entries.into_iter().map(Listing::of).collect::<Vec<_>>());
    }
    let width = entries.iter().map(|entry| entry.name.len()).max().unwrap_or(0);
    for group in entries.chunk_by(|a, b| a.group == b.group) {
        // What a search finds is in the order of its rank, which mixes the groups.
        if query.is_empty() {
            print(group[0].group)?;
        }
        for Entry { name, behaviour, rule, description, .. } in group {
            let under = if *rule == Rule::LIFE { String::new() } else { format!(" in {rule}") };
            print(format_args!("  {name:<width$}  {description} ({behaviour}{under})"))?;
        }
    }
    Ok(())
}
