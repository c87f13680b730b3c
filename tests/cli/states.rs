//! Rules of many states, and of long range.

use serde_json::json;

use crate::Folder;

/// A glider, with a trail well to its left and a mark below.
const MARKED: &str = "x = 9, y = 5, rule = LifeHistory\n7.A$B7.C$6.3A2$7.D!\n";
const BOSCO: &str = "R5,C0,M1,S34..58,B34..45,NM";

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("marked.rle", MARKED);
    folder.write("brain.rle", "x = 2, y = 2, rule = /2/3\n2A$2B!\n");
    folder
}

#[test]
fn json_counts_each_state_when_there_are_more_than_two() {
    let folder = folder();
    let marked = folder.summary("marked.rle");
    assert_eq!((&marked["rule"], &marked["population"]), (&json!("LifeHistory"), &json!(5)));
    assert_eq!(marked["states"], json!([4, 1, 1, 1, 0, 0]));
    assert_eq!(marked["bounds"], json!({"x": 6, "y": 0, "width": 3, "height": 3}));
    let brain = folder.summary("brain.rle -n 9");
    assert_eq!((&brain["states"], &brain["bounds"]["y"]), (&json!([2, 2]), &json!(-9)));
    assert_eq!(folder.summary("glider.rle").get("states"), None);
}

#[test]
fn a_history_file_gives_the_figures_of_its_live_cells() {
    let folder = folder();
    folder.write("plain.rle", "x = 9, y = 3\n7bo$8bo$6b3o!\n");
    for command in [
        "run {} -n 9 --stats -",
        "run {} -n 9 --rule B36/S23 --json",
        "run {} -n 9 --edges bounded --stats -",
        "run {} --edges bounded --rule Life -o -",
        "run --place {}@3,4 -o -",
        "identify {} --json",
    ] {
        let output = |file| folder.lichen(&command.replace("{}", file)).ends(0, "").stdout;
        assert_eq!(output("marked.rle"), output("plain.rle"), "{command}");
    }
}

#[test]
fn marks_move_with_their_pattern_and_any_that_are_cut_off_are_told() {
    let folder = folder();
    let [marked, plain] =
        ["marked", "glider"].map(|name| folder.summary(&format!("{name}.rle --edges torus")));
    assert_eq!(
        (&marked["bounds"], &marked["states"]),
        (&plain["bounds"], &json!([4, 1, 1, 1, 0, 0]))
    );
    folder.lichen("run marked.rle --edges bounded -r 3").ends(0, "1 of the marks and trails");
    let placed = folder.summary("--rule LifeHistory --place marked.rle@1,1");
    assert_eq!(placed["states"], marked["states"]);
}

#[test]
fn another_rule_keeps_the_states_that_it_has() {
    let folder = folder();
    assert_eq!(folder.summary("brain.rle --rule 345/2/4")["states"], json!([2, 2, 0]));
    assert_eq!(folder.summary("brain.rle --rule Life")["population"], 4);
    folder.write("foreign.rle", "x = 3, y = 1, rule = Nonesuch\nABE!\n");
    assert_eq!(folder.summary("foreign.rle --rule /2/3")["states"], json!([2, 1]));
}

#[test]
fn a_run_goes_on_the_same_from_each_format_that_holds_states() {
    let folder = folder();
    let start = "-w random --seed 3 --density 0.3 --rule 345/2/4";
    let whole = folder.summary(&format!("{start} -n 30"));
    for name in ["a.rle", "a.mc", "a.mc.gz", "a.lichen"] {
        folder.lichen(&format!("run {start} -n 20 -o {name}")).ends(0, "states  4");
        let resumed = folder.summary(&format!("{name} -n 10"));
        for field in ["rule", "rows", "cols", "generation", "states", "bounds"] {
            assert_eq!(resumed[field], whole[field], "{name}");
        }
        assert_eq!(resumed["oldest"] == whole["oldest"], name == "a.lichen");
    }
}

#[test]
fn a_format_of_two_states_is_refused_before_the_run_unless_the_rest_are_marks() {
    let folder = folder();
    for name in ["a.ca", "a.cells", "a.lif"] {
        folder
            .lichen(&format!("run brain.rle -n 1000000000000 -o {name}"))
            .ends(1, ".rle, .mc and .lichen");
        assert!(!folder.path(name).exists());
        folder.lichen(&format!("run marked.rle -o {name}")).ends(0, "marks and trails");
        let again = folder.summary(name);
        assert_eq!((&again["rule"], &again["population"]), (&json!("B3/S23"), &json!(5)));
    }
}

#[test]
fn larger_than_life_gets_sides_that_suit_its_range() {
    let folder = folder();
    for world in ["-r 4 -c 30", "glider.rle --edges torus -r 4 -c 30"] {
        let run = folder.lichen(&format!("run --json --rule {BOSCO} {world}"));
        let summary = run.ends(0, "sides were raised").json();
        assert_eq!((&summary["rows"], &summary["cols"]), (&json!(10), &json!(30)));
    }
    folder.write("bosco.rle", &format!("x = 1, y = 1, rule = {BOSCO}\no!"));
    folder.write("klein.rle", "x = 1, y = 1, rule = Life:K30,30\no!");
    folder.lichen("run bosco.rle --edges klein").ends(2, "Larger than Life");
    assert_eq!(folder.summary("bosco.rle --edges klein --rule Life")["edges"], "klein");
    assert_eq!(folder.summary(&format!("klein.rle --edges torus --rule {BOSCO}"))["rule"], BOSCO);
}

#[test]
fn a_random_world_suits_a_rule_of_any_family() {
    let folder = folder();
    for rule in ["345/2/4", BOSCO, "LifeHistory", "LifeSuper", "LifeInvestigator", "JvN29"] {
        let options = format!("-w random --seed 1 --rule {rule}");
        let summary = folder.summary(&format!("{options} -n 20"));
        assert_eq!(summary["rule"], rule);
        assert!(summary["population"].as_u64().unwrap() > 100, "{summary}");
        folder.lichen(&format!("identify {options} --max 5")).ends(0, rule);
    }
    folder.lichen(&format!("run -w random --density 0.2 --rule {BOSCO}")).ends(0, "density 0.2,");
}
