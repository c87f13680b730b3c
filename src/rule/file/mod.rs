//! Golly's rule files.
//!
//! `source` splits the text into sections, and a `read_` file reads each kind. `compile` turns a
//! table into a tree. `compiled` holds the result, and `rules` makes a `Rule` of it.

mod compile;
mod compiled;
mod fault;
mod limits;
mod read_looks;
mod read_table;
mod read_tree;
mod rules;
mod source;
mod state_set;
mod symmetry;
mod table;
#[cfg(test)]
mod tests;

pub use compiled::RuleFile;
pub use fault::RuleFileError;
pub use limits::MAX_RULE_FILE_BYTES;
pub use source::RuleSource;
