//! Random rules and soups, run by both Lichen and Golly, with files passing both ways.

use std::fs;
use std::path::Path;
use std::process::Command;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::strategy::Union;
use proptest::string::string_regex;

use super::text_of;
use crate::formats::{Document, Format, RuleSpec};
use crate::rule::{Family, Rule};
use crate::world::tests::{places, seeded};
use crate::world::{Edges, Rect, World};

/// Has Golly run a file up to a generation and save it, and opens the result.
fn bgolly(input: &Path, generation: u64, output: &Path) -> Document {
    let is_tree = [input, output].iter().any(|path| path.extension().unwrap() == "mc");
    bgolly_with(if is_tree { "HashLife" } else { "QuickLife" }, input, generation, output)
}

fn bgolly_with(algorithm: &str, input: &Path, generation: u64, output: &Path) -> Document {
    let run = Command::new("bgolly")
        .args(["-q", "-q", "-a", algorithm])
        .args(["-i", "1", "-m", &generation.to_string(), "-o"])
        .args([output, input])
        .output()
        .expect("bgolly is in Debian's package golly");
    assert!(run.status.success(), "{run:?}");
    Document::open(output).unwrap().document
}

/// The items alone, which give the cells but not their position: bgolly's RLE has none.
fn items(rle: &str) -> String {
    rle.lines().filter(|line| !line.starts_with('#') && !line.starts_with("x =")).collect()
}

fn after(document: &Document, steps: u64) -> Document {
    let mut later = document.clone();
    later.world.step(steps).unwrap();
    later
}

/// A rule of any family, spelled as untidily as Golly allows.
fn any_spelling() -> impl Strategy<Value = String> {
    let half = "(1-?[ce]{1,2})?(2-?[aceikn]{0,6})?(3-?[aceijknqry]{0,12})?\
                (4-?[aceijknqrtwyz]{0,20})?(5-?[aceijknqry]{0,12})?(6-?[aceikn]{0,6})?\
                (7-?[ce]{1,2})?8?";
    let spellings = [
        "[Bb][0-8]{0,4}/[Ss][0-8]{0,5}".to_owned(),
        format!("B0?{half}/S0?{half}"),
        format!("{half}/{half}"),
        "B[0-6]{0,3}/S[0-6]{0,4}[Hh]".to_owned(),
        "[0-4]{0,3}/[0-4]{0,3}[Vv]".to_owned(),
        // Version 3.3 keeps the spare bits of the last character, where later ones clear them.
        "MAP([A-Za-z0-9+/]{85}|[A-Za-z0-9+/]{21}|[A-Za-z0-9+/]{5})[AQgw](==)?".to_owned(),
        "W(1?[1-9])?[02468]".to_owned(),
    ];
    Union::new(spellings.map(|pattern| string_regex(&pattern).unwrap()))
}

fn any_suffix() -> impl Strategy<Value = String> {
    let side = "([5-9]|[1-6][0-9])";
    let suffixes = [
        String::new(),
        format!(":[TPKCtk]{side},{side}"),
        format!(":[TP](0,{side}|{side},0|{side})"),
        format!(":T({side}[+-][1-9],{side}|{side},{side}[+-][1-9])"),
        format!(r":K({side}\*(\+1)?,{side}|{side},{side}\*(\+1)?)"),
        format!(":S{side}"),
    ];
    Union::new(suffixes.map(|pattern| string_regex(&pattern).unwrap()))
}

fn any_soup() -> impl Strategy<Value = Document> {
    let spec = (any_spelling(), any_suffix())
        .prop_map(|(rule, suffix)| (rule.parse::<Rule>().unwrap(), suffix.parse().unwrap()))
        .prop_filter("Golly's walls follow the background", |(rule, edges)| {
            !(rule.is_born(0) && matches!(edges, Edges::Bounded { .. }))
        });
    (spec, -9..4i64, 0..4u64, any::<u64>()).prop_map(|((rule, edges), corner, generation, seed)| {
        let mut world = World::new(rule, edges).unwrap();
        world.fill_random(Rect::new(corner, corner, 40, 30), 0.4, seed).unwrap();
        world.set_generation(generation);
        let mut document = Document::new(world);
        document.info.name = "Soup\n3o!".to_owned();
        document.info.comments = vec!["o".repeat(30_000)];
        document
    })
}

