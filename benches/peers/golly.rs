//! S/B rules on the plane and the torus, against Golly's `QuickLife`.

use crate::RUNS;
use crate::programs::{Bench, QUICK_LIFE, soup};
use crate::race::{self, Work};

/// Golly's torus is far slower than its plane, so it is timed on the plane instead. The aims are for
/// the machine's best vector level.
#[rustfmt::skip]
pub const WORKS: [Work; 4] = [
    Work { name: "Lidka", file: "lidka.rle", gollys_file: "lidka.rle", generations: 30_000, floor: 1.3, aim: 4.0 },
    Work { name: "1024² soup", file: "soup.rle", gollys_file: "soup.rle", generations: 10_000, floor: 2.0, aim: 6.0 },
    Work { name: "1024² Day & Night", file: "night.rle", gollys_file: "night.rle", generations: 2_000, floor: 1.5, aim: 7.0 },
    Work { name: "2000² torus", file: "torus.rle", gollys_file: "flat.rle", generations: 1_000, floor: 3.0, aim: 9.0 },
];

pub fn compare(bench: &Bench) {
    write_files(bench);
    let mut levels = vec![bench.at_best_level(), bench.clone()];
    levels.dedup_by(|a, b| a.vector == b.vector);
    for bench in levels {
        println!("{}:", bench.vector);
        // These runs are hardly longer than the loading that is taken off them.
        race::run(&bench, QUICK_LIFE, 5 * RUNS, &WORKS);
    }
}

pub fn write_files(bench: &Bench) {
    bench.write("lidka.rle", "x = 9, y = 6\n6bo$6b3o2$3b2o3bo$3bo4bo$3o5bo!\n");
    bench.lichen(&format!("{} --edges plane --force -o soup.rle", soup(1024, 0.37)));
    bench.lichen(&format!(
        "{} --edges plane --rule B3678/S34678 --force -o night.rle",
        soup(1024, 0.5)
    ));
    bench.lichen(&format!("{} --edges torus --force -o torus.rle", soup(2000, 0.37)));
    bench.lichen(&format!("{} --edges plane --force -o flat.rle", soup(2000, 0.37)));
}
