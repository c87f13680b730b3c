//! The rule: its text, its family, and a file of controls for each family.

mod counts;
mod family;
mod far;
mod isotropic;
mod panel;
mod picture;
mod table;

pub use panel::RulePanel;
