//! The `lichen` binary, driven as a user or a script drives it.

#[cfg(unix)]
mod aliases;
mod collide;
mod commands;
mod pictures;
mod rescue;
mod rule_files;
mod saving;
#[cfg(unix)]
mod signals;
mod states;
mod surfaces;
#[cfg(unix)]
mod unix;
mod usage;
mod vast;
mod worlds;

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

use serde_json::Value;

const SAMPLE: &str = include_str!("../data/cases/sample.ca");
const GLIDER: &str = "x = 3, y = 3\nbo$2bo$3o!\n";

/// A temporary folder that holds `sample.ca` and `glider.rle`, in which `lichen` is run.
struct Folder(tempfile::TempDir);

struct Outcome {
    code: Option<i32>,
    stdout: String,
    stderr: String,
}

impl From<Output> for Outcome {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            code: output.status.code(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }
}

impl Outcome {
    /// Checks the exit code, and some words on standard error.
    #[track_caller]
    fn ends(self, code: i32, words: &str) -> Self {
        assert_eq!(self.code, Some(code), "{}", self.stderr);
        assert!(self.stderr.contains(words), "no \"{words}\" in:\n{}", self.stderr);
        self
    }

    #[track_caller]
    fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap()
    }
}

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write("sample.ca", SAMPLE);
        folder.write("glider.rle", GLIDER);
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn file_count(&self) -> usize {
        fs::read_dir(&self.0).unwrap().count()
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_lichen"));
        command.current_dir(&self.0).args(arguments.split_whitespace());
        command
    }

    fn lichen(&self, arguments: &str) -> Outcome {
        self.lichen_given(arguments, "")
    }

    fn lichen_given(&self, arguments: &str, stdin: &str) -> Outcome {
        let mut command = assert_cmd::Command::from_std(self.command(arguments));
        command.write_stdin(stdin).output().unwrap().into()
    }

    /// What a successful `lichen run --json` prints.
    #[track_caller]
    fn summary(&self, arguments: &str) -> Value {
        self.lichen(&format!("run --json {arguments}")).ends(0, "").json()
    }
}
