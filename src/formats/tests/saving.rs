//! Saving to real paths, where the old file must outlive any failure.

use std::fs::{self, Permissions};
use std::io;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};

use tempfile::{TempDir, tempdir};

use super::opened;
use crate::formats::{Document, FileError, Format, write_atomically};

fn block() -> Document {
    opened("2o$2o!").document
}

fn old_file(mode: u32) -> (TempDir, PathBuf) {
    let folder = tempdir().unwrap();
    let path = folder.path().join("old.rle");
    fs::write(&path, "old").unwrap();
    fs::set_permissions(&path, Permissions::from_mode(mode)).unwrap();
    (folder, path)
}

fn assert_untouched(path: &Path) {
    assert_eq!(fs::read(path).unwrap(), b"old");
    assert_eq!(fs::read_dir(path.parent().unwrap()).unwrap().count(), 1);
}

fn mode(path: &Path) -> u32 {
    fs::metadata(path).unwrap().permissions().mode() & 0o777
}

#[test]
fn every_format_is_saved_plain_and_gzipped() {
    let folder = tempdir().unwrap();
    for format in Format::WRITABLE {
        for suffix in ["", ".gz"] {
            let path = folder.path().join(format!("été 1.{}{suffix}", format.extensions()[0]));
            block().save(&path).unwrap();
            assert_eq!(fs::read(&path).unwrap().starts_with(b"\x1f\x8b"), suffix == ".gz");
            let opened = Document::open(&path).unwrap();
            assert_eq!((opened.format, opened.document.world.population()), (format, 4));
        }
    }
}

#[test]
fn the_old_file_is_whole_during_a_save_and_after_a_failed_one() {
    let (_folder, path) = old_file(0o644);
    let result: Result<(), FileError> = write_atomically(&path, |file| {
        file.write_all(&vec![b'o'; 100_000]).unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"old");
        Err(FileError::saving(&path, io::ErrorKind::StorageFull.into()))
    });
    assert_eq!(result.unwrap_err().io_kind(), Some(io::ErrorKind::StorageFull));
    assert_untouched(&path);
}

#[test]
fn permissions_are_kept_and_a_new_file_gets_the_usual_ones() {
    for kept in [0o600, 0o664, 0o755] {
        let (folder, path) = old_file(kept);
        block().save(&path).unwrap();
        assert_eq!(mode(&path), kept);

        let (usual, new) = (folder.path().join("usual"), folder.path().join("new.rle"));
        fs::write(&usual, "").unwrap();
        block().save(&new).unwrap();
        assert_eq!(mode(&new), mode(&usual));
    }
}

#[test]
fn a_read_only_file_is_left_alone() {
    let (_folder, path) = old_file(0o444);
    assert!(
        block().save(&path).unwrap_err().to_string().contains("old.rle: the file is read-only")
    );
    assert_untouched(&path);
}

#[test]
fn a_read_only_folder_is_left_alone() {
    let (folder, path) = old_file(0o644);
    fs::set_permissions(&folder, Permissions::from_mode(0o555)).unwrap();
    assert!(block().save(&path).unwrap_err().to_string().contains("the folder is read-only"));
    assert_untouched(&path);
    fs::set_permissions(&folder, Permissions::from_mode(0o755)).unwrap();
}

#[test]
fn a_folder_or_a_missing_one_is_named_as_the_cause() {
    let folder = tempdir().unwrap();
    fs::create_dir(folder.path().join("a.rle")).unwrap();
    for (name, cause) in [("a.rle", "is a folder"), ("", "is a folder"), ("b/a.rle", "not exist")] {
        let message = block().save(folder.path().join(name)).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_symbolic_link_stays_and_its_target_is_saved() {
    let (folder, old) = old_file(0o640);
    let links = folder.path().join("links");
    fs::create_dir(&links).unwrap();
    for (link, target) in [("a.rle", "../old.rle"), ("b.rle", "a.rle"), ("c.rle", "../new.rle")] {
        symlink(target, links.join(link)).unwrap();
        block().save(links.join(link)).unwrap();
        assert!(links.join(link).is_symlink());
        assert_eq!(Document::open(links.join(target)).unwrap().document, block());
    }
    assert_eq!(mode(&old), 0o640);

    symlink("loop.rle", links.join("loop.rle")).unwrap();
    let message = block().save(links.join("loop.rle")).unwrap_err().to_string();
    assert!(message.contains("symbolic links"), "{message}");
}

#[test]
fn a_closed_pipe_is_recognised() {
    let (reader, writer) = io::pipe().unwrap();
    drop(reader);
    assert!(block().write(Format::Rle, writer).unwrap_err().is_broken_pipe());
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_named_as_the_cause() {
    let folder = tempdir().unwrap();
    for name in ["full.rle", "full.rle.gz"] {
        symlink("/dev/full", folder.path().join(name)).unwrap();
        let message = block().save(folder.path().join(name)).unwrap_err().to_string();
        assert!(message.contains(name) && message.contains("No space left"), "{message}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_name_need_not_be_utf8() {
    let folder = tempdir().unwrap();
    let name = <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(b"caf\xe9\x1b.rle");
    let path = folder.path().join(name);
    assert!(Document::open(&path).unwrap_err().to_string().contains("caf\u{fffd}\\u{1b}.rle"));
    block().save(&path).unwrap();
    assert_eq!(Document::open(&path).unwrap().document, block());
}
