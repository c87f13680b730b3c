//! Refuses a run in which one file, under any two names, would be written over.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::args::RunArgs;
use super::failure::{Failure, refuse_if};
use super::place::PlaceOption;
use super::terminal::is_standard_stream;
use crate::formats::{is_open_stream, true_name};

/// Equal for all the names of one file.
#[derive(PartialEq)]
enum FileKey {
    Opened(Handle),
    /// For a file that does not exist yet, or cannot be opened without harm.
    Named(PathBuf),
}

impl FileKey {
    /// `None` for what can be shared with no loss, such as a terminal or an inherited pipe.
    fn of(path: &Path) -> Option<Self> {
        let named = || true_name(path).map(Self::Named);
        match fs::metadata(path).map(|found| found.file_type()) {
            Ok(kind) if kind.is_file() => Self::of_opened(Handle::from_path(path)).or_else(named),
            Ok(kind) if is_open_stream(path) || !is_fifo(kind) => None,
            _ => named(),
        }
    }

    fn of_opened(handle: io::Result<Handle>) -> Option<Self> {
        let is_file = |handle: &Handle| handle.as_file().metadata().is_ok_and(|it| it.is_file());
        handle.ok().filter(is_file).map(Self::Opened)
    }

    /// `dash` is the stream that `-` stands for.
    fn of_argument(path: Option<&Path>, dash: fn() -> io::Result<Handle>) -> Option<Self> {
        let path = path?;
        if is_standard_stream(path) { Self::of_opened(dash()) } else { Self::of(path) }
    }
}

#[cfg(unix)]
fn is_fifo(kind: fs::FileType) -> bool {
    std::os::unix::fs::FileTypeExt::is_fifo(&kind)
}

#[cfg(not(unix))]
fn is_fifo(_: fs::FileType) -> bool {
    false
}

/// `-o` may name an input, which it then brings up to date.
pub fn refuse_aliases(args: &RunArgs) -> Result<(), Failure> {
    let (output_path, stats_path) = (args.goal.output.as_deref(), args.stats.as_deref());
    let output = ("-o", FileKey::of_argument(output_path, Handle::stdout));
    let stats = ("--stats", FileKey::of_argument(stats_path, Handle::stdout));
    refuse_same(&output, &stats)?;

    refuse_same(
        &stats,
        &("FILE", FileKey::of_argument(args.world.file.as_deref(), Handle::stdin)),
    )?;
    for path in args.world.place.iter().filter_map(PlaceOption::file) {
        refuse_same(&stats, &("--place", FileKey::of(path)))?;
    }

    // A stream's file must not be replaced under it. Statistics can be added to it among other
    // lines, but those would spoil a world or a picture.
    for (name, handle) in
        [("standard output", Handle::stdout()), ("standard error", Handle::stderr())]
    {
        let stream = (name, FileKey::of_opened(handle));
        if !output_path.is_some_and(is_standard_stream) {
            refuse_same(&output, &stream)?;
        }
        if !stats_path.is_some_and(|path| is_standard_stream(path) || is_open_stream(path)) {
            refuse_same(&stats, &stream)?;
        }
    }
    Ok(())
}

fn refuse_same(
    (first, first_key): &(&str, Option<FileKey>),
    (second, second_key): &(&str, Option<FileKey>),
) -> Result<(), Failure> {
    refuse_if(
        first_key.is_some() && first_key == second_key,
        format_args!("{first} and {second} name the same file"),
    )
}
