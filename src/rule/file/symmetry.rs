//! A table's neighbourhoods, and the ways in which each lets a transition be rearranged.

use crate::rule::block::Neighbourhood;

/// What `neighborhood:` names.
#[derive(Debug)]
pub struct TableShape {
    pub name: &'static str,
    pub neighbourhood: Neighbourhood,
    /// The x and y of each neighbour, in a transition's order.
    pub cells: &'static [(i64, i64)],
    /// Besides `none` and `permute`.
    symmetries: &'static [(&'static str, TableSymmetry)],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TableSymmetry {
    /// This many evenly spaced shifts of the list of neighbours, and perhaps their reversals.
    Turns {
        count: usize,
        reflects: bool,
    },
    Permute,
}

const fn turns(count: usize, reflects: bool) -> TableSymmetry {
    TableSymmetry::Turns { count, reflects }
}

pub const SHAPES: [TableShape; 4] = [
    TableShape {
        name: "vonNeumann",
        neighbourhood: Neighbourhood::VonNeumann,
        cells: &[(0, -1), (1, 0), (0, 1), (-1, 0)],
        symmetries: &[
            ("rotate4", turns(4, false)),
            ("rotate4reflect", turns(4, true)),
            ("reflect_horizontal", turns(1, true)),
        ],
    },
    TableShape {
        name: "Moore",
        neighbourhood: Neighbourhood::Moore,
        cells: &[(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)],
        symmetries: &[
            ("rotate4", turns(4, false)),
            ("rotate4reflect", turns(4, true)),
            ("rotate8", turns(8, false)),
            ("rotate8reflect", turns(8, true)),
            ("reflect_horizontal", turns(1, true)),
        ],
    },
    TableShape {
        name: "hexagonal",
        neighbourhood: Neighbourhood::Hexagonal,
        cells: &[(0, -1), (1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1)],
        symmetries: &[
            ("rotate2", turns(2, false)),
            ("rotate3", turns(3, false)),
            ("rotate6", turns(6, false)),
            ("rotate6reflect", turns(6, true)),
        ],
    },
    TableShape {
        name: "oneDimensional",
        neighbourhood: Neighbourhood::VonNeumann,
        cells: &[(-1, 0), (1, 0)],
        symmetries: &[("reflect", turns(2, false))],
    },
];

impl TableShape {
    pub fn symmetries(&self) -> impl Iterator<Item = (&'static str, TableSymmetry)> {
        let common = [("none", turns(1, false)), ("permute", TableSymmetry::Permute)];
        common.into_iter().chain(self.symmetries.iter().copied())
    }

    /// Those of the smallest tree that holds these cells.
    pub fn tree_neighbours(&self) -> u8 {
        if self.cells.len() <= 4 { 4 } else { 8 }
    }
}

impl TableSymmetry {
    /// For each arrangement, the entry of a transition that each neighbour must match. `Permute`
    /// has too many to list, and gives only the first.
    pub fn arrangements(self, neighbours: usize) -> Vec<Vec<usize>> {
        let Self::Turns { count, reflects } = self else {
            return vec![(0..neighbours).collect()];
        };
        let mut all = Vec::new();
        for shift in (0..neighbours).step_by(neighbours / count) {
            all.push((0..neighbours).map(|cell| (shift + cell) % neighbours).collect());
            if reflects {
                all.push(
                    (0..neighbours).map(|cell| (shift + neighbours - cell) % neighbours).collect(),
                );
            }
        }
        all
    }
}
