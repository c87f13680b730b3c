//! Well-known rules, by name.

use super::definition::Family;
use super::handle::Rule;
use super::notation;

/// A rule that has a name.
#[derive(Clone, Copy, Debug)]
pub struct NamedRule {
    pub name: &'static str,
    /// As the rule is printed.
    pub spelling: &'static str,
    pub description: &'static str,
}

impl NamedRule {
    /// Whatever the case and punctuation, and with `&` written, spelled out or left out.
    /// Somebody's rule also goes by their name alone.
    pub fn find(name: &str) -> Option<&'static Self> {
        let letters = |text: &str| text.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
        let wanted = letters(name);
        NAMED.iter().find(|named| {
            let owner = named.name.strip_suffix("'s Rule").unwrap_or(named.name);
            [named.name, &named.name.replace('&', "and"), owner].map(letters).contains(&wanted)
        })
    }

    pub fn of(rule: Rule) -> Option<&'static Self> {
        // Compared as text, since a named table is only built when it is chosen.
        let spelling = rule.to_string();
        NAMED.iter().find(|named| named.spelling == spelling)
    }

    /// A rule's name if it has one, and otherwise its spelling.
    pub fn title_of(rule: Rule) -> String {
        Self::of(rule).map_or_else(|| rule.to_string(), |named| named.name.to_owned())
    }

    pub fn family(&self) -> Family {
        self.rule().family()
    }

    /// These few are exempt from the limit on rules, so that a name always works.
    pub fn rule(&self) -> Rule {
        Rule::built_in(self.spelling).unwrap_or_else(|| {
            let definition = notation::read(self.spelling).expect("a test reads every named rule");
            Rule::defined_beyond_limits(&definition)
        })
    }
}

