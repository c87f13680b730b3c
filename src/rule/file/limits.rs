//! The limits on a rule file. docs/rules.md sets them beside the largest of Golly's.

use super::fault::RuleFileError;
use crate::text::grouped;

pub const MAX_RULE_FILE_BYTES: usize = 16 << 20;
/// With each choice of a line's bound variables counted.
pub const MAX_TRANSITIONS: usize = 1_000_000;
/// Nodes times states, at four bytes each.
pub const MAX_TREE_ENTRIES: usize = 40_000_000;
/// A step takes a few nanoseconds, or keeps a byte.
pub const MAX_STEPS: usize = 400_000_000;

/// Fails if `count` of `what` is above `most`.
pub fn check(count: usize, most: usize, what: &str, line: usize) -> Result<(), RuleFileError> {
    if count <= most {
        return Ok(());
    }
    let most = grouped(most as u64);
    Err(RuleFileError::new(line, format_args!("the rule passes the limit of {most} {what}")))
}

pub fn check_entries(entries: usize, line: usize) -> Result<(), RuleFileError> {
    check(entries, MAX_TREE_ENTRIES, "entries in its decision tree", line)
}
