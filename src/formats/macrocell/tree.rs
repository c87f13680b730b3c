//! The nodes of a macrocell file, and the cells for which they stand.

use crate::formats::error::FormatError;
use crate::formats::sink::{CellSink, too_far};

/// A leaf is 8 cells on a side.
pub const LEAF_LEVEL: u8 = 3;

/// A square of side `2^level`.
#[derive(Clone, Copy)]
pub struct Node {
    pub level: u8,
    /// How many squares of a leaf's size within it are occupied.
    pub leaves: u64,
    content: Content,
}

#[derive(Clone, Copy)]
enum Content {
    /// A leaf of two states: a byte a row, with the leftmost cell in the lowest bit.
    Rows([u8; 8]),
    /// North-west, north-east, south-west and south-east: at level 1 states, and above it the
    /// numbers of nodes. Either way, 0 is empty.
    Quarters([u32; 4]),
}

/// The states of a leaf's cells, by row.
pub type Square = [[u8; 8]; 8];

/// The nodes by number, from the empty node 0.
pub struct Quadtree(Vec<Node>);

impl Quadtree {
    pub fn new() -> Self {
        Self(vec![Node { level: 0, leaves: 0, content: Content::Rows([0; 8]) }])
    }

    pub fn nodes(&self) -> &[Node] {
        &self.0
    }

    pub fn root(&self) -> Node {
        self.0[self.0.len() - 1]
    }

    pub fn add_leaf(&mut self, rows: [u8; 8]) {
        let leaves = u64::from(rows != [0; 8]);
        self.0.push(Node { level: LEAF_LEVEL, leaves, content: Content::Rows(rows) });
    }

    /// Above level 1, the quarters must be nodes that it has.
    pub fn add_branch(&mut self, level: u8, quarters: [u32; 4]) {
        let leaves_of = |number| if level == 1 { number } else { self.0[number as usize].leaves };
        let leaves =
            quarters.map(u64::from).map(leaves_of).into_iter().fold(0, u64::saturating_add);
        let leaves = if level <= LEAF_LEVEL { leaves.min(1) } else { leaves };
        self.0.push(Node { level, leaves, content: Content::Quarters(quarters) });
    }

    /// Counts the cells before it expands any.
    pub fn paint(&self, sink: &mut CellSink) -> Result<(), FormatError> {
        let root = self.root();
        sink.check_room(u128::from(root.leaves) * 64)?;
        let half = (1i128 << root.level) / 2;
        let mut remaining = root.leaves as usize;
        self.each_leaf(root, -half, 1 - half, &mut |x, y, leaf| {
            remaining -= 1;
            sink.report(remaining, root.leaves as usize)?;
            let narrow = |coordinate| i64::try_from(coordinate).map_err(|_| too_far());
            self.paint_leaf(leaf, narrow(x)?, narrow(y)?, sink)
        })
    }

    fn each_leaf(
        &self,
        node: Node,
        x: i128,
        y: i128,
        visit: &mut impl FnMut(i128, i128, Node) -> Result<(), FormatError>,
    ) -> Result<(), FormatError> {
        match node.content {
            _ if node.leaves == 0 => Ok(()),
            Content::Quarters(quarters) if node.level > LEAF_LEVEL => {
                (0..).zip(quarters).try_for_each(|(index, number)| {
                    let half = 1i128 << (node.level - 1);
                    let (x, y) = (x + index % 2 * half, y + index / 2 * half);
                    self.each_leaf(self.0[number as usize], x, y, visit)
                })
            }
            _ => visit(x, y, node),
        }
    }

    fn paint_leaf(
        &self,
        leaf: Node,
        x: i64,
        y: i64,
        sink: &mut CellSink,
    ) -> Result<(), FormatError> {
        let rows_from_top = (0..).map(|row| y.saturating_add(row));
        if let Content::Rows(rows) = leaf.content {
            return rows_from_top.zip(rows).try_for_each(|(y, row)| sink.bits(x, y, row.into(), 1));
        }
        let mut square = Square::default();
        self.spread(leaf, 0, 0, &mut square);
        for (y, row) in rows_from_top.zip(square) {
            for (column, state) in (0..).zip(row).filter(|&(_, state)| state != 0) {
                sink.state_run(x.saturating_add(column), y, 1, state)?;
            }
        }
        Ok(())
    }

    fn spread(&self, node: Node, x: usize, y: usize, square: &mut Square) {
        let Content::Quarters(quarters) = node.content else {
            return;
        };
        let half = 1 << (node.level - 1);
        for (index, number) in quarters.into_iter().enumerate() {
            let (x, y) = (x + index % 2 * half, y + index / 2 * half);
            match node.level {
                1 => square[y][x] = number as u8,
                _ => self.spread(self.0[number as usize], x, y, square),
            }
        }
    }
}
