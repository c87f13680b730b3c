//! Replaces a file whole or not at all.

use std::fs::{self, File, Metadata};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::error::FileError;
use super::paths::{folder_of, follow_links, is_open_stream};
use super::pipe::PipeWriter;
use crate::progress::Progress;

/// Lets `fill` write an [`AtomicFile`], which is committed if it succeeds.
pub fn write_atomically<T, E: From<FileError>>(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> Result<T, E>,
) -> Result<T, E> {
    write_cancellably(path, &Progress::default(), fill)
}

/// As [`write_atomically`], and `progress` can end a wait for a pipe's reader.
pub fn write_cancellably<T, E: From<FileError>>(
    path: &Path,
    progress: &Progress,
    fill: impl FnOnce(&mut dyn Write) -> Result<T, E>,
) -> Result<T, E> {
    let explain = |error| FileError::saving(path, error);
    let mut file = AtomicFile::create(path, progress).map_err(explain)?;
    let value = fill(&mut file)?;
    file.commit().map_err(explain)?;
    Ok(value)
}

/// A temporary file that takes the place of a path when committed, and is otherwise removed.
///
/// A symbolic link is followed, and the old file's permissions are kept. A device, a pipe or an
/// open stream such as `/dev/stdout` cannot be replaced, so it is written to directly.
pub struct AtomicFile(BufWriter<Destination>);

impl AtomicFile {
    pub fn create(path: &Path, progress: &Progress) -> io::Result<Self> {
        Ok(Self(BufWriter::new(Destination::prepare(path, progress)?)))
    }

    pub fn commit(mut self) -> io::Result<()> {
        self.flush()?;
        if let Destination::Replacement(temporary, target) = self.0.into_parts().0 {
            temporary.as_file().sync_all()?;
            temporary.persist(target)?;
        }
        Ok(())
    }
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

enum Destination {
    Stream(PipeWriter),
    Replacement(NamedTempFile, PathBuf),
}

impl Destination {
    fn prepare(path: &Path, progress: &Progress) -> io::Result<Self> {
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
            if !is_replaced(path) {
                let (path, old) = (path.to_owned(), old.clone());
                let stream = PipeWriter::open(move || open_stream(&path, &old), progress)?;
                return Ok(Self::Stream(stream));
            }
            File::options().write(true).open(path)?;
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

    fn sink(&mut self) -> &mut dyn Write {
        match self {
            Self::Stream(stream) => stream,
            Self::Replacement(temporary, _) => temporary.as_file_mut(),
        }
    }
}

impl Write for Destination {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.sink().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.sink().flush()
    }
}

/// Whether saving to this path takes the place of a file.
pub fn is_replaced(path: &Path) -> bool {
    path.is_file() && !is_open_stream(path)
}

/// Opens what cannot be replaced, to add to it.
fn open_stream(path: &Path, found: &Metadata) -> io::Result<File> {
    // Opened anew, a standard stream's file would have two positions, and be written over.
    #[cfg(unix)]
    for stream in [&io::stdout() as &dyn std::os::fd::AsFd, &io::stderr()] {
        use std::os::unix::fs::MetadataExt;
        let stream = File::from(stream.as_fd().try_clone_to_owned()?);
        let own = stream.metadata()?;
        if (own.dev(), own.ino()) == (found.dev(), found.ino()) {
            return Ok(stream);
        }
    }
    File::options().write(true).append(found.is_file()).open(path)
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
