//! Replaces a file whole or not at all.

use std::fs::{self, File, Metadata};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::FileError;

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

/// Lets `fill` write a temporary file beside `path`, which then takes its place.
///
/// A symbolic link is followed, and the old file's permissions are kept. A device or pipe cannot
/// be replaced, so it is written to directly.
pub fn write_atomically<T, E: From<FileError>>(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> Result<T, E>,
) -> Result<T, E> {
    let explain = |error| FileError::saving(path, error);
    let destination = Destination::prepare(path).map_err(explain)?;
    let mut writer = BufWriter::new(destination.file());
    let value = fill(&mut writer)?;
    writer.flush().map_err(explain)?;
    drop(writer);
    destination.commit().map_err(explain)?;
    Ok(value)
}

enum Destination {
    Device(File),
    Replacement(NamedTempFile, PathBuf),
}

impl Destination {
    fn prepare(path: &Path) -> io::Result<Self> {
        let old = match fs::metadata(path) {
            Ok(old) => Some(old),
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        if let Some(old) = &old {
            if old.is_dir() {
                return Err(io::Error::new(ErrorKind::IsADirectory, "this is a folder"));
            }
            // A rename needs no permission on the file that it replaces, so ask for that here.
            if old.permissions().readonly() {
                let message = "the file is read-only";
                return Err(io::Error::new(ErrorKind::PermissionDenied, message));
            }
            let file = File::options().write(true).open(path)?;
            if !old.is_file() {
                return Ok(Self::Device(file));
            }
        }
        let target = follow_links(path);
        // Root could write there all the same. On Windows the flag means nothing for a folder.
        let folder = fs::metadata(folder_of(&target)).map_err(blame_folder)?;
        if cfg!(unix) && folder.permissions().readonly() {
            return Err(blame_folder(ErrorKind::PermissionDenied.into()));
        }
        let temporary = tempfile::Builder::new()
            .prefix(".lichen-")
            .suffix(".tmp")
            .make_in(folder_of(&target), |name| File::create_new(name))
            .map_err(blame_folder)?;
        if let Some(old) = &old {
            copy_access(old, temporary.as_file())?;
        }
        Ok(Self::Replacement(temporary, target))
    }

    fn file(&self) -> &File {
        match self {
            Self::Device(file) => file,
            Self::Replacement(temporary, _) => temporary.as_file(),
        }
    }

    fn commit(self) -> io::Result<()> {
        if let Self::Replacement(temporary, target) = self {
            temporary.as_file().sync_all()?;
            temporary.persist(target)?;
        }
        Ok(())
    }
}

/// Unlike `canonicalize`, this follows a link to a file that does not exist yet.
fn follow_links(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        match fs::read_link(&path) {
            Ok(target) => path = folder_of(&path).join(target),
            Err(_) => break,
        }
    }
    path
}

fn folder_of(path: &Path) -> &Path {
    let parent = path.parent().filter(|p| !p.as_os_str().is_empty());
    parent.unwrap_or(Path::new("."))
}

fn blame_folder(error: io::Error) -> io::Error {
    let message = match error.kind() {
        ErrorKind::NotFound => "the folder does not exist",
        ErrorKind::PermissionDenied => "permission denied: the folder is read-only",
        _ => return error,
    };
    io::Error::new(error.kind(), message)
}

fn copy_access(old: &Metadata, new: &File) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only root may give a file away, and that is no reason for anyone else's save to fail.
        let _ = fchown(new, Some(old.uid()), Some(old.gid()))
            .or_else(|_| fchown(new, None, Some(old.gid())));
    }
    // Some disks have no permissions to set, and give every file the same ones.
    if new.metadata()?.permissions() != old.permissions() {
        new.set_permissions(old.permissions())?;
    }
    Ok(())
}
