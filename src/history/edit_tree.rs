//! The tree of edits, each a node.

use std::collections::BTreeMap;
use std::ops::Index;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::world::{Edit, Snapshot};

/// A node's place in the order in which they were made. None is given out twice.
pub type NodeId = usize;

pub enum Change {
    /// The world that the history began with.
    Origin(Snapshot),
    Edit(Edit),
}

pub struct EditNode {
    pub parent: Option<NodeId>,
    pub generation: u64,
    pub change: Change,
}

/// A clone shares the nodes.
#[derive(Clone, Default)]
pub struct EditTree {
    by_id: BTreeMap<NodeId, Arc<EditNode>>,
    next_id: NodeId,
}

impl EditTree {
    pub fn add(&mut self, node: EditNode) -> NodeId {
        let id = self.next_id;
        self.by_id.insert(id, Arc::new(node));
        self.next_id += 1;
        id
    }

    pub fn contains(&self, id: NodeId) -> bool {
        self.by_id.contains_key(&id)
    }

    /// In the order in which they were made.
    pub fn iter(&self) -> impl Iterator<Item = (NodeId, &EditNode)> {
        self.by_id.iter().map(|(&id, node)| (id, &**node))
    }

    /// The path from a root to `last`.
    pub fn line_to(&self, last: NodeId) -> Vec<NodeId> {
        let mut line: Vec<_> = self.back_from(last).collect();
        line.reverse();
        line
    }

    fn back_from(&self, last: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(last), |&id| self[id].parent)
    }

    /// Frees every node that is not on the way to one of `tips`.
    pub fn keep_lines_to(&mut self, tips: impl Iterator<Item = NodeId>) {
        let mut kept = FxHashSet::default();
        for tip in tips {
            self.back_from(tip).all(|id| kept.insert(id));
        }
        self.by_id.retain(|id, _| kept.contains(id));
    }
}

impl Index<NodeId> for EditTree {
    type Output = EditNode;

    fn index(&self, id: NodeId) -> &EditNode {
        &self.by_id[&id]
    }
}
