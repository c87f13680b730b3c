//! How a document came about, as a file holds it: every edit that can still be reached.

use std::sync::Arc;

use super::Info;
use crate::text::printable;
use crate::world::{Edit, World};

/// A generation and its population.
pub type Sample = (u64, u128);
/// In order.
pub type Samples = Arc<[Sample]>;

/// In the order of their generations, with one at most for each.
pub type Bookmarks = Arc<Vec<Bookmark>>;

/// A name for a generation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bookmark {
    pub generation: u64,
    name: String,
}

impl Bookmark {
    /// In characters.
    pub const LONGEST_NAME: usize = 60;
    /// The most that a timeline has.
    pub const MOST: usize = 1000;

    /// The name is made safe to show, and cut to the longest.
    pub fn new(generation: u64, name: &str) -> Self {
        let cut = |text: &str| text.chars().take(Self::LONGEST_NAME).collect::<String>();
        Self { generation, name: cut(&printable(&cut(name))) }
    }

    pub fn name(&self) -> &str {
        &self.name
    }
}

/// A tree of edits, with the places in it of the present and of each step of Undo and Redo.
///
/// Nodes are numbered in the order in which they were made: 0 is `origin`, and the edits follow.
#[derive(Clone, Debug)]
pub struct Timeline {
    pub origin: World,
    pub edits: Vec<TimedEdit>,
    pub present: Branch,
    /// The last node that the document's world has been through; `None` if it is not on the branch.
    pub reached: Option<usize>,
    /// In both, the step that is taken next comes last.
    pub undo: Vec<SavedStep>,
    pub redo: Vec<SavedStep>,
}

#[derive(Clone, Debug)]
pub struct TimedEdit {
    /// The node that it follows. Only a restart has none.
    pub parent: Option<usize>,
    pub generation: u64,
    pub edit: Edit,
}

/// The path from a root of the tree to one node, and the run that follows it.
#[derive(Clone, Debug)]
pub struct Branch {
    pub last_node: usize,
    /// The last generation that was reached.
    pub end: u64,
    pub plot: Samples,
    pub bookmarks: Bookmarks,
}

/// What Undo or Redo goes back to.
#[derive(Clone, Debug)]
pub struct SavedStep {
    pub name: String,
    pub branch: Branch,
    pub generation: u64,
    pub info: Arc<Info>,
}
