//! Ages up to a cap, as a tree, so that a picture pays once for squares with the same recent past.
//!
//! A cell's *shade* is a byte for the generations through which it has been steady. In the tree for
//! a span, [`MASKED`] means all of them, or at least the cap.

use rustc_hash::FxHashMap;

use super::stored::StoredAges;
use crate::engine::extent::Extent;
use crate::engine::hashlife::forest::{Forest, Id, MASKED, Notes, Packing, Root, map_bytes};
use crate::engine::hashlife::meter::Meter;

/// Shades are exact up to here whatever the cap, and then go up to it in equal ratios.
const EXACT: u64 = 128;

pub struct Shades {
    pub forest: Forest,
    /// The tree that was last asked for, or as much of it as has been found.
    pub root: Root,
    pub(super) cap: u64,
    /// The fewest generations that each shade stands for.
    generations: Vec<u64>,
    /// By the level, the later tree, the earlier one, and how long the later one's time is.
    sequels: FxHashMap<(u8, Id, Id, u64), Id>,
    highest: Notes<u8>,
}

impl Default for Shades {
    fn default() -> Self {
        Self::new(1)
    }
}

impl Shades {
    pub(super) fn new(cap: u64) -> Self {
        let last = u64::from(MASKED) - 1;
        let generations = (0..=last).map(|shade| {
            let along = shade.saturating_sub(EXACT) as f64 / (last - EXACT) as f64;
            let spread = EXACT as f64 * (cap as f64 / EXACT as f64).powf(along);
            if shade <= EXACT { shade } else { shade.max(spread as u64) }
        });
        Self {
            forest: Forest::new(Packing::Bytes),
            root: Root::EMPTY,
            cap,
            generations: generations.collect(),
            sequels: FxHashMap::default(),
            highest: Notes::default(),
        }
    }

    pub fn bytes(&self) -> u64 {
        self.forest.bytes() + map_bytes(&self.sequels) + self.highest.bytes()
    }

    pub fn collect(&mut self) {
        let kept = self.forest.extracted(self.root);
        *self = Self { forest: kept.forest, root: kept.root, ..Self::new(self.cap) };
    }

    /// The age that a shade of a finished tree stands for.
    #[inline]
    pub fn age(&self, shade: u8) -> u64 {
        self.generations.get(usize::from(shade)).map_or(self.cap, |steady| steady.saturating_add(1))
    }

    fn shade(&self, generations: u64) -> u8 {
        let generations = generations.min(self.cap);
        if generations <= EXACT {
            return generations as u8;
        }
        (self.generations.partition_point(|&least| least <= generations) - 1) as u8
    }

    #[inline]
    pub fn highest(&mut self, level: usize, id: Id) -> u8 {
        if id == 0 {
            return 0;
        }
        self.highest.get(level, id).unwrap_or_else(|| self.find_highest(level, id))
    }

    fn find_highest(&mut self, level: usize, id: Id) -> u8 {
        let highest = if level == self.forest.leaf_level() {
            self.forest.leaf(id).iter().copied().fold(0, u8::max)
        } else {
            let quarters = self.forest.quarters(level, id);
            quarters.into_iter().map(|id| self.highest(level - 1, id)).fold(0, u8::max)
        };
        self.highest.set(level, id, highest)
    }

    /// The shades through one time and the time before it, where the later is `length` long.
    pub(super) fn sequel(
        &mut self,
        level: usize,
        [late, early]: [Id; 2],
        length: u64,
        meter: &mut Meter,
    ) -> Id {
        if self.highest(level, late) != MASKED {
            return late;
        }
        let key = (level as u8, late, early, length);
        if let Some(&known) = self.sequels.get(&key) {
            return known;
        }
        meter.work += 2;
        let id = if level == self.forest.leaf_level() {
            let (mut leaf, early) = ([0; 256], self.forest.leaf(early));
            leaf.copy_from_slice(self.forest.leaf(late));
            if self.cap <= EXACT {
                let (length, cap) = (length as u8, self.cap as u8);
                for (shade, &early) in leaf.iter_mut().zip(early) {
                    let longer =
                        if early == MASKED { early } else { early.wrapping_add(length).min(cap) };
                    *shade = if *shade == MASKED { longer } else { *shade };
                }
            } else {
                for (shade, &early) in leaf.iter_mut().zip(early) {
                    if let (MASKED, Some(before)) =
                        (*shade, self.generations.get(usize::from(early)))
                    {
                        *shade = self.shade(length.saturating_add(*before));
                    }
                }
            }
            self.forest.add_leaf(&leaf)
        } else {
            let [late, early] = [late, early].map(|id| self.forest.quarters(level, id));
            let quarters =
                [0, 1, 2, 3].map(|i| self.sequel(level - 1, [late[i], early[i]], length, meter));
            self.forest.join(level, quarters)
        };
        self.sequels.insert(key, id);
        id
    }

    /// Adds the time before that of the tree so far, which is `length` long.
    pub(super) fn go_back(&mut self, earlier: Root, length: u64, meter: &mut Meter) {
        let level = self.root.level.max(earlier.level);
        let ids = [self.root, earlier].map(|root| self.forest.raised(root, level).id);
        let id = self.sequel(level, ids, length, meter);
        self.root = self.forest.trimmed(Root { level, id });
    }

    pub(super) fn of_stored(&mut self, ages: &StoredAges, view: Extent) -> Root {
        let leaves = ages.units_in(view).map(|(place, unit)| {
            let mut leaf = [0; 256];
            unit.iter().for_each(|(cell, age)| leaf[cell] = self.shade(age - 1));
            (place, self.forest.add_leaf(&leaf))
        });
        let leaves = leaves.collect();
        self.forest.assembled(leaves)
    }
}
