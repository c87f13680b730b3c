//! A window for comments of any length.

mod text;
mod window;

pub use window::Reader;
