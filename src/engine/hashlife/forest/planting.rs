//! Making a tree from cells that come in any order.

use rustc_hash::FxHashMap;

use super::leaf::{Leaf, Packing};
use super::nodes::{Forest, Id, Root};
use crate::engine::bits::low_bits;

/// Leaves that are still being written, by column and row.
#[derive(Clone)]
pub struct Planting {
    packing: Packing,
    leaves: FxHashMap<(i64, i64), Box<Leaf>>,
    /// Those that are finished, and in the forest.
    rooted: Vec<((i64, i64), Id)>,
}

impl Planting {
    /// What each leaf that is being written takes.
    pub const LEAF_BYTES: u64 = 320;

    pub fn new(forest: &Forest) -> Self {
        Self { packing: forest.packing, leaves: FxHashMap::default(), rooted: Vec::new() }
    }

    pub fn bytes(&self) -> u64 {
        self.leaves.len() as u64 * Self::LEAF_BYTES + size_of_val(&self.rooted[..]) as u64
    }

    /// Gives the cells `(x + i, y)` a state, for each bit `i` of `bits`.
    pub fn write(&mut self, x: i64, y: i64, mut bits: u64, state: u8) {
        let (level, side) = (self.packing.level(), self.packing.side());
        let (mut place, mut column) = ((x >> level, y >> level), x as usize % side);
        while bits != 0 {
            let cells = (bits << column & low_bits(side as u32)) as u32;
            if cells != 0 {
                let leaf = self.leaves.entry(place).or_insert_with(|| Box::new([0; 256]));
                self.packing.set(leaf, y as usize % side, cells, state);
            }
            bits >>= side - column;
            (place.0, column) = (place.0 + 1, 0);
        }
    }

    /// Moves the leaves so far into the forest. No cell may be written in them again.
    pub fn root_leaves(&mut self, forest: &mut Forest) {
        self.rooted
            .extend(self.leaves.drain().map(|(place, leaf)| (place, forest.add_leaf(&leaf))));
    }

    /// The tree of all that was written, which leaves this empty.
    pub fn finish(&mut self, forest: &mut Forest) -> Root {
        self.root_leaves(forest);
        let rooted = std::mem::replace(self, Self::new(forest)).rooted;
        forest.assembled(rooted)
    }
}

impl Forest {
    /// The tree of these leaves, each with its column and row among leaves.
    pub fn assembled(&mut self, mut nodes: Vec<((i64, i64), Id)>) -> Root {
        let mut level = self.leaf_level();
        let touches_origin = |&((x, y), _): &((i64, i64), Id)| matches!((x, y), (-1..=0, -1..=0));
        while level + 1 < Root::EMPTY.level || !nodes.iter().all(touches_origin) {
            let mut parents = FxHashMap::<(i64, i64), [Id; 4]>::default();
            for ((x, y), id) in nodes {
                parents.entry((x >> 1, y >> 1)).or_default()[((y & 1) * 2 + (x & 1)) as usize] = id;
            }
            level += 1;
            nodes = parents.into_iter().map(|(at, four)| (at, self.join(level, four))).collect();
        }
        let mut quarters = [0; 4];
        for ((x, y), id) in nodes {
            quarters[(2 * y + x + 3) as usize] = id;
        }
        let root = Root { level: level + 1, id: self.join(level + 1, quarters) };
        self.trimmed(root)
    }
}
