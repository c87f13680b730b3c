//! Rule files, found from the command line.

use std::fs;

use serde_json::json;

use super::Folder;

/// A lone cell of state 1 becomes one of state 2.
const RULE: &str =
    "@RULE Foo\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n100002\n";
const PATTERN: &str = "x = 1, y = 1, rule = Foo\nA!\n";

fn with_rule_in(name: &str) -> Folder {
    let folder = Folder::new();
    fs::create_dir(folder.path(name)).unwrap();
    folder.write(&format!("{name}/Foo.rule"), RULE);
    folder.write("foo.rle", PATTERN);
    folder
}

#[test]
fn every_command_looks_in_the_folders_that_it_is_given() {
    let folder = with_rule_in("mine");
    folder.lichen("run foo.rle").ends(1, "Foo.rule is not in the pattern").ends(1, "(see --rules)");
    folder.lichen("run --rule Foo").ends(2, "Foo.rule is not in");
    folder.lichen("run foo.rle --rules absent").ends(2, "there is no such folder");
    for world in ["foo.rle", "--rule Foo --place foo.rle@0,0"] {
        let summary = folder.summary(&format!("{world} -n 1 --rules . --rules mine"));
        assert_eq!((&summary["rule"], &summary["states"]), (&json!("Foo"), &json!([0, 1])));
    }
    folder.lichen("identify foo.rle --rules mine").ends(0, "Foo");
    folder.lichen("run foo.rle --rules mine -o out.lichen").ends(0, "");
    folder.lichen("run out.lichen -o out.rle").ends(0, "Foo.rule is needed");
}

#[test]
fn an_option_and_standard_input_look_from_the_current_folder() {
    let folder = with_rule_in("Rules");
    assert_eq!(folder.summary("--rule Foo:T9,9")["rule"], "Foo");
    assert_eq!(folder.lichen_given("run - -n 1 --json", PATTERN).json()["states"], json!([0, 1]));
}
