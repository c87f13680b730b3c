//! Why a cell lives or dies: as a mark, and in words.

mod mark;
mod reasons;
mod words;

pub use mark::{Legend, Mark};
pub use reasons::{Prospect, Reasons};
pub use words::{describe, explain};
