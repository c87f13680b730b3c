//! Totals over a tree, at a cost that goes by its different nodes.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::nodes::{Forest, Id, Root};
use crate::engine::extent::Extent;
use crate::engine::grid::States;

/// How large a tree is. The plane has fewer than 2^128 cells, so no count can overflow.
#[derive(Clone, Copy, Default)]
pub struct Census {
    pub cells: u128,
    /// The occupied leaves, wherever they recur.
    pub leaves: u128,
    /// The different nodes and leaves.
    pub nodes: u64,
}

impl Census {
    /// No direct store can hold the cells in fewer, since its square meets at most four leaves.
    pub fn fewest_squares(self) -> u128 {
        self.leaves / 4
    }
}

/// Works a value out from the leaves up, once for each different node.
struct Fold<'a, T> {
    forest: &'a Forest,
    of_leaf: &'a dyn Fn(&[u8]) -> T,
    /// From the level and the quarters.
    of_node: &'a dyn Fn(usize, [T; 4]) -> T,
    known: FxHashMap<(u8, Id), T>,
}

impl<T: Clone + Default> Fold<'_, T> {
    fn value(&mut self, level: usize, id: Id) -> T {
        if id == 0 {
            return T::default();
        }
        if let Some(value) = self.known.get(&(level as u8, id)) {
            return value.clone();
        }
        let value = if level == self.forest.leaf_level() {
            (self.of_leaf)(self.forest.leaf(id))
        } else {
            let quarters = self.forest.quarters(level, id);
            (self.of_node)(level, quarters.map(|quarter| self.value(level - 1, quarter)))
        };
        self.known.insert((level as u8, id), value.clone());
        value
    }
}

impl Forest {
    /// The root's value, and how many different nodes it has. An empty node has the default.
    fn fold<T: Clone + Default>(
        &self,
        root: Root,
        of_leaf: &dyn Fn(&[u8]) -> T,
        of_node: &dyn Fn(usize, [T; 4]) -> T,
    ) -> (T, u64) {
        let mut fold = Fold { forest: self, of_leaf, of_node, known: FxHashMap::default() };
        (fold.value(root.level, root.id), fold.known.len() as u64)
    }

    /// With the cells that are in one of `states`.
    pub fn census(&self, root: Root, states: States) -> Census {
        let of_leaf = |leaf: &[u8]| [self.packing.count(leaf, states).into(), 1u128];
        let of_node = |_, all: [[u128; 2]; 4]| [0, 1].map(|i| all.iter().map(|one| one[i]).sum());
        let ([cells, leaves], nodes) = self.fold(root, &of_leaf, &of_node);
        Census { cells, leaves, nodes }
    }

    /// From state 1 up. It goes from the root down, so that only leaves need a count for each state.
    pub fn state_counts(&self, root: Root, states: u16) -> Vec<u128> {
        let mut copies = FxHashMap::from_iter([(root.id, 1u128)]);
        for level in (self.leaf_level() + 1..=root.level).rev() {
            for (id, count) in std::mem::take(&mut copies) {
                for quarter in self.quarters(level, id).into_iter().filter(|&id| id != 0) {
                    *copies.entry(quarter).or_default() += count;
                }
            }
        }
        let mut counts = vec![0; usize::from(states) - 1];
        for (id, count) in copies {
            for (_, _, state) in self.packing.cells(self.leaf(id)) {
                counts[usize::from(state) - 1] += count;
            }
        }
        counts
    }

    /// Round the cells that are in one of `states`.
    pub fn bounds(&self, root: Root, states: States) -> Option<Extent> {
        let of_leaf = |leaf: &[u8]| {
            let rows = (0..self.packing.side()).map(|y| (y, self.packing.row(leaf, y, states)));
            let rows = rows.filter(|&(_, row)| row != 0).map(|(y, row)| Extent {
                left: row.trailing_zeros().into(),
                top: y as i64,
                right: row.ilog2().into(),
                bottom: y as i64,
            });
            rows.reduce(Extent::union)
        };
        let of_node = |level: usize, quarters: [Option<Extent>; 4]| {
            let placed = (0i64..).zip(quarters).filter_map(|(index, quarter)| {
                Some(quarter?.moved((index % 2) << (level - 1), (index / 2) << (level - 1)))
            });
            placed.reduce(Extent::union)
        };
        Some(self.fold(root, &of_leaf, &of_node).0?.moved(root.corner(), root.corner()))
    }

    /// Equal for trimmed trees of the same cells, in forests of one packing.
    pub fn fingerprint(&self, root: Root) -> u64 {
        let of_node = |_, quarters: [u64; 4]| FxBuildHasher.hash_one(quarters);
        self.fold(root, &|leaf| FxBuildHasher.hash_one(leaf), &of_node).0
    }
}
