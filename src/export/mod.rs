//! Pictures of a world as PNG and GIF files, for the window and the command line alike.

mod bitmap;
mod caption;
mod compose;
mod decal;
mod encode;
mod error;
mod frame;
mod framing;
mod hexagons;
mod key;
mod looping;
mod outline;
mod plan;
#[cfg(test)]
mod tests;
mod why;

pub use encode::{save, save_with};
pub use error::ExportError;
pub use looping::{find_loop, has_loop, one_period};
pub use plan::{Export, LEAST_SCALE_FOR_WHY, Layout, PictureKind};