/// Life first, and grouped by family.
pub const NAMED: &[NamedRule] = &[
    NamedRule {
        name: "Life",
        spelling: "B3/S23",
        description: "Conway's rule, poised between dying out and boiling over.",
    },
    NamedRule {
        name: "HighLife",
        spelling: "B36/S23",
        description: "Much like Life, with a small pattern that copies itself.",
    },
    NamedRule {
        name: "Day & Night",
        spelling: "B3678/S34678",
        description: "Live and dead cells behave alike, so every pattern has a negative.",
    },
    NamedRule {
        name: "Diamoeba",
        spelling: "B35678/S5678",
        description: "Dense soups form solid diamonds with restless borders.",
    },
    NamedRule {
        name: "Seeds",
        spelling: "B2/S",
        description: "No cell survives, and still almost anything explodes.",
    },
    NamedRule {
        name: "Life without Death",
        spelling: "B3/S012345678",
        description: "Cells never die, so patterns spread like ink and shoot out ladders.",
    },
    NamedRule {
        name: "Maze",
        spelling: "B3/S12345",
        description: "Grows outwards and freezes into winding corridors.",
    },
    NamedRule {
        name: "Mazectric",
        spelling: "B3/S1234",
        description: "A maze with longer, straighter corridors.",
    },
    NamedRule {
        name: "Replicator",
        spelling: "B1357/S1357",
        description: "Every pattern turns into copies of itself.",
    },
    NamedRule {
        name: "2x2",
        spelling: "B36/S125",
        description: "Patterns made of two-by-two blocks stay made of them.",
    },
    NamedRule {
        name: "Morley",
        spelling: "B368/S245",
        description: "Settles quickly, but is rich in slow spaceships and puffers.",
    },
    NamedRule {
        name: "34 Life",
        spelling: "B34/S34",
        description: "Many small oscillators, though large soups grow without end.",
    },
    NamedRule {
        name: "Coral",
        spelling: "B3/S45678",
        description: "Creeps outwards slowly, leaving a porous, solid reef.",
    },
    NamedRule {
        name: "Anneal",
        spelling: "B4678/S35678",
        description: "A vote among neighbours that smooths a half-full soup into blobs.",
    },
    NamedRule {
        name: "Amoeba",
        spelling: "B357/S1358",
        description: "Seething regions whose outlines wander.",
    },
    NamedRule {
        name: "Gnarl",
        spelling: "B1/S1",
        description: "A single cell grows into an ever larger square of lace.",
    },
    NamedRule {
        name: "AntiLife",
        spelling: "B0123478/S01234678",
        description: "Life with live and dead exchanged, so patterns are holes in a live background.",
    },
    NamedRule {
        name: "Invertamaze",
        spelling: "B028/S0124",
        description: "Grows a maze whose walls and corridors swap in every generation.",
    },
    NamedRule {
        name: "tlife",
        spelling: "B3/S2-i34q",
        description: "Close to Life, but the T-tetromino is a spaceship.",
    },
    NamedRule {
        name: "Just Friends",
        spelling: "B2-a/S12",
        description: "Two parents give a birth only if they are not side by side.",
    },
    NamedRule {
        name: "Snowflakes",
        spelling: "B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e",
        description: "Small still flakes that ships bounce off, push and pull.",
    },
    NamedRule {
        name: "LeapLife",
        spelling: "B2n3/S23-q",
        description: "Close to Life, with a small spaceship that moves like a knight.",
    },
    NamedRule {
        name: "Hexagonal Life",
        spelling: "B2/S34H",
        description: "Life's nearest relative on hexagons, with many small oscillators.",
    },
    NamedRule {
        name: "Hexagonal Snowflake",
        spelling: "B1/S0123456H",
        description: "Packard's rule: one cell grows into a six-sided crystal.",
    },
    NamedRule {
        name: "Fredkin's Replicator",
        spelling: "B13/S13V",
        description: "Every pattern turns into four copies of itself.",
    },
    NamedRule {
        name: "Ulam-Warburton",
        spelling: "B1/S01234V",
        description: "One cell grows into a branching square that never touches itself.",
    },
    NamedRule {
        name: "Toom's Rule",
        spelling: "MAPAwM/Pw",
        description: "A vote among a cell and those to its north and east, which wears any island away.",
    },
    NamedRule {
        name: "Traffic",
        spelling: "MAPA/MD8w",
        description: "Each row is a road, where a car moves east if there is room.",
    },
    NamedRule {
        name: "Rule 30",
        spelling: "W30",
        description: "One cell grows downwards into a triangle of chaos.",
    },
    NamedRule {
        name: "Rule 90",
        spelling: "W90",
        description: "One cell grows downwards into Sierpinski's triangle.",
    },
    NamedRule {
        name: "Rule 110",
        spelling: "W110",
        description: "Grows downwards in stripes and particles, which can compute anything.",
    },
    NamedRule {
        name: "Brian's Brain",
        spelling: "/2/3",
        description: "Every cell fires once and then rests, so nearly everything is a spaceship.",
    },
    NamedRule {
        name: "Star Wars",
        spelling: "345/2/4",
        description: "Fast ships fly between fixed fortresses, which fire more.",
    },
    NamedRule {
        name: "Frogs",
        spelling: "12/34/3",
        description: "Small creatures that hop across an almost empty world.",
    },
    NamedRule {
        name: "Bloomerang",
        spelling: "234/34678/24",
        description: "Slow rings of colour that curl back into themselves.",
    },
    NamedRule {
        name: "Fireworks",
        spelling: "2/13/21",
        description: "Any spark bursts into spreading fronts with long, fading tails.",
    },
    NamedRule {
        name: "Lava",
        spelling: "12345/45678/8",
        description: "A dense soup flows outwards and hardens into a crust.",
    },
    NamedRule {
        name: "Bosco's Rule",
        spelling: "R5,C0,M1,S34..58,B34..45,NM",
        description: "Life at range 5, where hollow bugs crawl about in every direction.",
    },
    NamedRule {
        name: "Majority",
        spelling: "R4,C0,M1,S41..81,B41..81,NM",
        description: "A vote among 81 cells, which rounds a half-full soup into smooth islands.",
    },
    NamedRule {
        name: "Waffle",
        spelling: "R7,C0,M1,S100..200,B75..170,NM",
        description: "A small disc grows into a lattice that keeps rearranging itself.",
    },
    NamedRule {
        name: "Globe",
        spelling: "R8,C0,M0,S163..223,B74..252,NM",
        description: "A large, solid seed settles into a round, banded planet.",
    },
    NamedRule {
        name: "LifeHistory",
        spelling: "LifeHistory",
        description: "Life that leaves a trail wherever a cell has lived, with marks and walls.",
    },
    NamedRule {
        name: "WireWorld",
        spelling: "WireWorld",
        description: "Electrons run along wires, from which diodes, gates and computers are built.",
    },
    // Golly's `Langtons-Ant` has other states, and a plain "Langton's Ant" would answer to it.
    NamedRule {
        name: "Langton's Ant (Lichen)",
        spelling: "LangtonsAnt-Lichen",
        description: "An ant turns by the colour that it stands on, and in the end builds a highway.",
    },
    NamedRule {
        name: "JvN29",
        spelling: "JvN29",
        description: "Von Neumann's rule of wires and building arms, made for a machine that copies itself.",
    },
    NamedRule {
        name: "Nobili32",
        spelling: "Nobili32",
        description: "Von Neumann's rule with crossings for wires, and cells that remember.",
    },
    NamedRule {
        name: "Hutton32",
        spelling: "Hutton32",
        description: "Nobili's rule with arms that move and build in fewer steps.",
    },
];
