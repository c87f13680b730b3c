//! What has been worked out about some nodes.

use rustc_hash::FxHashMap;

/// A value for each node, by its level and id: quicker than a map where most nodes get one.
#[derive(Clone)]
pub struct Notes<T>(Vec<Vec<Option<T>>>);

impl<T> Default for Notes<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Copy> Notes<T> {
    #[inline]
    pub fn get(&self, level: usize, id: u32) -> Option<T> {
        *self.0.get(level)?.get(id as usize)?
    }

    pub fn set(&mut self, level: usize, id: u32, value: T) -> T {
        if self.0.len() <= level {
            self.0.resize(level + 1, Vec::new());
        }
        let notes = &mut self.0[level];
        if notes.len() <= id as usize {
            notes.resize(id as usize + 1, None);
        }
        *notes[id as usize].insert(value)
    }

    pub fn bytes(&self) -> u64 {
        self.0.iter().map(|notes| size_of_val(&notes[..]) as u64).sum()
    }
}

/// With what it takes while it grows.
pub fn map_bytes<K, V>(map: &FxHashMap<K, V>) -> u64 {
    (map.capacity() * 2 * (size_of::<(K, V)>() + 1)) as u64
}
