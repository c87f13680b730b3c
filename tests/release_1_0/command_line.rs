//! Command lines that 1.0 ran, and what a script could read from them.
//!
//! A transcript is a series of `$ lichen` lines, each followed by its standard output. They run
//! in order, in a folder that holds the files of `typed` and `saved`, and each must succeed. `< a`
//! and `> b` redirect as in a shell, and a line that starts with `#` is a comment. Output that is
//! meant for people was not recorded.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

const RECORDED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/release_1_0");

struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        for source in ["typed", "saved"] {
            for file in fs::read_dir(Path::new(RECORDED).join(source)).unwrap() {
                let file = file.unwrap();
                let bytes = fs::read(file.path()).unwrap();
                fs::write(folder.path().join(file.file_name()), bytes).unwrap();
            }
        }
        Self(folder)
    }

    /// The standard output of a command line, which must succeed.
    fn lichen(&self, line: &str) -> String {
        let mut command = Command::new(env!("CARGO_BIN_EXE_lichen"));
        let mut words = words(line).into_iter();
        while let Some(word) = words.next() {
            let mut path = || self.0.path().join(words.next().unwrap());
            match word {
                "<" => command.stdin(File::open(path()).unwrap()),
                ">" => command.stdout(File::create(path()).unwrap()),
                _ => command.arg(word),
            };
        }
        let output = command.current_dir(&self.0).output().unwrap();
        let errors = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success(), "lichen {line}\n{}\n{errors}", output.status);
        String::from_utf8(output.stdout).unwrap()
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }
}

/// Splits at spaces, except between double quotes.
fn words(line: &str) -> Vec<&str> {
    let parts = line.split('"').zip([false, true].into_iter().cycle());
    let split = |(part, is_quoted)| {
        if is_quoted { vec![part] } else { str::split_whitespace(part).collect() }
    };
    parts.flat_map(split).collect()
}

/// Whether `now` has all that was recorded. An object may have gained fields.
fn holds(now: &Value, recorded: &Value) -> bool {
    match (now, recorded) {
        (Value::Object(now), Value::Object(recorded)) => recorded
            .iter()
            .all(|(field, recorded)| now.get(field).is_some_and(|now| holds(now, recorded))),
        (Value::Array(now), Value::Array(recorded)) => {
            now.len() == recorded.len() && now.iter().zip(recorded).all(|(a, b)| holds(a, b))
        }
        _ => now == recorded,
    }
}

fn json(text: &str) -> Value {
    serde_json::from_str(text).unwrap_or_else(|error| panic!("{error} in {text}"))
}

fn replay(transcript: &str) {
    let folder = Folder::new();
    let entries: Vec<_> = transcript.split("\n$ lichen ").skip(1).collect();
    assert!(!entries.is_empty());
    for entry in entries {
        let mut lines = entry.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
        let line = lines.next().unwrap();
        let (printed, recorded) = (folder.lichen(line), lines.collect::<Vec<_>>());
        let agrees = match recorded[..] {
            [] => true,
            [object] if object.starts_with('{') => holds(&json(&printed), &json(object)),
            _ => printed.lines().eq(recorded.iter().copied()),
        };
        assert!(agrees, "lichen {line}\nnow:\n{printed}1.0:\n{}", recorded.join("\n"));
    }
}

#[test]
fn the_world_options_make_the_same_worlds() {
    replay(include_str!("transcripts/worlds.txt"));
}

#[test]
fn files_are_read_changed_and_saved_as_before() {
    replay(include_str!("transcripts/files.txt"));
}

#[test]
fn identify_gives_the_same_answers() {
    replay(include_str!("transcripts/identify.txt"));
}

#[test]
fn every_rule_keeps_its_name() {
    replay(include_str!("transcripts/rules.txt"));
}

#[test]
fn every_pattern_keeps_its_name() {
    replay(include_str!("transcripts/patterns.txt"));
}

#[test]
fn every_pattern_is_still_listed() {
    let now = json(&Folder::new().lichen("patterns --json"));
    for recorded in json(include_str!("transcripts/patterns.json")).as_array().unwrap() {
        let listed = now.as_array().unwrap().iter().find(|now| holds(now, recorded));
        let listed = listed.unwrap_or_else(|| panic!("not listed: {recorded}"));
        for prose in ["title", "group", "description", "behaviour"] {
            assert!(listed[prose].is_string(), "no {prose} in {listed}");
        }
    }
}

#[test]
fn statistics_go_to_a_file_beside_the_other_outputs() {
    let folder = Folder::new();
    folder.lichen("run --place r-pentomino@9,9 -n 2 --stats a.csv -o a.cells --json");
    let csv = "generation,population,births,deaths\n0,5,0,0\n1,6,2,1\n2,7,3,2\n";
    assert_eq!(String::from_utf8(folder.read("a.csv")).unwrap(), csv);
    assert_eq!(
        lichen::Document::read(&folder.read("a.cells")[..]).unwrap().document.world.population(),
        7
    );
}

#[test]
fn pictures_keep_their_sizes() {
    let folder = Folder::new();
    for (options, width, height) in [
        ("", 960_u16, 640_u16),
        ("-r 10 -c 15 --scale 4 --palette age", 60, 40),
        ("-r 10 -c 15 --scale 4 --palette plain --grid", 61, 41),
        ("--edges plane --place block@-9,9 --scale 3 --palette dark", 12, 12),
    ] {
        folder.lichen(&format!("run -n 4 --force -o a.png {options}"));
        let (png, size) = (folder.read("a.png"), [width, height].map(u32::from));
        assert_eq!(&png[1..4], b"PNG");
        assert_eq!(&png[16..24], size.map(u32::to_be_bytes).concat(), "{options}");

        for motion in ["-d 50 --calm on", "--framedelay 200 --calm off"] {
            folder.lichen(&format!("run -n 4 --force -o a.gif {options} {motion}"));
            let gif = folder.read("a.gif");
            assert_eq!(&gif[..6], b"GIF89a");
            assert_eq!(&gif[6..10], [width, height].map(u16::to_le_bytes).concat(), "{options}");
        }
    }
}

/// Options are read in order, so a last `--help` shows with no display that the others are known.
#[test]
fn the_window_takes_the_same_options() {
    let folder = Folder::new();
    for options in [
        "blinker.ca -d -1 -n 10 -o out.ca --force --quit",
        "--framedelay 600000 --paused --history-memory 64MB",
        "--iterations 10 --output out.gif --scale 4 --palette dark",
        "-w random -r 30 -c 40 --density 0.35 --seed 7 --symmetry mirror",
        "--world empty --rows 30 --cols 40 --edges bounded --rule HighLife --place glider@1,1",
        "--columns 40 --max-memory 500MB --threads 2 --vector portable",
    ] {
        assert!(folder.lichen(&format!("{options} --help")).contains("--paused"), "{options}");
    }
}

#[test]
fn help_version_and_completions_are_given() {
    let folder = Folder::new();
    for (line, word) in [
        ("--version", "lichen "),
        ("-V", "lichen "),
        ("-h", "identify"),
        ("help run", "--stats"),
        ("run --help", "--stats"),
        ("identify --help", "--max"),
        ("patterns --help", "--json"),
        ("completions --help", "bash"),
        ("patterns", "r-pentomino"),
    ] {
        assert!(folder.lichen(line).contains(word), "{line}");
    }
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(folder.lichen(&format!("completions {shell}")).contains("max-memory"), "{shell}");
    }
}
