//! `-o`, `--stats`, and runs that cannot finish.

use crate::{Folder, GLIDER, SAMPLE};

#[test]
fn the_sample_runs_on_with_its_ages() {
    let folder = Folder::new();
    folder.lichen("run sample.ca -n 10 -o out.ca").ends(0, "Saved generation 30 to out.ca");
    let text = folder.read("out.ca");
    let lines: Vec<Vec<_>> = text.lines().map(|line| line.split_whitespace().collect()).collect();
    assert_eq!(lines[3], ["Generation", "30"]);
    assert_eq!(lines[7], ["0", "0", "1", "15", "1", "0"]);
}

#[test]
fn the_extension_picks_the_format_and_losses_are_named() {
    let folder = Folder::new();
    let outcome = folder.lichen("run glider.rle -o out.CELLS").ends(0, "");
    assert_eq!(folder.read("out.CELLS").lines().last(), Some("OOO"));
    assert!(!outcome.stderr.contains("note"));
    folder.lichen("run sample.ca -o out.rle.gz").ends(0, "does not keep ages");
    assert_eq!(folder.summary("out.rle.gz")["generation"], 20);
}

#[test]
fn a_dash_is_standard_input_or_output() {
    let folder = Folder::new();
    let rle = folder.lichen_given("run - -n 4 -o -", GLIDER).ends(0, "standard input").stdout;
    assert!(rle.ends_with("bo$2bo$3o!\n"), "{rle}");
    let summary = folder.lichen_given("run - -n 4 --json", &rle).json();
    assert_eq!((&summary["generation"], &summary["bounds"]["x"]), (&8.into(), &2.into()));
}

#[test]
fn anything_but_yes_leaves_a_file_untouched() {
    for option in ["-o", "--stats"] {
        let folder = Folder::new();
        // The run would never end, so the question must come first.
        let endless = format!("run -n 1000000000000000 {option} sample.ca");
        for answer in ["", "\n", "n\n", "yep\n", "no\nyes\n"] {
            folder.lichen_given(&endless, answer).ends(1, "Replace it?");
            assert_eq!(folder.read("sample.ca"), SAMPLE);
        }
        for (force, answer) in [("", "y\n"), ("", " YES\r\n"), ("--force", "n\n")] {
            folder.write("sample.ca", SAMPLE);
            folder.lichen_given(&format!("run {force} {option} sample.ca"), answer).ends(0, "");
            assert_ne!(folder.read("sample.ca"), SAMPLE);
        }
        assert_eq!(folder.file_count(), 2);
    }
}

#[test]
fn a_world_on_standard_input_is_not_taken_for_an_answer() {
    let folder = Folder::new();
    folder.lichen_given("run - -o sample.ca", &format!("y\n{GLIDER}")).ends(1, "--force");
    assert_eq!(folder.read("sample.ca"), SAMPLE);
    folder.lichen_given("run - -o sample.ca --force", GLIDER).ends(0, "Saved");
}

#[test]
fn a_save_that_cannot_work_is_refused_before_the_run() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("folder.rle")).unwrap();
    let cases = [
        ("-o missing/out.rle", "folder does not exist"),
        ("--stats missing/out.csv", "folder does not exist"),
        ("-o folder.rle", "is a folder"),
        ("-o out.ca -r 5001 -c 5000", "25,000,000"),
        ("-o out.png --scale 1000", "too large"),
        ("-o out.png --scale 30000 --edges plane", "too large"),
        ("-o out.gif", "100,000 frames"),
        ("-o out.gif --edges plane", "100,000 frames"),
    ];
    for (arguments, words) in cases {
        folder.lichen(&format!("run -n 1000000000000000 {arguments}")).ends(1, words);
    }
    folder.lichen("run sample.ca -n 18446744073709551615 -o out.ca").ends(1, "the most");
    assert_eq!(folder.file_count(), 3);
}

#[test]
fn stats_have_a_row_for_each_generation() {
    let folder = Folder::new();
    let expected = "generation,population,births,deaths\n20,4,0,0\n21,3,2,3\n22,3,2,2\n";
    folder.lichen("run sample.ca -n 2 --stats out.csv").ends(0, "");
    assert_eq!(folder.read("out.csv"), expected);
    assert_eq!(folder.lichen("run sample.ca -n 2 --stats - -o out.gif").stdout, expected);

    let summary = folder.summary("-w random --seed 5 --density 0.4 -n 300 --stats soup.csv");
    let last = format!("300,{},", summary["population"]);
    assert!(folder.read("soup.csv").lines().last().unwrap().starts_with(&last));
}

#[test]
fn a_run_that_meets_its_budget_stops_whole_and_is_saved() {
    let world = "--edges plane --rule B1/S012345678 --place block@0,0";
    for stats in ["", "--stats out.csv"] {
        let folder = Folder::new();
        let arguments = format!("run {world} -n 100000 --max-memory 200kB -o out.lichen {stats}");
        let reached = folder.lichen(&format!("{arguments} --json")).ends(1, "memory budget").json();
        assert_ne!(reached["generation"], 0);
        assert_eq!(folder.summary("out.lichen"), reached);
        assert_eq!(folder.summary(&format!("{world} -n {}", reached["generation"])), reached);
        assert_eq!(folder.path("out.csv").exists(), !stats.is_empty());
    }
}

#[test]
fn a_world_past_its_budget_is_refused() {
    let folder = Folder::new();
    folder.lichen("run -w random -r 1000000 -c 1000000").ends(1, "2.00 GiB (see --max-memory)");
    folder.lichen("run -w random -r 500 -c 500 -o big.rle").ends(0, "");
    let growing = "--edges plane --rule B1/S012345678 --place block@0,0";
    for arguments in ["run big.rle", "run --place big.rle@0,0", &format!("run {growing} -n 999")] {
        folder
            .lichen(&format!("{arguments} --max-memory 100KiB"))
            .ends(1, "KiB (see --max-memory)");
    }
    folder.lichen(&format!("identify {growing} --max-memory 100KiB")).ends(1, "(see --max-memory)");
}
