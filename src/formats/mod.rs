//! Worlds as files: reading goes by content, and writing by extension.
//!
//! `load` turns bytes into text and `detect` names the format. Each reader then paints on a
//! `sink`, which measures the cells before it takes memory for them. Each writer fills an
//! `output` in memory, which `store` compresses and hands to `atomic`.

mod atomic;
mod comments;
mod datafile;
mod detect;
mod document;
mod error;
mod format;
#[cfg(any(test, fuzzing))]
pub mod fuzzing;
mod golly;
mod life;
mod limits;
mod lines;
mod load;
mod macrocell;
mod native;
mod output;
mod plaintext;
mod rescue;
mod rle;
mod rule_spec;
mod sink;
mod store;
#[cfg(test)]
mod tests;

pub use atomic::write_atomically;
pub use document::{Document, Info, Opened};
pub use error::FileError;
pub use format::Format;
pub use load::{ReadOptions, open, read};
pub use rescue::save_beside;
pub use rule_spec::RuleSpec;
pub use store::{save, write};
