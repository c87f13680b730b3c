//! The world on screen.

mod differences;
mod ghost;
mod legend;
mod notes;
mod overlay;
mod paint;
mod pointer;
mod shapes;

pub use differences::DifferencePainter;
pub use pointer::Canvas;
