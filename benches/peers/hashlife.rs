//! Long runs with no option, against Golly's HashLife in one step. Loading is counted.

use crate::programs::{Bench, Peer};
use crate::race::Work;
use crate::{RUNS, golly, median, report, rounds, verdict};

const HASH_LIFE: &[&str] = &["bgolly", "-M", "4000", "-a", "HashLife"];
const RULE_LOADER: &[&str] = &["bgolly", "-M", "4000", "-a", "RuleLoader", "-s", "./"];

/// The file, Golly's algorithm, the power of two of the generations, the floor and the aim.
const JUMPS: [(&str, &[&str], u32, f64, f64); 7] = [
    ("gotts-dots.mc", HASH_LIFE, 30, 2.0, 6.0),
    ("metapixel-galaxy.mc.gz", HASH_LIFE, 30, 2.0, 6.0),
    ("LWSS-breeder.rle", HASH_LIFE, 40, 1.5, 3.0),
    ("metacatacryst.mc", HASH_LIFE, 30, 1.5, 3.0),
    ("linear-propagator-p237228340.mc.gz", HASH_LIFE, 22, 1.5, 3.0),
    ("primes.mc", RULE_LOADER, 20, 1.0, 3.0),
    ("Langtons-Loops.rle", RULE_LOADER, 20, 1.0, 3.0),
];

pub fn compare(bench: &Bench) {
    bench.fetch("WireWorld.rule");
    bench.fetch("Langtons-Loops.rule");
    for (file, command, power, floor, aim) in JUMPS {
        bench.fetch(file);
        jump(bench, file, command, 1 << power, [floor, aim]);
    }
    let (time, megabytes) = bench.lichen_weighed("metacatacryst.mc -n 2^30 --max-memory 64MB");
    let (_, idle) = bench.lichen_weighed("");
    let figure = format!("{:.1} s, {:.0} MB more than idle", time.as_secs_f64(), megabytes - idle);
    report("metacatacryst to 2^30 in 64 MB", &figure, "64 MB", megabytes - idle <= 64.0);
    cost_of_choosing(bench);
}

fn jump(
    bench: &Bench,
    file: &str,
    command: &'static [&str],
    generations: u64,
    [floor, aim]: [f64; 2],
) {
    let (own, peer) = (format!("{file} -n {generations}"), Peer { command, steps_singly: false });
    let population = bench.bgolly(peer, file, generations).population;
    // bgolly rounds a long number.
    let difference = bench.lichen(&own).population.abs_diff(population);
    assert!(difference <= population / 100_000, "{file}: the populations differ");
    let (mut gollys_megabytes, mut megabytes) = (0.0, 0.0);
    let mut golly = || {
        let (time, peak) =
            bench.weighed(command, &format!("-q -q -m {generations} -i {generations} {file}"));
        gollys_megabytes = peak;
        time
    };
    let mut lichen = || {
        let (time, peak) = bench.lichen_weighed(&own);
        megabytes = peak;
        time
    };
    let mut with_json = || bench.lichen_weighed(&format!("{own} --json")).0;
    let rounds = rounds(5, [&mut golly, &mut lichen, &mut with_json]);
    let [golly, lichen, json] = [0, 1, 2].map(|job| median(rounds.iter().map(|round| round[job])));
    let ratio = golly / lichen;
    println!(
        "{file:<35} {golly:>6.3} s {lichen:>6.3} s {ratio:>6.2}x  {floor}x {}, {aim}x {};  \
         {gollys_megabytes:.0} MB and {megabytes:.0} MB {};  --json {:.2}x {}",
        verdict(ratio >= floor),
        verdict(ratio >= aim),
        verdict(megabytes <= gollys_megabytes),
        json / lichen,
        verdict(json <= 3.0 * lichen),
    );
}

/// What the trials of HashLife take from runs that the direct stores do well.
fn cost_of_choosing(bench: &Bench) {
    golly::write_files(bench);
    for Work { name, file, generations, .. } in golly::WORKS {
        let run = |engine: &str| bench.lichen(&format!("{file} -n {generations} {engine}")).time;
        let rounds = rounds(3 * RUNS, [&mut || run("--engine direct"), &mut || run("")]);
        let ratio = median(rounds.iter().map(|[direct, chosen]| direct / chosen));
        let figure = format!("{ratio:.2}x, aim 1x {}", verdict(ratio >= 1.0));
        report(&format!("{name}, against --engine direct"), &figure, "0.85x", ratio >= 0.85);
    }
}
