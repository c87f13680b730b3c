//! The built-in patterns, embedded from `patterns/`.

mod circuit;
mod query;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use include_dir::{Dir, File, include_dir};

pub use circuit::{Circuit, Signal};
pub use query::{Query, Searchable};

use crate::formats::{self, ReadOptions};
use crate::rule::{NAMED, Rule};
use crate::world::Pattern;

static PATTERNS: Dir<'static> = include_dir!("$CARGO_MANIFEST_DIR/patterns");

/// Each folder of `patterns/` with its heading, in the order shown.
const GROUPS: [(&str, &str); 10] = [
    ("stills", "Stills"),
    ("oscillators", "Oscillators"),
    ("spaceships", "Spaceships"),
    ("generators", "Generators"),
    ("methuselahs", "Methuselahs"),
    ("puffers", "Puffers"),
    ("eaters", "Eaters"),
    ("reflectors", "Reflectors"),
    ("conduits", "Conduits"),
    ("other-rules", "Other rules"),
];

/// The patterns that everybody meets first, which lead their groups in this order.
const BEST_KNOWN: &str = "block beehive loaf boat blinker toad beacon pulsar pentadecathlon \
                          glider lwss mwss hwss gosper r-pentomino acorn diehard snark syringe fx77";

/// A built-in pattern.
#[derive(Clone, Debug)]
pub struct Entry {
    /// The file's stem, such as `gosper`, by which the command line asks for it.
    pub name: &'static str,
    pub title: String,
    /// Who found it, where that is certain, and perhaps when.
    pub discoverer: Option<String>,
    pub group: &'static str,
    pub description: String,
    /// What it does on the plane under its rule, such as `period 30` or `c/4 diagonal`.
    pub behaviour: String,
    pub rule: Rule,
    pub pattern: Pattern,
    /// What a reflector or a conduit does to a signal.
    pub circuit: Option<Circuit>,
}

impl Entry {
    /// Whether it is a still life, an oscillator or a spaceship.
    pub fn is_periodic(&self) -> bool {
        !["grows", "settles", "dies"].iter().any(|word| self.behaviour.starts_with(word))
    }

    /// Whether its cells are the dead ones on a live background, which only the plane shows so.
    pub fn needs_plane(&self) -> bool {
        self.rule.background(0)
    }

    fn read(file: &'static File<'static>, group: &'static str) -> Option<Self> {
        let name = file.path().file_stem()?.to_str()?;
        let opened = formats::read(file.contents(), name, &ReadOptions::default()).ok()?;
        let (world, info) = (opened.document.world, opened.document.info);
        let ([description, claim], more) = info.comments.split_first_chunk()?;
        let circuit = if more.is_empty() { None } else { Some(Circuit::read(more)?) };
        Some(Self {
            name,
            title: info.name,
            discoverer: Some(info.author).filter(|author| !author.is_empty()),
            group,
            description: description.clone(),
            behaviour: claim.strip_prefix("Behaviour: ")?.to_owned(),
            rule: world.rule(),
            pattern: Pattern::from_world(&world).ok()?,
            circuit,
        })
    }
}

/// Every built-in pattern, by group; within a group the best known, and then by rule and
/// population.
pub fn entries() -> &'static [Entry] {
    static ENTRIES: LazyLock<Vec<Entry>> = LazyLock::new(|| {
        GROUPS.iter().flat_map(|&(folder, group)| read_group(folder, group)).collect()
    });
    &ENTRIES
}

/// The built-in pattern of this name, in any letter case.
pub fn find(name: &str) -> Option<&'static Entry> {
    entries().iter().find(|entry| entry.name.eq_ignore_ascii_case(name))
}

/// The built-in patterns that a query finds, the best first.
pub fn search(query: &Query) -> Vec<&'static Entry> {
    static TEXTS: LazyLock<Vec<Searchable>> = LazyLock::new(|| {
        let texts = |entry: &Entry| {
            let Entry { name, title, group, behaviour, description, .. } = entry;
            let discoverer = entry.discoverer.as_deref().unwrap_or_default();
            Searchable::new([name, &**title, group, behaviour, discoverer, description])
        };
        entries().iter().map(texts).collect()
    });
    query.rank(TEXTS.iter()).into_iter().map(|index| &entries()[index]).collect()
}

/// The built-in patterns that were made for this rule.
pub fn made_for(rule: Rule) -> impl Iterator<Item = &'static Entry> {
    entries().iter().filter(move |entry| entry.rule == rule)
}

/// A malformed file is left out here, and caught by the test that every file is listed.
fn read_group(folder: &str, group: &'static str) -> Vec<Entry> {
    let files = PATTERNS.get_dir(folder).into_iter().flat_map(Dir::files);
    let mut entries: Vec<Entry> = files.filter_map(|file| Entry::read(file, group)).collect();
    let fame = |name| BEST_KNOWN.split(' ').position(|known| known == name).unwrap_or(usize::MAX);
    entries.sort_by_cached_key(|entry| {
        // By spelling, so that no rule is built only to be passed over.
        let spelling = entry.rule.to_string();
        let rule = NAMED.iter().position(|named| named.spelling == spelling);
        (fame(entry.name), rule, entry.pattern.population(), entry.name)
    });
    entries
}
