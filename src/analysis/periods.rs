//! Arithmetic on periods.

use num_integer::gcd;

/// The least common multiple of some periods, if it fits, which `num_integer::lcm` does not say.
pub fn common_period(mut periods: impl Iterator<Item = u64>) -> Option<u64> {
    periods.try_fold(1, |all, one| (all / gcd(all, one)).checked_mul(one))
}

/// The divisors of `n` that are multiples of `beat`.
pub fn divisors_on_the_beat(n: u64, beat: u64) -> impl Iterator<Item = u64> {
    divisors(if n.is_multiple_of(beat) { n / beat } else { 0 }).map(move |d| d * beat)
}

/// In rising order and lazily, so that a short period is found at once however large `n` is.
fn divisors(n: u64) -> impl Iterator<Item = u64> {
    let small = (1..=n.isqrt()).filter(move |&d| n.is_multiple_of(d));
    let large = small.clone().rev().filter(move |d| d * d != n);
    small.chain(large.map(move |d| n / d))
}
