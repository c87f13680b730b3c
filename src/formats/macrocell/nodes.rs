//! The numbered nodes of a macrocell file, as they become a tree.

use crate::formats::error::FormatError;
use crate::formats::golly;
use crate::formats::limits::Allowance;
use crate::formats::sink::too_far;
use crate::rule::Rule;
use crate::world::{Edges, Forest, Quadtree, Root, SQUARE_LEVEL, Square};

/// A leaf is 8 cells on a side.
pub const LEAF_LEVEL: usize = 3;

/// A square of side `2^level`.
#[derive(Clone, Copy)]
struct Node {
    level: u8,
    content: Content,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Content {
    Empty,
    /// A leaf of two states: a byte a row, with the leftmost cell in the lowest bit.
    Rows([u8; 8]),
    /// Of a node too small or too large for a forest: at level 1 states, and above it numbers.
    Quarters([u32; 4]),
    /// Its id in the forest.
    Planted(u32),
}

/// The nodes by number, from the empty node 0.
pub struct Nodes {
    all: Vec<Node>,
    forest: Forest,
}

/// Whether so many nodes, and a forest of so many bytes, can be read within a budget.
pub fn nodes_fit(count: usize, forest_bytes: u64, memory_budget: u64) -> bool {
    forest_bytes.saturating_add((count * size_of::<Node>()) as u64)
        <= Allowance::bytes_beside(memory_budget)
}

/// Where in a world the four quarters of a root meet: below Golly's row 0.
pub fn middle_of_root(edges: Edges) -> (i64, i64) {
    let (x, y) = golly::origin(edges);
    (x, y + 1)
}

/// The four nodes that meet in the middle of four, given their quarters, if the rest are all 0.
pub fn inner_corners(four: [[u32; 4]; 4]) -> Option<[u32; 4]> {
    let [[0, 0, 0, nw], [0, 0, ne, 0], [0, sw, 0, 0], [se, 0, 0, 0]] = four else { return None };
    Some([nw, ne, sw, se])
}

impl Nodes {
    pub fn new(rule: Rule) -> Self {
        let empty = Node { level: 0, content: Content::Empty };
        Self { all: vec![empty], forest: Forest::for_rule(rule) }
    }

    pub fn level_of(&self, number: u32) -> Option<u8> {
        self.all.get(number as usize).map(|node| node.level)
    }

    pub fn forest_bytes(&self) -> u64 {
        self.forest.bytes()
    }

    pub fn add_leaf(&mut self, rows: [u8; 8]) {
        self.all.push(Node { level: LEAF_LEVEL as u8, content: Content::Rows(rows) });
    }

    /// Above level 1, the quarters must be 0 or nodes of the level below.
    pub fn add_branch(&mut self, level: u8, quarters: [u32; 4]) {
        let is_empty = |number: u32| self.all[number as usize].content == Content::Empty;
        let quarters = quarters.map(|one| if level > 1 && is_empty(one) { 0 } else { one });
        let content = match level.into() {
            SQUARE_LEVEL..=Root::HIGHEST_LEVEL => match self.plant(level, quarters) {
                0 => Content::Empty,
                id => Content::Planted(id),
            },
            _ if quarters == [0; 4] => Content::Empty,
            _ => Content::Quarters(quarters),
        };
        self.all.push(Node { level, content });
    }

    fn plant(&mut self, level: u8, quarters: [u32; 4]) -> u32 {
        if usize::from(level) > SQUARE_LEVEL {
            return self.forest.join(level.into(), quarters.map(|number| self.id_of(number)));
        }
        let mut square = Square::default();
        self.spread(Node { level, content: Content::Quarters(quarters) }, 0, 0, &mut square);
        self.forest.add_square(&square)
    }

    fn id_of(&self, number: u32) -> u32 {
        if let Content::Planted(id) = self.all[number as usize].content { id } else { 0 }
    }

    fn spread(&self, node: Node, x: usize, y: usize, square: &mut Square) {
        match node.content {
            Content::Rows(rows) => {
                for (cells, row) in square[y..].iter_mut().zip(rows) {
                    cells[x..x + 8]
                        .copy_from_slice(&[0, 1, 2, 3, 4, 5, 6, 7].map(|x| row >> x & 1));
                }
            }
            Content::Quarters(quarters) => {
                let half = 1 << (node.level - 1);
                for (index, number) in quarters.into_iter().enumerate() {
                    let (x, y) = (x + index % 2 * half, y + index / 2 * half);
                    match node.level {
                        1 => square[y][x] = number as u8,
                        _ => self.spread(self.all[number as usize], x, y, square),
                    }
                }
            }
            Content::Empty | Content::Planted(_) => {}
        }
    }

    /// The tree of the last node, with its middle at the origin.
    pub fn finish(mut self) -> Result<Quadtree, FormatError> {
        let last = self.all[self.all.len() - 1];
        if self.all.iter().any(|node| node.level > last.level) {
            let message = "expected the last node to be the largest; the file may be truncated";
            return Err(FormatError::new(message));
        }
        let level = usize::from(last.level);
        let root = match last.content {
            Content::Empty => Root::EMPTY,
            Content::Planted(id) if level > SQUARE_LEVEL => Root { level, id },
            Content::Quarters(quarters) if level > SQUARE_LEVEL => self.middle(level, quarters)?,
            _ => self.framed(last),
        };
        let root = self.forest.raised(root, Root::EMPTY.level);
        Ok(Quadtree { root: self.forest.trimmed(root), forest: self.forest })
    }

    /// As much of a node as a root can hold, which must be all its cells.
    fn middle(&mut self, level: usize, mut four: [u32; 4]) -> Result<Root, FormatError> {
        let quarters_of = |number: u32| match self.all[number as usize].content {
            Content::Quarters(quarters) => quarters,
            _ => [0; 4],
        };
        for _ in Root::HIGHEST_LEVEL + 1..level {
            four = inner_corners(four.map(quarters_of)).ok_or_else(too_far)?;
        }
        let level = Root::HIGHEST_LEVEL;
        let ids = inner_corners(four.map(|number| self.forest.quarters(level, self.id_of(number))));
        Ok(Root { level, id: self.forest.join(level, ids.ok_or_else(too_far)?) })
    }

    /// A root round a node that is no larger than a square.
    fn framed(&mut self, node: Node) -> Root {
        const SIDE: usize = 1 << SQUARE_LEVEL;
        let mut cells = Square::default();
        match node.content {
            Content::Planted(id) => cells = self.forest.square(id),
            _ => self.spread(node, 0, 0, &mut cells),
        }
        let (mut four, side) = ([Square::default(); 4], 1 << node.level);
        for (y, row) in (SIDE - side / 2..).zip(&cells[..side]) {
            for (x, &state) in (SIDE - side / 2..).zip(&row[..side]) {
                four[y / SIDE * 2 + x / SIDE][y % SIDE][x % SIDE] = state;
            }
        }
        let (level, four) = (SQUARE_LEVEL + 1, four.map(|square| self.forest.add_square(&square)));
        Root { level, id: self.forest.join(level, four) }
    }
}
