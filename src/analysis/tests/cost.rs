//! Ten times the task costs about ten times the work.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::{scene, tally};
use crate::analysis::collisions::stay_apart;
use crate::analysis::decomposition::Decomposition;
use crate::analysis::identify::identify_in;
use crate::analysis::trend::Trend;
use crate::analysis::workspace::Workspace;
use crate::analysis::{Identity, Kind};
use crate::progress::Progress;
use crate::world::{Edges, World};

fn workspace(world: &World) -> Workspace {
    Workspace::new(world, &Progress::default())
}

fn identified_with_work(world: &World) -> (Identity, u64) {
    let workspace = workspace(world);
    (identify_in(world, 400_000, &workspace).unwrap(), workspace.work())
}

fn assert_linear([small, tenfold]: [u64; 2]) {
    assert!(small > 0 && tenfold < 16 * small, "{small}, then {tenfold}");
}

#[test]
fn a_gliders_lap_of_a_torus_is_linear() {
    assert_linear([1000, 10_000].map(|side| {
        let torus = Edges::Torus { rows: side, cols: side };
        let world = scene(torus, &[("glider", 0, 0), ("block", 100, 600)]);
        let (identity, work) = identified_with_work(&world);
        assert_eq!(identity.period, Some(4 * u64::from(side)));
        assert_eq!(tally(&identity), "1 glider, 1 block");
        work
    }));
}

/// The whole lap is the span that is tried when no shorter one has served.
#[test]
fn watching_a_glider_for_a_whole_lap_is_linear() {
    assert_linear([400, 4000].map(|side| {
        let torus = Edges::Torus { rows: side, cols: side };
        let world = scene(torus, &[("glider", 0, 0), ("block", 100, 300)]);
        let workspace = workspace(&world);
        let decomposition = Decomposition::of(&world, 4 * u64::from(side), &workspace);
        assert_eq!(decomposition.unwrap().unwrap().objects.len(), 2);
        workspace.work()
    }));
}

#[test]
fn ships_that_pass_between_blocks_are_linear() {
    assert_linear([(20, 20), (50, 80)].map(|(rows, cols)| {
        let places = (0..rows).flat_map(|y| (0..cols).map(move |x| (24 * x, 24 * y)));
        let pairs = places.flat_map(|(x, y)| [("glider", x, y), ("block", x + 12, y)]);
        let world = scene(Edges::Plane, &pairs.collect::<Vec<_>>());
        let (identity, work) = identified_with_work(&world);
        assert_eq!((identity.kind, identity.settles_at), (Kind::Settles, Some(0)));
        assert_eq!(tally(&identity), format!("{0} glider, {0} block", rows * cols));
        work
    }));
}

#[test]
fn ships_that_leave_blocks_behind_in_one_lane_are_linear() {
    assert_linear([200, 2000].map(|count| {
        let lane = (1..=count).map(|i| 12 * i);
        let mut all: Vec<_> = lane.flat_map(|d| [("glider", d, d), ("block", -d, -d)]).collect();
        // These keep the fleets from being dismissed as wholes.
        all.extend([("block", 12 * count, 0), ("block", 0, 12 * count)]);
        let (identity, work) = identified_with_work(&scene(Edges::Plane, &all));
        assert_eq!(identity.settles_at, Some(0));
        work
    }));
}

#[test]
fn a_series_with_one_blip_is_linear() {
    assert_linear([1000, 10_000].map(|length| {
        let mut populations: Vec<u64> = (0..length).map(|i| 10 + i % 3).collect();
        populations[length as usize * 9 / 10] = 50;
        let workspace = workspace(&World::plane());
        assert_eq!(Trend::of(&populations, &workspace).unwrap(), None);
        workspace.work()
    }));
}

#[test]
fn a_crowd_stays_apart_just_when_each_pair_in_it_does() {
    let are_apart = |objects: &[(&str, i64, i64)]| {
        let world = scene(Edges::Plane, objects);
        let workspace = workspace(&world);
        let decomposition = Decomposition::of(&world, 7, &workspace).unwrap().unwrap();
        stay_apart(&decomposition, &workspace).unwrap()
    };
    let mut random = Xoshiro256PlusPlus::seed_from_u64(3);
    let mut verdicts = [0, 0];
    for _ in 0..60 {
        let names = ["block", "block", "blinker", "glider", "glider", "lwss", "loafer"];
        let crowd: Vec<_> = (0..9)
            .map(|i| (names[random.random_range(0..7)], 40 * i, random.random_range(0..300)))
            .collect();
        let pairs_are = (0..9).all(|i| (0..i).all(|j| are_apart(&[crowd[i], crowd[j]])));
        assert_eq!(are_apart(&crowd), pairs_are, "{crowd:?}");
        verdicts[usize::from(pairs_are)] += 1;
    }
    assert!(verdicts.iter().all(|&count| count > 5), "{verdicts:?}");
}
