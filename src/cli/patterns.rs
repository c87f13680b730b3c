//! `lichen patterns`.

use serde::Serialize;

use super::failure::Failure;
use super::terminal::{print, print_json};
use crate::catalog::{self, Entry};
use crate::rule::Rule;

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
        }
    }
}

pub fn list(json: bool) -> Result<(), Failure> {
    let entries = catalog::entries();
    if json {
        return print_json(&entries.iter().map(Listing::of).collect::<Vec<_>>());
    }
    let width = entries.iter().map(|entry| entry.name.len()).max().unwrap_or(0);
    for group in entries.chunk_by(|a, b| a.group == b.group) {
        print(group[0].group)?;
        for Entry { name, behaviour, rule, description, .. } in group {
            let under = if *rule == Rule::LIFE { String::new() } else { format!(" in {rule}") };
            print(format_args!("  {name:<width$}  {description} ({behaviour}{under})"))?;
        }
    }
    Ok(())
}
