//! Finding rule files, and keeping them in the files that are written.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use super::{assert_refused, encoded, in_project, opened, try_open};
use crate::formats::fuzzing::check_rule_file;
use crate::formats::rule_search::install_rule;
use crate::formats::{self, Document, FileError, Format, ReadOptions, RuleSpec};
use crate::rule::{Icons, Rule};
use crate::world::{Edges, World};

/// Its number of states tells it from any other of the same name.
fn file(name: &str, states: u16) -> String {
    format!(
        "@RULE {name}\n@TABLE\nn_states:{states}\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n"
    )
}

fn pattern(rule: &str) -> String {
    format!("x = 1, y = 1, rule = {rule}\nA!\n")
}

struct Disk(tempfile::TempDir);

impl Disk {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().canonicalize().unwrap().join(name)
    }

    fn write(&self, name: &str, text: &str) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, text).unwrap();
        path
    }

    fn options(&self) -> ReadOptions {
        ReadOptions {
            rule_folders: vec![self.path("one"), self.path("two")],
            ..ReadOptions::default()
        }
    }

    /// Opens a pattern in `a/b` that names this rule.
    fn rule(&self, name: &str) -> Result<Rule, FileError> {
        let path = self.write("a/b/pattern.rle", &pattern(name));
        formats::open(&path, &self.options()).map(|opened| opened.document.world.rule())
    }
}

#[test]
fn each_place_comes_before_the_last() {
    let disk = Disk::new();
    assert_eq!(disk.rule("WireWorld").unwrap().states(), 4);
    for (folder, states) in
        ["two", "one", "Rules", "a/Rules", "a/b/Rules", "a/b"].into_iter().zip(5..)
    {
        disk.write(&format!("{folder}/WireWorld.rule"), &file("WireWorld", states));
        assert_eq!(disk.rule("WireWorld").unwrap().states(), states, "{folder}");
    }
    let zipped = BTreeMap::from([("WireWorld.rule".to_owned(), file("WireWorld", 20))]);
    let options = ReadOptions {
        bundled_rules: zipped.into(),
        ..disk.options().beside(&disk.path("a/b/c.zip"))
    };
    let rule = |text: String| try_open(text, &options).unwrap().document.world.rule();
    let from_zip = rule(pattern("WireWorld"));
    assert_eq!((from_zip.states(), from_zip.is_embedded()), (20, true));
    assert_eq!(rule(pattern("WireWorld") + &file("WireWorld", 21)).states(), 21);

    disk.write("a/b/Life.rule", &file("Other", 3));
    assert_eq!(disk.rule("Life").unwrap(), Rule::LIFE);
}

#[test]
fn a_file_is_known_by_the_name_that_found_it() {
    let disk = Disk::new();
    disk.write("one/Foo.rule", &file("Bar", 3));
    let spec = RuleSpec::find(" Foo:T9,8", &disk.options(), None).unwrap();
    assert_eq!(spec.to_string(), "Foo:T9,8");
    assert_eq!(spec.rule.file_text().unwrap(), file("Foo", 3));
    for near in ["one", "one/pattern.rle"] {
        let found = RuleSpec::find("Foo", &ReadOptions::default(), Some(&disk.path(near)));
        assert_eq!(found.unwrap().rule, spec.rule);
    }
}

#[test]
fn a_name_cannot_lead_out_of_the_folders() {
    let disk = Disk::new();
    let outside = disk.write("a/Foo.rule", &file("Foo", 3)).with_extension("");
    for name in ["../Foo", "..\\Foo", "../a/Foo", outside.to_str().unwrap()] {
        assert!(disk.rule(name).is_err(), "{name}");
    }
    disk.write("a/b/Foo_1.rule", &file("Foo_1", 3));
    assert_eq!(disk.rule("Foo/1").unwrap().to_string(), "Foo/1");
}

#[test]
fn a_missing_file_is_named_with_the_places_that_were_tried() {
    let disk = Disk::new();
    let error = disk.rule("Foo").unwrap_err();
    let [near, one, two] =
        ["a/b", "one", "two"].map(|name| disk.path(name).components().collect::<PathBuf>());
    let expected = format!(
        "line 1: rule \"Foo\": no built-in rule has this name, and Foo.rule is not in the pattern, {}, \
         any Rules folder there or above, {} or {}",
        near.display(),
        one.display(),
        two.display()
    );
    assert!(error.to_string().ends_with(&expected), "{error}");
    assert_eq!(error.missing_rule(), Some("Foo"));
    assert_eq!(disk.rule("3DLife").unwrap_err().missing_rule(), Some("3DLife"));
    assert_eq!(disk.rule("B9/S23").unwrap_err().missing_rule(), None);
    assert_refused(pattern("Foo") + &file("Bar", 3), &["the pattern (which holds \"Bar\")"]);
}

#[test]
fn a_faulty_file_is_named_with_its_line() {
    let disk = Disk::new();
    disk.write("one/Foo.rule", &file("Foo", 2));
    disk.write("two/Foo.rule", &file("Foo", 3));
    let message = disk.rule("Foo").unwrap_err().to_string();
    assert!(message.contains("Foo.rule, line 6: expected a state from 0 to 1"), "{message}");
    assert_refused(pattern("Foo") + "\n" + &file("Foo", 2), &["test, line 9: expected a state"]);
    disk.write("one/Bare.rule", "@RULE Bare\n@COLORS\n1 2 3 4");
    let message = disk.rule("Bare").unwrap_err().to_string();
    assert!(message.contains("Bare.rule, line 1: the file has no @TABLE"), "{message}");
}

