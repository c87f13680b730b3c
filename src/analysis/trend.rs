//! Finds a period in a series of populations. This is evidence, never proof.

/// Fewer samples than this show regularities by chance.
pub const MIN_SAMPLES: u64 = 64;

/// How a population goes on from one period to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slope {
    Level,
    /// It gains this many cells each period, like a gun's.
    Linear(u64),
    /// Its gain rises by the same amount each period, like a breeder's.
    Quadratic,
}

/// A regularity that holds throughout a series.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Trend {
    pub slope: Slope,
    /// In samples.
    pub period: u64,
}

impl Trend {
    /// The gentlest slope that fits, with its shortest period.
    pub fn of(populations: &[u64]) -> Option<Self> {
        let (order, lag) = (1..=3).find_map(|order| {
            // The series must hold two periods more than the differences use up.
            let mut lags = 1..=populations.len() / (order + 2);
            let vanishes = |&lag: &usize| {
                (0..populations.len() - order * lag)
                    .all(|start| difference(&populations[start..], order, lag) == 0)
            };
            Some((order, lags.find(vanishes)?))
        })?;
        let slope = match (order, difference(populations, order - 1, lag)) {
            (1, _) => Slope::Level,
            (2, gain @ 1..) => Slope::Linear(gain as u64),
            (3, 1..) => Slope::Quadratic,
            _ => return None,
        };
        Some(Self { slope, period: lag as u64 })
    }
}

/// The first of the differences of some order, taken between values `lag` apart.
fn difference(values: &[u64], order: usize, lag: usize) -> i64 {
    match order {
        0 => values[0] as i64,
        _ => difference(&values[lag..], order - 1, lag) - difference(values, order - 1, lag),
    }
}
