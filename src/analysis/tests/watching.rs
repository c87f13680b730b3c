//! What the window asks while a world runs.

use super::{alone, scene};
use crate::analysis::{RepeatWatch, confirm_repeat};
use crate::progress::Progress;
use crate::world::Edges;

#[test]
fn the_watch_finds_a_period_from_irregular_looks() {
    let mut world = scene(Edges::Torus { rows: 8, cols: 12 }, &[("glider", 0, 0)]);
    let mut watch = RepeatWatch::default();
    let gap = (1..=97).find_map(|look| {
        world.step(look * look % 37 + 100).unwrap();
        watch.observe(&world)
    });
    assert_eq!(confirm_repeat(&world, gap.unwrap(), &Progress::default()), Some(96));
}

#[test]
fn looking_twice_or_at_a_travelling_ship_is_no_repeat() {
    let mut world = alone("glider");
    let mut watch = RepeatWatch::default();
    for _ in 0..50 {
        assert_eq!([watch.observe(&world), watch.observe(&world)], [None, None]);
        world.step(4).unwrap();
    }
}

#[test]
fn a_suspicion_is_checked_on_the_cells() {
    let confirm = |name, gap| confirm_repeat(&alone(name), gap, &Progress::default());
    assert_eq!(confirm("block", u64::MAX), Some(1));
    assert_eq!(confirm("pentadecathlon", 15_000_000_000_000), Some(15));
    assert_eq!(confirm("pentadecathlon", 15), Some(15));
    assert_eq!(confirm("pentadecathlon", 100), None);
    assert_eq!(confirm("block", 0), None);
}
