//! The nodes, each held once.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::leaf::{Leaf, Packing};
use super::notes::map_bytes;
use super::table::Table;
use crate::engine::vector::prefetch;

/// A node of some level, which is a square 2^level cells on a side. 0 is the empty one.
pub type Id = u32;
/// The bits that an id may take, which leaves some beside it for a tag.
pub const ID_BITS: u32 = 26;
/// In place of a result that has not been worked out.
pub const UNKNOWN: Id = Id::MAX;
/// Enough for any world, with the margins that a leap or a shift gives it.
const LEVELS: usize = 66;

#[derive(Clone, Copy)]
pub struct Node {
    /// North-west, north-east, south-west and south-east.
    pub quarters: [Id; 4],
    /// Its middle, as many generations on as a quarter of its side.
    pub result: Id,
    /// Its middle after some shorter time, which is tagged above the id.
    pub earlier_result: u32,
}

/// A square whose middle is the plane's origin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Root {
    pub level: usize,
    pub id: Id,
}

impl Root {
    /// Of the least level that a root has: its quarters' quarters are no smaller than a leaf.
    pub const EMPTY: Self = Self { level: 7, id: 0 };
    /// A root of this level holds any world.
    pub const HIGHEST_LEVEL: usize = 62;

    pub fn is_empty(self) -> bool {
        self.id == 0
    }

    /// The column and the row of its first cell.
    pub fn corner(self) -> i64 {
        -1 << (self.level - 1)
    }
}

#[derive(Clone)]
struct Level {
    nodes: Vec<Node>,
    table: Table,
}

#[derive(Clone)]
pub struct Forest {
    pub packing: Packing,
    leaves: Vec<u8>,
    leaf_table: Table,
    levels: Box<[Level; LEVELS]>,
    /// By the kind of merge, the level and the two ids.
    pub(super) merges: FxHashMap<(u8, u8, Id, Id), Id>,
}

#[inline(always)]
fn hash_of([a, b, c, d]: [Id; 4]) -> u32 {
    let north = (u64::from(a) | u64::from(b) << 32) ^ 0x243f_6a88_85a3_08d3;
    let south = (u64::from(c) | u64::from(d) << 32) ^ 0x9e37_79b9_7f4a_7c15;
    let product = u128::from(north) * u128::from(south);
    ((product as u64 ^ (product >> 64) as u64).wrapping_mul(0xf135_7aea_2e62_a9c5) >> 32) as u32
}

impl Forest {
    pub fn new(packing: Packing) -> Self {
        let empty = Node { quarters: [0; 4], result: 0, earlier_result: 0 };
        let level = |_| Level { nodes: vec![empty], table: Table::new() };
        Self {
            packing,
            leaves: vec![0; packing.bytes()],
            leaf_table: Table::new(),
            levels: Box::new(std::array::from_fn(level)),
            merges: FxHashMap::default(),
        }
    }

    /// Its memory; or more than any budget, once a level is about to run out of ids.
    pub fn bytes(&self) -> u64 {
        let mut most = self.leaves.len() / self.packing.bytes();
        let mut bytes = self.leaves.len() + self.leaf_table.bytes();
        for level in self.levels.iter() {
            most = most.max(level.nodes.len());
            bytes += size_of_val(&level.nodes[..]) + level.table.bytes();
        }
        if most > 15 << (ID_BITS - 4) { 1 << 60 } else { bytes as u64 + map_bytes(&self.merges) }
    }

    /// Frees all but the nodes themselves. It can then only be read.
    pub fn drop_tables(&mut self) {
        (self.leaf_table, self.merges) = (Table::new(), FxHashMap::default());
        self.levels.iter_mut().for_each(|level| level.table = Table::new());
    }

    #[inline(always)]
    pub fn leaf_level(&self) -> usize {
        self.packing.level()
    }

    #[inline(always)]
    pub fn leaf(&self, id: Id) -> &[u8] {
        let bytes = self.packing.bytes();
        &self.leaves[id as usize * bytes..][..bytes]
    }

    #[inline(always)]
    pub fn leaves(&self, [a, b, c, d]: [Id; 4]) -> [&[u8]; 4] {
        [self.leaf(a), self.leaf(b), self.leaf(c), self.leaf(d)]
    }

    pub fn add_leaf(&mut self, leaf: &Leaf) -> Id {
        match self.packing {
            Packing::Bits => self.add_leaf_of::<128>(leaf),
            Packing::Bytes => self.add_leaf_of::<256>(leaf),
        }
    }

    #[inline(always)]
    fn add_leaf_of<const BYTES: usize>(&mut self, leaf: &Leaf) -> Id {
        let (leaf, leaves) = (&leaf.as_chunks::<BYTES>().0[0], self.leaves.as_chunks::<BYTES>().0);
        if leaf.iter().fold(0, |any, byte| any | byte) == 0 {
            return 0;
        }
        let hash_of = |leaf: &[u8; BYTES]| FxBuildHasher.hash_one(leaf) as u32;
        let (hash, new) = (hash_of(leaf), leaves.len() as Id);
        let id = self.leaf_table.find(hash, new, |id| leaves[id as usize] == *leaf);
        if id == new {
            self.leaves.extend_from_slice(leaf);
            self.leaf_table.make_room(new, |id| hash_of(&self.leaves.as_chunks().0[id as usize]));
        }
        id
    }

    #[inline(always)]
    pub fn node(&self, level: usize, id: Id) -> &Node {
        &self.levels[level].nodes[id as usize]
    }

