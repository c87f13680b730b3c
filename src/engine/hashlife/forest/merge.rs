//! Laying one tree over another.

use rustc_hash::FxHashMap;

use super::leaf::{MASKED, Packing};
use super::nodes::{Forest, Id, Root};
use crate::engine::bits::low_bits;
use crate::engine::extent::Extent;
use crate::engine::hashlife::meter::{Halt, Meter};

/// What is made of a first tree's cells, by those of a second that are not in state 0.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Merge {
    /// Only those that it has too.
    Within,
    /// Only those that it lacks.
    Without,
    /// All, with its own laid over them.
    Under,
}

impl Forest {
    pub fn merged(
        &mut self,
        how: Merge,
        a: Root,
        b: Root,
        meter: &mut Meter,
    ) -> Result<Root, Halt> {
        let level = a.level.max(b.level);
        let (a, b) = (self.raised(a, level), self.raised(b, level));
        let id = self.merge(how, level, a.id, b.id, meter)?;
        Ok(self.trimmed(Root { level, id }))
    }

    pub fn merge(
        &mut self,
        how: Merge,
        level: usize,
        a: Id,
        b: Id,
        meter: &mut Meter,
    ) -> Result<Id, Halt> {
        if a == 0 || b == 0 || a == b {
            return Ok(match how {
                Merge::Within if a == b => a,
                Merge::Without if b == 0 => a,
                Merge::Under => a.max(b),
                _ => 0,
            });
        }
        if level == self.leaf_level() {
            return Ok(self.merge_leaves(how, a, b));
        }
        let key = (how as u8, level as u8, a, b);
        if let Some(&known) = self.merges.get(&key) {
            return Ok(known);
        }
        meter.spend(3, || self.bytes())?;
        let (mut quarters, others) = (self.quarters(level, a), self.quarters(level, b));
        for (quarter, other) in quarters.iter_mut().zip(others) {
            *quarter = self.merge(how, level - 1, *quarter, other, meter)?;
        }
        let id = if quarters == self.quarters(level, a) { a } else { self.join(level, quarters) };
        self.merges.insert(key, id);
        Ok(id)
    }

    fn merge_leaves(&mut self, how: Merge, a: Id, b: Id) -> Id {
        let (mut leaf, is_bits) = ([0; 256], self.packing == Packing::Bits);
        for ((merged, &a), &b) in leaf.iter_mut().zip(self.leaf(a)).zip(self.leaf(b)) {
            let mask = if is_bits || b == 0 { b } else { MASKED };
            *merged = match how {
                Merge::Within => a & mask,
                Merge::Without => a & !mask,
                Merge::Under => a & !mask | b,
            };
        }
        if leaf[..self.packing.bytes()] == *self.leaf(a) { a } else { self.add_leaf(&leaf) }
    }

    /// The cells of a tree that lie inside `extent`, or those outside it.
    pub fn cropped(&mut self, root: Root, extent: Extent, inside: bool) -> Root {
        let edges = [extent.left, extent.top, extent.right + 1, extent.bottom + 1];
        let edges = edges.map(|edge| edge - root.corner());
        let id = self.rectangle(root.level, edges, &mut FxHashMap::default());
        let how = if inside { Merge::Within } else { Merge::Without };
        Meter::unlimited(|meter| self.merged(how, root, Root { id, ..root }, meter))
    }

    /// A mask of the cells between these left, top, right and bottom edges, which are measured from
    /// its corner. However long they are, it has only a few different nodes of each level.
    fn rectangle(
        &mut self,
        level: usize,
        edges: [i64; 4],
        known: &mut FxHashMap<(usize, [i64; 4]), Id>,
    ) -> Id {
        let edges @ [left, top, right, bottom] = edges.map(|edge| edge.clamp(0, 1 << level));
        if left >= right || top >= bottom {
            return 0;
        }
        if let Some(&id) = known.get(&(level, edges)) {
            return id;
        }
        let id = if level == self.leaf_level() {
            let (mut leaf, row) = ([0; 256], low_bits(right as u32) & !low_bits(left as u32));
            (top..bottom).for_each(|y| self.packing.set(&mut leaf, y as usize, row as u32, MASKED));
            self.add_leaf(&leaf)
        } else {
            let quarters = [0, 1, 2, 3].map(|index: i64| {
                let (x, y) = ((index % 2) << (level - 1), (index / 2) << (level - 1));
                self.rectangle(level - 1, [left - x, top - y, right - x, bottom - y], known)
            });
            self.join(level, quarters)
        };
        known.insert((level, edges), id);
        id
    }
}
