//! The worlds that the first screen offers to try.

use super::loader::Loader;
use crate::app::command::{Loaded, Sample};
use crate::app::jobs::Failure;
use crate::catalog;
use crate::formats::{Document, Info};
use crate::rule::{NamedRule, Rule};
use crate::world::{Edges, World};

const SOUP_EDGES: Edges = Edges::Torus { rows: 80, cols: 100 };
/// Rules whose soups are worth watching, each with the density that shows it best.
const OTHER_RULES: [(&str, f64); 5] = [
    ("Day & Night", 0.5),
    ("Brian's Brain", 0.3),
    ("Maze", 0.03),
    ("Star Wars", 0.3),
    ("Anneal", 0.5),
];

/// Another rule is the one after the `present` one.
pub fn load_sample(loader: &Loader, sample: Sample, present: Rule) -> Result<Box<Loaded>, Failure> {
    let document = match sample {
        Sample::Soup => soup(("Life", 0.35)),
        Sample::Gun => pattern("gosper"),
        Sample::Acorn => pattern("acorn"),
        Sample::AnotherRule => {
            let is_present = |name| NamedRule::find(name).is_some_and(|of| of.rule() == present);
            let place = OTHER_RULES.iter().position(|(name, _)| is_present(name));
            soup(OTHER_RULES[place.map_or(0, |place| (place + 1) % OTHER_RULES.len())])
        }
    }?;
    let notices = document.info.comments.first().cloned().into_iter().collect();
    Ok(loader.fresh(document, notices))
}

fn soup((name, density): (&str, f64)) -> Result<Document, Failure> {
    let named = NamedRule::find(name).ok_or("that rule is not built in")?;
    let mut world = World::new(named.rule(), SOUP_EDGES)?;
    world.fill_random(SOUP_EDGES.region(), density, rand::random())?;
    let comments = vec![format!("{name}: {}", named.description)];
    let info = Info { name: format!("A soup under {name}"), comments, ..Info::default() };
    Ok(Document { info, ..Document::new(world) })
}

fn pattern(name: &str) -> Result<Document, Failure> {
    let entry = catalog::find(name).ok_or("that pattern is not built in")?;
    let mut world = World::new(entry.rule, Edges::Plane)?;
    world.place(&entry.pattern, 0, 0)?;
    let (name, author) = (entry.title.clone(), entry.discoverer.clone().unwrap_or_default());
    let info = Info { comments: vec![format!("{name}: {}", entry.description)], name, author };
    Ok(Document { info, ..Document::new(world) })
}
