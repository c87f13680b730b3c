//! Bringing cells into a forest and out of it, whatever its packing.

use rustc_hash::FxHashMap;

use super::leaf::{MASKED, Packing, among};
use super::nodes::{Forest, Id, Root};
use crate::engine::grid::States;
use crate::engine::hashlife::meter::Meter;
use crate::rule::Rule;
use crate::topology::Chart;

/// The lowest level that forests of every packing have.
pub const SQUARE_LEVEL: usize = 5;
/// The states of a node of [`SQUARE_LEVEL`], by rows.
pub type Square = [[u8; 32]; 32];
/// What each state becomes. State 0 stays.
pub type StateMap = [u8; 256];

/// A tree with a forest to itself.
pub struct Quadtree {
    pub forest: Forest,
    pub root: Root,
}

impl Quadtree {
    /// Each cell moved by (`dx`, `dy`), which must leave it within a world's reach.
    pub fn moved(mut self, dx: i64, dy: i64) -> Self {
        let chart = Chart::shift(dx, dy);
        let root = Meter::unlimited(|meter| self.forest.charted(self.root, chart, meter));
        self.forest.extracted(root)
    }
}

/// Makes a mask of the cells that are in one of `states`.
pub fn mask_of(states: States) -> StateMap {
    std::array::from_fn(|state| if states.contains(state as u8) { MASKED } else { 0 })
}

impl Forest {
    /// An empty one, packed as the rule's kernel needs.
    pub fn for_rule(rule: Rule) -> Self {
        let has_adders = rule.is_totalistic() && !rule.is_born(0);
        Self::new(if has_adders { Packing::Bits } else { Packing::Bytes })
    }

    pub fn square(&self, id: Id) -> Square {
        let mut square = [[0; 32]; 32];
        let leaves = match self.packing {
            Packing::Bits => [id, 0, 0, 0],
            Packing::Bytes => self.quarters(SQUARE_LEVEL, id),
        };
        for (index, leaf) in leaves.into_iter().enumerate().filter(|&(_, leaf)| leaf != 0) {
            for (x, y, state) in self.packing.cells(self.leaf(leaf)) {
                square[index / 2 * 16 + y][index % 2 * 16 + x] = state;
            }
        }
        square
    }

    pub fn add_square(&mut self, square: &Square) -> Id {
        let mut leaf = [0; 256];
        if self.packing == Packing::Bits {
            for (y, row) in square.iter().enumerate() {
                Packing::Bits.set(&mut leaf, y, among(row, States::OCCUPIED), 1);
            }
            return self.add_leaf(&leaf);
        }
        let quarters = [0, 1, 2, 3].map(|index| {
            for (y, row) in leaf.as_chunks_mut::<16>().0.iter_mut().enumerate() {
                *row = square[index / 2 * 16 + y].as_chunks().0[index % 2];
            }
            self.add_leaf(&leaf)
        });
        self.join(SQUARE_LEVEL, quarters)
    }

    /// A tree of its own, with the states changed.
    pub fn mapped(&mut self, root: Root, states: &StateMap) -> Root {
        if self.packing == Packing::Bits && states[1] != 0 {
            return root;
        }
        let mut apart = Self::new(self.packing);
        let mapped = Import::mapping(self, states).root(&mut apart, root);
        Import::new(&apart).root(self, mapped)
    }

    /// A mask of a tree's cells that are in one of `states`.
    pub fn only(&mut self, root: Root, states: States) -> Root {
        if states == States::OCCUPIED { root } else { self.mapped(root, &mask_of(states)) }
    }

    /// One tree, copied to a forest of its own.
    pub fn extracted(&self, root: Root) -> Quadtree {
        let mut forest = Self::new(self.packing);
        Quadtree { root: Import::new(self).root(&mut forest, root), forest }
    }
}

/// Copies trees of one forest to one other, each node once.
pub struct Import<'a> {
    source: &'a Forest,
    states: Option<&'a StateMap>,
    known: FxHashMap<(u8, Id), Id>,
}

impl<'a> Import<'a> {
    pub fn new(source: &'a Forest) -> Self {
        Self { source, states: None, known: FxHashMap::default() }
    }

    pub fn mapping(source: &'a Forest, states: &'a StateMap) -> Self {
        Self { states: Some(states), ..Self::new(source) }
    }

    pub fn root(&mut self, target: &mut Forest, root: Root) -> Root {
        let id = self.node(target, root.level, root.id);
        target.trimmed(Root { id, ..root })
    }

    fn node(&mut self, target: &mut Forest, level: usize, id: Id) -> Id {
        if id == 0 {
            return 0;
        }
        if let Some(&copy) = self.known.get(&(level as u8, id)) {
            return copy;
        }
        let packing = self.source.packing;
        let map = |cells: &mut [u8]| {
            if let Some(states) = self.states {
                for state in cells {
                    *state = states[usize::from(*state)];
                }
            }
        };
        let is_alike =
            packing == target.packing && (packing == Packing::Bytes || self.states.is_none());
        let copy = if level == SQUARE_LEVEL && !is_alike {
            let mut square = self.source.square(id);
            map(square.as_flattened_mut());
            target.add_square(&square)
        } else if level == packing.level() {
            let mut leaf = [0; 256];
            leaf[..packing.bytes()].copy_from_slice(self.source.leaf(id));
            map(&mut leaf);
            target.add_leaf(&leaf)
        } else {
            let quarters = self.source.quarters(level, id);
            let quarters = quarters.map(|quarter| self.node(target, level - 1, quarter));
            target.join(level, quarters)
        };
        self.known.insert((level as u8, id), copy);
        copy
    }
}
