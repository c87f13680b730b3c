//! The system's file dialogs.

use std::future::Future;
use std::path::{Path, PathBuf};
use std::pin::Pin;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use rfd::{AsyncFileDialog, FileHandle};

use super::command::{Answer, Purpose};
use crate::formats::Format;

/// Shows a dialog for a purpose, starting from a suggested path, and hands over its answer later.
pub type Picker = Box<dyn Fn(&Purpose, &Path, Box<dyn FnOnce(Answer) + Send>)>;

/// Nobody cancels a dialog this soon after asking for it.
const QUICKEST_CANCEL: Duration = Duration::from_millis(600);

/// rfd answers a failure just as it does Cancel, and at best logs an error. The log is the
/// process's, so this is too.
static LOGGED_FAILURE: Mutex<Option<String>> = Mutex::new(None);

struct FailureListener;

impl log::Log for FailureListener {
    fn enabled(&self, metadata: &log::Metadata<'_>) -> bool {
        metadata.level() == log::Level::Error && metadata.target().starts_with("rfd")
    }

    fn log(&self, record: &log::Record<'_>) {
        if self.enabled(record.metadata())
            && let Ok(mut failure) = LOGGED_FAILURE.lock()
        {
            // A missing portal is logged as well, but zenity may still step in.
            *failure = Some(record.args().to_string()).filter(|text| text.contains("zenity"));
        }
    }

    fn flush(&self) {}
}

/// `new_dialog` gives a dialog that has the window as its parent.
pub fn system(new_dialog: impl Fn() -> AsyncFileDialog + 'static) -> Picker {
    if log::set_logger(&FailureListener).is_ok() {
        log::set_max_level(log::LevelFilter::Error);
    }
    Box::new(move |purpose, suggestion, reply| {
        // macOS wants the dialog made on the UI thread; the waiting is done elsewhere.
        let (chosen, asked) = (show(new_dialog(), purpose, suggestion), Instant::now());
        std::thread::spawn(move || {
            let path = pollster::block_on(chosen).map(PathBuf::from);
            let failure = LOGGED_FAILURE.lock().ok().and_then(|mut failure| failure.take());
            reply(answer(path, failure.as_deref(), asked.elapsed()));
        });
    })
}

fn show(
    mut dialog: AsyncFileDialog,
    purpose: &Purpose,
    suggestion: &Path,
) -> Pin<Box<dyn Future<Output = Option<FileHandle>> + Send>> {
    dialog = dialog.set_title(purpose.title());
    if let Some(folder) = suggestion.parent().filter(|folder| folder.is_dir()) {
        dialog = dialog.set_directory(folder);
    }
    if purpose.writes() {
        dialog = dialog.set_file_name(suggestion.file_name().unwrap_or_default().to_string_lossy());
    }
    match purpose {
        Purpose::Open | Purpose::OpenInTab | Purpose::Insert => Box::pin(dialog.pick_file()),
        Purpose::RuleFile { .. } => {
            Box::pin(dialog.add_filter("Rule files", &["rule"]).pick_file())
        }
        Purpose::Folder => Box::pin(dialog.pick_folder()),
        Purpose::Picture { .. } => Box::pin(dialog.save_file()),
        Purpose::Save { .. } | Purpose::SaveSelection => {
            let extensions = Format::WRITABLE.iter().flat_map(|format| format.extensions());
            let all: Vec<_> = extensions.chain(&["gz"]).collect();
            dialog = dialog.add_filter("All formats (.lichen, .rle, .mc, .ca, .cells, .lif)", &all);
            for format in Format::WRITABLE {
                dialog = dialog.add_filter(format.name(), format.extensions());
            }
            Box::pin(dialog.save_file())
        }
    }
}

fn answer(path: Option<PathBuf>, logged_failure: Option<&str>, took: Duration) -> Answer {
    match (path, logged_failure) {
        (Some(path), _) => Answer::Path(path),
        (None, Some(failure)) if failure.contains("utf-8") => Answer::DialogFailed(
            "The file dialog cannot pass on a name that is not UTF-8. Drop such a file on the \
             window, or type another path.",
        ),
        (None, Some(_)) => Answer::DialogFailed(
            "This system has no file dialog (installing zenity gives it one), so type the path.",
        ),
        (None, None) if took < QUICKEST_CANCEL => {
            Answer::DialogFailed("The system's file dialog failed to open, so type the path.")
        }
        (None, None) => Answer::Cancel,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failure_is_told_from_cancel_by_its_log_or_its_haste() {
        let reason = |logged, seconds| match answer(None, logged, Duration::from_secs(seconds)) {
            Answer::DialogFailed(reason) => reason,
            _ => "cancelled",
        };
        let bad_name = format!("zenity: {}", String::from_utf8(vec![0xe9, 0]).unwrap_err());
        assert!(reason(Some(&bad_name), 9).contains("not UTF-8"));
        assert!(reason(Some("zenity: No such file"), 0).contains("no file dialog"));
        assert!(reason(None, 0).contains("failed to open"));
        assert_eq!(reason(None, 9), "cancelled");
    }
}
