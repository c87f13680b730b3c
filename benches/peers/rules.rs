//! The other rules and surfaces, against Golly's `QuickLife`.

use crate::RUNS;
use crate::programs::{Bench, QUICK_LIFE, soup_file};
use crate::race::{self, Work};

#[rustfmt::skip]
const WORKS: [Work; 3] = [
    Work { name: "Isotropic, settling", file: "settling.rle", gollys_file: "settling.rle", generations: 4_096, floor: 0.6, aim: 2.0 },
    Work { name: "Isotropic, torus", file: "boiling.rle", gollys_file: "boiling.rle", generations: 512, floor: 6.0, aim: 15.0 },
    Work { name: "Life on a Klein bottle", file: "klein.rle", gollys_file: "klein.rle", generations: 1_000, floor: 6.0, aim: 20.0 },
];

pub fn compare(bench: &Bench) {
    bench.write("settling.rle", &soup_file("B3/S2-i34q", 1024, 50, 1));
    bench.write("boiling.rle", &soup_file("B2-a3/S12-k3:T1024,1024", 1024, 30, 1));
    bench.write("klein.rle", &soup_file("B3/S23:K1024*,1024", 1024, 37, 1));
    race::run(bench, QUICK_LIFE, RUNS, &WORKS);
}
