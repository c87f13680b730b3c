//! The engines, far generations, and worlds that only HashLife can hold.

use std::fmt::Write;
use std::fs;

use crate::Folder;
use crate::pictures::gif_frames;

const GUN: &str = "--edges plane --place gosper@0,0";

/// With `blocks.mc`: a square of side 2^40, with a block in every 8 x 8 cells.
fn with_blocks() -> Folder {
    let (folder, mut text) = (Folder::new(), "[M2]\n**$**$\n".to_owned());
    for level in 4..=40 {
        writeln!(text, "{level} {0} {0} {0} {0}", level - 3).unwrap();
    }
    folder.write("blocks.mc", &text);
    folder
}

#[test]
fn the_engine_changes_no_byte_of_a_file() {
    let folder = Folder::new();
    for extension in ["lichen", "mc", "mc.gz", "rle", "png"] {
        let files = ["auto", "direct", "HashLife"].map(|engine| {
            let name = format!("{engine}.{extension}");
            let arguments = format!("run {GUN} -n 1e3 --engine {engine} -o {name}");
            folder.lichen(&arguments).ends(0, &format!("engine  {}", engine.to_lowercase()));
            fs::read(folder.path(&name)).unwrap()
        });
        assert!(files[0] == files[1] && files[1] == files[2], "{extension}");
    }
}

#[test]
fn hashlife_says_why_it_cannot_run() {
    let folder = Folder::new();
    folder.lichen("run --engine hashlife").ends(2, "only on the plane");
    folder.lichen("identify glider.rle --engine hashlife --rule R2,C0,S6-9,B7-8").ends(2, "3 x 3");
    assert!(folder.lichen("completions bash").stdout.contains("auto direct hashlife"));
}

#[test]
fn populations_are_exact_past_64_bits() {
    let (folder, all) = (with_blocks(), 1u128 << 76);
    let said =
        |options: &str| folder.lichen(&format!("run blocks.mc {options}")).ends(0, "").stdout;
    assert_eq!(said("-n 2^40"), format!("generation 1099511627776, population {all}\n"));
    assert!(said("-n 1 --stats -").ends_with(&format!("\n1,{all},0,0\n")));
    let json = said("-n 1e9 --rule LifeHistory --json");
    assert!(json.contains(&format!("\"population\":{all},\"oldest\":1000000001")), "{json}");
    assert!(json.contains(&format!("\"states\":[{all},0,")), "{json}");
}

#[test]
fn a_vast_world_is_cut_or_placed_without_being_expanded() {
    let (folder, all) = (with_blocks(), 1u128 << 76);
    let small = "--edges torus -r 16 -c 16 --json";
    let cut = folder.lichen(&format!("run blocks.mc {small}"));
    let cut = cut.ends(0, &format!("cut off {} of the {all} cells", all - 16));
    let placed = folder.lichen(&format!("run --place blocks.mc@0,0 {small}"));
    let placed = placed.ends(0, &format!("{} of its {all} cells", all - 16));
    assert!(cut.json()["population"] == 16 && placed.json()["population"] == 16);
    folder.lichen("run blocks.mc --edges torus").ends(1, "memory budget");
    folder.lichen("run blocks.mc --engine direct -n 1").ends(1, "memory budget");
    folder.lichen("identify blocks.mc").ends(1, "too vast");

    folder.lichen("run blocks.mc -n 5 -o old.lichen").ends(0, "Saved");
    for change in ["--edges torus -r 9000 -c 9000", "--rule R2,C0,S6-9,B7-8"] {
        folder.lichen(&format!("run old.lichen {change}")).ends(1, "first save it as .mc");
    }
    assert_eq!(folder.summary("old.lichen --edges torus -r 16 -c 16")["oldest"], 6);
    let stamped = folder.lichen("run --edges plane --place old.lichen@3,3").ends(0, "newborn");
    assert_eq!(stamped.stdout, format!("generation 0, population {all}\n"));
}

#[test]
fn a_run_that_outgrows_its_format_is_rescued_with_its_ages() {
    let folder = Folder::new();
    let outcome = folder.lichen(&format!("run {GUN} -n 3e13 -o a.rle"));
    outcome.ends(1, ".mc and .lichen").ends(1, "a-generation-30000000000000.lichen instead");
    let summary = folder.summary("a-generation-30000000000000.lichen");
    assert_eq!(summary["population"], 5_000_000_000_036_u64);
    assert_eq!(summary["oldest"], 30_000_000_000_001_u64);
}

#[test]
fn the_ends_of_space_and_time_stop_a_run_whole() {
    let folder = Folder::new();
    folder.lichen("run glider.rle -n 1e19 -o far.lichen").ends(1, "where space ends");
    assert_eq!(folder.summary("far.lichen")["population"], 5);
    folder.lichen("run far.lichen -n 18e18").ends(1, "the most that Lichen counts");
}

#[test]
fn a_vast_world_is_pictured_with_many_cells_to_a_pixel() {
    let folder = with_blocks();
    folder.lichen(&format!("run {GUN} -n 2^40 -o out.png")).ends(0, "Each pixel is 2^");
    folder.lichen("run blocks.mc -n 2 -o out.gif").ends(0, "Each pixel is 2^29 cells");
    let frames = gif_frames(&folder);
    let middles = frames.iter().map(|frame| frame.buffer[usize::from(frame.width) * 500 + 500]);
    let inks: Vec<_> = middles.collect();
    assert!(
        inks.len() == 3 && inks[0] != 0 && inks[0] != inks[1] && inks[1] != inks[2],
        "{inks:?}"
    );
    folder.lichen("run blocks.mc -o other.png --scale 1").ends(1, "too large");
}
