//! Files as a tree with thumbnails, for Recent and Mine.

mod list;
mod row;
mod sketches;
mod tree;

pub use list::{FileList, list_id};
pub use sketches::Sketches;
