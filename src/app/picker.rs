//! The system's file dialogs.

use std::ffi::OsStr;
use std::future::Future;
use std::path::{Path, PathBuf};
use std::pin::Pin;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use rfd::{AsyncFileDialog, FileHandle};

use super::command::{Answer, Purpose};
use crate::cores;
use crate::formats::Format;

/// Shows a dialog for a purpose, starting from a suggested path, and hands over its answer later.
pub type Picker = Box<dyn Fn(&Purpose, &Path, Box<dyn FnOnce(Answer) + Send>)>;

/// Nobody cancels a dialog this soon after asking for it.
const QUICKEST_CANCEL: Duration = Duration::from_millis(600);

/// What rfd has logged of a dialog, since it says nothing in any other way.
#[derive(Default)]
struct Logged {
    /// A failure is answered just as Cancel is.
    failure: Option<String>,
    /// There was no desktop portal, so zenity stood in.
    used_zenity: bool,
}

/// The log is the process's, so this is too.
static LOGGED: Mutex<Logged> = Mutex::new(Logged { failure: None, used_zenity: false });

struct Listener;

impl log::Log for Listener {
    fn enabled(&self, metadata: &log::Metadata<'_>) -> bool {
        metadata.level() <= log::Level::Warn && metadata.target().starts_with("rfd")
    }

    fn log(&self, record: &log::Record<'_>) {
        // A missing portal is logged as well, but zenity may still step in.
        if self.enabled(record.metadata())
            && let text = record.args().to_string()
            && text.contains("zenity")
            && let Ok(mut logged) = LOGGED.lock()
        {
            logged.used_zenity = true;
            logged.failure = (record.level() == log::Level::Error).then_some(text);
        }
    }

    fn flush(&self) {}
}

/// `new_dialog` gives a dialog that has the window as its parent.
pub fn system(new_dialog: impl Fn() -> AsyncFileDialog + 'static) -> Picker {
    if log::set_logger(&Listener).is_ok() {
        log::set_max_level(log::LevelFilter::Warn);
    }
    Box::new(move |purpose, suggestion, reply| {
        // macOS wants the dialog made on the UI thread; the waiting is done elsewhere.
        let (chosen, asked) = (show(new_dialog(), purpose, suggestion), Instant::now());
        cores::spawn(move || {
            let path = pollster::block_on(chosen).map(PathBuf::from);
            let logged = LOGGED.lock().map(|mut logged| std::mem::take(&mut *logged));
            reply(answer(path, &logged.unwrap_or_default(), asked.elapsed()));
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
            let all = save_extensions(suggestion);
            dialog = dialog.add_filter("All formats (.lichen, .rle, .mc, .ca, .cells, .lif)", &all);
            for format in Format::WRITABLE {
                dialog = dialog.add_filter(format.name(), format.extensions());
            }
            Box::pin(dialog.save_file())
        }
    }
}

/// The suggested file's own, which is `rle` for `a.rle.gz`.
pub fn extension_for_bare_name(suggestion: &Path) -> &OsStr {
    match (suggestion.file_stem(), suggestion.extension()) {
        (Some(stem), Some(last)) if last.eq_ignore_ascii_case("gz") => Path::new(stem).extension(),
        (_, last) => last,
    }
    .unwrap_or_default()
}

/// Windows and macOS add the first of these to a bare name themselves.
fn save_extensions(suggestion: &Path) -> Vec<&'static str> {
    let extensions = Format::WRITABLE.iter().flat_map(|format| format.extensions());
    let mut all: Vec<_> = extensions.chain(&["gz"]).copied().collect();
    tiny_sort::stable::sort_by_key(&mut all, |extension| {
        !extension_for_bare_name(suggestion).eq_ignore_ascii_case(extension)
    });
    all
}

fn answer(path: Option<PathBuf>, logged: &Logged, took: Duration) -> Answer {
    // A desktop portal may be any program, and some do not ask.
    let asks_before_replacing = cfg!(any(windows, target_os = "macos")) || logged.used_zenity;
    match (path, &logged.failure) {
        (Some(path), _) if asks_before_replacing => Answer::Path(path),
        (Some(path), _) => Answer::UnconfirmedPath(path),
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
        let reason = |failure: Option<&str>, seconds| {
            let logged = Logged { failure: failure.map(str::to_owned), ..Logged::default() };
            match answer(None, &logged, Duration::from_secs(seconds)) {
                Answer::DialogFailed(reason) => reason,
                _ => "cancelled",
            }
        };
        let bad_name = format!("zenity: {}", String::from_utf8(vec![0xe9, 0]).unwrap_err());
        assert!(reason(Some(&bad_name), 9).contains("not UTF-8"));
        assert!(reason(Some("zenity: No such file"), 0).contains("no file dialog"));
        assert!(reason(None, 0).contains("failed to open"));
        assert_eq!(reason(None, 9), "cancelled");
    }

    #[test]
    fn a_bare_name_gets_the_extension_of_the_present_file() {
        for (name, first) in [("a.lichen", "lichen"), ("a.CA", "ca"), ("a.rle.gz", "rle")] {
            assert_eq!(save_extensions(Path::new(name))[0], first);
        }
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn zenity_is_trusted_to_ask_before_replacing_and_a_portal_is_not() {
        let by = |used_zenity| {
            answer(Some("a".into()), &Logged { failure: None, used_zenity }, Duration::ZERO)
        };
        assert_eq!(by(true), Answer::Path("a".into()));
        assert_eq!(by(false), Answer::UnconfirmedPath("a".into()));
    }
}
