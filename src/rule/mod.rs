//! What becomes of a cell, given the cells round it; and how that is spelled.

mod arrangement;
mod block;
mod capabilities;
mod definition;
mod derive;
mod edit;
mod error;
mod far;
mod far_shape;
mod file;
mod generations;
mod handle;
mod interned;
mod jvn;
mod layer;
mod looks;
mod named;
mod notation;
mod parse;
mod states;
#[cfg(test)]
mod tests;
mod tree;
mod why;

pub(crate) use arrangement::Arrangement;
pub(crate) use block::{CENTRE, Half, Neighbourhood};
pub(crate) use definition::Family;
pub(crate) use edit::Variant;
pub(crate) use error::Problem;
pub use error::RuleError;
pub(crate) use far::FarRule;
pub(crate) use far_shape::{FarShape, Tiling};
#[cfg(any(test, fuzzing))]
pub(crate) use file::RuleFile;
pub(crate) use file::{MAX_RULE_FILE_BYTES, RuleFileError, RuleSource};
pub use handle::Rule;
pub(crate) use layer::Layer;
pub(crate) use looks::Icons;
pub(crate) use named::{NAMED, NamedRule};
pub(crate) use states::Kind;
pub(crate) use tree::Tree;
pub(crate) use why::{Legend, Mark, Prospect, Reasons, describe, explain};
