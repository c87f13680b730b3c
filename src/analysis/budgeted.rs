//! A list and a hash table that claim memory from the budget before they take it.

use std::collections::hash_map::Entry;
use std::hash::{Hash, Hasher};
use std::ops::{Deref, DerefMut};

use rustc_hash::FxHashMap;

use super::error::Result;
use super::workspace::{Claim, Workspace};

/// What an allocator keeps beside each block.
const BLOCK_OVERHEAD: usize = 16;

pub struct BudgetedVec<T> {
    items: Vec<T>,
    claim: Claim,
}

impl<T> BudgetedVec<T> {
    pub fn new(workspace: &Workspace) -> Self {
        Self { items: Vec::new(), claim: workspace.claim() }
    }

    pub fn with_capacity(capacity: usize, workspace: &Workspace) -> Result<Self> {
        let mut list = Self::new(workspace);
        list.reserve(capacity)?;
        Ok(list)
    }

    pub fn collect(items: impl IntoIterator<Item = T>, workspace: &Workspace) -> Result<Self> {
        let items = items.into_iter();
        let mut list = Self::with_capacity(items.size_hint().0, workspace)?;
        list.extend(items)?;
        Ok(list)
    }

    /// Makes room for just this many more.
    pub fn reserve(&mut self, more: usize) -> Result<()> {
        let capacity = self.items.len() + more;
        if capacity > self.items.capacity() {
            let bytes = (capacity * size_of::<T>() + BLOCK_OVERHEAD) as u64;
            // The old block and the new are both held while the items move.
            self.claim.add(bytes)?;
            self.items.reserve_exact(more);
            self.claim.resize(bytes)?;
        }
        Ok(())
    }

    pub fn push(&mut self, item: T) -> Result<()> {
        if self.items.len() == self.items.capacity() {
            self.reserve((self.items.len() / 2).max(4))?;
        }
        self.items.push(item);
        Ok(())
    }

    pub fn extend(&mut self, items: impl IntoIterator<Item = T>) -> Result<()> {
        items.into_iter().try_for_each(|item| self.push(item))
    }

    pub fn drain(&mut self) -> impl Iterator<Item = T> {
        self.items.drain(..)
    }

    pub fn clear(&mut self) {
        self.items.clear();
    }
}

impl<T: Ord> BudgetedVec<T> {
    pub fn sort_and_dedup(&mut self) {
        self.items.sort_unstable();
        self.items.dedup();
    }
}

impl<T> Deref for BudgetedVec<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.items
    }
}

impl<T> DerefMut for BudgetedVec<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items
    }
}

impl<T: PartialEq> PartialEq for BudgetedVec<T> {
    fn eq(&self, other: &Self) -> bool {
        self.items == other.items
    }
}

impl<T: Eq> Eq for BudgetedVec<T> {}

impl<T: Hash> Hash for BudgetedVec<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.items.hash(state);
    }
}

pub struct BudgetedMap<K, V> {
    map: FxHashMap<K, V>,
    claim: Claim,
}

impl<K: Eq + Hash, V> BudgetedMap<K, V> {
    pub fn new(workspace: &Workspace) -> Self {
        Self { map: FxHashMap::default(), claim: workspace.claim() }
    }

    pub fn entry(&mut self, key: K) -> Result<Entry<'_, K, V>> {
        if self.map.len() == self.map.capacity() {
            self.claim.resize(bytes_to_insert(&self.map))?;
        }
        Ok(self.map.entry(key))
    }
}

impl<K, V> Deref for BudgetedMap<K, V> {
    type Target = FxHashMap<K, V>;

    fn deref(&self) -> &Self::Target {
        &self.map
    }
}

/// The most that a map takes while it gains one more entry. Its buckets are a power of two in
/// number and at most seven eighths full, and the allocator may keep those it outgrew.
pub fn bytes_to_insert<K, V>(map: &FxHashMap<K, V>) -> u64 {
    let entries = map.capacity().max(map.len() + 1);
    let buckets = (entries * 8).div_ceil(7).next_power_of_two().max(4);
    (buckets * (size_of::<(K, V)>() + 1) * 2 + 2 * BLOCK_OVERHEAD) as u64
}
