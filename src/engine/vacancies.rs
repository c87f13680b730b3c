//! The slots that are free to be used again.

/// How many words of 64 slots, on either side, count as near.
const REACH: usize = 4;

#[derive(Clone, Default)]
pub struct Vacancies {
    /// A bit a slot.
    words: Vec<u64>,
    /// No word before this has a vacancy.
    first_word: usize,
    count: usize,
}

impl Vacancies {
    pub fn count(&self) -> usize {
        self.count
    }

    #[inline]
    pub fn contains(&self, slot: usize) -> bool {
        self.words.get(slot / 64).is_some_and(|word| word >> (slot % 64) & 1 == 1)
    }

    pub fn add(&mut self, slot: usize) {
        if self.words.len() <= slot / 64 {
            self.words.resize(slot / 64 + 1, 0);
        }
        self.words[slot / 64] |= 1 << (slot % 64);
        self.first_word = self.first_word.min(slot / 64);
        self.count += 1;
    }

    /// One that is near `slot`, or failing that any.
    pub fn take_near(&mut self, slot: usize) -> Option<usize> {
        self.count = self.count.checked_sub(1)?;
        let has_one = |&word: &usize| self.words.get(word).is_some_and(|&bits| bits != 0);
        let outwards = |step: usize| (slot / 64).wrapping_add([step / 2, !(step / 2)][step % 2]);
        let word = if let Some(near) = (0..=2 * REACH).map(outwards).find(has_one) {
            near
        } else {
            self.first_word = (self.first_word..self.words.len()).find(has_one)?;
            self.first_word
        };
        let bits = self.words[word];
        self.words[word] &= bits - 1;
        Some(64 * word + bits.trailing_zeros() as usize)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_near_vacancy_is_taken_first_and_none_is_lost() {
        let mut vacancies = Vacancies::default();
        for slot in [3, 1_000, 1_100, 5_000] {
            vacancies.add(slot);
        }
        let taken = [1_090, 1_090, 9_000, 1, 1].map(|slot| vacancies.take_near(slot));
        assert_eq!(taken, [Some(1_100), Some(1_000), Some(3), Some(5_000), None]);
    }
}
