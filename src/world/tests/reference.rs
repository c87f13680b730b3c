//! Every rule and surface as the textbook has them, a cell at a time, for the engine to be compared with.

use std::collections::{BTreeMap, HashMap};

use crate::rule::Rule;
use crate::topology::{Axis, Join, Topology};
use crate::world::{Edges, World};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reference {
    pub rule: Rule,
    pub edges: Edges,
    pub generation: u64,
    /// Ages by row and column.
    pub cells: BTreeMap<(i64, i64), u64>,
}

impl Reference {
    pub fn of(world: &World) -> Self {
        Self {
            rule: world.rule(),
            edges: world.edges(),
            generation: world.generation(),
            cells: world.cells().map(|cell| ((cell.y, cell.x), cell.age)).collect(),
        }
    }

    fn contains(&self, x: i64, y: i64) -> bool {
        let Topology { cols, rows, .. } = self.edges.topology();
        let is_within = |at, side: Option<u32>| side.is_none_or(|side| 0 <= at && at < side.into());
        is_within(x, cols) && is_within(y, rows)
    }

    /// The row and column that (x, y) stands for. Past a twisted or shifted seam, it is right only
    /// for the first cell.
    fn key(&self, x: i64, y: i64) -> Option<(i64, i64)> {
        if self.contains(x, y) {
            return Some((y, x));
        }
        let Topology { cols, rows, join } = self.edges.topology();
        let (w, h) = (cols.map_or(0, i64::from), rows.map_or(0, i64::from));
        let (left, right, above, below) = (x < 0, x >= w, y < 0, y >= h);
        let (beside, over) = (left || right, above || below);
        let (x, y) = match join {
            Join::Walls => return None,
            Join::Torus { shift: Some((Axis::X, by)) } if above => (x - i64::from(by), y),
            Join::Torus { shift: Some((Axis::X, by)) } if below => (x + i64::from(by), y),
            Join::Torus { shift: Some((Axis::Y, by)) } if left => (x, y - i64::from(by)),
            Join::Torus { shift: Some((Axis::Y, by)) } if right => (x, y + i64::from(by)),
            Join::Klein { twist: Axis::X, shifted } if over => (w - 1 - i64::from(shifted) - x, y),
            Join::Klein { twist: Axis::Y, shifted } if beside => {
                (x, h - 1 - i64::from(shifted) - y)
            }
            Join::Torus { .. } | Join::Klein { .. } => (x, y),
            Join::Cross | Join::Sphere if beside && over => (x.clamp(0, w - 1), y.clamp(0, h - 1)),
            Join::Cross if over => (w - 1 - x, y),
            Join::Cross => (x, h - 1 - y),
            Join::Sphere if above => (0, x),
            Join::Sphere if below => (w - 1, x),
            Join::Sphere if left => (y, 0),
            Join::Sphere => (y, w - 1),
        };
        Some((y.checked_rem_euclid(h).unwrap_or(y), x.checked_rem_euclid(w).unwrap_or(x)))
    }

    /// The rows and columns of a finite world.
    fn every_key(&self) -> impl Iterator<Item = (i64, i64)> + use<> {
        let (rows, cols) = self.edges.size().unwrap_or((0, 0));
        (0..rows.into()).flat_map(move |y| (0..cols.into()).map(move |x| (y, x)))
    }

    /// Whether the far background is alive at `generation`.
    fn background(&self, generation: u64) -> bool {
        self.rule.next(0) && (generation % 2 == 1 || self.rule.next(0x1ff))
    }

    /// Whether the cells that it holds at `generation` are the negative of the true ones.
    fn is_negative(&self, generation: u64) -> bool {
        self.edges.area().is_none() && self.background(generation)
    }

    pub fn set_age(&mut self, x: i64, y: i64, age: u64) {
        match self.key(x, y) {
            Some(key) if age == 0 => drop(self.cells.remove(&key)),
            Some(key) => drop(self.cells.insert(key, age)),
            None => {}
        }
    }

    pub fn set_edges(&mut self, edges: Edges) {
        let old = self.clone();
        self.edges = edges;
        if old.is_negative(old.generation) != self.is_negative(self.generation) {
            let keys = old.every_key().chain(self.every_key());
            self.cells =
                keys.filter(|key| !old.cells.contains_key(key)).map(|key| (key, 1)).collect();
        }
        let cells = std::mem::take(&mut self.cells).into_iter();
        self.cells = cells.filter(|&((y, x), _)| self.contains(x, y)).collect();
    }

    /// The cells that it holds round (x, y), in reading order from bit 8 down.
    pub fn block(&self, x: i64, y: i64) -> u16 {
        let is_held =
            |(dx, dy)| self.key(x + dx, y + dy).is_some_and(|key| self.cells.contains_key(&key));
        square().fold(0, |block, offset| block << 1 | u16::from(is_held(offset)))
    }

    pub fn step(&mut self, generations: u64) {
        for _ in 0..generations {
            let mut blocks: HashMap<_, u16, rustc_hash::FxBuildHasher> = HashMap::default();
            if self.rule.next(0) {
                blocks.extend(self.every_key().map(|key| (key, 0)));
            }
            for &(y, x) in self.cells.keys() {
                for (bit, (dx, dy)) in square().enumerate() {
                    if let Some(key) = self.key(x + dx, y + dy) {
                        *blocks.entry(key).or_default() |= 1 << bit;
                    }
                }
            }
            let is_negative = [0, 1].map(|later| self.is_negative(self.generation % 2 + later));
            let next = blocks.into_iter().filter_map(|((y, x), block)| {
                // A cell at an edge may see its neighbour in another direction than it is seen in.
                let is_inner = self.contains(x - 1, y - 1) && self.contains(x + 1, y + 1);
                let block = if is_inner { block } else { self.block(x, y) };
                let is_alive = self.rule.next(if is_negative[0] { block ^ 0x1ff } else { block });
                (is_alive != is_negative[1])
                    .then(|| ((y, x), self.cells.get(&(y, x)).unwrap_or(&0) + 1))
            });
            self.cells = next.collect();
            self.generation += 1;
        }
    }
}

/// The offsets of a 3 x 3 block, in reading order.
fn square() -> impl Iterator<Item = (i64, i64)> {
    (0..9).map(|index| (index % 3 - 1, index / 3 - 1))
}
