//! Conway's Game of Life and its relatives, with every cell's exact age.
//!
//! A [`World`] has a [`Rule`], [`Edges`] and cells. A [`Document`] is a world as a file holds it,
//! and a [`Pattern`] is a block of cells to place. With `default-features = false` the library
//! leaves out the window.
//!
//! ```
//! use lichen::{Document, Edges, Format, Pattern, Rule, World};
//!
//! let glider = Document::read("x = 3, y = 3\nbo$2bo$3o!".as_bytes())?.document;
//! let mut world = World::new(Rule::LIFE, Edges::Torus { rows: 8, cols: 8 })?;
//! world.place(&Pattern::from_world(&glider.world)?, 0, 0)?;
//!
//! world.step(32)?; // once round the torus
//! assert_eq!(world.population(), 5);
//! assert_eq!(world.age(1, 0), 1);
//! assert_eq!(world.neighbours(1, 1), 5);
//!
//! let mut datafile = Vec::new();
//! Document::new(world.clone()).write(Format::Datafile, &mut datafile)?;
//! assert_eq!(Document::read(&datafile[..])?.document.world, world);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! What is documented here keeps working in every later release. Items hidden from these pages
//! serve Lichen's own binary, benchmark and fuzzers, and may change.
#![cfg_attr(
    not(feature = "gui"),
    allow(dead_code, unused_imports, reason = "parts of the model serve only the window")
)]

mod analysis;
#[cfg(feature = "gui")]
mod app;
mod catalog;
mod channel;
mod cli;
mod cores;
mod engine;
mod export;
mod formats;
mod history;
#[cfg(feature = "gui")]
mod launch;
mod progress;
mod render;
mod rule;
#[cfg(feature = "gui")]
mod simulation;
mod text;
mod topology;
mod world;

#[cfg(feature = "gui")]
#[doc(hidden)]
pub use app::timing;
#[doc(hidden)]
pub use cli::run_command_line;
#[cfg(fuzzing)]
pub use formats::fuzzing;
pub use formats::{Document, FileError, Format, Info, Opened};
#[cfg(fuzzing)]
pub use history::fuzzing::check_timeline;
pub use rule::{Rule, RuleError};
pub use topology::EdgesError;
pub use world::{Cell, Edges, Pattern, Rect, Surface, World, WorldError};
