//! A window for comments of any length.

mod page;
mod window;

pub use window::Reader;
