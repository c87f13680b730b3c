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

impl Forest {
    /// How often each leaf recurs in a tree, and how many different nodes that has. It goes from the
    /// root down, and so holds only one level at a time.
    fn copies(&self, root: Root) -> (FxHashMap<Id, u128>, u64) {
        let mut copies: FxHashMap<_, _> =
            (!root.is_empty()).then_some((root.id, 1)).into_iter().collect();
        let mut nodes = copies.len();
        for level in (self.leaf_level() + 1..=root.level).rev() {
            let below = FxHashMap::with_capacity_and_hasher(copies.len(), FxBuildHasher);
            for (id, count) in std::mem::replace(&mut copies, below) {
                for quarter in self.quarters(level, id).into_iter().filter(|&id| id != 0) {
                    *copies.entry(quarter).or_default() += count;
                }
            }
            nodes += copies.len();
        }
        (copies, nodes as u64)
    }

    /// With the cells that are in one of `states`.
    pub fn census(&self, root: Root, states: States) -> Census {
        let (copies, nodes) = self.copies(root);
        let cells = |(&id, count)| u128::from(self.packing.count(self.leaf(id), states)) * count;
        Census { cells: copies.iter().map(cells).sum(), leaves: copies.values().sum(), nodes }
    }

    /// From state 1 up.
    pub fn state_counts(&self, root: Root, states: u16) -> Vec<u128> {
        let mut counts = vec![0; usize::from(states) - 1];
        for (id, count) in self.copies(root).0 {
            for (_, _, state) in self.packing.cells(self.leaf(id)) {
                counts[usize::from(state) - 1] += count;
            }
        }
        counts
    }

    /// Round the cells that are not in state 0.
    pub fn bounds(&self, root: Root) -> Option<Extent> {
        let edge = |is_row, is_last| self.edge(root, is_row, is_last);
        let (left, right) = (edge(false, false)?, edge(false, true)?);
        Some(Extent { left, top: edge(true, false)?, right, bottom: edge(true, true)? })
    }

    /// The first or last occupied row or column, by way of only the nodes that it may cross.
    fn edge(&self, root: Root, is_row: bool, is_last: bool) -> Option<i64> {
        let (mut nodes, mut start) = (vec![root.id], root.corner());
        for level in (self.leaf_level() + 1..=root.level).rev() {
            let half = |is_later: bool| {
                let pair = if is_row { [0, 1] } else { [0, 2] }
                    .map(|i| i + (usize::from(is_later) << u8::from(is_row)));
                let quarters =
                    nodes.iter().flat_map(|&id| pair.map(|i| self.quarters(level, id)[i]));
                let occupied: Vec<_> = quarters.filter(|&id| id != 0).collect();
                (!occupied.is_empty()).then_some((occupied, i64::from(is_later) << (level - 1)))
            };
            let (outermost, offset) = half(is_last).or_else(|| half(!is_last))?;
            (nodes, start) = (outermost, start + offset);
            nodes.sort_unstable();
            nodes.dedup();
        }
        let mut lines = 0u32;
        for (id, y) in
            nodes.into_iter().flat_map(|id| (0..self.packing.side()).map(move |y| (id, y)))
        {
            let row = self.packing.row(self.leaf(id), y, States::OCCUPIED);
            lines |= if is_row { u32::from(row != 0) << y } else { row };
        }
        Some(start + i64::from(if is_last { lines.ilog2() } else { lines.trailing_zeros() }))
    }

    /// Equal for trimmed trees of the same cells, in forests of one packing.
    pub fn fingerprint(&self, root: Root) -> u64 {
        self.hash(root.level, root.id, &mut FxHashMap::default())
    }

    fn hash(&self, level: usize, id: Id, known: &mut FxHashMap<(u8, Id), u64>) -> u64 {
        if let Some(&hash) = known.get(&(level as u8, id)) {
            return hash;
        }
        let hash = if level == self.leaf_level() {
            FxBuildHasher.hash_one(self.leaf(id))
        } else {
            FxBuildHasher
                .hash_one(self.quarters(level, id).map(|id| self.hash(level - 1, id, known)))
        };
        known.insert((level as u8, id), hash);
        hash
    }
}
