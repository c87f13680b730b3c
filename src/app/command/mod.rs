//! What widgets, keys and finished jobs ask of the window. It is only data: `App` applies it.

mod action;
mod commands;
mod export;
mod files;
mod question;
mod stamp;

pub use action::{
    Action, EditAction, FileAction, HelpAction, MENUS, RunAction, ToolAction, ViewAction,
    WorldAction,
};
pub use commands::{
    Command, DocumentCommand, Page, PointerCommand, Sample, SettingsCommand, SoupRecipe,
    Suggestion, new_gesture,
};
pub use export::{ExportRequest, Identified, Looped, Subject};
pub use files::{
    AfterSave, DocumentId, FileCommand, Leaving, Loaded, Origin, Purpose, Saved, Sketch, Source,
    Way,
};
pub use question::{Answer, Question, QuestionId};
pub use stamp::Stamp;
