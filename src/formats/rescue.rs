//! Keeps a world whose save has failed.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::document::Document;
use super::error::FileError;
use super::store::save;
use crate::progress::Progress;

/// So that the new name is never too long for the disk.
const LONGEST_STEM: usize = 48;

/// Saves a new `.lichen` file, named after `path` and the generation, and returns where it is. No
/// file is replaced.
///
/// It goes beside `path`. The fault may lie with that folder or its disk, so the working folder
/// and then the temporary one are the next choices.
pub fn save_beside(
    document: &Document,
    path: &Path,
    progress: &Progress,
) -> Result<PathBuf, FileError> {
    let stem = path.file_prefix().unwrap_or("world".as_ref()).to_string_lossy();
    let stem: String = stem.chars().take(LONGEST_STEM).collect();
    let name = format!("{stem}-generation-{}", document.world.generation());
    let save_in = |folder: &Path| {
        let path = claim(folder, &name).map_err(|error| FileError::saving(folder, error))?;
        save(document, &path, progress).inspect_err(|_| drop(fs::remove_file(&path)))?;
        Ok::<_, FileError>(path)
    };

    let mut result = save_in(path.parent().unwrap_or(Path::new("")));
    for folder in [PathBuf::new(), std::env::temp_dir()] {
        if result.as_ref().is_err_and(|error| error.io_kind().is_some()) {
            result = save_in(&folder);
        }
    }
    result
}

/// Makes an empty file under the first free name, which no other program can then take.
fn claim(folder: &Path, name: &str) -> io::Result<PathBuf> {
    let (mut path, mut number) = (folder.join(format!("{name}.lichen")), 1_u64);
    loop {
        match File::create_new(&path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
            result => return result.map(|_| path),
        }
        path = folder.join(format!("{name}-{number}.lichen"));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::World;

    #[test]
    fn a_rescue_is_whole_and_replaces_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let mut document = Document::new(World::plane());
        document.world.set_age(-3, 5, 9).unwrap();
        document.world.set_generation(7);
        let taken = folder.path().join("a-generation-7.lichen");
        fs::write(&taken, "mine").unwrap();

        let output = folder.path().join("a.cells.gz");
        let path = save_beside(&document, &output, &Progress::default()).unwrap();
        assert_eq!(path, folder.path().join("a-generation-7-2.lichen"));
        assert_eq!(Document::open(path).unwrap().document, document);
        assert_eq!(fs::read_to_string(taken).unwrap(), "mine");

        let cancelled = Progress::default();
        cancelled.cancel();
        assert!(save_beside(&document, &output, &cancelled).unwrap_err().is_cancelled());
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
    }
}
