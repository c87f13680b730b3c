//! What the window adds: frames, history and seeking.

use std::time::{Duration, Instant};

use lichen::{Document, Edges, Pattern, Rect, Rule, World, timing};

use crate::programs::Bench;
use crate::{RUNS, median, medians, report, rounds, verdict};

const GENERATIONS: u64 = 10_000;
const FRAME_MS: f64 = 1e3 / 60.0;

fn soup(bench: &Bench, side: u32, edges: Edges) -> World {
    let mut world = World::new(Rule::LIFE, edges).unwrap();
    timing::use_vector_level(&mut world, &bench.vector);
    world.fill_random(Rect::new(0, 0, side.into(), side.into()), 0.37, 1).unwrap();
    world
}

pub fn measure(bench: &Bench) {
    first_eater(bench);
    frames(soup(bench, 10_000, Edges::Torus { rows: 10_000, cols: 10_000 }));
    galaxy_frames(bench);
    history(&soup(bench, 1000, Edges::Plane));
    long_run(&soup(bench, 2000, Edges::Torus { rows: 2000, cols: 2000 }));
}

fn first_eater(bench: &Bench) {
    let [gun, eater] = ["gosper", "eater"].map(|name| {
        bench.lichen(&format!("--edges plane --place {name}@0,0 -o {name}.rle"));
        Document::read(bench.read(&format!("{name}.rle")).as_bytes()).unwrap().document.world
    });
    let (eater, area) = (Pattern::from_world(&eater).unwrap(), Rect::new(30, 16, 16, 16));
    let [seconds] = medians(RUNS, [&mut || timing::first_outcome(&gun, &eater, area)]);
    report(
        "the first outcome of eaters by a gun",
        &format!("{seconds:.2} s"),
        "1 s",
        seconds < 1.0,
    );
}

/// The world runs a generation between frames, so that none is drawn twice.
fn frames(mut world: World) {
    world.step(200).unwrap();
    for (scale, pixels, shrink) in [("8", 8, 0), ("1", 1, 0), ("1/16", 1, 4)] {
        let first = 1e3 * timing::frame(&world, pixels, shrink).as_secs_f64();
        let mut next_frame = || {
            world.step(1).unwrap();
            timing::frame(&world, pixels, shrink)
        };
        let [seconds] = medians(3 * RUNS, [&mut next_frame]);
        let (what, ms) = (format!("a frame of that torus at scale {scale}"), 1e3 * seconds);
        report(
            &what,
            &format!("{ms:.1} ms, the first {first:.1}"),
            "half a 60 Hz frame",
            ms <= FRAME_MS / 2.0,
        );
    }
}

/// Each is the first after the jump, so that no ages have been found for it.
fn galaxy_frames(bench: &Bench) {
    let mut start = Document::open(bench.fetch("metapixel-galaxy.mc.gz")).unwrap().document.world;
    timing::use_vector_level(&mut start, &bench.vector);
    let frame = |shrink| {
        let mut world = start.clone();
        world.step(1 << 30).unwrap();
        timing::frame(&world, 1, shrink)
    };
    let times = (0..10).map(|shrink| (1e3 * medians(3, [&mut || frame(shrink)])[0], shrink));
    let (ms, shrink) = times.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
    let figure = format!("{ms:.1} ms at 1/{}, aim 16 {}", 1 << shrink, verdict(ms <= 16.0));
    report("the slowest frame of the galaxy at 2^30", &figure, "50 ms", ms <= 50.0);
}

fn bare_run(world: &World) -> Duration {
    let (mut world, started) = (world.clone(), Instant::now());
    world.step(GENERATIONS).unwrap();
    started.elapsed()
}

/// Long enough that the first and last pictures count for little.
fn long_run(world: &World) {
    let mut watched = || timing::flat_out(world.clone(), GENERATIONS);
    let rounds = rounds(3 * RUNS, [&mut || bare_run(world), &mut watched]);
    report_flat_out("flat out on a 2000² torus", &rounds);
}

/// Each round begins with a bare run, and ends with a watched one.
fn report_flat_out<const N: usize>(what: &str, rounds: &[[f64; N]]) {
    let speed = median(rounds.iter().map(|round| 100.0 * round[0] / round[N - 1]));
    report(what, &format!("{speed:.0}%"), "80%", speed >= 80.0);
}

fn history(world: &World) {
    let mut bare = || bare_run(world);
    let rounds = rounds(
        9 * RUNS,
        [&mut bare, &mut || timing::seeks(world.clone(), [GENERATIONS])[0], &mut || {
            timing::flat_out(world.clone(), GENERATIONS)
        }],
    );
    // These differences are smaller than a machine's drift, so each is taken within a round.
    let cost = median(rounds.iter().map(|[bare, recorded, _]| 100.0 * (recorded / bare - 1.0)));
    let bare = median(rounds.iter().map(|[bare, ..]| *bare));
    report("history's cost to a run", &format!("{cost:.1}%"), "under 10%", cost < 10.0);
    report_flat_out("flat out, against a bare run", &rounds);

    // Each seek is timed in several runs, so that the slowest is not merely the unluckiest.
    let slowest = |targets: &[u64]| {
        let seeks = |_| timing::seeks(world.clone(), [&[GENERATIONS], targets].concat());
        let runs: Vec<_> = (0..RUNS).map(seeks).collect();
        let usual = |seek: usize| median(runs.iter().map(|run| run[seek].as_secs_f64()));
        (1..=targets.len()).map(usual).fold(0.0, f64::max)
    };
    let scattered: Vec<_> = (1..=300).map(|seek| seek * 6181 % GENERATIONS).collect();
    let seek = slowest(&scattered);
    let figure = format!("{:.1} ms, {:.1}% of the run", 1e3 * seek, 100.0 * seek / bare);
    report("the slowest of 300 seeks", &figure, "under 10%", seek < bare / 10.0);
    let ms = 1e3 * slowest(&(GENERATIONS - 600..GENERATIONS).rev().collect::<Vec<_>>());
    report("the slowest of 600 steps back", &format!("{ms:.1} ms"), "a 60 Hz frame", ms < FRAME_MS);
}
