//! Worlds as files: reading goes by content, and writing by extension.
//!
//! `unpack` and `zip` turn a stream into text, `pasted` cleans it and `detect` names the format.
//! Each reader then paints on a `sink`,
//! which measures the cells before it takes memory for them. Each writer fills an
//! `output` in memory, which `store` compresses and hands to `atomic`.

mod apgcode;
mod atomic;
mod comments;
mod datafile;
mod dblife;
mod detect;
mod document;
mod error;
mod folder;
mod format;
#[cfg(any(test, fuzzing))]
pub mod fuzzing;
mod golly;
mod info;
mod life;
mod limits;
mod lines;
mod load;
mod macrocell;
mod mcell;
mod native;
mod options;
mod output;
mod pasted;
mod paths;
mod pipe;
mod plaintext;
mod rescue;
mod rle;
mod room;
mod rule_search;
mod rule_spec;
mod sink;
mod store;
#[cfg(test)]
mod tests;
pub mod timeline;
mod unpack;
mod xlife;
mod zip;

pub use apgcode::apgcode_cells;
pub use atomic::{AtomicFile, is_replaced, write_atomically, write_cancellably};
pub use document::{Document, Opened};
pub use error::FileError;
pub use folder::{Listing, PatternFile, pattern_files};
pub use format::Format;
pub use info::Info;
pub use load::{open, read};
pub use options::ReadOptions;
pub use paths::{is_open_stream, split_zip_entry, true_name, user_rules_folder, zip_entry};
pub use pipe::PipeWriter;
pub use rescue::save_beside;
pub use rule_search::install_rule;
pub use rule_spec::RuleSpec;
pub use store::{check_rule_fits, rle_of_block, save, save_with_timeline, write};
pub use timeline::Timeline;
