//! Trying every placement of a stamp.

use crate::programs::Bench;
use crate::{medians, report};

const SEARCHES: [(&str, &str, f64); 2] = [
    ("every collision of two gliders", "--place glider@0,0 --with glider", 5.0),
    (
        "every eater in 16 x 16 by a Gosper gun",
        "--place gosper@0,0 --with eater --within 30,16,16,16",
        10.0,
    ),
];

pub fn measure(bench: &Bench) {
    for (name, arguments, most) in SEARCHES {
        let [seconds] =
            medians(3, [&mut || bench.collide(&format!("--edges plane --json {arguments}"))]);
        report(name, &format!("{seconds:.2} s"), &format!("{most} s"), seconds <= most);
    }
}
