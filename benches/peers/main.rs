//! Lichen's speed and memory, each beside a peer measured in the same run.
//!
//! `cargo bench --bench peers [-- golly rules states hashlife collide scale window]`. It needs `bgolly` and GNU `time`.
//! All but `window` can be built with `--no-default-features`, which is far quicker.

mod collide;
mod golly;
mod hashlife;
mod programs;
mod race;
mod rules;
mod scale;
mod states;
#[cfg(feature = "gui")]
mod window;

use std::time::Duration;

use programs::Bench;

/// A time is the median of this many runs, or of a multiple where it is noisy.
const RUNS: usize = 7;

fn main() {
    let wanted: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let bench = Bench::new();
    let cpuinfo = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let model = cpuinfo.lines().find_map(|line| line.strip_prefix("model name\t: "));
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    println!("{}, {cores} cores, {}", model.unwrap_or(std::env::consts::ARCH), bench.vector);

    let parts: &[(_, fn(&Bench))] = &[
        ("golly", golly::compare),
        ("rules", rules::compare),
        ("states", states::compare),
        ("hashlife", hashlife::compare),
        ("collide", collide::measure),
        ("scale", scale::measure),
        #[cfg(feature = "gui")]
        ("window", window::measure),
    ];
    for (name, part) in parts {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            println!();
            part(&bench);
        }
    }
}

/// The seconds of each job in each round. They take turns, so that a busy spell slows all alike.
fn rounds<const N: usize>(
    runs: usize,
    mut jobs: [&mut dyn FnMut() -> Duration; N],
) -> Vec<[f64; N]> {
    (0..runs).map(|_| jobs.each_mut().map(|job| job().as_secs_f64())).collect()
}

fn median(figures: impl Iterator<Item = f64>) -> f64 {
    let mut figures: Vec<_> = figures.collect();
    figures.sort_by(f64::total_cmp);
    figures[figures.len() / 2]
}

/// The median seconds of each job.
fn medians<const N: usize>(runs: usize, jobs: [&mut dyn FnMut() -> Duration; N]) -> [f64; N] {
    let rounds = rounds(runs, jobs);
    std::array::from_fn(|job| median(rounds.iter().map(|round| round[job])))
}

fn verdict(met: bool) -> &'static str {
    if met { "met" } else { "MISSED" }
}

fn report(what: &str, figure: &str, target: &str, met: bool) {
    println!("{what:<50} {figure:<36} {target}: {}", verdict(met));
}