#[test]
fn looks_come_from_a_nearer_file_and_then_from_a_shared_one() {
    let disk = Disk::new();
    disk.write("a/b/Foo-1.rule", "@RULE Foo-1\n@COLORS\n1 1 1 1");
    disk.write("one/Foo-1.rule", &(file("Foo-1", 3) + "@COLORS\n1 2 2 2\n@NAMES\n1 own"));
    disk.write("two/Foo-shared.rule", "@RULE Foo-shared\n@NAMES\n1 shared\n@ICONS\ncircles");
    let rule = disk.rule("Foo-1").unwrap();
    let looks = rule.looks();
    assert_eq!(
        (looks.colour(1), looks.name(1), &looks.icons),
        (Some([1; 3]), Some("own"), &Icons::Circles)
    );
    assert_eq!(Rule::from_file(rule.file_text().unwrap()).unwrap().looks(), looks);

    disk.write("two/WireWorld.rule", "@RULE WireWorld\n@COLORS\n3 9 9 9");
    let looks = disk.rule("WireWorld").unwrap().looks();
    assert_eq!((looks.colour(3), looks.name(3)), (Some([9; 3]), Some("wire")));
}

fn document(rule: Rule) -> Document {
    let mut world = World::new(rule, Edges::Plane).unwrap();
    world.set_state(0, 0, 2, 1).unwrap();
    Document::new(world)
}

#[test]
fn an_rle_keeps_the_rule_that_came_in_it() {
    let text = format!("{}A remark\r\n{}", pattern("Foo"), file("Foo", 3).replace('\n', "\r\n"));
    let first = opened(text).document;
    assert_eq!(first.info.comments, ["A remark"]);
    let through_lichen = opened(encoded(&first, Format::Lichen).0).document;
    let (bytes, notices) = encoded(&through_lichen, Format::Rle);
    assert!(bytes.ends_with(format!("A!\n\n{}", file("Foo", 3)).as_bytes()) && notices.is_empty());
    assert_eq!(opened(bytes).document, first);
    assert!(encoded(&first, Format::Macrocell).1[0].contains("Foo.rule is needed"));
    // One that is not the pattern's is only text, and is kept as such.
    assert_eq!(opened(pattern("Life") + &file("Foo", 3)).document.info.comments.len(), 6);
}

#[test]
fn an_rle_holds_a_built_in_rule_only_if_golly_lacks_it() {
    for (name, is_held) in [("WireWorld", false), ("LangtonsAnt-Lichen", true)] {
        let document = document(name.parse().unwrap());
        let (bytes, notices) = encoded(&document, Format::Rle);
        assert_eq!(
            (String::from_utf8_lossy(&bytes).contains("@TABLE"), notices.len()),
            (is_held, 0)
        );
        assert_eq!(opened(bytes).document, document);
    }
}

#[test]
fn a_rule_from_a_folder_is_named_by_an_rle_and_held_by_a_lichen_file() {
    let disk = Disk::new();
    disk.write("one/Foo.rule", &file("Foo", 3));
    let document = document(disk.rule("Foo").unwrap());
    let (bytes, notices) = encoded(&document, Format::Rle);
    assert!(notices[0].contains("Foo.rule is needed"), "{notices:?}");
    assert_refused(bytes, &["Foo.rule is not in"]);
    assert_eq!(opened(encoded(&document, Format::Lichen).0).document, document);
}

#[test]
fn an_installed_rule_is_found_by_its_name_and_loses_no_other() {
    let disk = Disk::new();
    let install = |text: &str| install_rule(&disk.write("download.txt", text), &disk.path("two"));
    let message = install(&file("Foo", 2)).unwrap_err().to_string();
    assert!(message.contains("download.txt, line 6:") && !disk.path("two").exists(), "{message}");
    for states in [3, 4, 4] {
        assert_eq!(install(&file("Foo", states)).unwrap(), disk.rule("Foo").unwrap());
    }
    assert_eq!(fs::read_to_string(disk.path("two/Foo.rule.1")).unwrap(), file("Foo", 3));
    assert_eq!(fs::read_dir(disk.path("two")).unwrap().count(), 2);
}

#[test]
fn a_rule_file_that_is_cut_or_changed_anywhere_does_no_harm() {
    let text = file("Foo", 3)
        + "var a={1,2}\na,0,a,0,0,a\n@COLORS\n1 2 3 4 5 6\n@ICONS\nXPM\n\"1 1 1 1\"\n\"A c #FFFFFF\"\n\"A\"";
    for at in 0..text.len() {
        check_rule_file(&text[..at]);
        for other in ["", "0", "99", "\n", "é", "@", "\x1b"] {
            check_rule_file(&format!("{}{other}{}", &text[..at], &text[at + 1..]));
        }
    }
}

#[test]
#[ignore = "needs Golly's rules in ../shared/golly"]
fn each_of_gollys_rule_files_is_read() {
    let folder = in_project("../shared/golly/Rules");
    let options = ReadOptions { rule_folders: vec![folder.clone()], ..ReadOptions::default() };
    let mut count = 0;
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap();
        let rule = RuleSpec::find(name, &options, None).unwrap().rule;
        check_rule_file(rule.file_text().unwrap_or_default());
        assert!(name != "WireWorld" || !rule.needs_file(), "ours acts otherwise");
        count += 1;
    }
    assert!(count >= 60);
}
