//! Undoes what a forum, a mail or a chat does to a pattern, before its format is told.
//!
//! `characters` removes what cannot be seen. `segments` cuts the text at tags, fences and quote
//! marks, and `wrapping` keeps the part that holds the pattern. `joined` breaks up lines that were
//! run together. Every line keeps its number, and a clean file is not copied.

mod characters;
mod clean;
mod joined;
mod segments;
mod signs;
mod wrapping;

pub use clean::clean;
