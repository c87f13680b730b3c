//! The world on screen.

mod differences;
mod ghost;
mod overlay;
mod paint;
mod pointer;
mod reasons;
mod shapes;

pub use differences::DifferencePainter;
pub use pointer::Canvas;
