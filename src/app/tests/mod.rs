//! The window, driven by its labels as a person would drive it.

mod bookmarks;
mod building;
mod comparing;
mod driver;
mod editing;
mod families;
mod far;
mod files;
mod library;
mod looks;
mod meeting;
mod overlapping;
mod recovery;
mod release_1_0;
mod robustness;
mod rules;
mod running;
mod states;
mod surfaces;
mod systems;
mod tabs;
mod teaching;
mod vast;
mod workbench;

use driver::{BLINKER, CTRL, SAMPLE, Window, launch_with};
