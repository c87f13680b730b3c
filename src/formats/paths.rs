//! Where a path leads, however it is spelled.

use std::fs;
use std::iter::successors;
use std::path::{Path, PathBuf};

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

/// The path, and then the target of each link in turn.
fn link_chain(path: &Path) -> impl Iterator<Item = PathBuf> {
    let next = |path: &PathBuf| Some(folder_of(path).join(fs::read_link(path).ok()?));
    successors(Some(path.to_owned()), next).take(MAX_LINKS + 1)
}

/// Unlike `canonicalize`, this follows a link to a file that does not exist yet.
pub fn follow_links(path: &Path) -> PathBuf {
    link_chain(path).last().unwrap_or_default()
}

pub fn folder_of(path: &Path) -> &Path {
    let parent = path.parent().filter(|p| !p.as_os_str().is_empty());
    parent.unwrap_or(Path::new("."))
}

/// Where the user keeps rule files. It need not exist.
pub fn user_rules_folder() -> Option<PathBuf> {
    Some(directories::ProjectDirs::from("", "", "lichen")?.data_dir().join("rules"))
}

/// The one name of a file that need not exist, if its folder does.
pub fn true_name(path: &Path) -> Option<PathBuf> {
    let target = follow_links(path);
    Some(folder_of(&target).canonicalize().ok()?.join(target.file_name()?))
}

/// Whether a path, such as `/dev/stdout` or `/dev/fd/3`, stands for a stream that is already open.
pub fn is_open_stream(path: &Path) -> bool {
    let lists_streams = |folder: PathBuf| {
        folder == Path::new("/dev/fd") || folder.starts_with("/proc") && folder.ends_with("fd")
    };
    link_chain(path).any(|step| folder_of(&step).canonicalize().is_ok_and(lists_streams))
}

/// The path by which `open` finds one entry of a zip: `file.zip!name`.
pub fn zip_entry(zip: &Path, name: &str) -> PathBuf {
    let mut path = zip.as_os_str().to_owned();
    path.push("!");
    path.push(name);
    path.into()
}

/// The zip and the entry that a path names, unless there is a file of that very name.
pub fn split_zip_entry(path: &Path) -> Option<(PathBuf, String)> {
    if path.symlink_metadata().is_ok() {
        return None;
    }
    // Any folder, the zip and the entry may each have a `!` of their own.
    let whole = path.to_string_lossy();
    path.ancestors().find_map(|ancestor| {
        let last = ancestor.file_name()?.to_str()?;
        let start = ancestor.to_string_lossy().rfind(last)?;
        last.rmatch_indices('!').find_map(|(at, _)| {
            let zip = ancestor.with_file_name(&last[..at]);
            let name = whole.get(start + at + 1..)?;
            zip.is_file().then(|| (zip, name.to_owned()))
        })
    })
}
