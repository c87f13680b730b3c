//! The three rules, each made into a tree when it is first run.

use std::sync::OnceLock;

use super::part::{Direction, as_seen};
use super::pictures;
use super::transition::Surroundings;
use crate::rule::looks::Looks;
use crate::rule::tree::{Tree, TreeBuilder};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Jvn {
    VonNeumann,
    Nobili,
    Hutton,
}

/// North, west, east and south, as a tree asks about them.
const SIDES: [Direction; 4] = [1, 2, 0, 3];

impl Jvn {
    /// By its name or its older one, in lower case.
    pub fn find(name: &str) -> Option<Self> {
        match name {
            "jvn29" | "jvn-29" => Some(Self::VonNeumann),
            "nobili32" | "jvn-32" => Some(Self::Nobili),
            "hutton32" | "modjvn-32" => Some(Self::Hutton),
            _ => None,
        }
    }

    pub const fn name(self) -> &'static str {
        match self {
            Self::VonNeumann => "JvN29",
            Self::Nobili => "Nobili32",
            Self::Hutton => "Hutton32",
        }
    }

    pub const fn states(self) -> u8 {
        match self {
            Self::VonNeumann => 29,
            Self::Nobili | Self::Hutton => 32,
        }
    }

    pub fn looks(self) -> &'static Looks {
        static LOOKS: [OnceLock<Looks>; 3] = [const { OnceLock::new() }; 3];
        LOOKS[self as usize].get_or_init(|| pictures::looks(self.states()))
    }

    pub fn tree(self) -> &'static Tree {
        static TREES: [OnceLock<Tree>; 3] = [const { OnceLock::new() }; 3];
        TREES[self as usize].get_or_init(|| {
            let mut builder = TreeBuilder::new(self.states().into(), 4);
            let root = self.node(&mut builder, [0; 4], &SIDES);
            builder.finish(root)
        })
    }

    pub(super) fn next(self, cell: u8, around: &Surroundings) -> u8 {
        match self {
            Self::Hutton => around.next_of_hutton(cell),
            _ => around.next_of_von_neumann(cell, self == Self::Nobili),
        }
    }

    /// The node that asks about the `unknown` sides, and then about the cell. States that look
    /// alike share a branch, which saves seven eighths of the work.
    fn node(self, builder: &mut TreeBuilder, mut known: [u8; 4], unknown: &[Direction]) -> u32 {
        let states = 0..self.states();
        let entries: Vec<u32> = if let [side, rest @ ..] = unknown {
            let mut branches = [None; 32];
            let branch = |state| {
                let seen = as_seen(state, *side);
                known[usize::from(*side)] = seen;
                *branches[usize::from(seen)].get_or_insert_with(|| self.node(builder, known, rest))
            };
            states.map(branch).collect()
        } else {
            let around = Surroundings::new(known);
            states.map(|cell| self.next(cell, &around).into()).collect()
        };
        builder.node(unknown.len() as u8 + 1, &entries)
    }
}
