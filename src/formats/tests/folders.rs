//! Listing a folder.

use std::fs;
use std::path::Path;

use crate::formats::fuzzing::pack_zip;
use crate::formats::{Document, pattern_files};
use crate::progress::Progress;

const ONE: &[u8] = b"x = 1, y = 1\no!";

/// Each file's route, with `?` after one that cannot be opened.
fn listed(folder: &Path) -> Vec<String> {
    let files = pattern_files(folder, &Progress::default()).unwrap().files;
    let mark = |path| if Document::open(path).is_ok() { "" } else { "?" };
    files.iter().map(|file| file.route.join("/") + mark(&file.path)).collect()
}

#[test]
fn folders_and_zips_come_first_and_numbers_go_by_value() {
    let folder = tempfile::tempdir().unwrap();
    let zip = [("b.rle", ONE), ("in\\c\x1b.rle", ONE), ("__MACOSX/b.rle", ONE), ("a.txt", ONE)];
    for (name, bytes) in [
        ("p10.rle", ONE),
        ("P9.rle", ONE),
        ("p011.rle", ONE),
        ("picture.png", ONE),
        (".git/hidden.rle", ONE),
        ("._p9.rle", ONE),
        ("z/deep/a.rle", ONE),
        ("set.zip", &pack_zip(&zip)),
        ("cut.zip", &pack_zip(&zip)[..40]),
        ("unnamed.gar", &pack_zip(&[("pattern", ONE)])),
    ] {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    let expected = "set.zip/in/c\\u{1b}.rle set.zip/b.rle z/deep/a.rle \
                    cut.zip? P9.rle p10.rle p011.rle unnamed.gar";
    assert_eq!(listed(folder.path()).join(" "), expected);
}

#[cfg(unix)]
#[test]
fn links_are_followed_but_not_in_circles_and_devices_are_left_out() {
    let (mine, other) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let (mine, other) = (mine.path(), other.path());
    fs::write(other.join("a.rle"), ONE).unwrap();
    for (link, target) in [
        (mine.join("other"), other),
        (mine.join("up"), Path::new("..")),
        (other.join("back"), mine),
        (other.join("again"), other),
        (mine.join("broken.rle"), Path::new("nowhere")),
        (mine.join("device.rle"), Path::new("/dev/null")),
    ] {
        std::os::unix::fs::symlink(target, link).unwrap();
    }
    assert_eq!(listed(mine), ["other/a.rle", "broken.rle?"]);
}
