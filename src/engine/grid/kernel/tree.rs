//! Any decision tree, a cell at a time.

use std::ops::Range;

use super::contract::{Around, Kernel, blocks_of_row};
use crate::engine::bits::ones;
use crate::engine::grid::sheet::{Mask, SIDE};
use crate::engine::vector::{Simd, Vector, each};
use crate::rule::Tree;

type Row = [u8; SIDE];

#[derive(PartialEq, Eq)]
pub struct ByTree {
    tree: &'static Tree,
    /// The whole rule, if the neighbours' states fit two bytes: by those, and then by the centre.
    flat: Option<Vec<u8>>,
    is_centre_first: bool,
    changes_emptiness: bool,
}

impl ByTree {
    pub fn new(tree: &'static Tree) -> Self {
        let flat = (tree.states <= 1 << (16 / tree.neighbours)).then(|| {
            let mut flat =
                vec![0; usize::from(tree.states) * base(tree).pow(tree.neighbours.into())];
            flatten(tree, tree.root(), &tree.levels().collect::<Vec<_>>(), 0, &mut flat);
            flat
        });
        let changes_emptiness = tree.next(&[0; 9][..=usize::from(tree.neighbours)]) != 0;
        let is_centre_first = tree.levels().next() == Some((0, 0));
        Self { tree, flat, is_centre_first, changes_emptiness }
    }

    /// Gives the `wanted` cells of a row their `next` states, from the blocks in [`Tree::order`].
    fn walk(&self, [nw, ne, sw, se, n, w, e, s, own]: &[Row; 9], wanted: u32, next: &mut Row) {
        let (nodes, root) = (self.tree.nodes(), self.tree.root());
        for x in ones(wanted.into()) {
            let follow = |node: u32, row: &Row| nodes[node as usize + usize::from(row[x % SIDE])];
            let mut node = if self.is_centre_first { follow(root, own) } else { root };
            if self.tree.neighbours == 8 {
                node = follow(follow(follow(follow(node, nw), ne), sw), se);
            }
            node = follow(follow(follow(follow(node, n), w), e), s);
            next[x] = if self.is_centre_first { node } else { follow(node, own) } as u8;
        }
    }
}

/// That of the number whose digits are the neighbours' states. With gaps between its entries, the flat
/// table would crowd into a few lines of the cache.
fn base(tree: &Tree) -> usize {
    if tree.neighbours == 8 { 4 } else { tree.states.into() }
}

/// Fills in what lies under `node`, given the `cells` left to ask about and the `place` so far.
fn flatten(tree: &Tree, node: u32, cells: &[(i64, i64)], place: usize, flat: &mut [u8]) {
    let [cell, later @ ..] = cells else { return flat[place] = node as u8 };
    let states = usize::from(tree.states);
    let mut neighbours = Tree::order(tree.neighbours).iter().rev().skip(1);
    let stride = neighbours
        .position(|other| other == cell)
        .map_or(1, |last| states * base(tree).pow(last as u32));
    for (state, &entry) in tree.nodes()[node as usize..][..states].iter().enumerate() {
        flatten(tree, entry, later, place + stride * state, flat);
    }
}

impl Kernel for ByTree {
    const PICKS_CELLS: bool = true;

    #[inline(always)]
    fn run<S: Simd>(
        &self,
        simd: S,
        around: &Around<'_>,
        rows: Range<usize>,
        cells: &Mask,
        mut emit: impl FnMut(usize, Vector<S>),
    ) {
        // Rows are given only at the end: one that is read just after its bytes are written stalls.
        let (mut all, mut done) = ([[0; SIDE]; SIDE], 0u64);
        let (base, states) = (base(self.tree), usize::from(self.tree.states));
        let (times_base, half) = (
            std::array::from_fn(|digit| (digit * base) as u8),
            base.pow(u32::from(self.tree.neighbours) / 2),
        );
        for y in rows {
            let mut wanted = cells[y];
            if wanted == 0 {
                continue;
            }
            let [nw, n, ne, w, own, e, sw, s, se] = blocks_of_row(simd, around, y);
            let (has_corners, next) = (self.tree.neighbours == 8, &mut all[y]);
            if !self.changes_emptiness {
                let corners = (nw | ne | sw | se) & simd.all(has_corners);
                wanted &= (corners | n | w | own | e | s).nonzero_bytes();
            }
            if let Some(flat) = self.flat.as_deref() {
                let (high, low) = if has_corners {
                    (nw << 6 | ne << 4 | sw << 2 | se, n << 6 | w << 4 | e << 2 | s)
                } else {
                    (n.index_16(&times_base).plus(w), e.index_16(&times_base).plus(s))
                };
                let (high, low, own) = (high.bytes(), low.bytes(), own.bytes());
                for x in ones(wanted.into()) {
                    let packed = usize::from(high[x % SIDE]) * half + usize::from(low[x % SIDE]);
                    next[x % SIDE] = flat[packed * states + usize::from(own[x % SIDE])];
                }
            } else {
                let blocks = [nw, ne, sw, se, n, w, e, s, own];
                self.walk(&each!(9, |cell| blocks[cell].bytes()), wanted, next);
            }
            done |= 1 << y;
        }
        for y in ones(done) {
            emit(y, simd.load_bytes(&all[y]));
        }
    }
}
