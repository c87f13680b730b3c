//! Timing the direct stores beside `bgolly`.

use crate::programs::{Bench, Peer};
use crate::{medians, verdict};

pub struct Work {
    pub name: &'static str,
    pub file: &'static str,
    /// What Golly is timed on.
    pub gollys_file: &'static str,
    pub generations: u64,
    pub floor: f64,
    pub aim: f64,
}

pub fn run(bench: &Bench, peer: Peer, runs: usize, works: &[Work]) {
    println!(
        "work                   population    bgolly    Lichen    ratio  1 thread   floor   aim"
    );
    for &Work { name, file, gollys_file, generations, floor, aim } in works {
        let (population, run) =
            (bench.bgolly(peer, file, generations).population, |threads: &str| {
                bench.lichen(&format!("{file} -n {generations} --engine direct {threads}"))
            });
        assert_eq!(run("").population, population, "{name}: the populations differ");
        let [golly, golly_loading, lichen, alone, loading] = medians(
            runs,
            [
                &mut || bench.time_bgolly(peer, gollys_file, generations),
                &mut || bench.time_bgolly(peer, gollys_file, 0),
                &mut || run("").time,
                &mut || run("--threads 1").time,
                &mut || bench.lichen(&format!("{file} --engine direct")).time,
            ],
        );
        let (golly, lichen, alone) = (golly - golly_loading, lichen - loading, alone - loading);
        let ratio = golly / lichen;
        println!(
            "{name:<22} {population:>10} {golly:>7.3} s {lichen:>7.3} s {ratio:>7.2}x {:>8.2}x   \
             {floor}x {}, {aim}x {}",
            golly / alone,
            verdict(ratio >= floor),
            verdict(ratio >= aim),
        );
    }
}
