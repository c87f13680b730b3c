//! A finished run outlives a save that fails.

use crate::Folder;

const SPREADING: &str = "--edges plane --place r-pentomino@0,0 -n 100000";

#[test]
fn a_refused_save_leaves_a_lichen_file_and_the_other_outputs() {
    let folder = Folder::new();
    let expected = folder.summary(SPREADING);
    folder.write("a-generation-100000.lichen", "mine");
    for (extension, number) in [("cells", 2), ("ca", 3), ("png --scale 1", 4)] {
        let rescue = format!("a-generation-100000-{number}.lichen");
        let arguments = format!("run {SPREADING} -o a.{extension} --json --stats s.csv --force");
        let outcome = folder.lichen(&arguments).ends(1, "error: ");
        assert_eq!(outcome.ends(1, &format!("to {rescue} instead")).json(), expected);
        assert_eq!(folder.summary(&rescue), expected);
        assert_eq!(folder.read("s.csv").lines().count(), 100_002);
    }
    assert_eq!(folder.read("a-generation-100000.lichen"), "mine");
    assert_eq!(folder.file_count(), 7);
}

#[test]
fn a_conversion_has_no_run_to_keep() {
    let folder = Folder::new();
    let arguments = "run glider.rle --place block@100000,100000 -o a.cells";
    folder.lichen(arguments).ends(1, "too many");
    assert_eq!(folder.file_count(), 2);
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_stops_only_its_own_output() {
    const RUN: &str = "-w random --seed 1 -n 2000";
    let expected = Folder::new().summary(RUN);
    for name in ["full.png", "full.gif", "full.rle"] {
        let folder = Folder::new();
        std::os::unix::fs::symlink("/dev/full", folder.path(name)).unwrap();
        let outcome = folder.lichen(&format!("run {RUN} -o {name} --stats s.csv --json"));
        assert_eq!(outcome.ends(1, "No space left").json(), expected);
        assert_eq!(folder.summary("full-generation-2000.lichen"), expected);
        assert_eq!(folder.read("s.csv").lines().count(), 2002);
    }

    let folder = Folder::new();
    folder.lichen(&format!("run {RUN} --stats /dev/full -o a.lichen")).ends(1, "No space left");
    assert_eq!(folder.summary("a.lichen"), expected);
    folder.lichen("run -n 1000000000000000 --stats /dev/full").ends(1, "No space left");

    let onto_full_disk = |option: &str| {
        let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
        let output = folder.command(&format!("run {RUN} {option}")).stdout(full).output();
        crate::Outcome::from(output.unwrap()).ends(1, "No space left");
    };
    onto_full_disk("-o -");
    assert_eq!(folder.summary("world-generation-2000.lichen"), expected);
    onto_full_disk("--stats - -o b.lichen");
    assert_eq!(folder.summary("b.lichen"), expected);
}
