mod bgolly;
mod budget;
mod datafile;
mod faults;
mod folders;
mod habits;
mod limits;
mod macrocell;
mod native;
mod older;
mod pasted;
mod properties;
mod reading;
mod rule_files;
#[cfg(unix)]
mod saving;
mod states;
mod surfaces;
mod tables;
mod vast;
mod writing;
mod zip;

use std::path::{Path, PathBuf};

use super::{Document, Format, Opened, ReadOptions};
use crate::world::World;

fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn try_open(bytes: impl AsRef<[u8]>, options: &ReadOptions) -> Result<Opened, String> {
    super::read(bytes.as_ref(), "test", options).map_err(|error| error.to_string())
}

#[track_caller]
fn opened(bytes: impl AsRef<[u8]>) -> Opened {
    match try_open(&bytes, &ReadOptions::default()) {
        Ok(opened) => opened,
        Err(message) => panic!("{message} in {:?}", String::from_utf8_lossy(bytes.as_ref())),
    }
}

#[track_caller]
fn world(bytes: impl AsRef<[u8]>) -> World {
    opened(bytes).document.world
}

#[track_caller]
fn assert_refused(bytes: impl AsRef<[u8]>, words: &[&str]) {
    let bytes = bytes.as_ref();
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(200)]);
    let Err(message) = try_open(bytes, &ReadOptions::default()) else {
        panic!("{start:?} opened");
    };
    assert!(words.iter().all(|word| message.contains(word)), "{start:?} gave: {message}");
}

/// The file, and the notices.
fn encoded(document: &Document, format: Format) -> (Vec<u8>, Vec<String>) {
    let mut bytes = Vec::new();
    let notices = document.write(format, &mut bytes).unwrap();
    (bytes, notices)
}

fn text_of(document: &Document, format: Format) -> String {
    String::from_utf8(encoded(document, format).0).unwrap()
}
