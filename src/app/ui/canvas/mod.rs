//! The world on screen.

mod overlay;
mod paint;
mod pointer;

pub use pointer::Canvas;
