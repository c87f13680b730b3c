//! Finding the pattern files in a folder.

use std::io;
use std::path::{Path, PathBuf};

use super::format::{ZIP_EXTENSIONS, has_extension, has_pattern_extension};
use crate::progress::Progress;

const MOST_FILES: usize = 100_000;

/// The pattern files in a folder and those below it. None is opened, so thousands are quick.
pub fn pattern_files(folder: &Path, progress: &Progress) -> io::Result<Vec<PathBuf>> {
    let (mut files, mut listings) = (Vec::new(), vec![std::fs::read_dir(folder)?]);
    while let (Some(listing), true) =
        (listings.last_mut(), files.len() < MOST_FILES && progress.check().is_ok())
    {
        let Some(entry) = listing.find_map(Result::ok) else {
            listings.pop();
            continue;
        };
        let path = entry.path();
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            listings.extend(
                std::fs::read_dir(path)
                    .ok()
                    .filter(|_| !entry.file_name().as_encoded_bytes().starts_with(b".")),
            );
        } else if has_pattern_extension(&path)
            || ZIP_EXTENSIONS.iter().any(|zip| has_extension(&path, zip))
        {
            files.push(path);
        }
    }
    files.sort_by_cached_key(|path| {
        path.file_name().map(|name| name.to_string_lossy().to_lowercase())
    });
    Ok(files)
}
