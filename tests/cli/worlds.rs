//! The options that make a world.

use serde_json::{Value, json};

use crate::Folder;

fn bounds(x: i64, y: i64, width: u64, height: u64) -> Value {
    json!({ "x": x, "y": y, "width": width, "height": height })
}

fn shape(summary: &Value) -> Value {
    json!([summary["edges"], summary["rows"], summary["cols"]])
}

#[test]
fn the_default_is_a_glider_on_a_torus() {
    let folder = Folder::new();
    let expected = json!({
        "rule": "B3/S23", "edges": "torus", "rows": 80, "cols": 120,
        "generation": 0, "population": 5, "oldest": 1, "bounds": bounds(20, 20, 3, 3),
    });
    assert_eq!(folder.summary(""), expected);
    assert_eq!(folder.lichen("run -n 4").stdout, "generation 4, population 5\n");
    assert_eq!(folder.file_count(), 2);
}

#[test]
fn the_default_glider_is_left_out_when_unwanted_or_too_large() {
    let folder = Folder::new();
    for arguments in
        ["--place none", "-r 22", "--columns 22", "-w random --density 0 --symmetry 180"]
    {
        assert_eq!(folder.summary(arguments)["bounds"], Value::Null, "{arguments}");
    }
    assert_eq!(folder.summary("-r 23 -c 23")["population"], 5);
    assert_eq!(folder.summary("--place block@0,0")["population"], 4);
}

#[test]
fn place_takes_names_apgcodes_and_paths() {
    let folder = Folder::new();
    folder.write("a@b.cells", "OOO\n");
    let summary = folder.summary(
        "--edges plane --place GLIDER@-100,-200 --place xs4_33@1000000000000,7 --place a@b.cells@0,0",
    );
    assert_eq!(shape(&summary), json!(["plane", null, null]));
    assert_eq!(summary["population"], 12);
    assert_eq!(summary["bounds"], bounds(-100, -200, 1_000_000_000_102, 209));
    folder.lichen("run --place missing.rle@0,0").ends(1, "missing.rle");
}

#[test]
fn place_wraps_on_a_torus_and_says_what_a_wall_cuts_off() {
    let folder = Folder::new();
    assert_eq!(folder.summary("--place block@-2,-2")["bounds"], bounds(118, 78, 2, 2));
    assert!(!folder.lichen("run --place block@-1,-1").stderr.contains("note"));
    let clipped = folder.lichen("run --json --edges bounded --place block@-1,-1");
    assert_eq!(clipped.ends(0, "3 of its 4 cells").json()["population"], 1);
    folder.lichen("run --place bomber@0,0").ends(0, "--rule B36/S23");
}

#[test]
fn the_seed_that_is_printed_makes_the_same_world_again() {
    let folder = Folder::new();
    let first = folder.lichen("run -w random -o -").ends(0, "density 0.1");
    let seed = first.stderr.split("seed ").nth(1).unwrap().lines().next().unwrap();
    assert_eq!(folder.lichen(&format!("run -w random --seed {seed} -o -")).stdout, first.stdout);
    assert_ne!(folder.lichen(&format!("run -w random --seed 1{seed} -o -")).stdout, first.stdout);
}

#[test]
fn a_random_plane_fills_rows_by_columns() {
    let summary =
        Folder::new().summary("-w random --density 1 --edges plane -r 7 -c 9 --place none");
    assert_eq!((&summary["population"], &summary["bounds"]), (&json!(63), &bounds(0, 0, 9, 7)));
}

#[test]
fn each_symmetry_has_its_own_turns_and_reflections() {
    type Image = fn(usize, usize) -> (usize, usize);
    let images: [Image; 3] = [|x, y| (19 - x, y), |x, y| (19 - x, 19 - y), |x, y| (19 - y, x)];
    let cases = [
        ("none", [false, false, false]),
        ("mirror", [true, false, false]),
        ("180", [false, true, false]),
        ("90", [false, true, true]),
        ("all", [true, true, true]),
    ];
    for (name, expected) in cases {
        let folder = Folder::new();
        folder.summary(&format!("-w random --seed 1 -r 20 -c 20 --symmetry {name} -o out.ca"));
        let world = lichen::Document::open(folder.path("out.ca")).unwrap().document.world;
        let holds = images.map(|image| {
            let mut places = world.cells().map(|cell| image(cell.x as usize, cell.y as usize));
            places.all(|(x, y)| world.age(x as i64, y as i64) > 0)
        });
        assert_eq!(holds, expected, "{name}");
    }
}

