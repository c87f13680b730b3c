//! Any rule that reads only the 3 x 3 block, as a decision tree whose equal branches are shared.

use rustc_hash::FxHashMap;

/// Asks for one cell's state at each level, and ends at the centre's next state.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Tree {
    pub states: u16,
    /// 4 or 8.
    pub neighbours: u8,
    /// A table's tree asks about the centre first, since its lines mostly belong to one state each:
    /// asked last, the largest trees of Golly's tables are three to twelve times the size.
    is_centre_first: bool,
    nodes: Vec<u32>,
}

impl Tree {
    /// The x and y of the cells that a tree asks about, as `@TREE` lists them: the centre last.
    pub const fn order(neighbours: u8) -> &'static [(i64, i64)] {
        match neighbours {
            4 => &[(0, -1), (-1, 0), (1, 0), (0, 1), (0, 0)],
            _ => &[(-1, -1), (1, -1), (-1, 1), (1, 1), (0, -1), (-1, 0), (1, 0), (0, 1), (0, 0)],
        }
    }

    /// The x and y of the cell that each level of [`Tree::nodes`] asks about, from the root down.
    /// The centre is first in some trees and last in others.
    pub fn levels(&self) -> impl Iterator<Item = (i64, i64)> {
        self.by_level(Self::order(self.neighbours)).copied()
    }

    fn by_level<'a, T>(&self, cells: &'a [T]) -> impl Iterator<Item = &'a T> + use<'a, T> {
        let (others, first) = cells.split_at(cells.len() - usize::from(self.is_centre_first));
        first.iter().chain(others)
    }

    /// `cells` are in [`Tree::order`], and each is below `states`.
    pub fn next(&self, cells: &[u8]) -> u8 {
        let follow = |node: u32, &state: &u8| self.nodes[node as usize + usize::from(state)];
        self.by_level(cells).fold(self.root(), follow) as u8
    }

    /// A node is the place of its first entry, and has an entry for each state. So one step down is
    /// `nodes[node + state]`, which is another node, or at the last level the next state. Take the
    /// cells in the order of [`Tree::levels`], which is not always [`Tree::order`].
    pub fn nodes(&self) -> &[u32] {
        &self.nodes
    }

    pub fn root(&self) -> u32 {
        (self.nodes.len() - usize::from(self.states)) as u32
    }
}

/// Makes a [`Tree`] from the leaves up, keeping each distinct node once.
pub struct TreeBuilder {
    states: u16,
    neighbours: u8,
    is_centre_first: bool,
    nodes: Vec<u32>,
    /// For each level, its nodes by their entries.
    known: Vec<FxHashMap<Box<[u32]>, u32>>,
}

impl TreeBuilder {
    pub fn new(states: u16, neighbours: u8) -> Self {
        let known = vec![FxHashMap::default(); usize::from(neighbours) + 1];
        Self { states, neighbours, is_centre_first: false, nodes: Vec::new(), known }
    }

    /// For a tree whose root asks about the centre, and then about the neighbours as usual.
    pub fn centre_first(states: u16, neighbours: u8) -> Self {
        Self { is_centre_first: true, ..Self::new(states, neighbours) }
    }

    /// The node with an entry for each state. At level 1 the entries are next states, and above
    /// that they are nodes of the level below. The root's level is `neighbours + 1`.
    pub fn node(&mut self, level: u8, entries: &[u32]) -> u32 {
        assert_eq!(entries.len(), usize::from(self.states));
        let known = &mut self.known[usize::from(level) - 1];
        if let Some(&node) = known.get(entries) {
            return node;
        }
        let node = self.nodes.len() as u32;
        self.nodes.extend_from_slice(entries);
        known.insert(entries.into(), node);
        node
    }

    /// The entries of all nodes so far, for a caller that has a limit.
    pub fn entries(&self) -> usize {
        self.nodes.len()
    }

    /// Keeps what `root` reaches, in a fixed order, so that trees that act alike are equal.
    pub fn finish(mut self, root: u32) -> Tree {
        self.known = Vec::new();
        let mut moved = vec![None; self.nodes.len() / usize::from(self.states)];
        let mut nodes = Vec::new();
        self.copy(root, self.neighbours + 1, &mut moved, &mut nodes);
        nodes.shrink_to_fit();
        let Self { states, neighbours, is_centre_first, .. } = self;
        Tree { states, neighbours, is_centre_first, nodes }
    }

    fn copy(&self, node: u32, level: u8, moved: &mut [Option<u32>], nodes: &mut Vec<u32>) -> u32 {
        let (node, states) = (node as usize, usize::from(self.states));
        if let Some(place) = moved[node / states] {
            return place;
        }
        let mut entries = self.nodes[node..node + states].to_vec();
        if level > 1 {
            for entry in &mut entries {
                *entry = self.copy(*entry, level - 1, moved, nodes);
            }
        }
        let place = nodes.len() as u32;
        nodes.append(&mut entries);
        moved[node / states] = Some(place);
        place
    }
}
