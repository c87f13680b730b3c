//! Von Neumann's rule of 29 states, and Nobili's and Hutton's of 32.

mod part;
mod pictures;
#[cfg(test)]
mod tests;
mod transition;
mod version;

pub use version::Jvn;
