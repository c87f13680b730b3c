//! The window, in layers whose imports point down.
//!
//! Data makes one loop. The panels in `ui` read the `state` and emit a `command`. [`App`] alone
//! applies it, which may start a job or send a request to a simulation, whose ends come back as
//! commands and frames.

mod application;
mod apply;
mod command;
mod files;
mod graphics;
mod jobs;
#[cfg(target_os = "macos")]
mod mac_menu;
mod no_window;
mod picker;
mod recovery;
mod screen;
mod settings;
mod shell;
mod state;
#[cfg(test)]
mod tests;
pub mod timing;
mod toasts;
mod ui;
mod waking;

pub use no_window::alert;
pub use shell::run;