/// Every state of a rule scattered over a world, and the name of Golly's algorithm for it.
fn any_soup_of_states() -> impl Strategy<Value = (World, &'static str)> {
    let generations = string_regex("[0-8]{0,4}/[1-8]{0,3}/([2-9]|[1-9][0-9]|256)").unwrap();
    let rule = prop_oneof![
        3 => (generations, Just("Generations")),
        1 => (string_regex("JvN29|Nobili32|Hutton32").unwrap(), Just("JvN")),
    ];
    let cells = vec((0..40i64, 0..30i64, any::<Index>()), 0..600);
    (rule, any_suffix(), -60..20i64, cells).prop_map(
        |((rule, algorithm), suffix, corner, cells)| {
            let mut world = World::new(rule.parse().unwrap(), suffix.parse().unwrap()).unwrap();
            for (x, y, choice) in cells {
                let states = usize::from(world.rule().states());
                let state = choice.index(2 * states).saturating_sub(states).max(1);
                world.set_state(corner + x, corner + y, state as u8, 1).unwrap();
            }
            (world, algorithm)
        },
    )
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    #[ignore = "needs bgolly"]
    fn states_pass_through_golly_in_both_formats((world, algorithm) in any_soup_of_states()) {
        let folder = tempfile::tempdir().unwrap();
        let soup = Document::new(world);
        let later = after(&soup, 5);
        for names in [["a.rle", "b.mc"], ["a.mc", "b.mc"], ["a.mc.gz", "b.rle"]] {
            let [ours, theirs] = names.map(|name| folder.path().join(name));
            soup.save(&ours).unwrap();
            let opened = bgolly_with(algorithm, &ours, 5, &theirs);
            if names[1] == "b.mc" {
                prop_assert_eq!(text_of(&opened, Format::Rle), text_of(&later, Format::Rle));
            } else {
                let expected = items(&fs::read_to_string(&theirs).unwrap());
                prop_assert_eq!(items(&text_of(&later, Format::Rle)), expected);
            }
        }
    }

    #[test]
    #[ignore = "needs bgolly"]
    fn rules_are_printed_as_golly_prints_them(rule in any_spelling(), suffix in any_suffix()) {
        let folder = tempfile::tempdir().unwrap();
        let [ours, theirs] = ["a.rle", "b.rle"].map(|name| folder.path().join(name));
        fs::write(&ours, format!("x = 1, y = 1, rule = {rule}{suffix}\no!\n")).unwrap();
        bgolly(&ours, 0, &theirs);
        let saved = fs::read_to_string(&theirs).unwrap();
        let printed = saved.lines().find_map(|line| line.split_once("rule = ")).unwrap().1;
        prop_assert_eq!(format!("{rule}{suffix}").parse::<RuleSpec>().unwrap().to_string(), printed);
    }

    #[test]
    #[ignore = "needs bgolly"]
    fn golly_runs_what_lichen_saves_to_the_same_cells(soup in any_soup(), steps in 1..40u64) {
        let folder = tempfile::tempdir().unwrap();
        let [ours, theirs] = ["ours.rle.gz", "theirs.rle"].map(|name| folder.path().join(name));
        soup.save(&ours).unwrap();
        bgolly(&ours, soup.world.generation() + steps, &theirs);
        let expected = items(&fs::read_to_string(&theirs).unwrap());
        prop_assert_eq!(items(&text_of(&after(&soup, steps), Format::Rle)), expected);
    }

    #[test]
    #[ignore = "needs bgolly"]
    fn lichen_runs_what_golly_saves_to_the_same_cells(soup in any_soup(), steps in 1..40u64) {
        let folder = tempfile::tempdir().unwrap();
        let [ours, theirs, last] = ["a.rle", "b.rle", "c.rle"].map(|name| folder.path().join(name));
        soup.save(&ours).unwrap();
        let opened = bgolly(&ours, 4, &theirs);
        bgolly(&theirs, steps, &last);
        let expected = items(&fs::read_to_string(&last).unwrap());
        prop_assert_eq!(items(&text_of(&after(&opened, steps), Format::Rle)), expected);
    }

    #[test]
    #[ignore = "needs bgolly"]
    fn positions_survive_a_trip_through_gollys_macrocell(soup in any_soup()) {
        prop_assume!(!soup.world.rule().is_born(0));
        let folder = tempfile::tempdir().unwrap();
        let is_plane = soup.world.edges() == Edges::Plane;
        for name in if is_plane { &["a.rle", "a.mc", "a.lif"][..] } else { &["a.rle", "a.mc.gz"] } {
            let [ours, theirs] = [name, "b.mc"].map(|name| folder.path().join(name));
            let mut soup = soup.clone();
            soup.world.set_generation(0);
            soup.save(&ours).unwrap();
            // Version 3.3 runs some MAPs wrongly from a macrocell file, even one of its own.
            let steps = if name.contains(".mc") && soup.world.rule().family() == Family::Map { 0 } else { 5 };
            let (theirs, ours) = (bgolly(&ours, steps, &theirs).world, after(&soup, steps).world);
            prop_assert_eq!((theirs.edges(), theirs.generation()), (ours.edges(), steps));
            prop_assert_eq!(places(&theirs), places(&ours));
        }
    }
}
