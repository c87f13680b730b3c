//! Opening and saving: which path, whether to ask first, and what comes after.

use std::path::{Path, PathBuf};

use eframe::egui::Context;

use super::command::Command;
use super::editor::Stamp;
use super::messages::Message;
use super::pictures::Order;
use super::questions::Question;
use super::recovery::Shelf;
use super::worker::{Request, Task};
use super::{App, picker};
use crate::formats::{self, Document, Format, ReadOptions};
use crate::history::Revision;
use crate::launch::WindowError;
use crate::text::printable;
use crate::world::Pattern;

/// What a path is wanted for.
#[derive(Clone)]
pub enum Purpose {
    Open,
    Insert,
    Folder,
    Save,
    SaveSelection,
    Picture(Order),
}

impl Purpose {
    pub fn title(&self) -> &'static str {
        match self {
            Self::Open => "Open a world",
            Self::Insert => "Insert a pattern",
            Self::Folder => "Choose a folder of patterns",
            Self::Save => "Save the world",
            Self::SaveSelection => "Save the selection",
            Self::Picture(_) => "Export a picture",
        }
    }

    pub fn writes(&self) -> bool {
        matches!(self, Self::Save | Self::SaveSelection | Self::Picture(_))
    }
}

/// A way of leaving the present world.
#[derive(Clone)]
pub enum Leaving {
    New,
    Open(PathBuf),
    Recover,
    Quit,
}

#[derive(Clone)]
pub enum FileCommand {
    /// Leaves, after asking about unsaved edits.
    Leave(Leaving),
    Discard(Leaving),
    SaveThen(Leaving),
    /// The system's dialog gave a path, and has asked about replacing it.
    Picked(Purpose, PathBuf),
    NoDialogs(Purpose),
    Dismissed,
    Chosen {
        purpose: Purpose,
        path: PathBuf,
        confirmed: bool,
    },
    KeepOldFile(PathBuf),
    /// What was to be written has been.
    Written,
    DiscardRecovered,
}

/// The file behind the world.
#[derive(Default)]
pub struct Files {
    pub path: Option<PathBuf>,
    /// The revision that is on disk, or was there from the start.
    pub saved: Option<Revision>,
    /// The file that this run last saved, which it may save over without asking.
    written: Option<PathBuf>,
    /// What the last save dropped, which is not said again.
    last_notices: Vec<String>,
    pub after_save: Option<Leaving>,
    /// False once the system has shown that it has none.
    pub system_dialogs: bool,
    dialog_is_open: bool,
    pub abandoned: Vec<Shelf>,
}

impl Files {
    pub fn new(path: Option<PathBuf>, saved: Revision) -> Self {
        Self { path, saved: Some(saved), system_dialogs: true, ..Self::default() }
    }
}

pub fn file_name(path: &Path) -> String {
    printable(&path.file_name().unwrap_or(path.as_os_str()).to_string_lossy())
}

impl App {
    pub(super) fn has_unsaved_edits(&self) -> bool {
        self.files.saved.as_ref() != Some(&self.frame.revision)
    }

