//! Any rule that reads only the 3 x 3 block, as a decision tree whose equal branches are shared.

use rustc_hash::FxHashMap;

/// Asks for one cell's state at each level, and ends at the centre's next state.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Tree {
    pub states: u16,
    /// 4 or 8.
    pub neighbours: u8,
    nodes: Vec<u32>,
}

impl Tree {
    /// The x and y of the cells that a tree asks about, in order, with the centre last.
    pub const fn order(neighbours: u8) -> &'static [(i64, i64)] {
        match neighbours {
            4 => &[(0, -1), (-1, 0), (1, 0), (0, 1), (0, 0)],
            _ => &[(-1, -1), (1, -1), (-1, 1), (1, 1), (0, -1), (-1, 0), (1, 0), (0, 1), (0, 0)],
        }
    }

    /// `cells` are in [`Tree::order`], and each is below `states`.
    pub fn next(&self, cells: &[u8]) -> u8 {
        let follow = |node: u32, &state: &u8| self.nodes[node as usize + usize::from(state)];
        cells.iter().fold(self.root(), follow) as u8
    }

    /// A node is the place of its first entry, and has an entry for each state. So one step down is
    /// `nodes[node + state]`, which is another node, or for the centre its next state.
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
    nodes: Vec<u32>,
    /// For each level, its nodes by their entries.
    known: Vec<FxHashMap<Box<[u32]>, u32>>,
}

impl TreeBuilder {
    pub fn new(states: u16, neighbours: u8) -> Self {
        let known = vec![FxHashMap::default(); usize::from(neighbours) + 1];
        Self { states, neighbours, nodes: Vec::new(), known }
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
        Tree { states: self.states, neighbours: self.neighbours, nodes }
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
