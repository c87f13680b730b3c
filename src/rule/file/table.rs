//! A table of transitions, and the plain search for the first that matches.

use super::state_set::{SetId, SetList};
use super::symmetry::{TableShape, TableSymmetry};

/// A line of a table, with one choice of its bound variables.
#[derive(Clone, Copy, Debug)]
pub struct Transition {
    pub line: u32,
    pub centre: SetId,
    /// In the order of the shape's cells; the rest are unused.
    pub neighbours: [SetId; 8],
    pub output: u8,
}

#[derive(Clone, Debug)]
pub struct Table {
    pub states: u16,
    pub shape: &'static TableShape,
    pub symmetry: TableSymmetry,
    pub sets: SetList,
    /// In the order in which they are tried.
    pub transitions: Vec<Transition>,
}

impl Table {
    /// `state_at` gives the state at an offset from the cell.
    pub fn first_match(&self, state_at: &dyn Fn(i64, i64) -> u8) -> Option<&Transition> {
        let centre = state_at(0, 0);
        let around: Vec<u8> = self.shape.cells.iter().map(|&(x, y)| state_at(x, y)).collect();
        let arrangements = self.symmetry.arrangements(around.len());
        self.transitions.iter().find(|transition| {
            let fits = |cell: usize, entry: usize| {
                self.sets.get(transition.neighbours[entry]).contains(around[cell])
            };
            self.sets.get(transition.centre).contains(centre)
                && match self.symmetry {
                    TableSymmetry::Permute => can_pair(around.len(), fits),
                    TableSymmetry::Turns { .. } => arrangements.iter().any(|entries| {
                        entries.iter().enumerate().all(|(cell, &entry)| fits(cell, entry))
                    }),
                }
        })
    }

    /// Roughly the memory that this holds.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.transitions[..]) + self.sets.len() * 80
    }
}

/// Whether each of `count` cells can have an entry of its own that it fits.
fn can_pair(count: usize, fits: impl Fn(usize, usize) -> bool) -> bool {
    // By a mask of entries: whether as many cells, from the first, can take just those.
    let mut can_take = [false; 256];
    can_take[0] = true;
    let all = (1 << count) - 1;
    for taken in 0..all {
        if can_take[taken] {
            for entry in (0..count).filter(|&entry| fits(taken.count_ones() as usize, entry)) {
                can_take[taken | 1 << entry] = true;
            }
        }
    }
    can_take[all]
}
