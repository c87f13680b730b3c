//! Every rule and surface as the textbook has them, a cell at a time, for the engine to be compared with.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::rule::{Family, Rule};
use crate::topology::{Axis, Join, Topology};
use crate::world::{Cell, Edges, World};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reference {
    pub rule: Rule,
    pub edges: Edges,
    pub generation: u64,
    /// Those that are not in state 0, by row and column.
    pub cells: BTreeMap<(i64, i64), Content>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Content {
    pub state: u8,
    pub age: u64,
}

impl Content {
    pub const NEWBORN: Self = Self { state: 1, age: 1 };

    /// As it is when it comes from under another rule.
    pub fn converted(self, rule: Rule) -> Self {
        let is_known = u16::from(self.state) < rule.states();
        Self { state: if is_known { self.state } else { (self.age > 0).into() }, ..self }
    }
}

impl Reference {
    pub fn empty(rule: Rule, edges: Edges) -> Self {
        Self { rule, edges, generation: 0, cells: BTreeMap::new() }
    }

    pub fn of(world: &World) -> Self {
        let cells = world.occupied_cells();
        Self {
            rule: world.rule(),
            edges: world.edges(),
            generation: world.generation(),
            cells: cells
                .map(|Cell { x, y, state, age }| ((y, x), Content { state, age }))
                .collect(),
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
        let among = |state| self.rule.next_state((0, 0), &|_, _| state);
        self.rule.states() == 2 && among(0) == 1 && (generation % 2 == 1 || among(1) == 1)
    }

    /// Whether the cells that it holds at `generation` are the negative of the true ones.
    fn is_negative(&self, generation: u64) -> bool {
        self.edges.area().is_none() && self.background(generation)
    }

    fn has_marks(&self) -> bool {
        matches!(self.rule.family(), Family::History | Family::Super)
    }

    fn is_live(&self, state: u8) -> bool {
        if self.has_marks() { state % 2 == 1 } else { state != 0 }
    }

    /// The ages of the live cells, by row and column.
    pub fn live(&self) -> BTreeMap<(i64, i64), u64> {
        let live = self.cells.iter().filter(|(_, cell)| self.is_live(cell.state));
        live.map(|(&key, cell)| (key, cell.age)).collect()
    }

    pub fn get(&self, x: i64, y: i64) -> Content {
        self.key(x, y).and_then(|key| self.cells.get(&key)).copied().unwrap_or_default()
    }

    pub fn set(&mut self, x: i64, y: i64, Content { state, age }: Content) {
        let age = if self.is_live(state) { age.max(1) } else { 0 };
        match self.key(x, y) {
            Some(key) if state == 0 => drop(self.cells.remove(&key)),
            Some(key) => drop(self.cells.insert(key, Content { state, age })),
            None => {}
        }
    }

    /// How long a cell has been as it now is, if it has just taken `state`.
    pub fn age_kept(&self, old: Content, state: u8) -> u64 {
        if old.state == state || self.has_marks() { old.age } else { 0 }
    }

    pub fn set_rule(&mut self, rule: Rule) {
        self.rule = rule;
        for ((y, x), cell) in std::mem::take(&mut self.cells) {
            self.set(x, y, cell.converted(rule));
        }
    }

    pub fn set_edges(&mut self, edges: Edges) {
        let old = self.clone();
        self.edges = edges;
        if old.is_negative(old.generation) != self.is_negative(self.generation) {
            let keys = old.every_key().chain(self.every_key());
            self.cells = keys
                .filter(|key| !old.cells.contains_key(key))
                .map(|key| (key, Content::NEWBORN))
                .collect();
        }
        let cells = std::mem::take(&mut self.cells).into_iter();
        self.cells = cells.filter(|&((y, x), _)| self.contains(x, y)).collect();
    }

    /// The cells that it holds round (x, y), in reading order from bit 8 down.
    pub fn block(&self, x: i64, y: i64) -> u16 {
        square(1).fold(0, |block, (dx, dy)| block << 1 | u16::from(self.get(x + dx, y + dy).state))
    }

    pub fn step(&mut self, generations: u64) {
        for _ in 0..generations {
            let mut keys = FxHashSet::default();
            if self.rule.next_state((0, 0), &|_, _| 0) != 0 {
                keys.extend(self.every_key());
            }
            for &(y, x) in self.cells.keys() {
                keys.extend(
                    square(self.rule.range()).filter_map(|(dx, dy)| self.key(x + dx, y + dy)),
                );
            }
            let [flip, flip_next] =
                [0, 1].map(|later| u8::from(self.is_negative(self.generation % 2 + later)));
            let old: FxHashMap<_, _> = std::mem::take(&mut self.cells).into_iter().collect();
            let get = |key| old.get(&key).copied().unwrap_or_default();
            let next = keys.into_iter().filter_map(|(y, x)| {
                let state_at =
                    |dx, dy| self.key(x + dx, y + dy).map_or(0, |key| get(key).state) ^ flip;
                let state = self.rule.next_state((x, y), &state_at) ^ flip_next;
                let age =
                    if self.is_live(state) { self.age_kept(get((y, x)), state) + 1 } else { 0 };
                (state != 0).then_some(((y, x), Content { state, age }))
            });
            self.cells = next.collect();
            self.generation += 1;
        }
    }
}

/// The offsets up to `range` along each axis, in reading order.
fn square(range: u32) -> impl Iterator<Item = (i64, i64)> {
    let offsets = move || -i64::from(range)..=range.into();
    offsets().flat_map(move |dy| offsets().map(move |dx| (dx, dy)))
}
