//! Finding a node by its content.

use crate::engine::vector::prefetch;

/// Open addressing, for the ids from 1 up. A slot has its id in as many bits as the table's size
/// needs, and above those more of the hash, so that a probe seldom has to read a node. A free slot is 0.
#[derive(Clone)]
pub struct Table {
    slots: Vec<u32>,
    /// The size is 2^this.
    bits: u32,
}

impl Table {
    pub fn new() -> Self {
        Self { slots: vec![0; 4], bits: 2 }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.slots[..])
    }

    #[inline(always)]
    fn place(&self, hash: u32) -> usize {
        (hash >> (32 - self.bits)) as usize
    }

    #[inline(always)]
    pub fn prefetch(&self, hash: u32) {
        prefetch(self.slots.as_ptr().wrapping_add(self.place(hash)));
    }

    /// The id with this hash that `is_same`, or else `new`, which it then holds.
    #[inline(always)]
    pub fn find(&mut self, hash: u32, new: u32, is_same: impl Fn(u32) -> bool) -> u32 {
        let (mut place, tag, last) = (self.place(hash), hash << self.bits, self.slots.len() - 1);
        loop {
            let slot = self.slots[place];
            if slot == 0 {
                self.slots[place] = tag | new;
                return new;
            }
            let id = slot ^ tag;
            if id as usize <= last && is_same(id) {
                return id;
            }
            place = (place + 1) & last;
        }
    }

    /// Must follow the adding of `newest`. It keeps the table at most five eighths full.
    #[inline(always)]
    pub fn make_room(&mut self, newest: u32, hash_of: impl Fn(u32) -> u32) {
        if 8 * newest as usize >= 5 * self.slots.len() {
            self.grow(newest, hash_of);
        }
    }

    #[cold]
    fn grow(&mut self, newest: u32, hash_of: impl Fn(u32) -> u32) {
        const AHEAD: u32 = 16;
        // The nodes say all that it did, so it need not be held beside the new one.
        (self.slots, self.bits) = (Vec::new(), self.bits + 1);
        self.slots = vec![0; 1 << self.bits];
        let mut hashes = [0; AHEAD as usize];
        for id in 1..=newest + AHEAD {
            let hash = &mut hashes[(id % AHEAD) as usize];
            if id > AHEAD {
                self.find(*hash, id - AHEAD, |_| false);
            }
            if id <= newest {
                *hash = hash_of(id);
                self.prefetch(*hash);
            }
        }
    }
}
