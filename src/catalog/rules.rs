//! Well-known rules, by name.

use crate::rule::Rule;

/// A rule that has a name.
#[derive(Clone, Copy, Debug)]
pub struct NamedRule {
    pub name: &'static str,
    pub rule: Rule,
    pub description: &'static str,
}

/// The named rules, Life first.
pub const RULES: &[NamedRule] = &[
    NamedRule {
        name: "Life",
        rule: rule(b"3", b"23"),
        description: "Conway's rule, poised between dying out and boiling over.",
    },
    NamedRule {
        name: "HighLife",
        rule: rule(b"36", b"23"),
        description: "Much like Life, with a small pattern that copies itself.",
    },
    NamedRule {
        name: "Day & Night",
        rule: rule(b"3678", b"34678"),
        description: "Live and dead cells behave alike, so every pattern has a negative.",
    },
    NamedRule {
        name: "Diamoeba",
        rule: rule(b"35678", b"5678"),
        description: "Dense soups form solid diamonds with restless borders.",
    },
    NamedRule {
        name: "Seeds",
        rule: rule(b"2", b""),
        description: "No cell survives, and still almost anything explodes.",
    },
    NamedRule {
        name: "Life without Death",
        rule: rule(b"3", b"012345678"),
        description: "Cells never die, so patterns spread like ink and shoot out ladders.",
    },
    NamedRule {
        name: "Maze",
        rule: rule(b"3", b"12345"),
        description: "Grows outwards and freezes into winding corridors.",
    },
    NamedRule {
        name: "Mazectric",
        rule: rule(b"3", b"1234"),
        description: "A maze with longer, straighter corridors.",
    },
    NamedRule {
        name: "Replicator",
        rule: rule(b"1357", b"1357"),
        description: "Every pattern turns into copies of itself.",
    },
    NamedRule {
        name: "2x2",
        rule: rule(b"36", b"125"),
        description: "Patterns made of two-by-two blocks stay made of them.",
    },
    NamedRule {
        name: "Morley",
        rule: rule(b"368", b"245"),
        description: "Settles quickly, but is rich in slow spaceships and puffers.",
    },
    NamedRule {
        name: "34 Life",
        rule: rule(b"34", b"34"),
        description: "Many small oscillators, though large soups grow without end.",
    },
    NamedRule {
        name: "Coral",
        rule: rule(b"3", b"45678"),
        description: "Creeps outwards slowly, leaving a porous, solid reef.",
    },
    NamedRule {
        name: "Anneal",
        rule: rule(b"4678", b"35678"),
        description: "A vote among neighbours that smooths a half-full soup into blobs.",
    },
    NamedRule {
        name: "Amoeba",
        rule: rule(b"357", b"1358"),
        description: "Seething regions whose outlines wander.",
    },
    NamedRule {
        name: "Gnarl",
        rule: rule(b"1", b"1"),
        description: "A single cell grows into an ever larger square of lace.",
    },
];

const fn rule(birth: &[u8], survival: &[u8]) -> Rule {
    Rule::from_masks(mask(birth), mask(survival))
}

const fn mask(digits: &[u8]) -> u16 {
    match digits {
        [] => 0,
        [digit, rest @ ..] => 1 << (*digit - b'0') | mask(rest),
    }
}
