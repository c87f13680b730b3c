//! The world on screen.

mod ghost;
mod overlay;
mod paint;
mod pointer;
mod reasons;
mod shapes;

pub use pointer::Canvas;
