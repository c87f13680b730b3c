//! The tree of marks.

use std::collections::BTreeMap;
use std::ops::Index;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::world::{Edit, Snapshot};

/// A mark's place in the order in which they were made. None is given out twice.
pub type MarkId = usize;

pub enum Change {
    /// The world that the history began with.
    Origin(Snapshot),
    Edit(Edit),
}

pub struct Mark {
    pub parent: Option<MarkId>,
    pub generation: u64,
    pub change: Change,
}

/// A clone shares the marks.
#[derive(Clone, Default)]
pub struct Marks {
    by_id: BTreeMap<MarkId, Arc<Mark>>,
    next_id: MarkId,
}

impl Marks {
    pub fn add(&mut self, mark: Mark) -> MarkId {
        let id = self.next_id;
        self.by_id.insert(id, Arc::new(mark));
        self.next_id += 1;
        id
    }

    pub fn contains(&self, id: MarkId) -> bool {
        self.by_id.contains_key(&id)
    }

    /// In the order in which they were made.
    pub fn iter(&self) -> impl Iterator<Item = (MarkId, &Mark)> {
        self.by_id.iter().map(|(&id, mark)| (id, &**mark))
    }

    /// The path from a root to `last`.
    pub fn line_to(&self, last: MarkId) -> Vec<MarkId> {
        let mut line: Vec<_> = self.back_from(last).collect();
        line.reverse();
        line
    }

    fn back_from(&self, last: MarkId) -> impl Iterator<Item = MarkId> {
        std::iter::successors(Some(last), |&id| self[id].parent)
    }

    /// Frees every mark that is not on the way to one of `tips`.
    pub fn keep_lines_to(&mut self, tips: impl Iterator<Item = MarkId>) {
        let mut kept = FxHashSet::default();
        for tip in tips {
            self.back_from(tip).all(|id| kept.insert(id));
        }
        self.by_id.retain(|id, _| kept.contains(id));
    }
}

impl Index<MarkId> for Marks {
    type Output = Mark;

    fn index(&self, id: MarkId) -> &Mark {
        &self.by_id[&id]
    }
}
