//! Pipes and file names that only Unix has.

use std::io;
use std::process::Stdio;

use crate::{Folder, Outcome};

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
