//! The few things that must be answered before the window takes anything else.

use std::path::PathBuf;

use super::files::{Leaving, Purpose};
use crate::history::Edit;
use crate::world::Edges;

pub type QuestionId = u64;

pub enum Question {
    /// `edit_ahead` is the generation of the last edit, if that is later than the one on show.
    Unsaved {
        leaving: Leaving,
        edit_ahead: Option<u64>,
    },
    Replace {
        purpose: Purpose,
        path: PathBuf,
    },
    /// The system's file dialog is open.
    Dialog {
        purpose: Purpose,
        suggestion: PathBuf,
    },
    TypePath {
        purpose: Purpose,
        suggestion: PathBuf,
        reason: &'static str,
    },
    /// A zip holds these patterns.
    WhichPattern {
        purpose: Purpose,
        zip: PathBuf,
        names: Vec<String>,
    },
    EdgesCutOff {
        edges: Edges,
        cells: u128,
    },
    StampCutOff {
        place: Edit,
        lost: u128,
        population: u128,
        plane_is_possible: bool,
    },
    /// Leaving waits for the other questions, and closing for the files being written.
    Waiting(Leaving),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    Yes,
    /// The question's other way of going on.
    Otherwise,
    Cancel,
    Path(PathBuf),
    /// From a dialog that may not have asked about replacing it.
    UnconfirmedPath(PathBuf),
    /// The system's dialog gave no answer, for this reason.
    DialogFailed(&'static str),
}
