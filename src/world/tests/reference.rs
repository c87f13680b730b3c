//! Life as the textbook has it, a cell at a time, for the engine to be compared with.

use std::collections::{BTreeMap, HashMap};

use crate::rule::Rule;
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

    fn size(&self) -> Option<(i64, i64)> {
        self.edges.area().map(|area| (area.height as i64, area.width as i64))
    }

    fn key(&self, x: i64, y: i64) -> Option<(i64, i64)> {
        match (self.edges, self.size()) {
            (Edges::Torus { .. }, Some((rows, cols))) => {
                Some((y.rem_euclid(rows), x.rem_euclid(cols)))
            }
            (_, Some((rows, cols))) if x < 0 || y < 0 || x >= cols || y >= rows => None,
            _ => Some((y, x)),
        }
    }

    pub fn set_age(&mut self, x: i64, y: i64, age: u64) {
        match self.key(x, y) {
            Some(key) if age == 0 => drop(self.cells.remove(&key)),
            Some(key) => drop(self.cells.insert(key, age)),
            None => {}
        }
    }

    pub fn set_edges(&mut self, edges: Edges) {
        self.edges = edges;
        if let Some((rows, cols)) = self.size() {
            self.cells.retain(|&(y, x), _| (0..rows).contains(&y) && (0..cols).contains(&x));
        }
    }

    pub fn step(&mut self, generations: u64) {
        for _ in 0..generations {
            let mut counts: HashMap<_, u8, rustc_hash::FxBuildHasher> =
                self.cells.keys().map(|&key| (key, 0)).collect();
            if let (true, Some((rows, cols))) = (self.rule.is_born(0), self.size()) {
                counts.extend((0..rows).flat_map(|y| (0..cols).map(move |x| ((y, x), 0))));
            }
            for &(y, x) in self.cells.keys() {
                for (dx, dy) in
                    [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)]
                {
                    if let Some(key) = self.key(x + dx, y + dy) {
                        *counts.entry(key).or_default() += 1;
                    }
                }
            }
            let next = counts.into_iter().filter_map(|(key, count)| match self.cells.get(&key) {
                Some(age) => self.rule.survives(count).then(|| (key, age + 1)),
                None => self.rule.is_born(count).then_some((key, 1)),
            });
            self.cells = next.collect();
            self.generation += 1;
        }
    }
}
