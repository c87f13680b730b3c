//! From a table to a decision tree.
//!
//! The tree reads the centre, and then a neighbour at each level. What is then left of a transition that still matches is a
//! *remainder*: the sets that the unread cells must be in, and the output. A node stands for a list
//! of remainders, first match first, and is made once for each distinct list. So a variable is never
//! expanded unless it is bound, and nor is `permute`: there a cell may use up any of the sets.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::fault::RuleFileError;
use super::limits;
use super::state_set::{SetId, StateSet};
use super::symmetry::TableSymmetry;
use super::table::Table;
use crate::rule::tree::{Tree, TreeBuilder};

/// Fills a remainder's list of sets.
const USED: SetId = SetId::MAX;
/// The steps that are counted for keeping something in a hash table.
const STEPS_TO_KEEP: usize = 128;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Sets {
    /// In the tree's order; or sorted, under `permute`.
    unread: [SetId; 8],
    output: u8,
}

struct Remainder {
    output: u8,
    /// Whatever the unread neighbours are, it matches.
    is_certain: bool,
    /// Its places in `moves`.
    moves: Range<u32>,
    /// The last list that it was put in.
    listed: usize,
}

/// If the next cell is in `set`, `remainder` is left.
#[derive(Clone, Copy)]
struct Move {
    set: SetId,
    remainder: u32,
}

struct Compiler<'a> {
    table: &'a Table,
    /// To blame for passing a limit.
    line: usize,
    all_states: StateSet,
    /// For each neighbour that the tree reads, its place among the table's, if it has one.
    cells: Vec<Option<usize>>,
    remainders: Vec<Remainder>,
    remainder_ids: FxHashMap<Sets, u32>,
    moves: Vec<Move>,
    /// For each depth, its nodes by their lists.
    nodes: Vec<FxHashMap<Box<[u32]>, u32>>,
    builder: TreeBuilder,
    /// For each set, the last time that it split the states.
    split_at: Vec<usize>,
    /// Only grows, so it also serves to tell one time from another.
    steps: usize,
    most_steps: usize,
}

/// `line` is the table's first.
pub fn compile(table: &Table, line: usize, most_steps: usize) -> Result<Tree, RuleFileError> {
    let neighbours = table.shape.tree_neighbours();
    let order = &Tree::order(neighbours)[..neighbours.into()];
    let place = |cell| table.shape.cells.iter().position(|other| other == cell);
    let mut compiler = Compiler {
        table,
        line,
        all_states: StateSet::below(table.states),
        cells: order.iter().map(place).collect(),
        remainders: Vec::new(),
        remainder_ids: FxHashMap::default(),
        moves: Vec::new(),
        nodes: vec![FxHashMap::default(); order.len()],
        builder: TreeBuilder::centre_first(table.states, neighbours),
        split_at: vec![0; table.sets.len()],
        steps: 0,
        most_steps,
    };
    let root = compiler.root()?;
    drop(compiler.nodes);
    Ok(compiler.builder.finish(root))
}

