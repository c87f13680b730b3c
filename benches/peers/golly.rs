//! Four kinds of work, against Golly's `QuickLife`.

use crate::programs::{Bench, soup};
use crate::{RUNS, medians, verdict};

struct Work {
    name: &'static str,
    file: &'static str,
    /// What Golly is timed on. Its torus is far slower than its plane, so it never gets one.
    gollys_file: &'static str,
    generations: u64,
    must: f64,
    aim: f64,
}

#[rustfmt::skip]
const WORKS: [Work; 4] = [
    Work { name: "Lidka", file: "lidka.rle", gollys_file: "lidka.rle", generations: 30_000, must: 1.3, aim: 3.0 },
    Work { name: "1024² soup", file: "soup.rle", gollys_file: "soup.rle", generations: 10_000, must: 2.0, aim: 5.0 },
    Work { name: "1024² Day & Night", file: "night.rle", gollys_file: "night.rle", generations: 2_000, must: 1.5, aim: 4.0 },
    Work { name: "2000² torus", file: "torus.rle", gollys_file: "flat.rle", generations: 1_000, must: 3.0, aim: 8.0 },
];

pub fn compare(bench: &Bench) {
    bench.write("lidka.rle", "x = 9, y = 6\n6bo$6b3o2$3b2o3bo$3bo4bo$3o5bo!\n");
    bench.lichen(&format!("{} --edges plane -o soup.rle", soup(1024, 0.37)));
    bench.lichen(&format!("{} --edges plane --rule B3678/S34678 -o night.rle", soup(1024, 0.5)));
    bench.lichen(&format!("{} --edges torus -o torus.rle", soup(2000, 0.37)));
    bench.lichen(&format!("{} --edges plane -o flat.rle", soup(2000, 0.37)));

    println!("work               population    bgolly    Lichen    ratio  1 thread   must    aim");
    for Work { name, file, gollys_file, generations, must, aim } in WORKS {
        let (population, run) = (bench.bgolly(file, generations).population, |threads: &str| {
            bench.lichen(&format!("{file} -n {generations} {threads}"))
        });
        assert_eq!(run("").population, population, "{name}: the populations differ");
        let [golly, golly_loading, lichen, alone, loading] = medians(
            RUNS,
            [
                &mut || bench.bgolly(gollys_file, generations).time,
                &mut || bench.bgolly(gollys_file, 0).time,
                &mut || run("").time,
                &mut || run("--threads 1").time,
                &mut || bench.lichen(file).time,
            ],
        );
        let (golly, lichen, alone) = (golly - golly_loading, lichen - loading, alone - loading);
        let ratio = golly / lichen;
        println!(
            "{name:<18} {population:>10} {golly:>7.3} s {lichen:>7.3} s {ratio:>7.2}x {:>8.2}x   \
             {must}x {}, {aim}x {}",
            golly / alone,
            verdict(ratio >= must),
            verdict(ratio >= aim),
        );
    }
}
