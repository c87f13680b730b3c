mod tables;

use std::path::{Path, PathBuf};

use super::{Opened, ReadOptions};

fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn try_open(bytes: impl AsRef<[u8]>, options: &ReadOptions) -> Result<Opened, String> {
    super::read(bytes.as_ref(), "test", options).map_err(|error| error.to_string())
}
