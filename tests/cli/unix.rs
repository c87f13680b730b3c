//! Signals, pipes and file names that only Unix has.

use std::io::{self, BufRead, BufReader, Read};
use std::process::{Command, Stdio};

use crate::{Folder, Outcome};

/// Presses Ctrl+C once a line that starts with `cue` appears on standard output or error.
fn interrupt(folder: &Folder, arguments: &str, cue: &str) -> String {
    let (reader, writer) = io::pipe().unwrap();
    let mut child = folder
        .command(arguments)
        .stdout(writer.try_clone().unwrap())
        .stderr(writer)
        .spawn()
        .unwrap();
    let mut reader = BufReader::new(reader);
    assert!(reader.by_ref().lines().any(|line| line.unwrap().starts_with(cue)));
    let kill = format!("kill -INT {}", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    let rest = io::read_to_string(reader).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(1), "{rest}");
    rest
}

fn generation_in(text: &str) -> u64 {
    let (_, rest) = text.split_once("Stopped at generation ").unwrap();
    rest.split_once(": the run was interrupted").unwrap().0.parse().unwrap()
}

#[test]
fn ctrl_c_saves_the_generation_reached() {
    let folder = Folder::new();
    let reached =
        generation_in(&interrupt(&folder, "run -n 1000000000000000 -o out.ca", "threads"));
    assert_eq!(folder.summary("out.ca"), folder.summary(&format!("-n {reached}")));
}

#[test]
fn ctrl_c_keeps_the_frames_of_a_gif() {
    let folder = Folder::new();
    // The statistics fill the pipe, so the run cannot end before the signal.
    let arguments = "run -r 23 -c 23 -n 99999 --scale 1 -o out.gif --stats -";
    let reached = generation_in(&interrupt(&folder, arguments, "10,"));
    assert_eq!(crate::pictures::gif_frames(&folder).len() as u64, reached + 1);
}

fn closed_pipe() -> Stdio {
    io::pipe().unwrap().1.into()
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    let folder = Folder::new();
    let endless = "run -n 1000000000000000 --stats -";
    for arguments in ["patterns", "completions bash", "identify", "run --json", "run -o -", endless]
    {
        let outcome =
            Outcome::from(folder.command(arguments).stdout(closed_pipe()).output().unwrap());
        assert!(!outcome.ends(0, "").stderr.contains("error"), "{arguments}");
    }
    let output = folder.command(&format!("{endless} -o out.ca")).stdout(closed_pipe()).output();
    Outcome::from(output.unwrap()).ends(1, "Saved generation");

    let output = folder.command("run -n 4 -o quiet.ca").stderr(closed_pipe()).output();
    Outcome::from(output.unwrap()).ends(0, "");
    assert_eq!(folder.summary("quiet.ca")["generation"], 4);
}

#[cfg(target_os = "linux")]
#[test]
fn names_need_not_be_utf_8() {
    use std::ffi::OsStr;
    use std::os::unix::ffi::OsStrExt;

    let folder = Folder::new();
    let cases: [(_, &[u8]); 3] = [
        ("run -o", b"caf\xe9 \x1b.rle"),
        ("run", b"caf\xe9 \x1b.rle"),
        ("run --place", b"caf\xe9 \x1b.rle@1,1"),
    ];
    for (arguments, name) in cases {
        let output = folder.command(arguments).arg(OsStr::from_bytes(name)).output().unwrap();
        let outcome = Outcome::from(output).ends(0, "caf");
        assert_eq!(outcome.stdout, "generation 0, population 5\n");
        assert!(!outcome.stderr.contains('\x1b'));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_named() {
    let folder = Folder::new();
    for name in ["full.png", "full.gif", "full.rle"] {
        std::os::unix::fs::symlink("/dev/full", folder.path(name)).unwrap();
        folder.lichen(&format!("run -w random -n 3 -o {name}")).ends(1, "No space left");
    }
    folder.lichen("run -n 3 --stats full.rle").ends(1, "No space left");
}
