//! Large worlds and long runs.

use crate::programs::{Bench, QUICK_LIFE, soup};
use crate::{RUNS, medians, report};

pub fn measure(bench: &Bench) {
    let torus = LargeSoup {
        name: "a 10,000² torus for 1,000",
        rule: "B3/S23",
        side: 10_000,
        density: 0.37,
        generations: 1000,
        most_megabytes: 600.0,
    };
    torus.measure(bench);
    large_grid(bench);

    let (_, megabytes) = bench.lichen_weighed("--edges plane -n 10000000 --engine direct");
    report("a glider for 10^7", &format!("{megabytes:.0} MB"), "under 50 MB", megabytes < 50.0);

    let pair = "2o2b3o$2o!";
    bench.write("ash.rle", &format!("x = 7, y = 2\n{pair}\n"));
    let places: Vec<_> = (0..10_000)
        .map(|at| format!("--place ash.rle@{},{}", at % 100 * 10, at / 100 * 10))
        .collect();
    bench.lichen(&format!("-r 1000 -c 1000 {} -o settled.rle", places.join(" ")));
    let [jump, loading] = medians(
        RUNS,
        [&mut || bench.lichen("settled.rle -n 1000000000000").time, &mut || {
            bench.lichen("settled.rle").time
        }],
    );
    let figure = format!("{:.1} ms, {:.1} of it loading", 1e3 * jump, 1e3 * loading);
    report("20,000 blocks and blinkers for 10^12", &figure, "at once", jump < 2.0 * loading);

    bench.lichen(&format!("{} --edges plane -o load.rle", soup(2000, 0.37)));
    let [lichen, golly] = medians(
        RUNS,
        [&mut || bench.lichen("load.rle").time, &mut || {
            bench.bgolly(QUICK_LIFE, "load.rle", 0).time
        }],
    );
    let figure = format!("{:.0} ms, {:.2}x bgolly's speed", 1e3 * lichen, golly / lichen);
    report("loading a 2000² RLE", &figure, "no slower", lichen <= golly);
}

pub struct LargeSoup {
    pub name: &'static str,
    pub rule: &'static str,
    pub side: u32,
    pub density: f64,
    pub generations: u64,
    pub most_megabytes: f64,
}

impl LargeSoup {
    /// Its memory, and its time a cell against that of a 1000² soup.
    pub fn measure(&self, bench: &Bench) {
        let &Self { name, rule, side, density, generations, most_megabytes } = self;
        let [small, large] =
            [1000, side].map(|side| format!("{} --rule {rule}", soup(side, density)));
        let mut megabytes = 0f64;
        let [small, small_making, large, large_making] = medians(
            3,
            [
                &mut || bench.lichen(&format!("{small} -n {generations}")).time,
                &mut || bench.lichen(&small).time,
                &mut || {
                    let (time, peak) = bench.lichen_weighed(&format!("{large} -n {generations}"));
                    megabytes = megabytes.max(peak);
                    time
                },
                &mut || bench.lichen(&large).time,
            ],
        );
        let (small, large) = (small - small_making, large - large_making);
        let figure = format!("{megabytes:.0} MB, {large:.1} s");
        report(name, &figure, &format!("under {most_megabytes} MB"), megabytes < most_megabytes);
        let growth = large / (f64::from(side) / 1000.0).powi(2) / small;
        report(
            "  time a cell, against 1000²",
            &format!("{growth:.2}x"),
            "at most 2x",
            growth <= 2.0,
        );
    }
}

/// For long enough that every chunk has old ages to keep.
fn large_grid(bench: &Bench) {
    let arguments = format!("{} --rule B3/S2-i34q -n 600", soup(4000, 0.5));
    let (time, megabytes) = bench.lichen_weighed(&arguments);
    let figure = format!("{megabytes:.0} MB, {:.1} s", time.as_secs_f64());
    report("a 4,000² isotropic torus for 600", &figure, "under 200 MB", megabytes < 200.0);
}
