//! A tree's cells in reading order, found only as they are asked for.

use rustc_hash::FxHashMap;

use super::forest::{Id, Quadtree};
use crate::engine::bits::low_bits;
use crate::engine::grid::States;

/// A strip is not parted into more nodes than this, since one can be as wide as the plane.
const MOST_NODES: usize = if cfg!(test) { 3 } else { 1 << 18 };

/// The occupied nodes of one level that lie side by side, each with its left column.
struct Strip {
    level: usize,
    top: i64,
    nodes: Vec<(i64, Id)>,
}

/// Gives the column, the row, the bits and the state of cells of one state in one row.
pub struct Stretches {
    tree: Quadtree,
    states: States,
    /// Those still to come, last first.
    strips: Vec<Strip>,
    strip: Strip,
    /// The present row, within the strip.
    row: u64,
    next_node: usize,
    /// The levels, left columns and ids of the nodes yet to be crossed within one of the strip's.
    below: Vec<(usize, i64, Id)>,
    /// The left column, the leaf and the cells that are left of the row of it that is being given.
    leaf: (i64, Id, u32),
    first_rows: FxHashMap<(usize, Id, u64), Option<u64>>,
}

impl Stretches {
    pub fn new(tree: Quadtree, states: States) -> Self {
        let (root, corner) = (tree.root, tree.root.corner());
        let whole = Strip { level: root.level, top: corner, nodes: vec![(corner, root.id)] };
        Self {
            tree,
            states,
            strips: vec![whole],
            strip: Strip { level: 0, top: 0, nodes: Vec::new() },
            row: 0,
            next_node: 0,
            below: Vec::new(),
            leaf: (0, 0, 0),
            first_rows: FxHashMap::default(),
        }
    }

    /// The first row of a node that has any of the cells, from the row `from`.
    fn first_row(&mut self, level: usize, id: Id, from: u64) -> Option<u64> {
        let forest = &self.tree.forest;
        if id == 0 || from >> level != 0 {
            return None;
        }
        if level == forest.leaf_level() {
            let has_cells =
                |&y: &u64| forest.packing.row(forest.leaf(id), y as usize, self.states) != 0;
            return (from..1 << level).find(has_cells);
        }
        if let Some(&known) = self.first_rows.get(&(level, id, from)) {
            return known;
        }
        let ([nw, ne, sw, se], half) = (forest.quarters(level, id), 1 << (level - 1));
        let mut first = |pair: [Id; 2], from| {
            pair.into_iter().filter_map(|id| self.first_row(level - 1, id, from)).min()
        };
        let row = first([nw, ne], from)
            .or_else(|| Some(half + first([sw, se], from.saturating_sub(half))?));
        self.first_rows.insert((level, id, from), row);
        row
    }

    /// Goes to the next row that may have cells.
    fn next_row(&mut self) -> Option<()> {
        let mut from = self.row + 1;
        loop {
            self.first_rows.clear();
            let (level, is_leaves) =
                (self.strip.level, self.strip.level <= self.tree.forest.leaf_level());
            let row = if is_leaves {
                (from >> level == 0).then_some(from)
            } else {
                let nodes = 0..self.strip.nodes.len();
                nodes
                    .filter_map(|index| self.first_row(level, self.strip.nodes[index].1, from))
                    .min()
            };
            if let Some(row) = row {
                (self.row, self.next_node) = (row, 0);
                return Some(());
            }
            (self.strip, from) = (self.next_strip()?, 0);
        }
    }

    fn next_strip(&mut self) -> Option<Strip> {
        let forest = &self.tree.forest;
        loop {
            let Strip { level, top, nodes } = self.strips.pop()?;
            if level == forest.leaf_level() || nodes.len() > MOST_NODES {
                return Some(Strip { level, top, nodes });
            }
            let half = 1 << (level - 1);
            for band in [1, 0] {
                let pairs = nodes.iter().flat_map(|&(left, id)| {
                    let quarters = forest.quarters(level, id);
                    [(left, quarters[2 * band]), (left + half, quarters[2 * band + 1])]
                });
                let nodes: Vec<_> = pairs.filter(|&(_, id)| id != 0).collect();
                if !nodes.is_empty() {
                    self.strips.push(Strip {
                        level: level - 1,
                        top: top + band as i64 * half,
                        nodes,
                    });
                }
            }
        }
    }

    /// Goes to the next leaf that may have cells in its row.
    fn next_leaf(&mut self) -> Option<()> {
        loop {
            let (level, left, id) = if let Some(node) = self.below.pop() {
                node
            } else if let Some(&(left, id)) = self.strip.nodes.get(self.next_node) {
                self.next_node += 1;
                (self.strip.level, left, id)
            } else {
                self.next_row()?;
                continue;
            };
            let (row, forest) = (self.row & low_bits(level as u32), &self.tree.forest);
            if level == forest.leaf_level() {
                self.leaf =
                    (left, id, forest.packing.row(forest.leaf(id), row as usize, self.states));
                return Some(());
            }
            let (quarters, band) = (forest.quarters(level, id), (row >> (level - 1)) as usize);
            if self.first_row(level, id, row) == Some(row) {
                self.below.push((level - 1, left + (1 << (level - 1)), quarters[2 * band + 1]));
                self.below.push((level - 1, left, quarters[2 * band]));
            }
        }
    }
}

impl Iterator for Stretches {
    type Item = (i64, i64, u64, u8);

    fn next(&mut self) -> Option<Self::Item> {
        while self.leaf.2 == 0 {
            self.next_leaf()?;
        }
        let ((left, id, cells), forest) = (self.leaf, &self.tree.forest);
        let (state, alike) = forest.packing.first_run(
            forest.leaf(id),
            self.row as usize % forest.packing.side(),
            cells,
        );
        self.leaf.2 &= !alike;
        Some((left, self.strip.top + self.row as i64, alike.into(), state))
    }
}
