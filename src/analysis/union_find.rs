//! Which of some numbered things have been joined, directly or through others.

use ena::unify::{InPlaceUnificationTable, UnifyKey};

#[derive(Clone, Copy, Debug, PartialEq)]
struct Item(u32);

impl UnifyKey for Item {
    type Value = ();

    fn index(&self) -> u32 {
        self.0
    }

    fn from_index(index: u32) -> Self {
        Self(index)
    }

    fn tag() -> &'static str {
        "Item"
    }
}

pub struct UnionFind {
    table: InPlaceUnificationTable<Item>,
    groups: usize,
}

impl UnionFind {
    pub fn new(count: usize) -> Self {
        let mut table = InPlaceUnificationTable::new();
        table.reserve(count);
        for _ in 0..count {
            table.new_key(());
        }
        Self { table, groups: count }
    }

    pub fn all_joined(&self) -> bool {
        self.groups == 1
    }

    /// The item that stands for all those joined to this one.
    pub fn root(&mut self, item: usize) -> usize {
        self.table.find(Item(item as u32)).0 as usize
    }

    pub fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (Item(a as u32), Item(b as u32));
        if !self.table.unioned(a, b) {
            self.table.union(a, b);
            self.groups -= 1;
        }
    }
}
