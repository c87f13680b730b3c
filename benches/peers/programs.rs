//! Running `lichen` and `bgolly` in a scratch folder.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::rc::Rc;
use std::time::{Duration, Instant};

const LICHEN: &str = env!("CARGO_BIN_EXE_lichen");

#[derive(Clone)]
pub struct Bench {
    folder: Rc<tempfile::TempDir>,
    /// `LICHEN_VECTOR`, or else AVX2, for which most targets are set, or else the fastest.
    pub vector: String,
}

/// A way to run `bgolly`.
#[derive(Clone, Copy)]
pub struct Peer {
    pub command: &'static [&'static str],
    pub steps_singly: bool,
}

pub const QUICK_LIFE: Peer = Peer { command: &["bgolly", "-a", "QuickLife"], steps_singly: false };

pub struct Run {
    pub time: Duration,
    pub population: u128,
}

impl Bench {
    pub fn new() -> Self {
        let usual = |_| first_level(&["avx2", "neon"]);
        let vector = std::env::var("LICHEN_VECTOR").unwrap_or_else(usual);
        Self { folder: Rc::new(tempfile::tempdir().unwrap()), vector }
    }

    /// The same folder, with the fastest level that this machine has.
    pub fn at_best_level(&self) -> Self {
        Self { vector: first_level(&["avx512", "avx2", "neon"]), ..self.clone() }
    }

    pub fn write(&self, name: &str, text: &str) {
        std::fs::write(self.folder.path().join(name), text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.folder.path().join(name)).unwrap()
    }

    /// Brings a file here from wherever it lies in Golly's collection.
    pub fn fetch(&self, name: &str) -> PathBuf {
        let golly =
            std::env::var_os("GOLLY_FILES").map_or("/usr/share/golly".into(), PathBuf::from);
        let found =
            find(&golly, name).unwrap_or_else(|| panic!("no {name} in {}", golly.display()));
        let copy = self.folder.path().join(name);
        std::fs::copy(found, &copy).unwrap();
        copy
    }

    fn output(&self, program: &[&str], arguments: &str) -> (Duration, String) {
        let mut command = Command::new(program[0]);
        command
            .current_dir(self.folder.path())
            .args(&program[1..])
            .args(arguments.split_whitespace());
        let started = Instant::now();
        let output = command.output().unwrap_or_else(|error| panic!("{}: {error}", program[0]));
        let time = started.elapsed();
        assert!(output.status.success(), "{command:?}: {output:?}");
        (time, String::from_utf8(output.stdout).unwrap())
    }

    /// Both programs end their output with the population.
    fn run(&self, program: &[&str], arguments: &str) -> Run {
        let (time, text) = self.output(program, arguments);
        let text = text.replace(',', "");
        let last = text.split_whitespace().last().unwrap();
        Run {
            time,
            population: last.parse().unwrap_or_else(|_| last.parse::<f64>().unwrap() as u128),
        }
    }

    pub fn lichen(&self, arguments: &str) -> Run {
        self.run(&[LICHEN, "run", "--vector", &self.vector], arguments)
    }

    pub fn collide(&self, arguments: &str) -> Duration {
        self.output(&[LICHEN, "collide", "--vector", &self.vector], arguments).0
    }

    /// The time of a command, and the most megabytes that it held.
    pub fn weighed(&self, program: &[&str], arguments: &str) -> (Duration, f64) {
        let (time, _) =
            self.output(&[&["time", "-o", "peak", "-f", "%M"], program].concat(), arguments);
        (time, self.read("peak").trim().parse::<f64>().unwrap() * 1024.0 / 1e6)
    }

    pub fn lichen_weighed(&self, arguments: &str) -> (Duration, f64) {
        self.weighed(&[LICHEN, "run", "--vector", &self.vector], arguments)
    }

    /// In one step, so that it counts the population only at the start and the end.
    pub fn bgolly(&self, peer: Peer, file: &str, generations: u64) -> Run {
        let step = generations.max(1);
        self.run(peer.command, &format!("-m {generations} -i {step} {file}"))
    }

    /// The time that it takes in the peer's own steps.
    pub fn time_bgolly(&self, peer: Peer, file: &str, generations: u64) -> Duration {
        if peer.steps_singly {
            // Silent, or it would count the population at every step.
            self.output(peer.command, &format!("-q -q -m {generations} -i 1 {file}")).0
        } else {
            self.bgolly(peer, file, generations).time
        }
    }
}

/// The first of `levels` that this machine has.
fn first_level(levels: &[&str]) -> String {
    let runs = |level: &&str| {
        Command::new(LICHEN).args(["run", "--vector", level]).output().unwrap().status.success()
    };
    levels.iter().copied().find(runs).unwrap_or("portable").to_owned()
}

fn find(folder: &Path, name: &str) -> Option<PathBuf> {
    let mut paths = std::fs::read_dir(folder).ok()?.flatten().map(|entry| entry.path());
    paths.find_map(|path| if path.ends_with(name) { Some(path) } else { find(&path, name) })
}

/// The arguments for a square soup.
pub fn soup(side: u32, density: f64) -> String {
    format!("-w random --seed 1 --place none -r {side} -c {side} --density {density}")
}

/// A square soup of blocks as RLE, from a generator simple enough to write again for any other program.
pub fn soup_file(rule: &str, side: usize, percent: u64, block: usize) -> String {
    let (mut text, mut seed) = (format!("x = {side}, y = {side}, rule = {rule}\n"), 1u64);
    for _ in 0..side / block {
        let mut row = String::new();
        for _ in 0..side / block {
            seed = seed.wrapping_mul(6_364_136_223_846_793_005);
            seed = seed.wrapping_add(1_442_695_040_888_963_407);
            row.extend(std::iter::repeat_n(
                if (seed >> 33) % 100 < percent { 'o' } else { 'b' },
                block,
            ));
        }
        text.push_str(&(row + "$\n").repeat(block));
    }
    text + "!\n"
}