#[test]
fn a_rule_may_be_spelled_or_named_and_may_give_the_edges() {
    let folder = Folder::new();
    for spelling in ["S23/B36", "23/36", "highlife"] {
        assert_eq!(folder.summary(&format!("--rule {spelling}"))["rule"], "B36/S23");
    }
    assert_eq!(shape(&folder.summary("--rule B3/S23:P30,20 -c 30")), json!(["bounded", 20, 30]));
    assert_eq!(shape(&folder.summary("sample.ca --rule B3/S23:T9")), json!(["torus", 9, 9]));
}

#[test]
fn options_override_a_file_and_keep_its_cells() {
    let folder = Folder::new();
    let cases = [
        ("--edges torus", json!(["torus", 10, 6])),
        ("--edges plane", json!(["plane", null, null])),
        ("-c 50 --rule B36/S23", json!(["bounded", 10, 50])),
    ];
    for (arguments, expected) in cases {
        let summary = folder.summary(&format!("sample.ca {arguments}"));
        assert_eq!(shape(&summary), expected);
        let kept = json!([summary["generation"], summary["oldest"], summary["bounds"]]);
        assert_eq!(kept, json!([20, 5, bounds(2, 3, 3, 6)]));
    }
    folder.lichen("run sample.ca -r 5").ends(0, "cut off 1 of the 4 cells");
}

#[test]
fn a_plane_given_edges_gets_a_size_that_holds_it() {
    let folder = Folder::new();
    folder.write("wide.rle", "#CXRLE Pos=-5000,9 Gen=7\nx = 500, y = 1\n500o!");
    let summary = folder.summary("wide.rle --edges bounded");
    assert_eq!(shape(&summary), json!(["bounded", 80, 540]));
    assert_eq!((&summary["bounds"], &summary["generation"]), (&bounds(20, 39, 500, 1), &json!(7)));
    assert_eq!(folder.summary("wide.rle --edges torus --rule B03/S23")["population"], 500);
    assert_eq!(folder.summary("glider.rle --edges torus -r 8 -c 8")["bounds"], bounds(0, 0, 3, 3));
}

#[test]
fn threads_and_vector_level_do_not_change_the_result() {
    let folder = Folder::new();
    let soup = "run -w random --seed 3 --density 0.4 -r 700 -c 700 -n 21 -o -";
    let plain = folder.lichen(&format!("{soup} --threads 1 --vector portable"));
    let plain = plain.ends(0, "vector  portable\nthreads 1");
    assert_eq!(folder.lichen(&format!("{soup} --threads 3")).stdout, plain.stdout);
}

#[test]
fn a_file_cannot_drive_the_terminal() {
    let folder = Folder::new();
    let outcome = folder.lichen_given("run -", "#N a\x1b[2Jb\nx = 1, y = 1\no!").ends(0, "[2Jb");
    assert!(!outcome.stderr.contains('\x1b'));
}

#[test]
fn a_birth_0_file_has_the_same_cells_under_any_rule_and_when_placed() {
    let folder = Folder::new();
    folder.write("b0.rle", "x = 3, y = 3, rule = B0123478/S01234678\nbo$2bo$3o!\n");
    for source in
        ["b0.rle", "b0.rle --rule B0123478/S01234678", "b0.rle --rule B3/S23", "--place b0.rle@0,0"]
    {
        let outcome = folder.lichen(&format!("run {source} --edges torus -r 20 -c 20 -n 0 --json"));
        assert_eq!(outcome.json()["population"], 395, "{source}");
    }
}