impl Compiler<'_> {
    fn spend(&mut self, steps: usize) -> Result<(), RuleFileError> {
        self.steps += steps;
        limits::check(self.steps, self.most_steps, "steps to compile its table", self.line)
    }

    fn permutes(&self) -> bool {
        self.table.symmetry == TableSymmetry::Permute
    }

    fn root(&mut self) -> Result<u32, RuleFileError> {
        let table = self.table;
        let arrangements = table.symmetry.arrangements(table.shape.cells.len());
        let mut moves = Vec::new();
        for transition in &table.transitions {
            for entries in &arrangements {
                let remainder =
                    self.whole(|cell| transition.neighbours[entries[cell]], transition.output)?;
                moves.push(Move { set: transition.centre, remainder });
            }
        }
        // If nothing else matches, a cell stays as it is.
        for state in self.all_states.states() {
            moves.push(Move {
                set: state.into(),
                remainder: self.whole(|_| table.sets.all(), state)?,
            });
        }
        let entries = self.branches(&moves, 0)?;
        Ok(self.builder.node(self.cells.len() as u8 + 1, &entries))
    }

    /// The remainder before any neighbour is read, from the set for each of the table's.
    fn whole(
        &mut self,
        set_for: impl Fn(usize) -> SetId,
        output: u8,
    ) -> Result<u32, RuleFileError> {
        let mut unread = [USED; 8];
        for (set, &cell) in unread.iter_mut().zip(self.cells.iter().flatten()) {
            *set = set_for(cell);
        }
        if self.permutes() {
            unread.sort_unstable();
        }
        self.remainder(Sets { unread, output })
    }

    /// Its number. If it is new, it is made with all that can be left of it.
    fn remainder(&mut self, sets: Sets) -> Result<u32, RuleFileError> {
        self.spend(8)?;
        if let Some(&id) = self.remainder_ids.get(&sets) {
            return Ok(id);
        }
        self.spend(STEPS_TO_KEEP)?;
        let unread = &sets.unread[..sets.unread.partition_point(|&set| set != USED)];
        let choices = if self.permutes() { unread.len() } else { unread.len().min(1) };
        let mut moves = Vec::new();
        for place in (0..choices).filter(|&place| place == 0 || unread[place] != unread[place - 1])
        {
            let mut left = sets;
            left.unread.copy_within(place + 1.., place);
            left.unread[7] = USED;
            moves.push(Move { set: unread[place], remainder: self.remainder(left)? });
        }
        let first = self.moves.len() as u32;
        self.moves.append(&mut moves);
        let id = self.remainders.len() as u32;
        self.remainders.push(Remainder {
            output: sets.output,
            is_certain: unread.iter().all(|&set| set == self.table.sets.all()),
            moves: first..self.moves.len() as u32,
            listed: 0,
        });
        self.remainder_ids.insert(sets, id);
        Ok(id)
    }

    /// The node for a list once `depth` neighbours have been read, or after the last the output.
    fn node(&mut self, depth: usize, mut list: Vec<u32>) -> Result<u32, RuleFileError> {
        let Some(&cell) = self.cells.get(depth) else {
            return Ok(self.remainders[list[0] as usize].output.into());
        };
        self.spend(8 + list.len())?;
        self.simplify(&mut list);
        if let Some(&node) = self.nodes[depth].get(&list[..]) {
            return Ok(node);
        }
        let states = usize::from(self.table.states);
        self.spend(STEPS_TO_KEEP / 2 + size_of_val(&list[..]) + states)?;
        let entries = if cell.is_some() {
            let mut moves = Vec::with_capacity(list.len());
            for &id in &list {
                let Range { start, end } = self.remainders[id as usize].moves;
                moves.extend_from_slice(&self.moves[start as usize..end as usize]);
            }
            self.branches(&moves, depth + 1)?
        } else {
            vec![self.node(depth + 1, list.clone())?; states]
        };
        let node = self.builder.node((self.cells.len() - depth) as u8, &entries);
        limits::check_entries(self.builder.entries(), self.line)?;
        self.nodes[depth].insert(list.into(), node);
        Ok(node)
    }

    /// Drops what can never be first to match, and makes lists that mean the same more often equal.
    fn simplify(&mut self, list: &mut Vec<u32>) {
        let (remainders, now) = (&mut self.remainders, self.steps);
        let end = list.iter().position(|&id| remainders[id as usize].is_certain);
        let end = end.expect("the root ends every list with one that is certain");
        let certain = list[end];
        list.truncate(end);
        list.retain(|&id| std::mem::replace(&mut remainders[id as usize].listed, now) != now);
        let output = |id: &u32| remainders[*id as usize].output;
        while list.pop_if(|last| output(last) == output(&certain)).is_some() {}
        list.chunk_by_mut(|a, b| output(a) == output(b)).for_each(<[u32]>::sort_unstable);
        list.push(certain);
    }

    /// For each state of the cell that `moves` read, the node at `depth` that follows.
    fn branches(&mut self, moves: &[Move], depth: usize) -> Result<Vec<u32>, RuleFileError> {
        let mut entries = vec![0; self.table.states.into()];
        for class in self.classes(moves)? {
            self.spend(moves.len())?;
            let any = class.states().next().unwrap_or(0);
            let taken = moves.iter().filter(|step| self.table.sets.get(step.set).contains(any));
            let node = self.node(depth, taken.map(|step| step.remainder).collect())?;
            for state in class.states() {
                entries[usize::from(state)] = node;
            }
        }
        Ok(entries)
    }

    /// The states, in groups that none of the moves tells apart.
    fn classes(&mut self, moves: &[Move]) -> Result<Vec<StateSet>, RuleFileError> {
        let (mut classes, now) = (vec![self.all_states], self.steps);
        for step in moves {
            if std::mem::replace(&mut self.split_at[step.set as usize], now) == now {
                continue;
            }
            self.spend(classes.len())?;
            let set = self.table.sets.get(step.set);
            for index in 0..classes.len() {
                let (inside, outside) = (classes[index].and(set), classes[index].without(set));
                if !inside.is_empty() && !outside.is_empty() {
                    classes[index] = inside;
                    classes.push(outside);
                }
            }
        }
        Ok(classes)
    }
}
