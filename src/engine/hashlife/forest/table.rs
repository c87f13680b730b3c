//! Finding a node by its content.

use crate::engine::vector::prefetch;

/// Open addressing. A slot holds a hash above an id, so that a probe seldom has to read a node, and
/// growing never does. A free slot is 0.
#[derive(Clone)]
pub struct Table {
    slots: Vec<u64>,
    shift: u32,
    /// How many more ids it takes before it grows.
    room: usize,
}

impl Table {
    const FIRST_BITS: u32 = 2;

    pub fn new() -> Self {
        Self { slots: vec![0; 1 << Self::FIRST_BITS], shift: 32 - Self::FIRST_BITS, room: 2 }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.slots[..])
    }

    #[inline(always)]
    pub fn prefetch(&self, hash: u32) {
        prefetch(self.slots.as_ptr().wrapping_add((hash >> self.shift) as usize));
    }

    /// The id with this hash that `is_same`, or else `new`, which it then holds.
    #[inline(always)]
    pub fn find(&mut self, hash: u32, new: u32, is_same: impl Fn(u32) -> bool) -> u32 {
        let mut place = (hash >> self.shift) as usize;
        loop {
            let slot = self.slots[place];
            if slot == 0 {
                self.slots[place] = u64::from(hash) << 32 | u64::from(new);
                self.room -= 1;
                if self.room == 0 {
                    self.grow();
                }
                return new;
            }
            if (slot >> 32) as u32 == hash && is_same(slot as u32) {
                return slot as u32;
            }
            place = (place + 1) & (self.slots.len() - 1);
        }
    }

    /// Doubles it, which keeps it at most five eighths full.
    #[cold]
    fn grow(&mut self) {
        let (mut slots, mut count) = (vec![0; 2 * self.slots.len()], 0);
        self.shift -= 1;
        for &slot in self.slots.iter().filter(|&&slot| slot != 0) {
            let mut place = (slot >> 32 >> self.shift) as usize;
            while slots[place] != 0 {
                place = (place + 1) & (slots.len() - 1);
            }
            slots[place] = slot;
            count += 1;
        }
        self.room = slots.len() / 8 * 5 - count;
        self.slots = slots;
    }
}