    pub(super) fn file_command(&mut self, command: FileCommand, ctx: &Context) {
        if matches!(
            command,
            FileCommand::Picked(..) | FileCommand::NoDialogs(_) | FileCommand::Dismissed
        ) {
            self.files.dialog_is_open = false;
        }
        match command {
            FileCommand::Leave(leaving) if self.has_unsaved_edits() => {
                self.question = Some(Question::unsaved(leaving));
            }
            FileCommand::Leave(leaving) | FileCommand::Discard(leaving) => self.leave(leaving, ctx),
            FileCommand::SaveThen(leaving) => {
                self.files.after_save = Some(leaving);
                self.save();
            }
            FileCommand::Picked(purpose, path) => self.use_path(purpose, path, true),
            FileCommand::NoDialogs(purpose) => {
                self.files.system_dialogs = false;
                self.choose_path(purpose);
            }
            FileCommand::Dismissed => self.files.after_save = None,
            FileCommand::Chosen { purpose, path, confirmed } => {
                self.use_path(purpose, path, confirmed);
            }
            FileCommand::KeepOldFile(path) => {
                self.files.after_save = None;
                if self
                    .script
                    .take_if(|script| script.output.is_none())
                    .is_some_and(|script| script.quit)
                {
                    self.close(Err(WindowError::Declined(path)), ctx);
                }
            }
            FileCommand::Written => {
                if self
                    .script
                    .take_if(|script| script.output.is_none() && self.playback.stop_after.is_none())
                    .is_some_and(|script| script.quit)
                {
                    self.close(Ok(()), ctx);
                }
                self.queue.extend(
                    self.files
                        .after_save
                        .take()
                        .map(|leaving| FileCommand::Discard(leaving).into()),
                );
            }
            FileCommand::DiscardRecovered => {
                self.files
                    .abandoned
                    .drain(..self.files.abandoned.len().min(1))
                    .for_each(Shelf::discard);
                self.offer_recovery();
            }
        }
    }

    fn leave(&mut self, leaving: Leaving, ctx: &Context) {
        let task = match (leaving, self.files.abandoned.first()) {
            (Leaving::New, _) => Task::New,
            (Leaving::Open(path), _) => Task::Open(path),
            (Leaving::Recover, Some(shelf)) => Task::Recover(shelf.file()),
            (Leaving::Recover, None) => return,
            (Leaving::Quit, _) => return self.close(Ok(()), ctx),
        };
        self.request(Request::Task(task));
    }

    pub(super) fn offer_recovery(&mut self) {
        if !self.files.abandoned.is_empty() {
            let message = Message::notice("Lichen did not close properly, and had unsaved work.")
                .offering("Recover it", FileCommand::Leave(Leaving::Recover))
                .offering("Discard it", FileCommand::DiscardRecovered);
            self.messages.add(message.about("recovery"));
        }
    }

    pub(super) fn save(&mut self) {
        match self.files.path.clone().filter(|path| Format::for_path(path).is_ok()) {
            Some(path) => self.use_path(Purpose::Save, path, false),
            None => self.choose_path(Purpose::Save),
        }
    }

    /// A path for `purpose` beside the present file, with the extension that suits it.
    fn suggestion(&self, purpose: &Purpose) -> PathBuf {
        let own = self.files.path.clone();
        let near =
            own.clone().or_else(|| Some(self.settings.recent.first()?.with_file_name("world")));
        let near = std::path::absolute(near.unwrap_or_else(|| "world".into())).unwrap_or_default();
        match purpose {
            Purpose::Picture(order) => near.with_extension(order.kind.extension()),
            Purpose::SaveSelection => near.with_file_name("selection.rle"),
            _ if own.is_some_and(|own| Format::for_path(&own).is_ok()) => near,
            _ => near.with_extension("lichen"),
        }
    }

    pub(super) fn choose_path(&mut self, purpose: Purpose) {
        let suggestion = self.suggestion(&purpose);
        if !self.files.system_dialogs {
            self.question = Some(Question::path(purpose, &suggestion));
        } else if !std::mem::replace(&mut self.files.dialog_is_open, true) {
            picker::show(purpose, &suggestion, self.jobs.mailbox.clone());
        }
    }

    fn use_path(&mut self, purpose: Purpose, mut path: PathBuf, mut confirmed: bool) {
        if purpose.writes() && path.extension().is_none() && !path.is_dir() {
            // Whoever asked about replacing asked about another name.
            confirmed = false;
            path.set_extension(self.suggestion(&purpose).extension().unwrap_or_default());
        }
        let just_saved =
            matches!(purpose, Purpose::Save) && self.files.written.as_ref() == Some(&path);
        if purpose.writes() && !confirmed && !just_saved && path.is_file() {
            self.question = Some(Question::replace(purpose, path));
            return;
        }
        match purpose {
            Purpose::Open => self.queue.push_back(FileCommand::Leave(Leaving::Open(path)).into()),
            Purpose::Insert => self.insert(path),
            Purpose::Folder => {
                self.settings.folder = Some(path);
                self.settings.left_panel = true;
                self.show_folder();
            }
            Purpose::Save => self.request(Request::Task(Task::Save(path))),
            Purpose::SaveSelection => self.save_selection(path),
            Purpose::Picture(order) => self.export(order, path),
        }
    }

