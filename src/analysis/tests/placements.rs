//! The search for placements, against trying every one.

use std::collections::{BTreeMap, BTreeSet};

use crate::analysis::{
    Grouping, Kind, Meeting, Outcomes, PlacementSearch, Within, advanced, identify,
};
use crate::catalog;
use crate::progress::Progress;
use crate::world::{Edges, Pattern, Rect, Turn, World};

type Cells = BTreeSet<(i64, i64, u8)>;

fn pattern(name: &str) -> Pattern {
    catalog::find(name).unwrap().pattern.clone()
}

fn world_with(name: &str, rule: &str, edges: &str, x: i64, y: i64) -> World {
    let mut world = World::new(rule.parse().unwrap(), edges.parse().unwrap()).unwrap();
    world.place(&pattern(name), x, y).unwrap();
    world
}

fn collide(world: &World, stamp: &str, within: Within) -> (PlacementSearch, Outcomes) {
    let (progress, mut outcomes) = (Progress::default(), Outcomes::new(Grouping::Census));
    let search = PlacementSearch::new(world, &pattern(stamp), within, &progress).unwrap();
    search.run(1000, &progress, &mut |outcome| outcomes.add(outcome)).unwrap();
    (search, outcomes)
}

fn cells(world: &World) -> Cells {
    world.cells().map(|cell| (cell.x, cell.y, cell.state)).collect()
}

/// The generations for which the two run together as they do apart, if those are at most `limit`.
fn wait(world: &World, meeting: &Meeting, limit: u64) -> Option<u64> {
    let blank = world.blank(world.rule(), world.edges()).unwrap();
    let mut worlds = [world.clone(), meeting.start(&blank).unwrap(), meeting.start(world).unwrap()];
    for passed in 0..=limit + 1 {
        let [pattern, stamp, both] = worlds.each_ref().map(cells);
        if both.len() != pattern.len() + stamp.len() || both != &pattern | &stamp {
            return Some(passed.saturating_sub(1));
        }
        for world in &mut worlds {
            world.step(1).unwrap();
        }
    }
    None
}

fn every_pose(name: &str, world: &World, phases: u64) -> Vec<Pattern> {
    let (mut pose, mut poses) = (pattern(name), BTreeMap::new());
    for turn in [Turn::Clockwise, Turn::Clockwise, Turn::Clockwise, Turn::FlipX].repeat(2) {
        for phase in 0..phases {
            let later = advanced(&pose, world, phase).unwrap();
            poses.insert(cells(later.world()), later);
        }
        pose = pose.turned(turn).unwrap();
    }
    poses.into_values().collect()
}

#[test]
fn every_placement_that_meets_is_found_with_its_own_outcome() {
    for (target, rule, edges, stamp, phases, area) in [
        ("glider", "Life", "", "glider", 4, Rect::new(9, 7, 4, 3)),
        ("blinker", "Life", "T24,20", "glider", 4, Rect::new(21, 17, 5, 4)),
        ("glider", "LifeHistory", "", "eater", 1, Rect::new(5, 4, 6, 5)),
        ("glider", "HighLife", "P30,30", "blinker", 2, Rect::new(6, 6, 7, 7)),
    ] {
        let (world, progress) = (world_with(target, rule, edges, 3, 3), Progress::default());
        let (search, outcomes) = collide(&world, stamp, Within::TopLeft(area));
        let (mut expected, mut found) = (BTreeSet::new(), BTreeSet::new());
        for (pose, (x, y)) in every_pose(stamp, &world, phases)
            .iter()
            .flat_map(|pose| area.places().map(move |at| (pose, at)))
        {
            let meeting = Meeting { pose: pose.clone(), x, y, wait: 0 };
            if let Some(wait @ 1..) = wait(&world, &meeting, search.looked_ahead) {
                expected.insert((cells(&meeting.start(&world).unwrap()), wait));
            }
        }
        for outcome in outcomes.all() {
            for meeting in &outcome.meetings {
                let start = meeting.start(&world).unwrap();
                let own = identify(&start, 1000 + meeting.wait, &progress).unwrap();
                assert_eq!(
                    (own.kind, own.phrase()),
                    (outcome.identity.kind, outcome.identity.phrase())
                );
                assert!(found.insert((cells(&start), meeting.wait)));
            }
        }
        assert!(
            found == expected && found.len() > 20,
            "{rule} {edges}: {} of {}",
            found.len(),
            expected.len()
        );
    }
}

#[test]
fn two_gliders_make_what_they_are_known_to_and_each_collision_is_run_once() {
    let (search, outcomes) =
        collide(&world_with("glider", "Life", "", 0, 0), "glider", Within::Anywhere);
    let phrases: Vec<_> = outcomes.all().iter().map(|outcome| outcome.identity.phrase()).collect();
    assert_eq!(phrases[0], "nothing is left");
    for made in [
        "a block",
        "a pond",
        "a blinker",
        "a boat",
        "a loaf",
        "a beehive",
        "an eater",
        "a glider",
        "4 blinkers",
        "4 beehives",
    ] {
        assert!(phrases.contains(&format!("makes {made}")), "{made}");
    }
    // There are 71, each in up to four mirrorings and orders; and a few that cannot come from afar.
    assert!((142..400).contains(&search.collisions()), "{}", search.collisions());
}

#[test]
fn an_eater_stops_a_gun_and_stays_within_a_selection() {
    let (world, area) = (world_with("gosper", "Life", "", 0, 0), Rect::new(30, 16, 7, 7));
    let (_, outcomes) = collide(&world, "eater", Within::Whole(area));
    let stops = outcomes.all().iter().find(|outcome| outcome.identity.period == Some(30)).unwrap();
    assert_ne!(stops.identity.kind, Kind::Grows);
    for meeting in &stops.meetings {
        assert!(area.encloses(Rect::new(meeting.x, meeting.y, 4, 4)));
        let mut later = meeting.start(&world).unwrap();
        later.step(3000).unwrap();
        assert!(later.population() < 80);
    }
}

#[test]
fn a_search_that_is_too_wide_or_is_cancelled_says_so() {
    let (mut world, progress) = (World::plane(), Progress::default());
    world.fill_random(Rect::new(0, 0, 200, 200), 0.4, 1).unwrap();
    let search =
        |world: &World| PlacementSearch::new(world, &pattern("block"), Within::Anywhere, &progress);
    assert!(search(&world).err().unwrap().to_string().contains("smaller area"));
    let flashing = World::new("B0/S".parse().unwrap(), Edges::Torus { rows: 9, cols: 9 }).unwrap();
    assert!(search(&flashing).err().unwrap().to_string().contains("comes to life"));

    let search = search(&world_with("glider", "Life", "", 0, 0)).unwrap();
    let mut found = 0;
    let ending = search.run(1000, &progress, &mut |_| {
        found += 1;
        progress.cancel();
    });
    assert_eq!((ending.unwrap_err().to_string().as_str(), found), ("cancelled", 1));
}
