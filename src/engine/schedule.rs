//! Which squares the next round must visit.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use super::atlas::{ABSENT, Slot};
use super::bits::ones;
use super::vector::Simd;

/// Work between two questions to `keep_going`, in visits: some tens of microseconds.
pub const VISITS_PER_QUESTION: u64 = 1024;
const AWAKE: u8 = 0x80;

#[derive(Default)]
pub struct Schedule {
    /// A byte a slot, not a bit: waking is then a plain store, which any thread can make.
    flags: Vec<AtomicU8>,
}

impl Clone for Schedule {
    fn clone(&self) -> Self {
        Self { flags: self.flags.iter().map(|flag| flag.load(Relaxed).into()).collect() }
    }
}

impl Schedule {
    /// Makes room for slots below `span`.
    pub fn cover(&mut self, span: usize) {
        if self.flags.len() < span {
            self.flags.resize_with(span.next_multiple_of(64), AtomicU8::default);
        }
    }

    pub fn swap(&mut self, a: usize, b: usize) {
        self.flags.swap(a, b);
    }

    pub fn is_awake(&self, slot: usize) -> bool {
        self.flags[slot].load(Relaxed) != 0
    }

    #[inline(always)]
    pub fn wake(&self, slot: usize) {
        self.flags[slot].store(AWAKE, Relaxed);
    }

    /// [`Self::wake`], for a loop that cannot afford to find the flags again after each.
    #[inline(always)]
    pub fn waker(&self) -> impl Fn(Slot) {
        let flags = self.flags.as_slice();
        #[inline(always)]
        move |slot| flags[slot as usize].store(AWAKE, Relaxed)
    }

    /// Moves the awake slots into `round`, in the order in which they lie in memory.
    #[inline(always)]
    pub fn drain_into<S: Simd>(&mut self, simd: S, round: &mut Vec<Slot>) {
        round.clear();
        self.flags[ABSENT as usize] = AtomicU8::new(0);
        for (block, flags) in self.flags.as_chunks_mut::<64>().0.iter_mut().enumerate() {
            let mut halves = [[0; 32]; 2];
            for (byte, flag) in halves.as_flattened_mut().iter_mut().zip(&mut *flags) {
                *byte = *flag.get_mut();
            }
            let awake = u64::from(simd.byte_signs(&halves[0]))
                | u64::from(simd.byte_signs(&halves[1])) << 32;
            if awake != 0 {
                round.extend(ones(awake).map(|bit| (64 * block + bit) as Slot));
                flags.fill_with(AtomicU8::default);
            }
        }
    }
}