    #[inline(always)]
    pub fn node_mut(&mut self, level: usize, id: Id) -> &mut Node {
        &mut self.levels[level].nodes[id as usize]
    }

    /// Starts bringing the quarters of a node into the cache.
    #[inline(always)]
    pub fn prefetch_quarters(&self, level: usize, id: Id) {
        for quarter in self.quarters(level, id) {
            if level - 1 == self.leaf_level() {
                let leaf =
                    self.leaves.as_ptr().wrapping_add(quarter as usize * self.packing.bytes());
                prefetch(leaf);
                prefetch(leaf.wrapping_add(64));
                prefetch(leaf.wrapping_add(127));
            } else {
                prefetch(self.levels[level - 1].nodes.as_ptr().wrapping_add(quarter as usize));
            }
        }
    }

    /// North-west, north-east, south-west and south-east.
    #[inline(always)]
    pub fn quarters(&self, level: usize, id: Id) -> [Id; 4] {
        self.node(level, id).quarters
    }

    /// The node of this level with these quarters, which must be nodes of the level below.
    pub fn join(&mut self, level: usize, quarters: [Id; 4]) -> Id {
        self.join_hashed(level, quarters, hash_of(quarters))
    }

    /// Several at once, so that their waits for memory overlap.
    #[inline(always)]
    pub fn join_all<const N: usize>(&mut self, level: usize, all: [[Id; 4]; N]) -> [Id; N] {
        let mut found = [0; N];
        for (hash, quarters) in found.iter_mut().zip(all) {
            *hash = hash_of(quarters);
            self.levels[level].table.prefetch(*hash);
        }
        for (hash, quarters) in found.iter_mut().zip(all) {
            *hash = self.join_hashed(level, quarters, *hash);
        }
        found
    }

    #[inline(always)]
    fn join_hashed(&mut self, level: usize, quarters: [Id; 4], hash: u32) -> Id {
        if quarters == [0; 4] {
            return 0;
        }
        let Level { nodes, table } = &mut self.levels[level];
        let new = nodes.len() as Id;
        let id = table.find(hash, new, |id| nodes[id as usize].quarters == quarters);
        if id == new {
            nodes.push(Node { quarters, result: UNKNOWN, earlier_result: 0 });
            table.make_room(new, |id| hash_of(nodes[id as usize].quarters));
        }
        id
    }

    /// The 4 x 4 quarters of four nodes of this level, by rows.
    #[inline(always)]
    pub fn sixteenths(&self, level: usize, [a, b, c, d]: [Id; 4]) -> [[Id; 4]; 4] {
        let of = |id| self.quarters(level, id);
        let (a, b, c, d) = (of(a), of(b), of(c), of(d));
        [
            [a[0], a[1], b[0], b[1]],
            [a[2], a[3], b[2], b[3]],
            [c[0], c[1], d[0], d[1]],
            [c[2], c[3], d[2], d[3]],
        ]
    }

    /// The node that lies in the middle of four of its own level.
    pub fn middle(&mut self, level: usize, four: [Id; 4]) -> Id {
        if four == [0; 4] {
            0
        } else if level == self.leaf_level() {
            let half = self.packing.side() / 2;
            self.add_leaf(&self.packing.cut(self.leaves(four), half, half))
        } else {
            self.join(level, two_by_two(&self.sixteenths(level, four), 1, 1))
        }
    }

    /// The same cells under a root of at least this level.
    pub fn raised(&mut self, mut root: Root, level: usize) -> Root {
        while root.level < level {
            let [a, b, c, d] = self.quarters(root.level, root.id);
            let framed = [[0, 0, 0, a], [0, 0, b, 0], [0, c, 0, 0], [d, 0, 0, 0]];
            let quarters = self.join_all(root.level, framed);
            root = Root { level: root.level + 1, id: self.join(root.level + 1, quarters) };
        }
        root
    }

    /// The same cells under the smallest root, so that equal trees have equal roots.
    pub fn trimmed(&mut self, mut root: Root) -> Root {
        while root.level > Root::EMPTY.level {
            let grid = self.sixteenths(root.level - 1, self.quarters(root.level, root.id));
            let is_framed = grid.iter().all(|row| row[0] | row[3] == 0);
            if !is_framed || grid[0] != [0; 4] || grid[3] != [0; 4] {
                break;
            }
            let level = root.level - 1;
            root = Root { level, id: self.join(level, two_by_two(&grid, 1, 1)) };
        }
        root
    }

    /// The leaf that holds a cell.
    pub fn leaf_at(&self, root: Root, x: i64, y: i64) -> &[u8] {
        let [x, y] = [x, y].map(|cell| cell.wrapping_sub(root.corner()) as u64);
        self.leaf_within(root.level, if (x | y) >> root.level == 0 { root.id } else { 0 }, x, y)
    }

    /// The same, for a cell at this distance from a node's corner.
    pub fn leaf_within(&self, level: usize, mut id: Id, x: u64, y: u64) -> &[u8] {
        for level in (self.leaf_level()..level).rev() {
            id = self.quarters(level + 1, id)[((y >> level & 1) * 2 + (x >> level & 1)) as usize];
        }
        self.leaf(id)
    }
}

/// The four nodes of a grid whose first is in this column and row.
#[inline(always)]
pub fn two_by_two<const N: usize>(grid: &[[Id; N]; N], x: usize, y: usize) -> [Id; 4] {
    [grid[y][x], grid[y][x + 1], grid[y + 1][x], grid[y + 1][x + 1]]
}
