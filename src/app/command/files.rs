//! Opening and saving. Each step carries what comes after it, so no two can be confused.

use std::path::PathBuf;

use super::export::ExportRequest;
use crate::app::jobs::JobResult;
use crate::formats::Listing;
use crate::history::{History, Revision};
use crate::launch::WindowError;
use crate::progress::Progress;
use crate::render::Picture;
use crate::rule::Rule;

/// Tells an open document from every other, past or present.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DocumentId(pub u64);

/// Where a world came from.
pub enum Origin {
    New,
    File(PathBuf),
    /// The recovery file of a window that did not close.
    Recovery(PathBuf),
}

/// A world that is ready to show.
pub struct Loaded {
    pub history: History,
    pub origin: Origin,
    pub notices: Vec<String>,
}

/// A way of leaving some worlds.
pub enum Way {
    /// For another, in the same place.
    Replace(DocumentId, Box<Loaded>),
    Close(Vec<DocumentId>),
    /// An error is the process's failure.
    Quit(Result<(), WindowError>),
}

/// A leaving that is under way.
pub struct Leaving {
    pub way: Way,
    /// The documents whose edits the person has given up, each with the number of its last then.
    pub given_up: Vec<(DocumentId, u64)>,
}

impl Leaving {
    pub fn leaves(&self, id: DocumentId) -> bool {
        match &self.way {
            Way::Replace(replaced, _) => *replaced == id,
            Way::Close(closed) => closed.contains(&id),
            Way::Quit(_) => true,
        }
    }

    /// Whether files that are being written must be finished first.
    pub fn waits_for_files(&self) -> bool {
        !matches!(self.way, Way::Replace(..))
    }
}

impl From<Way> for Leaving {
    fn from(way: Way) -> Self {
        Self { way, given_up: Vec::new() }
    }
}

pub enum AfterSave {
    Stay,
    /// If the save succeeds.
    Leave(Leaving),
    /// `--quit`: however the save goes, and with this outcome if it goes well.
    EndBatch {
        document: DocumentId,
        output: PathBuf,
        outcome: Result<(), WindowError>,
    },
}

/// Something to read, and what to make of it.
#[derive(Clone)]
pub enum Source {
    /// In the place of a document, or else in a new tab.
    Open(PathBuf, Option<DocumentId>),
    Insert(PathBuf),
    Paste(String),
    PasteAsWorld(String),
    TypeRule(String),
}

/// What a path is wanted for.
pub enum Purpose {
    Open,
    OpenInTab,
    Insert,
    Folder,
    /// A rule file that was not found, and what to try again once it is known.
    RuleFile {
        then: Source,
    },
    Save {
        then: AfterSave,
    },
    SaveSelection,
    Picture {
        request: ExportRequest,
        then: AfterSave,
    },
}

impl Purpose {
    pub fn title(&self) -> &'static str {
        match self {
            Self::Open | Self::OpenInTab => "Open a world",
            Self::Insert => "Insert a pattern",
            Self::Folder => "Choose a folder of patterns",
            Self::RuleFile { .. } => "Find the rule file",
            Self::Save { .. } => "Save the world",
            Self::SaveSelection => "Save the selection",
            Self::Picture { .. } => "Export a picture",
        }
    }

    pub fn writes(&self) -> bool {
        matches!(self, Self::Save { .. } | Self::SaveSelection | Self::Picture { .. })
    }

    pub fn into_after(self) -> AfterSave {
        match self {
            Self::Save { then } | Self::Picture { then, .. } => then,
            Self::Open
            | Self::OpenInTab
            | Self::Insert
            | Self::Folder
            | Self::RuleFile { .. }
            | Self::SaveSelection => AfterSave::Stay,
        }
    }
}

/// A world that is now on disk.
pub struct Saved {
    pub document: DocumentId,
    pub path: PathBuf,
    pub revision: Revision,
    /// False if the timeline has edits later than the generation that was saved.
    pub is_whole: bool,
    /// The number of the simulation's request that saved it.
    pub request: u64,
    pub notices: Vec<String>,
}

/// What a list shows of a file.
pub enum Sketch {
    Cells {
        picture: Picture,
        rule: Rule,
        /// Its size and rule.
        facts: String,
        /// Its name and author, and the first of its comments.
        about: String,
    },
    /// It may well open, but is not drawn, for this reason.
    Undrawn(&'static str),
    /// Why it cannot be opened.
    Fault(String),
}

pub enum FileCommand {
    ChoosePath(Purpose),
    /// Opens the form for a picture.
    OfferExport(ExportRequest),
    /// `confirmed` if the person has agreed to replace what is there.
    UsePath {
        purpose: Purpose,
        path: PathBuf,
        confirmed: bool,
    },
    /// Leaves, after asking about unsaved edits.
    Leave(Leaving),
    /// Goes on leaving, without the edits of the document on show.
    Discard(Leaving),
    /// Shows a world in a new tab.
    OpenTab(Box<Loaded>),
    Save {
        then: AfterSave,
    },
    Saved {
        result: JobResult<Saved>,
        then: AfterSave,
    },
    /// A picture or a selection was written; the text says so.
    Written {
        result: JobResult<String>,
        then: AfterSave,
    },
    ListFolder,
    Listed(Listing),
    /// Opens a file of a list, in the place of any other that is still being read from one.
    Browse(PathBuf),
    /// Reads a file for its thumbnail, until the progress is cancelled.
    Sketch(PathBuf, Progress),
    Sketched(PathBuf, Sketch),
    Recover,
    /// The recovery files that could not be opened, each with its error; then those that could.
    Recovered {
        damaged: Vec<(PathBuf, String)>,
        loaded: Vec<Loaded>,
    },
    DiscardRecovery(Vec<PathBuf>),
}

impl FileCommand {
    pub fn leave(way: Way) -> Self {
        Self::Leave(way.into())
    }

    pub fn open(path: PathBuf) -> Self {
        Self::UsePath { purpose: Purpose::Open, path, confirmed: false }
    }
}
