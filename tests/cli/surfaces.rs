//! Every family of rule, on every surface.

use serde_json::{Value, json};

use crate::Folder;

fn surface(summary: &Value) -> Value {
    json!([summary["edges"], summary["suffix"], summary["rows"], summary["cols"]])
}

#[test]
fn a_surface_is_given_by_name_or_by_suffix() {
    let folder = Folder::new();
    for (name, suffix, rows, cols) in [
        ("tube", ":T0,30", json!(30), json!(null)),
        ("strip", ":P0,30", json!(30), json!(null)),
        ("shifted-torus", ":T30+1,30", json!(30), json!(30)),
        ("klein", ":K30,30*", json!(30), json!(30)),
        ("cross", ":C30,30", json!(30), json!(30)),
        ("sphere", ":S30", json!(30), json!(30)),
    ] {
        for arguments in [
            format!("--edges {} -r 30 -c 30", name.to_uppercase()),
            format!("--edges {suffix}"),
            format!("--edges {} -r 30", &suffix[1..]),
            format!("--rule Life{suffix} --edges {name}"),
        ] {
            let outcome = folder.lichen(&format!("run --json {arguments}"));
            let summary = outcome.ends(0, &format!("edges   {name} ({suffix})")).json();
            assert_eq!(surface(&summary), json!([name, suffix, rows, cols]), "{arguments}");
        }
        assert!(folder.lichen("completions bash").stdout.contains(name));
    }
    assert_eq!(folder.summary("--edges sphere -r 9")["cols"], 9);
    assert_eq!(folder.summary("--edges T30,20").get("suffix"), None);
    folder.lichen("run --edges tube -c 9").ends(0, "endless side");
    folder.lichen("run --edges :T9,0").ends(0, "size    unbounded x 9 (rows x columns)");
}

#[test]
fn a_random_world_fills_a_sphere_and_part_of_a_tube() {
    let folder = Folder::new();
    let filled =
        |edges: &str| folder.summary(&format!("-w random --density 1 --place none {edges}"));
    assert_eq!(filled("--edges sphere -c 9")["population"], 81);
    assert_eq!(filled("--edges :T0,7 -c 11")["population"], 77);
    assert_eq!(filled("--edges :P5,0")["population"], 400);
}

#[test]
fn patterns_are_placed_across_a_seam_and_the_default_only_where_it_fits() {
    let folder = Folder::new();
    assert_eq!(folder.summary("--edges tube -r 10")["population"], 0);
    assert_eq!(folder.summary("--edges tube -r 30")["population"], 5);
    let crossed = folder.summary("--edges :K12*,12 --place glider@1,11 -n 96");
    assert_eq!(crossed["population"], 5);
    folder.lichen("run --edges strip -r 9 --place glider@-50,7").ends(0, "3 of its 5 cells");
}

#[test]
fn a_file_keeps_its_surface_when_resized_and_is_centred_in_new_edges() {
    let folder = Folder::new();
    folder.write("klein.rle", "x = 3, y = 3, rule = B3/S23:K10*+1,8\nbo$2bo$3o!");
    folder.write("tube.rle", "#CXRLE Pos=-900,-4\nx = 3, y = 3, rule = B3/S23:T0,8\nbo$2bo$3o!");
    for (arguments, suffix, x, y) in [
        ("klein.rle -c 20", json!(":K20*+1,8"), 4, 3),
        ("klein.rle --edges klein -r 9", json!(":K10*+1,9"), 4, 3),
        ("klein.rle --edges sphere", json!(":S10"), 4, 3),
        ("klein.rle --edges tube", json!(":T0,8"), 4, 3),
        ("tube.rle -r 20", json!(":T0,20"), -900, 0),
        ("tube.rle --edges torus", json!(null), 58, 0),
        ("tube.rle --edges torus -c 9", json!(null), 3, 0),
        ("tube.rle --edges :P9,0", json!(":P9,0"), 3, 0),
        ("glider.rle --edges strip", json!(":P0,80"), 0, 38),
    ] {
        let summary = folder.summary(arguments);
        assert_eq!(summary["suffix"], suffix, "{arguments}");
        assert_eq!(
            summary["bounds"],
            json!({"x": x, "y": y, "width": 3, "height": 3}),
            "{arguments}"
        );
    }
    folder.lichen("run tube.rle -r 2").ends(0, "cut off 3 of the 5 cells");
    folder.lichen("run klein.rle --edges tube -r 5").ends(0, "cut off 3 of the 5 cells");
}

#[test]
fn a_rule_of_any_family_is_printed_as_golly_prints_it() {
    let folder = Folder::new();
    for (given, printed) in [
        ("b2ceikn/s21", "B2-a/S12"),
        ("just-friends", "B2-a/S12"),
        ("34/2h", "B2/S34H"),
        ("fredkins_replicator", "B13/S13V"),
        ("mapAwM/P/==", "MAPAwM/Pw"),
        ("rule30", "W30"),
    ] {
        assert_eq!(folder.summary(&format!("--rule {given} -n 1"))["rule"], printed);
    }
    // Rows 0 to 7 of Pascal's triangle have 27 odd numbers.
    folder.write("dot.rle", "x = 1, y = 1, rule = Rule 90\no!");
    assert_eq!(folder.summary("dot.rle -n 7")["population"], 27);
}

#[test]
fn birth_0_keeps_the_true_cells_between_endless_and_finite_worlds() {
    let folder = Folder::new();
    folder.write("tube.rle", "x = 3, y = 3, rule = AntiLife:T0,20\nbo$2bo$3o!");
    folder.write("torus.rle", "x = 3, y = 3, rule = AntiLife:T20,20\nbo$2bo$3o!");
    folder.lichen("run torus.rle --edges plane -o plane.lichen").ends(0, "background");
    for (arguments, population, background) in [
        ("tube.rle -n 8", 5, json!("alive")),
        ("tube.rle --edges torus -c 20", 395, json!(null)),
        ("tube.rle --edges torus -c 20 --rule Life", 395, json!(null)),
        ("plane.lichen --edges klein -r 20 -c 20", 395, json!(null)),
        ("plane.lichen --edges torus", 9595, json!(null)),
        ("torus.rle --edges plane", 5, json!("alive")),
        ("torus.rle --edges plane --rule AntiLife", 5, json!("alive")),
        ("torus.rle --edges plane --rule Life", 395, json!(null)),
        ("glider.rle --rule B017/S1", 5, json!("dead")),
    ] {
        let summary = folder.summary(arguments);
        assert_eq!(summary["population"], population, "{arguments}");
        assert_eq!(summary["background"], background, "{arguments}");
    }
    folder.lichen("run tube.rle --rule Life").ends(0, "live background");
    folder.lichen("run --place tube.rle@0,0").ends(0, "live background");
}

#[test]
fn a_datafile_that_cannot_hold_the_rule_is_refused_before_the_run() {
    let folder = Folder::new();
    for world in ["--rule tlife", "--rule W30 --edges plane", "--rule AntiLife --edges tube"] {
        folder
            .lichen(&format!("run {world} -n 9 -o out.ca --stats out.csv"))
            .ends(1, ".rle and .lichen");
    }
    assert_eq!(folder.file_count(), 2);
}
