//! Pictures of a world as PNG and GIF files, for the window and the command line alike.

mod encode;
mod error;
mod frame;
mod framing;
mod hexagons;
mod outline;
mod pair;
mod plan;
#[cfg(test)]
mod tests;

pub use encode::{save, save_gif};
pub use error::ExportError;
pub use framing::one_period;
pub use pair::save_pair;
pub use plan::{Export, Layout, PictureKind};
