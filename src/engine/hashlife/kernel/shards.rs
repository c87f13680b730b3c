//! The futures of squares smaller than a leaf, for a kernel that runs a cell at a time.
//!
//! Under a rule table few squares of four leaves repeat, but most of their parts do. So the
//! recursion goes one level further here, with a memory that can be dropped at any moment.

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

use super::bytes::ByteKernel;
use crate::engine::grid::Sheet;
use crate::engine::hashlife::forest::{Id, Leaf, Table, two_by_two};
use crate::engine::vector::Level;

/// 8 x 8 states, a word a row.
type Shard = [u64; 8];

/// All is forgotten past this many bytes.
const MOST_BYTES: usize = 16 << 20;
/// Working out all 13 parts costs three times as much as running the whole. So each square earns
/// this many, and is run whole while there are none to spend.
const PARTS_EARNED: u32 = 2;
const PARTS: u32 = 13;
const MOST_SAVED: u32 = 1 << 14;

/// Values that are each held once. Number 0 is the default.
#[derive(Clone)]
struct Numbered<T> {
    values: Vec<T>,
    table: Table,
}

impl<T: Copy + Default + Eq + Hash> Numbered<T> {
    fn new() -> Self {
        Self { values: vec![T::default()], table: Table::new() }
    }

    fn bytes(&self) -> usize {
        size_of_val(&self.values[..]) + self.table.bytes()
    }

    #[inline]
    fn number_of(&mut self, value: T) -> Id {
        if value == T::default() {
            return 0;
        }
        let (hash_of, new) =
            (|value| FxBuildHasher.hash_one(value) as u32, self.values.len() as Id);
        let id = self.table.find(hash_of(value), new, |id| self.values[id as usize] == value);
        if id == new {
            self.values.push(value);
            self.table.make_room(new, |id| hash_of(self.values[id as usize]));
        }
        id
    }
}

#[derive(Clone)]
pub struct Shards {
    known: Numbered<Shard>,
    /// Squares of four shards.
    parts: Numbered<[Id; 4]>,
    /// The middle of each part, four generations later.
    results: Vec<Id>,
    /// How many more parts may be worked out.
    credit: u32,
}

impl Shards {
    pub fn new() -> Self {
        let (known, parts) = (Numbered::new(), Numbered::new());
        Self { known, parts, results: vec![0], credit: MOST_SAVED }
    }

    pub fn bytes(&self) -> usize {
        self.known.bytes() + self.parts.bytes() + size_of_val(&self.results[..])
    }

    /// The middle of four leaves, eight generations later, unless too little has been repeating.
    pub fn run(&mut self, kernel: &ByteKernel, level: Level, leaves: [&[u8]; 4]) -> Option<Leaf> {
        self.credit = MOST_SAVED.min(self.credit + PARTS_EARNED);
        if self.credit < PARTS {
            return None;
        } else if self.bytes() > MOST_BYTES {
            *self = Self::new();
        }
        let mut start = [[0; 4]; 4];
        for (place, id) in start.as_flattened_mut().iter_mut().enumerate() {
            let (x, y) = (place % 4, place / 4);
            let words = &leaves[y / 2 * 2 + x / 2].as_chunks().0[y % 2 * 16 + x % 2..][..15];
            let shard = std::array::from_fn(|row| u64::from_le_bytes(words[2 * row]));
            *id = self.known.number_of(shard);
        }
        let halfway: [[Id; 3]; 3] = self.after(kernel, level, &start);
        let end: [[Id; 2]; 2] = self.after(kernel, level, &halfway);
        let mut leaf = [0; 256];
        for (place, word) in leaf.as_chunks_mut().0.iter_mut().enumerate() {
            let (x, y) = (place % 2, place / 2);
            *word = self.known.values[end[y / 8][x] as usize][y % 8].to_le_bytes();
        }
        Some(leaf)
    }

    /// The results of the overlapping parts of a grid of shards, which is one wider.
    #[inline]
    fn after<const FROM: usize, const TO: usize>(
        &mut self,
        kernel: &ByteKernel,
        level: Level,
        grid: &[[Id; FROM]; FROM],
    ) -> [[Id; TO]; TO] {
        let mut results = [[0; TO]; TO];
        for (place, result) in results.as_flattened_mut().iter_mut().enumerate() {
            let part = two_by_two(grid, place % TO, place / TO);
            let id = self.parts.number_of(part) as usize;
            if id == self.results.len() {
                let result = self.work_out(kernel, level, part);
                self.results.push(result);
            }
            *result = self.results[id];
        }
        results
    }

    fn work_out(&mut self, kernel: &ByteKernel, level: Level, part: [Id; 4]) -> Id {
        self.credit -= 1;
        let mut cells = Sheet::EMPTY;
        for (quarter, id) in part.into_iter().enumerate() {
            let rows = cells.0[8 + quarter / 2 * 8..].iter_mut();
            for (row, word) in rows.zip(self.known.values[id as usize]) {
                row.as_chunks_mut().0[1 + quarter % 2] = word.to_le_bytes();
            }
        }
        let shard = kernel.run_part(level, &mut cells);
        self.known.number_of(shard.map(u64::from_le_bytes))
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::engine::hashlife::kernel::Span;
    use crate::engine::vector::Portable;

    #[test]
    fn parts_give_what_the_whole_gives_until_too_few_repeat() {
        let (kernel, level) =
            (ByteKernel::new("JvN29".parse().unwrap()), Level::Portable(Portable));
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        let (mut shards, mut by_parts) = (Shards { credit: 50, ..Shards::new() }, 0);
        for _ in 0..40 {
            let leaves: [Leaf; 4] =
                [(); 4].map(|()| [(); 256].map(|()| random.random_range(0..29)));
            let leaves = leaves.each_ref().map(|leaf| &leaf[..]);
            if let Some(leaf) = shards.run(&kernel, level, leaves) {
                assert_eq!(leaf, kernel.run(level, leaves, Span::whole(5), |_, _, _| {}));
                by_parts += 1;
            }
        }
        assert_eq!(by_parts, (50 + 40 * PARTS_EARNED) / PARTS);
    }
}
