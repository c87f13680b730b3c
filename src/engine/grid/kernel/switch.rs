//! Rules in which a two-state rule chooses between two fates for each state, as in a wire world.

use super::contract::BlockRule;
use crate::engine::vector::{Simd, Vector, each};
use crate::rule::{CENTRE, Tree};

/// A byte for each state.
pub type ByState = [u8; 16];

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Fates {
    /// 1 for the states that the two-state rule takes for live.
    pub counted: ByState,
    /// The next state where it gives a dead cell, and where it gives a live one.
    pub off: ByState,
    pub on: ByState,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Switch<B> {
    pub base: B,
    pub fates: Fates,
}

impl<B: BlockRule> BlockRule for Switch<B> {
    #[inline(always)]
    fn summarize<S: Simd>(&self, row: [Vector<S>; 3]) -> Vector<S> {
        self.base.summarize(each!(3, |x| row[x].index_16(&self.fates.counted)))
    }

    #[inline(always)]
    fn next<S: Simd>(&self, rows: [Vector<S>; 3], own: Vector<S>) -> Vector<S> {
        let Fates { counted, off, on } = &self.fates;
        let is_off = self.base.next(rows, own.index_16(counted)).where_equal(own.simd.splat(0));
        is_off.choose(own.index_16(off), own.index_16(on))
    }
}

/// A tree as its fates and the outcome of each block under a two-state rule, if it is of this kind.
pub fn from_tree(tree: &Tree) -> Option<(Fates, [bool; 512])> {
    let counted = counted_states(tree)?;
    let example = counted.iter().position(|&counted| counted == 1).unwrap_or(0) as u8;
    let mut fates = Fates { counted, off: [0; 16], on: [0; 16] };
    // For a centre that is not counted and one that is: the neighbours that switch it on.
    let mut switches: [Option<Vec<bool>>; 2] = [None, None];
    for state in 0..usize::from(tree.states) {
        let next = |block: u16| {
            let cell = |&(x, y): &(i64, i64)| match (x, y) {
                (0, 0) => state as u8,
                _ => example * (block >> (4 - 3 * y - x) & 1) as u8,
            };
            tree.next(&Tree::order(tree.neighbours).iter().map(cell).collect::<Vec<_>>())
        };
        let outcomes: Vec<_> = (0..512).map(next).collect();
        let off = outcomes[0];
        let on = outcomes.iter().copied().find(|&outcome| outcome != off).unwrap_or(off);
        (fates.off[state], fates.on[state]) = (off, on);
        if on != off {
            let switch = switches[usize::from(counted[state])]
                .get_or_insert_with(|| outcomes.iter().map(|&outcome| outcome == on).collect());
            if !switch.iter().map(|&is_on| if is_on { on } else { off }).eq(outcomes) {
                return None;
            }
        }
    }
    let next = |block: usize| {
        let switch = &switches[usize::from(block as u16 & CENTRE != 0)];
        switch.as_ref().is_some_and(|switch| switch[block])
    };
    Some((fates, std::array::from_fn(next)))
}

/// The states that differ from 0 as neighbours, if they all act alike.
fn counted_states(tree: &Tree) -> Option<ByState> {
    let (mut counted, states) = (ByState::default(), usize::from(tree.states));
    if states > counted.len() {
        return None;
    }
    // Equal branches are shared, so two states act alike if they lead to the same node everywhere.
    let (mut branches, mut level) = (vec![Vec::new(); states], vec![tree.root()]);
    for cell in tree.levels() {
        let mut below = Vec::new();
        for (state, branches) in branches.iter_mut().enumerate() {
            let reached = level.iter().map(|&node| tree.nodes()[node as usize + state]);
            if cell != (0, 0) {
                branches.extend(reached.clone());
            }
            below.extend(reached);
        }
        tiny_sort::stable::sort(&mut below);
        below.dedup();
        level = below;
    }
    let example = branches.iter().find(|&own| *own != branches[0]);
    for (counted, own) in counted.iter_mut().zip(&branches) {
        *counted = u8::from(*own != branches[0]);
        if *counted == 1 && Some(own) != example {
            return None;
        }
    }
    Some(counted)
}
