//! A world that runs on a thread of its own, and the frames that show it. Nothing here knows egui.
//!
//! A [`Simulation`] sends requests to the `worker`, which owns the history. `motion` decides where
//! the world goes next, `watch` notices that it repeats, and `publisher` sends back frames.

mod ages;
mod camera;
mod client;
mod clock;
mod contrast;
mod divergence;
mod forecast;
mod frame;
mod motion;
mod notes;
mod playback;
mod protocol;
mod publisher;
mod scene;
#[cfg(test)]
mod tests;
mod watch;
mod worker;

pub use camera::{Camera, HEXAGON_ROW};
pub use client::Simulation;
pub use clock::Clock;
pub use contrast::Contrast;
pub use divergence::Divergence;
pub use frame::{Direction, Fate, Frame, Probe};
pub use notes::{Notes, Topic};
pub use playback::{Playback, Powers};
pub use protocol::{Busy, News, Request, Task, Wake};
pub use scene::{Scene, SceneOptions};
