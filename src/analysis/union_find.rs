//! Which of some numbered things have been joined, directly or through others.

use ena::unify::{InPlaceUnificationTable, UnifyKey, VarValue};

use super::budgeted::BudgetedVec;
use super::error::Result;
use super::workspace::{Claim, Workspace};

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
    claim: Claim,
}

impl UnionFind {
    pub fn new(count: usize, workspace: &Workspace) -> Result<Self> {
        let mut claim = workspace.claim();
        claim.resize((count * size_of::<VarValue<Item>>()) as u64)?;
        let mut table = InPlaceUnificationTable::new();
        table.reserve(count);
        for _ in 0..count {
            table.new_key(());
        }
        Ok(Self { table, groups: count, claim })
    }

    pub fn all_joined(&self) -> bool {
        self.groups == 1
    }

    /// The item that stands for all those joined to this one.
    pub fn root(&mut self, item: u32) -> u32 {
        self.table.find(Item(item)).0
    }

    pub fn join(&mut self, a: u32, b: u32) {
        let (a, b) = (self.root(a), self.root(b));
        if a != b {
            self.table.union(Item(a), Item(b));
            self.groups -= 1;
        }
    }

    /// Each item's group. They are numbered from 0, in the order of their first items.
    pub fn group_numbers(mut self) -> Result<BudgetedVec<u32>> {
        const UNSEEN: u32 = u32::MAX;
        let unseen = std::iter::repeat_n(UNSEEN, self.table.len());
        let mut numbers = BudgetedVec::collect(unseen, self.claim.workspace())?;
        let mut seen = 0;
        for item in 0..numbers.len() {
            let root = self.root(item as u32) as usize;
            if numbers[root] == UNSEEN {
                numbers[root] = seen;
                seen += 1;
            }
            numbers[item] = numbers[root];
        }
        Ok(numbers)
    }
}
