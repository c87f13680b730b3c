//! Two names for one file.

use std::fs;
use std::os::unix::fs::symlink;
use std::process::Command;

use crate::{Folder, GLIDER, Outcome};

/// `lichen run --force`, with the shell's redirections.
fn in_shell(folder: &Folder, arguments: &str) -> Outcome {
    let script = format!("\"$0\" run --force {arguments}");
    let mut shell = Command::new("sh");
    shell.current_dir(folder.path("")).args(["-c", &script, env!("CARGO_BIN_EXE_lichen")]);
    shell.output().unwrap().into()
}

#[test]
fn an_output_is_not_written_over_an_input_or_another_output() {
    let folder = Folder::new();
    fs::create_dir(folder.path("d")).unwrap();
    fs::hard_link(folder.path("glider.rle"), folder.path("hard.csv")).unwrap();
    for (link, target) in [("soft.csv", "glider.rle"), ("early.csv", "s.rle"), ("here", ".")] {
        symlink(target, folder.path(link)).unwrap();
    }
    for arguments in [
        "glider.rle --stats glider.rle",
        "glider.rle --stats soft.csv",
        "glider.rle --stats hard.csv",
        "--place glider.rle@0,0 --stats d/../glider.rle",
        "- --stats glider.rle < glider.rle",
        "glider.rle --stats /dev/fd/3 3>> glider.rle",
        "-o s.rle --stats d/../s.rle",
        "-o s.rle --stats here/s.rle",
        "-o s.rle --stats early.csv",
        "-o glider.rle --stats hard.csv",
        "-o glider.rle --json >> glider.rle",
        "-o - --stats glider.rle >> glider.rle",
        "--stats glider.rle >> glider.rle",
    ] {
        println!("{arguments}");
        in_shell(&folder, arguments).ends(2, "name the same file");
        assert_eq!(folder.read("glider.rle"), GLIDER);
    }
    assert!(!folder.path("s.rle").exists());

    in_shell(&folder, "glider.rle -n 4 -o glider.rle").ends(0, "Saved");
    assert_eq!(folder.summary("glider.rle")["generation"], 4);
}

#[test]
fn an_open_stream_is_added_to_and_not_replaced() {
    const CSV: &str = "generation,population,births,deaths\n0,5,0,0\n";
    const SUMMARY: &str = "generation 0, population 5\n";
    let folder = Folder::new();
    let log_after = |arguments: &str| {
        folder.write("log", "old\n");
        in_shell(&folder, arguments).ends(0, "");
        folder.read("log")
    };
    assert_eq!(log_after("--stats /dev/stdout >> log"), format!("old\n{CSV}{SUMMARY}"));
    assert_eq!(log_after("--stats /dev/stdout > log"), format!("{CSV}{SUMMARY}"));
    assert_eq!(log_after("--stats /dev/fd/3 3>> log"), format!("old\n{CSV}"));
    let log = log_after("--stats /dev/stderr 2>> log");
    assert!(log.starts_with("old\nworld") && log.ends_with(CSV), "{log}");
}
