//! Finding the pattern files in a folder.

use std::collections::HashSet;
use std::fs::{self, DirEntry};
use std::io;
use std::path::{Path, PathBuf};

use super::format::{ZIP_EXTENSIONS, has_extension, has_pattern_extension};
use super::paths::zip_entry;
use super::zip;
use crate::progress::Progress;
use crate::text::printable;

const MOST_FILES: usize = 100_000;
/// The folders of a zip that lie deeper than this count as part of an entry's name.
const DEEPEST_IN_ZIP: usize = 16;

pub struct PatternFile {
    /// The folders and the zip that lead to it, and then its own name. Each is safe to show.
    pub route: Vec<String>,
    pub path: PathBuf,
}

pub struct Listing {
    /// As a file manager orders them: folders first, and `p9` before `p10`.
    pub files: Vec<PatternFile>,
    /// False if there were too many to list.
    pub is_whole: bool,
}

/// The pattern files in a folder, and in the folders and zips below it. They are told by their
/// names, so thousands are quick.
pub fn pattern_files(folder: &Path, progress: &Progress) -> io::Result<Listing> {
    let (mut files, mut open) = (Vec::new(), vec![(fs::read_dir(folder)?, Vec::new())]);
    let mut links = Links { root: folder.canonicalize()?, followed: HashSet::new() };
    while let Some((entries, route)) = open.last_mut()
        && files.len() <= MOST_FILES
        && progress.check().is_ok()
    {
        let Some(entry) = entries.find_map(Result::ok) else {
            open.pop();
            continue;
        };
        let (path, name) = (entry.path(), printable(&entry.file_name().to_string_lossy()));
        if name.starts_with('.') {
            continue;
        }
        let route = [&route[..], &[name]].concat();
        match fs::metadata(&path) {
            Ok(found) if found.is_dir() => {
                if links.may_enter(&entry) {
                    open.extend(fs::read_dir(path).ok().map(|entries| (entries, route)));
                }
            }
            // Reading a pipe or a device might never end.
            Ok(found) if !found.is_file() => {}
            _ => files.extend(patterns_in(PatternFile { route, path })),
        }
    }
    let is_whole = files.len() <= MOST_FILES;
    files.truncate(MOST_FILES);
    files.sort_by_cached_key(|PatternFile { route, .. }| {
        let key =
            |(at, name): (usize, &String)| (at + 1 == route.len(), natural(name), name.clone());
        route.iter().enumerate().map(key).collect::<Vec<_>>()
    });
    Ok(Listing { files, is_whole })
}

/// Links to folders, which could lead round in a circle.
struct Links {
    root: PathBuf,
    followed: HashSet<PathBuf>,
}

impl Links {
    /// A link is followed once, and only if it leads to something that is not listed anyway.
    fn may_enter(&mut self, folder: &DirEntry) -> bool {
        folder.file_type().is_ok_and(|kind| kind.is_dir())
            || folder.path().canonicalize().is_ok_and(|target| {
                let is_apart = !target.starts_with(&self.root) && !self.root.starts_with(&target);
                is_apart && self.followed.insert(target)
            })
    }
}

fn patterns_in(file: PatternFile) -> Vec<PatternFile> {
    if !ZIP_EXTENSIONS.iter().any(|zip| has_extension(&file.path, zip)) {
        return Vec::from_iter(has_pattern_extension(&file.path).then_some(file));
    }
    let names = zip::pattern_names(&file.path).unwrap_or_default();
    if names.is_empty() {
        // Opening it will find a pattern by its content, or say what is wrong.
        return vec![file];
    }
    let entry = |name: &String| {
        let steps = name.splitn(DEEPEST_IN_ZIP, '/').filter(|step| !step.is_empty());
        let route = file.route.iter().cloned().chain(steps.map(str::to_owned)).collect();
        PatternFile { route, path: zip_entry(&file.path, name) }
    };
    names.iter().map(entry).collect()
}

/// A name in lower case, with each number's length before it, so that numbers sort by value.
fn natural(name: &str) -> Vec<u8> {
    let mut key = Vec::new();
    for run in
        name.to_lowercase().as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit())
    {
        let zeros = run.iter().take_while(|&&byte| byte == b'0').count();
        if run[0].is_ascii_digit() {
            key.extend([b'0', (run.len() - zeros) as u8]);
        }
        key.extend(&run[zeros..]);
    }
    key
}
