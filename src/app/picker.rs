//! The system's file dialogs.

use std::future::Future;
use std::path::{Path, PathBuf};
use std::pin::Pin;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use rfd::{AsyncFileDialog, FileHandle};

use super::files::{FileCommand, Purpose};
use super::jobs::Mailbox;
use crate::formats::Format;

/// With no portal and no zenity, rfd answers just as it does to Cancel, and only logs an error.
/// The log is the process's, so this is too.
static DIALOG_FAILED: AtomicBool = AtomicBool::new(false);

struct FailureListener;

impl log::Log for FailureListener {
    fn enabled(&self, metadata: &log::Metadata<'_>) -> bool {
        metadata.level() == log::Level::Error && metadata.target().starts_with("rfd")
    }

    fn log(&self, record: &log::Record<'_>) {
        // A missing portal is logged as well, but zenity may still step in.
        if self.enabled(record.metadata()) && record.args().to_string().contains("zenity") {
            DIALOG_FAILED.store(true, Relaxed);
        }
    }

    fn flush(&self) {}
}

pub fn listen_for_failures() {
    if log::set_logger(&FailureListener).is_ok() {
        log::set_max_level(log::LevelFilter::Error);
    }
}

/// Shows the dialog for `purpose`, starting from `suggestion`. The answer comes by `mailbox`.
pub fn show(purpose: Purpose, suggestion: &Path, mailbox: Mailbox) {
    let mut dialog = AsyncFileDialog::new().set_title(purpose.title());
    if let Some(folder) = suggestion.parent().filter(|folder| folder.is_dir()) {
        dialog = dialog.set_directory(folder);
    }
    if purpose.writes() {
        dialog = dialog.set_file_name(suggestion.file_name().unwrap_or_default().to_string_lossy());
    }
    if matches!(purpose, Purpose::Save | Purpose::SaveSelection) {
        let all: Vec<_> =
            Format::WRITABLE.iter().flat_map(|format| format.extensions()).chain(&["gz"]).collect();
        dialog = dialog.add_filter("All formats (.lichen, .rle, .ca, .cells, .lif)", &all);
        for format in Format::WRITABLE {
            dialog = dialog.add_filter(format.name(), format.extensions());
        }
    }
    DIALOG_FAILED.store(false, Relaxed);
    // macOS wants the dialog made on the UI thread; the waiting is done elsewhere.
    let answer: Pin<Box<dyn Future<Output = Option<FileHandle>> + Send>> = match purpose {
        Purpose::Open | Purpose::Insert => Box::pin(dialog.pick_file()),
        Purpose::Folder => Box::pin(dialog.pick_folder()),
        Purpose::Save | Purpose::SaveSelection | Purpose::Picture(_) => {
            Box::pin(dialog.save_file())
        }
    };
    std::thread::spawn(move || {
        mailbox.send(match pollster::block_on(answer).map(PathBuf::from) {
            Some(path) => FileCommand::Picked(purpose, path),
            None if DIALOG_FAILED.load(Relaxed) => FileCommand::NoDialogs(purpose),
            None => FileCommand::Dismissed,
        });
    });
}