    pub(super) fn read_options(&self) -> ReadOptions {
        ReadOptions { memory_budget: self.memory_budget, ..ReadOptions::default() }
    }

    fn insert(&mut self, path: PathBuf) {
        let options = self.read_options();
        self.jobs.spawn("Reading", move |progress| {
            let opened =
                formats::open(&path, &ReadOptions { progress: progress.clone(), ..options })?;
            Ok(Command::Take(Stamp::from_file(opened, file_name(&path))?))
        });
    }

    /// The selected cells as a document of their own, once the worker has cut them out.
    pub(super) fn selected_document(
        &mut self,
    ) -> Option<impl FnOnce() -> Result<Document, Box<dyn std::error::Error>> + use<>> {
        let selection = self.editor.selection?;
        let cut = self.worker.look(move |history| {
            let (world, pattern) =
                (history.world(), Pattern::from_region(history.world(), selection)?);
            if !world.rule().is_born(0) {
                return pattern.to_world(world.rule());
            }
            // Birth 0 cannot live on the plane, so the block becomes a torus of its own.
            let side = |cells: u64| cells.try_into().unwrap_or(u32::MAX);
            let edges = crate::world::Edges::Torus {
                rows: side(pattern.height()),
                cols: side(pattern.width()),
            };
            let mut block = world.blank(world.rule(), edges)?;
            block.place(&pattern, 0, 0).map(|()| block)
        });
        Some(move || Ok(Document::new(cut.recv()??)))
    }

    fn save_selection(&mut self, path: PathBuf) {
        let Some(document) = self.selected_document() else {
            return self.messages.add(Message::error("Nothing is selected, so nothing was saved."));
        };
        self.jobs.spawn("Saving", move |progress| {
            let mut lines = formats::save(&document()?, &path, progress)?;
            lines.insert(0, format!("Saved the selection as {}.", file_name(&path)));
            Ok(Command::Say(Message::notice(lines.join("\n"))))
        });
    }

    pub(super) fn opened(
        &mut self,
        path: Option<PathBuf>,
        notices: Vec<String>,
        saved: Option<Revision>,
    ) {
        if let Some(recovery) = &mut self.recovery {
            recovery.clear();
            if saved.is_none() && !self.files.abandoned.is_empty() {
                recovery.adopt(self.files.abandoned.remove(0));
            }
        }
        if let Some(path) = &path {
            self.settings.remember(path);
        }
        self.frame.revision = saved.clone().unwrap_or_default();
        (self.files.path, self.files.saved) = (path, saved);
        (self.editor.selection, self.finding, self.script) = (None, None, None);
        self.messages.withdraw("error");
        self.canvas.show_new_world();
        self.offer_recovery();
        for notice in notices {
            self.messages.add(Message::notice(notice));
        }
    }

    pub(super) fn saved(&mut self, path: &Path, notices: Vec<String>, revision: Revision) {
        let mut lines = vec![format!("Saved {}.", file_name(path))];
        if notices != self.files.last_notices || self.files.written.as_deref() != Some(path) {
            lines.extend(notices.iter().cloned());
        }
        self.messages.withdraw("error");
        self.messages.add(Message::notice(lines.join("\n")).about("saved"));
        self.settings.remember(path);
        (self.files.path, self.files.written) = (Some(path.to_owned()), Some(path.to_owned()));
        (self.files.saved, self.files.last_notices) = (Some(revision), notices);
        self.queue.push_back(FileCommand::Written.into());
    }
}
