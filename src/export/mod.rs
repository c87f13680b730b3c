//! Pictures of a world as PNG and GIF files, for the window and the command line alike.

mod encode;
mod error;
mod frame;
mod framing;
mod hexagons;
mod outline;
mod plan;
#[cfg(test)]
mod tests;

pub use encode::{save, save_gif};
pub use error::ExportError;
pub use framing::one_period;
pub use plan::{Export, PictureKind};
