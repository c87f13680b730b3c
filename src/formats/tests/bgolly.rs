//! Random rules and soups, run by both Lichen and Golly, with files passing both ways.

use std::fs;
use std::path::Path;
use std::process::Command;

use proptest::prelude::*;

use super::text_of;
use crate::formats::{Document, Format};
use crate::rule::Rule;
use crate::world::tests::{any_rule, places, seeded};
use crate::world::{Edges, Rect, World};

/// Has Golly run a file up to a generation and save it, and opens the result.
fn bgolly(input: &Path, generation: u64, output: &Path) -> Document {
    let is_tree = [input, output].iter().any(|path| path.extension().unwrap() == "mc");
    let run = Command::new("bgolly")
        .args(["-q", "-q", "-a", if is_tree { "HashLife" } else { "QuickLife" }])
        .args(["-i", "1", "-m", &generation.to_string(), "-o"])
        .args([output, input])
        .output()
        .expect("bgolly is in Debian's package golly");
    assert!(run.status.success(), "{run:?}");
    Document::open(output).unwrap().document
}

/// The items alone, which give the cells but not their position: bgolly's RLE has none.
fn items(rle: &str) -> String {
    rle.lines().filter(|line| !line.starts_with(['#', 'x'])).collect()
}

fn after(document: &Document, steps: u64) -> Document {
    let mut later = document.clone();
    later.world.step(steps).unwrap();
    later
}

fn any_soup() -> impl Strategy<Value = Document> {
    let edges = (0..3, 5..70u32, 5..70u32).prop_map(|(kind, rows, cols)| match kind {
        0 => Edges::Torus { rows, cols },
        1 => Edges::Bounded { rows, cols },
        _ => Edges::Plane,
    });
    (any_rule(), edges, -9..4i64, 0..4u64, any::<u64>()).prop_map(
        |(rule, edges, corner, generation, seed)| {
            // Beyond its walls Golly's background flashes too, so only a torus agrees on Birth 0.
            let birth = rule.birth_mask() & !u16::from(!edges.wraps());
            let mut world =
                World::new(Rule::from_masks(birth, rule.survival_mask()), edges).unwrap();
            world.fill_random(Rect::new(corner, corner, 40, 30), 0.4, seed).unwrap();
            world.set_generation(generation);
            let mut document = Document::new(world);
            document.info.name = "Soup\n3o!".to_owned();
            document.info.comments = vec!["o".repeat(30_000)];
            document
        },
    )
}

proptest! {
    #![proptest_config(seeded(150))]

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
        for name in if is_plane { &["a.rle", "a.lif"][..] } else { &["a.rle"] } {
            let [ours, theirs] = [name, "b.mc"].map(|name| folder.path().join(name));
            let mut soup = soup.clone();
            soup.world.set_generation(0);
            soup.save(&ours).unwrap();
            let (theirs, ours) = (bgolly(&ours, 5, &theirs).world, after(&soup, 5).world);
            prop_assert_eq!((theirs.edges(), theirs.generation()), (ours.edges(), 5));
            prop_assert_eq!(places(&theirs), places(&ours));
        }
    }
}
