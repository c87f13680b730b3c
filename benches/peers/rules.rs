//! The other rules and surfaces, against Golly's `QuickLife`.

use crate::programs::Bench;
use crate::race::{self, Work};

#[rustfmt::skip]
const WORKS: [Work; 3] = [
    Work { name: "Isotropic, settling", file: "settling.rle", gollys_file: "settling.rle", generations: 4_096, floor: 0.6, aim: 2.0 },
    Work { name: "Isotropic, torus", file: "boiling.rle", gollys_file: "boiling.rle", generations: 512, floor: 6.0, aim: 15.0 },
    Work { name: "Life on a Klein bottle", file: "klein.rle", gollys_file: "klein.rle", generations: 1_000, floor: 6.0, aim: 20.0 },
];

pub fn compare(bench: &Bench) {
    bench.write("settling.rle", &soup("B3/S2-i34q", 1024, 50));
    bench.write("boiling.rle", &soup("B2-a3/S12-k3:T1024,1024", 1024, 30));
    bench.write("klein.rle", &soup("B3/S23:K1024*,1024", 1024, 37));
    race::run(bench, &WORKS);
}

/// A square soup as RLE, from a generator simple enough to write again for any other program.
fn soup(rule: &str, side: usize, percent: u64) -> String {
    let (mut text, mut seed) = (format!("x = {side}, y = {side}, rule = {rule}\n"), 1u64);
    for _ in 0..side {
        for _ in 0..side {
            seed = seed.wrapping_mul(6_364_136_223_846_793_005);
            seed = seed.wrapping_add(1_442_695_040_888_963_407);
            text.push(if (seed >> 33) % 100 < percent { 'o' } else { 'b' });
        }
        text.push_str("$\n");
    }
    text + "!\n"
}
