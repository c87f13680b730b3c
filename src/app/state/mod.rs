//! What the window holds. Panels read it, and only commands change it.

mod batch;
mod comparison;
mod document;
mod editor;
mod explorer;
mod exporting;
mod figure;
mod file;
mod forecast;
mod loader;
mod placements;
mod questions;
mod reading;
mod rewinding;
mod samples;
mod selection;
mod tabs;
mod viewport;
mod workbench;

pub use batch::BatchRun;
pub use comparison::Comparison;
pub use document::OpenDocument;
pub use editor::{Drag, Tool};
pub use explorer::{Explorer, Previews};
pub use exporting::{export_job, export_request, framed, pair_export_job};
pub use figure::Figure;
pub use file::{SavedFile, file_name};
pub use loader::Loader;
pub use placements::Placements;
pub use questions::Questions;
pub use reading::read;
pub use samples::load_sample;
pub use selection::{copy, cut_out, save_selection, shrunk};
pub use tabs::{Tab, Tabs};
pub use viewport::Viewport;
