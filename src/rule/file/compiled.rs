//! A rule file, read and ready to run.

use std::hash::{Hash, Hasher};

use super::fault::RuleFileError;
use super::source::RuleSource;
use super::table::Table;
use super::{compile, read_looks, read_table, read_tree};
use crate::rule::block::Neighbourhood;
use crate::rule::looks::Looks;
use crate::rule::tree::Tree;

/// The text decides all the rest, so two are equal if their texts are.
#[derive(Debug)]
pub struct RuleFile {
    pub source: RuleSource,
    pub tree: Tree,
    pub looks: Looks,
    /// What the tree was compiled from, if anything, to say which line decides a cell.
    table: Option<Table>,
}

impl RuleFile {
    /// `most_steps` is the limit on the work of compiling a table.
    pub fn read(source: RuleSource, most_steps: usize) -> Result<Self, RuleFileError> {
        let section = source.transitions().ok_or_else(|| {
            RuleFileError::new(source.first_line(), "the file has no @TABLE or @TREE")
        })?;
        let (tree, table) = if section.is("@TABLE") {
            let table = read_table::read(section)?;
            (compile::compile(&table, section.line, most_steps)?, Some(table))
        } else {
            (read_tree::read(section)?, None)
        };
        Ok(Self { looks: read_looks::read(&source, tree.states), source, tree, table })
    }

    pub fn neighbourhood(&self) -> Neighbourhood {
        match &self.table {
            Some(table) => table.shape.neighbourhood,
            None if self.tree.neighbours == 4 => Neighbourhood::VonNeumann,
            None => Neighbourhood::Moore,
        }
    }

    pub fn matched_line(&self, state_at: &dyn Fn(i64, i64) -> u8) -> Option<(usize, &str)> {
        let number = self.table.as_ref()?.first_match(state_at)?.line as usize;
        Some((number, self.source.line(number)?))
    }

    /// Roughly the memory that this holds.
    pub fn bytes(&self) -> usize {
        let table = self.table.as_ref().map_or(0, Table::bytes);
        self.source.text().len() + size_of_val(self.tree.nodes()) + self.looks.bytes() + table
    }

    /// Asserts that the tree gives what the table's first matching line does, on random blocks.
    /// Returns how many of them a line matched.
    #[cfg(any(test, fuzzing))]
    pub fn check_tree(&self, seed: u64, blocks: usize) -> usize {
        use rand::{RngExt, SeedableRng};
        let mut random = rand::rngs::StdRng::seed_from_u64(seed);
        let mut matches = || {
            let block: [u8; 9] =
                std::array::from_fn(|_| random.random_range(0..self.tree.states) as u8);
            let state_at = |x: i64, y: i64| block[(y * 3 + x + 4) as usize];
            let cells: Vec<_> =
                Tree::order(self.tree.neighbours).iter().map(|&(x, y)| state_at(x, y)).collect();
            let next = self.tree.next(&cells);
            assert!(u16::from(next) < self.tree.states);
            let first = self.table.as_ref()?.first_match(&state_at);
            assert_eq!(next, first.map_or(block[4], |first| first.output), "{block:?}");
            first
        };
        (0..blocks).filter_map(|_| matches()).count()
    }
}

impl PartialEq for RuleFile {
    fn eq(&self, other: &Self) -> bool {
        self.source.text() == other.source.text()
    }
}

impl Eq for RuleFile {}

impl Hash for RuleFile {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.source.text().hash(hasher);
    }
}
