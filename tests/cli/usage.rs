//! Arguments that are refused, and the help.

use crate::Folder;

#[test]
fn invalid_and_contradictory_arguments_are_usage_errors() {
    let cases = [
        ("run -r 0", "--rows"),
        ("run -c 1000001", "--cols"),
        ("run -n -1", "whole number"),
        ("run -w random --density 35", "from 0 to 1"),
        ("run -w random --density NaN", "from 0 to 1"),
        ("run --max-memory 64", "its unit"),
        ("run --threads 0", "--threads"),
        ("run --vector mmx", "portable"),
        ("run --rule B9/S23", "B9/S23"),
        ("run --rule 345/2/257", "256"),
        ("run --rule R2,C0,S6-9,B7-8 --edges klein", "Larger than Life"),
        ("run --rule R2,C0,S6-9,B7-8 --edges tube", "Larger than Life"),
        ("run --rule B2x/S12", "B2 has no letter 'x'"),
        ("run --edges moebius", "klein"),
        ("run --edges K0,5", "side of 0"),
        ("run --edges K9,5 -r 6", "suffix of --edges"),
        ("run --edges K9,5 --rule Life:C9,5", "suffix of --rule"),
        ("run --edges sphere -r 5 -c 6", "square"),
        ("run --rule B3/S23:T30,20 --edges bounded", "suffix"),
        ("run --rule B3/S23:T30,20 -r 30", "suffix"),
        ("run --place glider", "NAME@X,Y"),
        ("run --place glider@1.5,2", "NAME@X,Y"),
        ("run --place glider@2000000000000000000,0", "10^18"),
        ("run --place glidre@1,2", "lichen patterns"),
        ("run --place xs5_33@1,2", "not a valid apgcode"),
        ("run sample.ca -w random", "FILE"),
        ("identify sample.ca --seed 1", "FILE"),
        ("run --seed 1", "--world random"),
        ("run -w empty --density 0.5", "--world random"),
        ("run glider.rle -r 50", "--edges torus"),
        ("run -o out.jpg", ".rle, .ca, .cells, .lif, .mc, .png, .gif"),
        ("run -o out.rle --scale 2", "for pictures"),
        ("run --palette dark", "for pictures"),
        ("run -o out.png -d 50", "GIF"),
        ("run -o out.gif -d -1", "--framedelay"),
        ("run --json -o -", "standard output"),
        ("run --stats - -o -", "standard output"),
        ("run --stats out.txt -o ./out.txt", "same file"),
        ("run --paused", "--paused"),
        ("--json", "--json"),
        ("--quit", "needs -n"),
        ("-o out.ca", "needs -n"),
        ("-n 1 -o -", "lichen run"),
    ];
    let folder = Folder::new();
    for (arguments, words) in cases {
        println!("lichen {arguments}");
        assert_eq!(folder.lichen(arguments).ends(2, words).stdout, "");
    }
    assert_eq!(folder.file_count(), 2);
}

#[test]
fn no_argument_can_drive_the_terminal() {
    const HOSTILE: &str = "\x1b]0;title\x07\u{9b}2J\nforged";
    let starts =
        ["", "run a", "run", "completions", "patterns", "run --rule", "run -n", "run --edges"];
    let more = ["run --place", "run -o", "run --calm", "run --vector", "run -d", "run --threads"];
    let folder = Folder::new();
    for start in starts.into_iter().chain(more) {
        for argument in [HOSTILE, &format!("--{HOSTILE}"), &format!("xs4_{HOSTILE}@0,0")] {
            // As on a terminal, where clap does not strip escape codes.
            let mut command = folder.command(start);
            command.arg(argument).env_remove("NO_COLOR").env("CLICOLOR_FORCE", "1");
            let said = crate::Outcome::from(command.output().unwrap()).stderr;
            let passed = ["\x1b]", "\x07", "\u{9b}", "\nforged"].map(|code| said.contains(code));
            let is_told = said.contains("error")
                || (start == "patterns" && said.contains("No built-in pattern matches"));
            assert!(is_told && passed == [false; 4], "{start}: {said:?}");
        }
    }
}

#[test]
fn a_bad_file_is_a_failure_that_names_the_line() {
    let folder = Folder::new();
    folder.write("bad.ca", &crate::SAMPLE.replace("1 5 1", "1 five 1"));
    folder.lichen("run bad.ca").ends(1, "bad.ca, line 8");
    folder.lichen("run missing.ca").ends(1, "missing.ca");
}

#[test]
fn the_examples_in_the_help_work() {
    for command in ["run", "identify"] {
        let folder = Folder::new();
        for name in ["a.rle", "mystery.rle", "world.ca"] {
            folder.write(name, crate::GLIDER);
        }
        let help = folder.lichen(&format!("{command} --help")).ends(0, "").stdout;
        for example in help.split_once("Examples:\n").unwrap().1.lines() {
            folder.lichen(example.strip_prefix("  lichen ").unwrap()).ends(0, "");
        }
    }
}

#[test]
fn the_manual_names_every_option() {
    let manual = include_str!("../../docs/command-line.md");
    for command in ["", "run", "identify", "patterns"] {
        let help = Folder::new().lichen(&format!("{command} --help")).ends(0, "").stdout;
        let words = help.split(|c: char| !c.is_ascii_lowercase() && c != '-');
        for option in words.filter(|word| word.starts_with("--")) {
            assert!(manual.contains(option), "{option} is not in docs/command-line.md");
        }
    }
}

#[cfg(not(feature = "gui"))]
#[test]
fn a_build_with_no_window_points_to_run() {
    Folder::new().lichen("sample.ca -d -1").ends(1, "lichen run");
}
