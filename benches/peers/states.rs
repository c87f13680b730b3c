//! Many states and long ranges, against whichever of Golly's algorithms is fastest.

use crate::RUNS;
use crate::programs::{Bench, Peer, soup_file};
use crate::race::{self, Work};
use crate::scale::LargeSoup;

const STAR_WARS: &str = "R1,C4,M0,S3..5,B2..2,NM";
const BOSCO: &str = "R5,C0,M1,S34..58,B34..45,NM";
const RANGE_25: &str = "R25,C0,M1,S730..1300,B700..1000,NM";

/// Even Star Wars runs faster under this than under Golly's `Generations`.
const LARGER_THAN_LIFE: Peer =
    Peer { command: &["bgolly", "-a", "Larger than Life"], steps_singly: false };
const RULE_LOADER: Peer =
    Peer { command: &["bgolly", "-a", "RuleLoader", "-s", "./"], steps_singly: true };

#[rustfmt::skip]
const SOUPS: [Work; 3] = [
    Work { name: "Star Wars, torus", file: "wars.rle", gollys_file: "wars.rle", generations: 256, floor: 10.0, aim: 30.0 },
    Work { name: "Bosco", file: "bosco.rle", gollys_file: "bosco.rle", generations: 256, floor: 4.0, aim: 8.0 },
    Work { name: "Range 25", file: "wide.rle", gollys_file: "wide.rle", generations: 256, floor: 2.0, aim: 4.0 },
];

#[rustfmt::skip]
const PRIMES: Work =
    Work { name: "WireWorld's primes", file: "primes.mc", gollys_file: "primes.mc", generations: 8_192, floor: 2.0, aim: 8.0 };

pub fn compare(bench: &Bench) {
    for (file, rule, percent, block) in
        [("wars.rle", STAR_WARS, 30, 1), ("bosco.rle", BOSCO, 50, 1), ("wide.rle", RANGE_25, 35, 8)]
    {
        bench.write(file, &soup_file(&format!("{rule}:T1024,1024"), 1024, percent, block));
    }
    race::run(bench, LARGER_THAN_LIFE, RUNS, &SOUPS);

    bench.fetch("primes.mc");
    bench.fetch("WireWorld.rule");
    race::run(bench, RULE_LOADER, RUNS, &[PRIMES]);

    println!();
    // For long enough that every chunk has old ages to keep.
    let large = LargeSoup {
        name: "a 4,000² Star Wars torus for 600",
        rule: "345/2/4",
        side: 4000,
        density: 0.3,
        generations: 600,
        most_megabytes: 200.0,
    };
    large.measure(bench);
}
