//! The ways in which rules are spelled, read and printed as Golly does.

mod counts;
mod far;
mod map;
mod spelling;

pub use spelling::read;
