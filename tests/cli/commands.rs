//! `patterns`, `identify` and `completions`.

use serde_json::json;

use crate::Folder;

#[test]
fn patterns_are_listed_as_text_and_json() {
    let folder = Folder::new();
    let (text, list) = (folder.lichen("patterns").stdout, folder.lichen("patterns --json").json());
    let list = list.as_array().unwrap();
    assert!(list.len() >= 80);
    for pattern in list {
        assert!(text.contains(&format!("\n  {} ", pattern["name"].as_str().unwrap())));
    }
    let gun = list.iter().find(|pattern| pattern["name"] == "gosper").unwrap();
    let facts = ["group", "rule", "width", "height", "population"].map(|key| &gun[key]);
    assert_eq!(json!(facts), json!(["Generators", "B3/S23", 36, 9, 36]));
}

#[test]
fn patterns_are_searched_and_a_part_says_where_its_glider_goes() {
    let folder = Folder::new();
    assert!(folder.lichen("patterns eater").stdout.starts_with("  eater "));
    assert_eq!(folder.lichen("patterns no unicorn --json").json(), json!([]));
    let snark = &folder.lichen("patterns snark --json").json()[0];
    assert_eq!(snark["discoverer"], "Mike Playle, 2013");
    assert_eq!(snark["circuit"]["input"], json!({ "rle": "bo$2bo$3o!", "x": -2, "y": -5 }));
}

#[test]
fn identify_gives_every_field_with_null_where_it_does_not_apply() {
    let folder = Folder::new();
    let expected = json!({
        "kind": "spaceship", "period": 4, "dx": 1, "dy": 1, "settles_at": null,
        "apgcode": "xq4_153", "census": [{ "apgcode": "xq4_153", "name": "glider", "count": 1 }],
    });
    assert_eq!(folder.lichen("identify glider.rle --json").ends(0, "").json(), expected);
    let expected = json!({
        "kind": "dies", "period": null, "dx": null, "dy": null, "settles_at": 130,
        "apgcode": null, "census": null,
    });
    assert_eq!(folder.lichen("identify --edges plane --place diehard@0,0 --json").json(), expected);
}

#[test]
fn identify_prints_a_census_and_heeds_its_limit() {
    let (folder, command) = (Folder::new(), "identify --edges plane --place r-pentomino@0,0");
    let text = folder.lichen(command).ends(0, "").stdout;
    assert!(text.contains("1103") && text.contains("8  block"), "{text}");
    let early = folder.lichen(&format!("{command} --max 500 --json")).ends(0, "");
    assert_eq!(early.json()["kind"], "unknown");
}

#[test]
fn completions_know_the_options() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = Folder::new().lichen(&format!("completions {shell}")).ends(0, "").stdout;
        assert!(script.contains("max-memory") && script.contains("identify"), "{shell}");
    }
}
